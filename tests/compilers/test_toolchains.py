"""Other systems' compilers take the C code, and the CPU check covers what their flags allow."""

import functools
import os
import re

import pytest

from tests.support.toolchains import (
    CORE,
    FIXTURES,
    MINGW,
    TOOLCHAINS,
    configure,
    copy_without_python,
    flags_of,
    run,
)

BACKENDS = ["avx2", "avx512"]
# Macros that follow from an instruction set, but name none.
NO_FEATURES = re.compile("FP_FAST_FMA|FLT16_|BIGGEST_ALIGNMENT|tune_|k8|NO_MATH_INLINES")


@pytest.fixture(scope="module")
def build_of(tmp_path_factory):
    return functools.cache(lambda name: configure(name, tmp_path_factory.mktemp(name)))


@pytest.fixture(scope="module")
def needs(tmp_path_factory):
    """For each backend, the features without which the check refuses it."""
    program = tmp_path_factory.mktemp("features") / "features"
    run("gcc", f"-I{CORE}", FIXTURES / "features.c", "-o", program)
    rows = [line.split() for line in run(program).splitlines()]
    return {b: {row[0] for row in rows if row[1 + i] == "0"} for i, b in enumerate(BACKENDS)}


def features_allowed(compiler, flags):
    def macros(*flags):
        options = ["/clang:-dM", "/E", "/Tc"] if "clang-cl" in compiler[0] else ["-dM", "-E", "-xc"]
        text = run(*compiler, *flags, *options, os.devnull)
        return {line.split()[1].strip("_") for line in text.splitlines() if line.startswith("#d")}

    return {name for name in macros(*flags) - macros() if not NO_FEATURES.search(name)}


@pytest.mark.parametrize("name", ["clang-cl", "macos-x86_64", "macos-aarch64"])
def test_it_compiles_without_a_warning(build_of, name):
    run("ninja", "-j2", cwd=build_of(name))
    built = {path.stem for path in build_of(name).rglob("lib*.a")}
    expected = ["core", "dispatch", "plain", "portable"]
    expected += ["neon"] if "aarch64" in name else ["fused", *BACKENDS]
    assert built == {f"lib{library}" for library in expected}


@pytest.mark.parametrize("name", ["macos-x86_64", "macos-aarch64"])
def test_it_links(build_of, name):
    run("ninja", "-j2", cwd=build_of(name))
    objects, library = list(build_of(name).rglob("*.c.o")), build_of(name) / "whole.dylib"
    run(*TOOLCHAINS[name][2]["c"], "-shared", *objects, "-o", library)
    assert library.read_bytes()[:4] == bytes.fromhex("cffaedfe")  # 64-bit Mach-O


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("name", ["gcc", "mingw", "clang-cl", "macos-x86_64"])
def test_the_check_covers_the_flags(build_of, needs, name, backend):
    allowed = features_allowed(TOOLCHAINS[name][2]["c"], flags_of(build_of(name), backend))
    assert "AVX2" in allowed
    assert allowed <= needs[backend]


@pytest.mark.parametrize(("backend", "level"), [("avx2", 3), ("avx512", 4)])
def test_the_check_is_the_level_that_msvc_may_use(needs, backend, level):
    registers = {"YMM"} if backend == "avx2" else {"YMM", "ZMM"}
    assert needs[backend] == features_allowed(["gcc"], [f"-march=x86-64-v{level}"]) | registers


@pytest.mark.parametrize(("backend", "register"), [("avx2", "ymm0"), ("avx512", "zmm0")])
def test_mingw_cannot_emit_an_aligned_spill(build_of, tmp_path, backend, register):
    """Debian's MinGW emits none anyway, so these stand in for the spills of other builds."""
    moves = ["vmovaps", "vmovapd", "vmovdqa" if backend == "avx2" else "vmovdqa64"]
    source = "".join(f'__asm__("{move} %{register}, (%rsp)");' for move in moves)
    flags = flags_of(build_of("mingw"), backend)
    run(MINGW + "gcc", *flags, "-c", "-xc", "-", "-o", tmp_path / "spills.o", input=source)
    emitted = re.findall(r"vmov\w+", run(MINGW + "objdump", "-d", tmp_path / "spills.o"))
    assert emitted == [move.replace("vmova", "vmovu").replace("dqa", "dqu") for move in moves]


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("CFLAGS", "-O2 -ffast-math"),
        ("CFLAGS", "-Ofast"),
        ("CFLAGS", "-ffp-contract=fast"),
        ("LDFLAGS", "-funsafe-math-optimizations"),
        ("CC", "clang -fno-signed-zeros"),
    ],
)
def test_a_flag_that_would_change_the_bits_stops_the_build(tmp_path, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    copy_without_python(tmp_path)
    with pytest.raises(AssertionError, match=f"ERROR: .*{value.split()[-1]} lets the compiler"):
        run("meson", "setup", "build", cwd=tmp_path)


@pytest.mark.parametrize("flag", ["-ffast-math", "-ffinite-math-only", "-freciprocal-math"])
def test_such_a_flag_from_a_wrapper_stops_it_too(flag):
    with pytest.raises(AssertionError, match="fast maths would change the results"):
        run("gcc", flag, "-fsyntax-only", CORE / "base/compiler.h")
