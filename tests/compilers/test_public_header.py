"""<philox_bitgen/samplers.h> is clean C11 and C++ on every compiler, in a module of several files.

tests/clients/test_c_header.py runs such a module.
"""

import pytest

from tests.support.toolchains import FIXTURES, LLVM, MINGW, PROJECT, TOOLCHAINS, run

INCLUDES = [f"-I{PROJECT / 'src/philox_bitgen/include'}", f"-I{FIXTURES / 'python_stub'}"]
WARNINGS = ["-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror"]
COMPILERS = {name: tools["c"] for name, (_, _, tools) in TOOLCHAINS.items()} | {"clang": ["clang"]}
SOURCE = """
#include <philox_bitgen/samplers.h>
double {name}(PyObject *rng)
{{
    philox_keys keys;
    if (philox_import() < 0 || philox_get_keys(rng, rng, &keys) < 0) return 0;
    philox_rng r = philox_at(philox_add_key(keys, 1), 2);
    philox_law law;
    if (philox_get_law(rng, &law) == 0) return philox_draw(&r, &law, 0, 0, 1, -1, 1);
    return philox_random(&r) + philox_gamma(&r, 2, 1) + (double)philox_binomial(&r, 5, 0.5);
}}
"""


def flags_for(name, language):
    if name == "clang-cl":
        return ["/W4", "/WX", *(["/TC", "/clang:-std=c11"] if language == "c" else ["/TP"])]
    return [*WARNINGS, "-fPIC", f"-x{language}", f"-std={language}11"]


@pytest.mark.parametrize("name", COMPILERS)
def test_it_compiles_as_both_and_links(name, tmp_path):
    objects = []
    for language, function in ("c", "first"), ("c", "second"), ("c++", "third"):
        (source := tmp_path / f"{function}.c").write_text(SOURCE.format(name=function))
        objects.append(source.with_suffix(".o"))
        flags = [*flags_for(name, language), *INCLUDES, "-c", "-o", objects[-1].name]
        run(*COMPILERS[name], *flags, source.name, cwd=tmp_path)
    # Python's own symbols are missing, but a second copy of the table's pointer would be an error.
    link = {
        "clang-cl": [LLVM + "lld-link", "/dll", "/noentry", "/nodefaultlib", "/force:unresolved"],
        "mingw": [MINGW + "ld", "-r"],
    }.get(name, [*COMPILERS[name], "-shared"])
    undefined = ["-undefined", "dynamic_lookup"] if "macos" in name else []
    run(*link, *undefined, *(path.name for path in objects), cwd=tmp_path)
