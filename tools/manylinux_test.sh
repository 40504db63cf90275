#!/usr/bin/env bash
# Build a manylinux wheel without a container, audit it, and use it outside the checkout.
#
#   tools/manylinux_test.sh
#
# Needs Linux on x86-64, GCC and micromamba. It builds the last commit, not the working tree.
set -euo pipefail

project=$(realpath "$(dirname "$0")/..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH

# The compiler and the C library are the releases that cibuildwheel's image has.
micromamba create -q -y -p "$work/compiler" -c conda-forge gcc_linux-64=14 sysroot_linux-64=2.28
python3 -m venv builder
builder/bin/pip install -q auditwheel build patchelf
CC=$work/compiler/bin/x86_64-conda-linux-gnu-gcc builder/bin/python -m build --outdir built \
    -Csetup-args=-Dwerror=true "$project" >build.log 2>&1 || { cat build.log && false; }
PATH=$work/builder/bin:$PATH auditwheel repair --plat manylinux_2_28_x86_64 --only-plat built/*.whl
wheel=$(echo "$work"/wheelhouse/*.whl)
builder/bin/auditwheel show "$wheel"

# As in cibuildwheel, the tests get only the files that its settings name.
mkdir source user
tar -xf built/*.tar.gz -C source --strip-components=1
python3 -c "import tomllib
print(*tomllib.load(open('source/pyproject.toml', 'rb'))['tool']['cibuildwheel']['test-sources'])" |
    (cd source && xargs cp -r -t ../user)

python3 -m venv environment
PATH=$work/environment/bin:$PATH
cd user
pip install -q "$wheel"
python examples/main_job.py
pip install -q "${wheel}[test]"
python -m pytest -q
pip install -q "${wheel}[numba]" Cython meson-python ninja
python examples/numba_agents.py
python -m pytest -q tests/clients/test_cython_extension.py
