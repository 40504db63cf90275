#!/usr/bin/env bash
# Build the package with MinGW, and run its tests on Windows CPython under Wine.
#
#   tools/wine_test.sh [WORK_FOLDER [PYTEST_ARGUMENT...]]
#
# Needs Debian 12 on x86-64, micromamba, and Debian's gcc-mingw-w64-x86-64-win32, wine and wine64.
# A work folder that is given again keeps its Python and its build.
set -euo pipefail

project=$(realpath "$(dirname "$0")/..")
work=$(realpath -m "${1:-$project/build/wine}")
version=3.12
packages=$work/windows/Lib/site-packages
# Microsoft's own C runtime comes with that Python, and replaces Wine's.
export WINEPREFIX=$work/prefix WINEDLLOVERRIDES="ucrtbase=n;winedbg.exe=d" WINEDEBUG=-all
trap 'wineserver --kill || true' EXIT

install_python() {
    micromamba create -q -y -p "$work/windows" --platform win-64 -c conda-forge "python=$version"
    pip install -q --target "$packages" --platform win_amd64 --python-version $version \
        --only-binary :all: colorama hypothesis ml_dtypes mpmath numpy pytest
    ln -s include "$work/windows/Include"
    # The platform module would ask it about the machine, which Wine cannot answer.
    rm "$work/windows/DLLs/_wmi.pyd"
    WINEDLLOVERRIDES="mscoree,mshtml=" wine wineboot --init
    WINEDLLOVERRIDES="" wine winecfg -v win10
}

# Meson reads paths from this Python's output, so they must be the host's.
describe_to_meson() {
    cat >"$work/python" <<END
#!/usr/bin/env bash
set -o pipefail
wine "$work/windows/python.exe" "\$@" </dev/null 2> >(cat >&2) |
    sed -E 's/\r//; s/[Zz]:[\\\\]+/\//g; s/[\\\\]+([^"\\\\])/\/\1/g'
END
    chmod +x "$work/python"
    cat >"$work/cross.ini" <<END
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'

[binaries]
c = 'x86_64-w64-mingw32-gcc'
ar = 'x86_64-w64-mingw32-ar'
strip = 'x86_64-w64-mingw32-strip'
python = '$work/python'
exe_wrapper = 'wine'
END
}

# Wine's Python needs pipes for its input and output.
windows_python() {
    wine "$work/windows/python.exe" "$@" </dev/null 2>&1 | cat
}

mkdir -p "$work"
python3 -m venv "$work/host"
PATH=$work/host/bin:$PATH
pip install -q cython meson-python ninja numpy
[[ -d $WINEPREFIX ]] || install_python
describe_to_meson

cd "$project"
meson setup --cross-file="$work/cross.ini" -Dwerror=true -Dpython.{plat,pure}libdir="$packages" \
    "$work/build"
ninja --quiet -C "$work/build"
meson install --quiet --no-rebuild -C "$work/build" --tags runtime,python-runtime

windows_python -c "import sys, philox_bitgen as pb
print(sys.version, pb.available_backends())
assert sys.platform == 'win32' and 'avx2' in pb.available_backends()"
windows_python -m pytest -q -p no:cacheprovider "${@:2}"
