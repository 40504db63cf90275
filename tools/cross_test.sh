#!/usr/bin/env bash
# Build the package for s390x (big-endian) and aarch64 (NEON) and test it under emulation.
#
#   tools/cross_test.sh [WORK_FOLDER [NATIVE_WHEEL]]
#
# Needs Debian 12 on x86-64, Python 3.11 as python3, and Debian's mmdebstrap, qemu-user,
# g++-s390x-linux-gnu, gcc-aarch64-linux-gnu and libc6-dev-arm64-cross.
# A work folder that is given again keeps its Python and NumPy for each CPU.
# A wheel of this checkout for this machine saves building one.
set -euo pipefail

project=$(realpath "$(dirname "$0")/..")
work=$(realpath -m "${1:-$project/build/cross}")
native=$(realpath "${2:-$project}")
numpy=numpy==2.4.6

install_host_tools() {
    python3 -m venv "$work/host"
    PATH=$work/host/bin:$PATH
    pip install -q cython meson-python ninja "$numpy" hypothesis mpmath pytest
}

# Unpack Debian's Python for the CPU, and write a launcher that also serves as sys.executable.
unpack_python() {
    local debian_name=$1 root=$target/root
    if [[ ! -d $root ]]; then
        mmdebstrap --quiet --variant=extract --architectures="$debian_name" \
            --include=python3.11,libpython3.11-dev,python3-distutils,libstdc++6 bookworm "$root" \
            "$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | sed -n 1p)"
        # Absolute links would lead out to the host's files.
        find "$root/usr" "$root"/lib* -type l -lname '/*' -exec \
            sh -c 'ln -sfr "$0$(readlink "$1")" "$1"' "$root" {} \;
    fi
    cat >"$target/python" <<END
#!/bin/sh
exec qemu-$cpu -L "$root" -0 "\$0" -E PYTHONHOME="$root/usr" -E PYTHONPATH="$target/site" \\
    "$root/usr/bin/python3.11" "\$@"
END
    chmod +x "$target/python"
}

describe_to_meson() {
    local endian=$1 includes="'-idirafter', '$target/root/usr/include'"
    cat >"$target/cross.ini" <<END
[host_machine]
system = 'linux'
cpu_family = '$cpu'
cpu = '$cpu'
endian = '$endian'

[binaries]
c = ['$cpu-linux-gnu-gcc', $includes]
cpp = ['$cpu-linux-gnu-g++', $includes]
ar = '$cpu-linux-gnu-ar'
strip = '$cpu-linux-gnu-strip'
python = '$target/python'
exe_wrapper = ['qemu-$cpu', '-L', '$target/root']

[properties]
longdouble_format = 'IEEE_QUAD_$([[ $endian == big ]] && echo BE || echo LE)'
END
}

build_and_install() {
    local wheels
    wheels=$(mktemp -d -p "$target")
    _PYTHON_HOST_PLATFORM=linux-$cpu pip wheel -q --no-cache-dir --no-deps --no-build-isolation \
        --wheel-dir "$wheels" -Csetup-args=--cross-file="$target/cross.ini" "$@"
    python -m zipfile --extract "$wheels"/*.whl "$target/site"
}

install_wheels() {
    # Bytecode is compiled much faster here than under emulation.
    pip install -q --compile --target "$target/site" --upgrade --only-binary :all: \
        --platform "manylinux_2_28_$cpu" --platform "manylinux2014_$cpu" "$@"
}

install_numpy() {
    if [[ -d $target/site/numpy ]]; then
        return
    elif [[ $cpu == aarch64 ]]; then
        install_wheels "$numpy"
    else
        # There is no wheel, and Debian's NumPy is too old. Its speed does not matter here.
        build_and_install --no-binary numpy "$numpy" -Csetup-args=-D{blas,lapack}=none \
            -Csetup-args=-Ddisable-{optimization,highway}=true -Csetup-args=-Doptimization=0
    fi
}

test_on() {
    cpu=$1 target=$work/$1
    local debian_name=$2 endian=$3 backend=$4
    echo "== $cpu"
    mkdir -p "$target"
    unpack_python "$debian_name"
    describe_to_meson "$endian"
    install_numpy
    install_wheels hypothesis mpmath pytest
    rm -rf "$target"/site/philox_bitgen* "$target/states"
    build_and_install "$project" -Csetup-args=-Dwerror=true

    "$target/python" -c "import sys, philox_bitgen as pb
assert (sys.byteorder, pb.backend()) == ('$endian', '$backend')"
    "$target/python" -m pytest -q -p no:cacheprovider \
        tests/state/test_{saved_states,state_bytes}.py tests/compat/test_compat_mindspore.py \
        tests/state/test_saved_laws.py::test_{the_layout_is_the_documented_one,a_loaded_law_saves_the_same_bytes} \
        tests/engine/test_backends.py::test_pinned_digests \
        tests/engine/test_drawing_ahead.py::test_a_standard_value_keeps_the_sign_of_a_zero \
        tests/engine/test_one_value.py::test_any_parameters_give_an_arrays_value_or_error \
        tests/compat/test_compat_tensorflow.py::test_recorded_values \
        tests/engine/test_float_mode.py::test_every_route_gives_the_same_bits \
        tests/generators/test_generator.py::test_bytes \
        tests/keyed/test_keyed_orders.py::test_orders_are_as_defined \
        tests/methods/test_own_uniforms.py::test_a_long_double_keeps_its_digits \
        tests/bit_generator/test_stream.py::test_{known_answers,every_capsule_function_across_refills}
    # The engine does these alike for every kernel, so a few of them stand for all.
    "$target/python" -m pytest -q -p no:cacheprovider -k "typical and (normal or integers or binomial)" \
        tests/engine/test_registry.py::test_{lazy_parts_and_their_pickles,out_in_any_layout} \
        tests/engine/test_registry.py::test_parameters_broadcast_and_have_any_layout \
        tests/engine/test_registry.py::test_the_first_bad_element_is_given
    # Other samplers share one path to their narrow types, and emulation is slow.
    "$target/python" -m pytest -q -p no:cacheprovider -k "$backend and (64 or normal or uniform)" \
        tests/engine/test_registry.py::test_edge_lengths_give_the_start_of_a_long_portable_draw \
        tests/methods/test_own_uniforms.py::test_a_value_is_the_generators_on_the_same_words
    "$target/python" -m tests.support.saved_states "$target/states"
}

cd "$project"
install_host_tools
test_on s390x s390x big portable
test_on aarch64 arm64 little neon

echo "== the states that they wrote, read here"
pip install -q --no-build-isolation --no-deps --force-reinstall "$native"
FOREIGN_STATES=$work/s390x/states:$work/aarch64/states \
    python -m pytest -q -p no:cacheprovider tests/state/test_saved_states.py
