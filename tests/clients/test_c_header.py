"""Build a module on <philox_bitgen/samplers.h>, with hostile flags, and call every function."""

import ctypes
import shutil
import sysconfig
from pathlib import Path

import numpy as np
import pytest

import philox_bitgen as pb
from tests.support import laws
from tests.support.float_modes import each_mode, float_mode
from tests.support.helpers import DATA, position, run_code
from tests.support.sampler_cases import generator
from tests.support.scalar_cases import NAMES, bits_of, switch, typical, unusual
from tests.support.toolchains import run

START = """
#include <philox_bitgen/samplers.h>
#include <string.h>
#ifdef __cplusplus
#define PUBLIC extern "C"
#else
#define PUBLIC
#endif
"""
# The file that draws is not the one that imports.
WITH_THE_GIL = """
PUBLIC int start(void) { return philox_import(); }
PUBLIC int get(PyObject *rng, philox_rng *r) { return philox_get_rng(rng, r); }
PUBLIC int put(PyObject *rng, philox_rng *r) { return philox_put_rng(rng, r); }
PUBLIC int get_law(PyObject *tabulated, philox_law *law) { return philox_get_law(tabulated, law); }
PUBLIC int at(PyObject *rng, PyObject *leading, uint64_t added, uint64_t last, philox_rng *r)
{
    philox_keys keys;
    if (philox_get_keys(rng, leading, &keys) < 0) return -1;
    *r = philox_at(philox_add_key(keys, added), last);
    return 0;
}
"""
DRAWS = """
static int64_t integer(int64_t x) { return x; }
static int64_t real(double x) { int64_t n; memcpy(&n, &x, 8); return n; }
static double as_real(int64_t n) { double x; memcpy(&x, &n, 8); return x; }
PUBLIC const char *error(const philox_rng *r) { return philox_error(r); }
PUBLIC int64_t from_law(philox_rng *r, philox_law *law, int64_t i, int discrete, const double *p)
{
    if (discrete) return philox_draw_discrete(r, law, i, p[2], p[3]);
    return real(philox_draw(r, law, i, p[0], p[1], p[2], p[3]));
}
PUBLIC int64_t one(philox_rng *r, int method, const int64_t *n)
{
%s
    return 0;
}
""" % switch(  # noqa: UP031
    "    if (method == {number}) return {kind}(philox_{name}(r{arguments}));",
    ", as_real(n[{i}])",
    ", n[{i}]",
)
# -march=native lets the compiler fuse operations on any CPU that can. No result may depend on it.
COMPILERS = {
    "gcc": ["gcc", "-std=c11", "-O3", "-ffast-math", "-march=native"],
    "g++": ["g++", "-xc++", "-O2"],
    "clang": ["clang", "-std=c11", "-O2", "-ffast-math"],
}
Rng = ctypes.c_uint64 * 7
as_object = ctypes.py_object


def build(folder, compiler, include=None):
    includes = [f"-I{include or pb.get_include()}", f"-I{sysconfig.get_path('include')}"]
    for name, text in ("gil", WITH_THE_GIL), ("draws", DRAWS):
        (folder / f"{name}.c").write_text(START + text)
    run(*compiler, "-Wall", "-Werror", "-fPIC", *includes, "-c", "gil.c", "draws.c", cwd=folder)
    # Linking with -ffast-math would have this whole process flush subnormal numbers.
    run("gcc", "-shared", "gil.o", "draws.o", "-o", "module.so", cwd=folder)
    module = ctypes.PyDLL(folder / "module.so")
    module.one.restype, module.error.restype = ctypes.c_int64, ctypes.c_char_p
    return module


@pytest.fixture(scope="module", params=COMPILERS)
def module(request, tmp_path_factory):
    return build(tmp_path_factory.mktemp("module"), COMPILERS[request.param])


def draw(module, r, case):
    method, bits = case.packed
    return module.one(r, method, bits.ctypes)


def keyed(module, rng, leading, added, last):
    numbers = map(ctypes.c_uint64, (added, last))
    module.at(as_object(rng), as_object(leading), *numbers, r := Rng())
    return r


def test_any_parameters_at_every_offset(backend, module):
    for offset in range(4):
        rng, twin = pb.Generator(generator(offset)), pb.FastGenerator(generator(offset))
        for case in (case for name in NAMES for case in unusual(name)):
            module.get(as_object(rng), r := Rng())
            found = draw(module, r, case)
            module.put(as_object(rng.bit_generator), r)
            if message := module.error(r):
                is_real = type(typical(case.name).on(pb.fast_rng(1))) is float
                assert found == bits_of(np.nan if is_real else -1)
                found = message.decode()
            assert (found, position(rng)) == case.outcome(twin), case


@each_mode
def test_the_floating_point_mode_changes_no_value(module, mode):
    cases = [case.packed for name in NAMES for case in [typical(name)] * 5 + unusual(name)]

    def draw_all():
        r = keyed(module, pb.fast_rng(1), (), 1, 2)
        return [module.one(r, method, bits.ctypes) for method, bits in cases]

    with float_mode(mode):
        found = draw_all()
    assert found == draw_all()


@pytest.mark.parametrize("leading", [(), ("infect", 3), (-1, np.int8(2), "é")], ids=ascii)
def test_keys(backend, module, leading):
    rng = pb.fast_rng(1)
    r, twin = keyed(module, rng, leading, 2**64 - 5, 2**63), rng.at(*leading, -5, 2**63)
    for name in NAMES * 3:
        assert draw(module, r, typical(name)) == typical(name).outcome(twin)[0]
    assert position(rng) == position(pb.fast_rng(1))


@pytest.mark.parametrize("every", laws.frozen(), ids=["continuous", "discrete"])
def test_laws(backend, module, every):
    def from_law(index, low=-np.inf, is_discrete=every.discrete):
        numbers = (ctypes.c_double * 4)(0.25, 2, low, 30)
        return module.from_law(r, view, ctypes.c_int64(index), is_discrete, numbers)

    module.from_law.restype, law = ctypes.c_int64, every[[[2, 0], [1, 2]]]
    module.get_law(as_object(law), view := (ctypes.c_uint64 * 3)())
    r, twin = keyed(module, pb.fast_rng(1), (), 1, 2), pb.fast_rng(1).at(1, 2)
    options = {} if every.discrete else {"loc": 0.25, "scale": 2}
    for low in -np.inf, 1.5:
        expected = twin.draw(law, (50, 2, 2), low=low, high=30, **options).ravel()
        assert [from_law(i % 4, low) for i in range(200)] == bits_of(expected)
    for arguments, message in [
        ((4,), b"index must be"),
        ((-1,), b"index must be"),
        ((0, 29.5), b"too little mass"),
        ((0, 0, not every.discrete), b"law must be continuous for philox_draw"),
    ]:
        r = keyed(module, pb.fast_rng(1), (), 1, 2)
        assert from_law(*arguments) in (-1, bits_of(np.nan))
        assert message in module.error(r)
    with pytest.raises(TypeError, match="tabulated must be a Tabulated"):
        module.get_law(as_object([1, 2]), view)


def test_a_module_that_was_built_for_0_2_0_runs(tmp_path):
    """The program spells out what that release's header compiled into a module."""
    includes = f"-I{sysconfig.get_path('include')}"
    run("gcc", "-shared", "-fPIC", includes, DATA / "module_of_0.2.0.c", "-o", tmp_path / "old.so")
    old, rng = ctypes.PyDLL(tmp_path / "old.so"), pb.fast_rng(1)
    assert (
        old.use_every_entry(as_object(rng), as_object(("a",)), found := (ctypes.c_double * 2)())
        == 0
    )
    twin = pb.fast_rng(1)
    expected = [
        own.truncated_normal(loc=1, scale=2, low=3, high=4) for own in (twin.at("a", 7), twin)
    ]
    assert (list(found), position(rng)) == (expected, position(twin))


def test_the_first_error_stays(module):
    r, good = keyed(module, pb.fast_rng(1), (), 1, 2), typical("gamma")
    for bad in {"shape": -1.0}, {"scale": -1.0}:
        draw(module, r, good._replace(arguments=good.arguments | bad))
    assert draw(module, r, good) == good.outcome(pb.fast_rng(1).at(1, 2))[0]
    assert module.error(r) == b"shape must not be negative"


def test_bad_objects(module):
    for rng in np.random.default_rng(1), 5:
        for function in module.get, module.put:
            with pytest.raises(TypeError, match="rng must be a PhiloxTF or a Generator on one"):
                function(as_object(rng), Rng())
    for leading, message in [
        ("infect", "leading_keys must be a tuple"),
        ((1, [2, 3]), r"keys\[1\] must be one key"),
        ((0.5,), r"keys\[0\] cannot be used: it holds a float"),
    ]:
        with pytest.raises(TypeError, match=message):
            keyed(module, pb.fast_rng(1), leading, 0, 0)


@pytest.mark.parametrize(
    ("header", "old", "new", "lacking"),
    [
        ("library.h", "TABLE_VERSION 2", "TABLE_VERSION 3", "a part of its table"),
        ("distributions.h", '"zipf"', '"zipf", "unheard_of"', "unheard_of"),
    ],
)
def test_a_module_from_a_later_release(tmp_path, header, old, new, lacking):
    include = Path(shutil.copytree(pb.get_include(), tmp_path / "include"))
    path = include / "philox_bitgen" / header
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(
        ImportError, match=f"older than .* lacks {lacking}.*; upgrade philox-bitgen"
    ):
        build(tmp_path, ["gcc"], include).start()


def test_a_release_without_the_table_and_none_at_all(tmp_path, monkeypatch):
    module = build(tmp_path, ["gcc"])
    monkeypatch.delattr(pb, "_C_API")
    with pytest.raises(ImportError, match="upgrade philox-bitgen"):
        module.start()
    code = f"""
        import ctypes, sys
        sys.modules["philox_bitgen"] = None
        ctypes.PyDLL({str(tmp_path / "module.so")!r}).start()
    """
    assert "ImportError" in run_code(code, check=False).stderr
