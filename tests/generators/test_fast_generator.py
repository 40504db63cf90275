"""FastGenerator beside NumPy's Generator: the same calls, shapes, types and kinds of error."""

import copy
import itertools
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import philox_bitgen as pb
from tests.oracles.distributions import ARGUMENTS, COUNTS, REALS
from tests.support.helpers import PROJECT, REAL_TYPES, assert_same_bits, position, run_code

NUMBERS = [-math.inf, -1e308, -1, -0.0, 0, 5e-324, 0.5, 3, 1e308, math.inf, math.nan]
FORMS = [
    *(True, np.float32(2), np.int8(2), np.uint64(2), np.array(2.0), 10**30, 10**400, 2j, "x", None),
    *([], [2], (1, 2, 3), [[1], [2]], [1, [2]], range(1, 4), [1, -0.0, 2], [1, -1, 2]),
    *(np.ones((2, 3), ">f4"), np.ones((0, 3)), np.ones(3, bool), np.ones(3, complex)),
    *(np.ma.array([1.0, 2.0, 3.0]), np.arange(1, 7)[::-2], np.full((1, 1), 2, np.float16)),
]
SIZES = [
    None,
    (),
    0,
    1,
    3,
    (2, 3),
    [2, 3],
    (2, 1),
    (2, 0, 3),
    np.int8(3),
    np.array([2, 3]),
    -1,
    1.5,
]
NUMPYS = [name for name in ARGUMENTS if hasattr(np.random.Generator, name)]
# The others have tests of their own arguments.
WITH_NUMBERS = [name for name in NUMPYS if name in REALS | COUNTS and name != "integers"]
WITH_NUMBERS += ["dirichlet"]


def outcome(rng, method, arguments):
    try:
        result = getattr(rng, method)(**arguments)
    except (IndexError, OverflowError, TypeError, ValueError) as error:
        return error
    return type(result), np.shape(result), np.asarray(result).dtype


def breaks_old_numpy(method, /, a=None, size=None, **_):
    """In 1.26, `zipf` never ends for a huge exponent, and `choice` cannot take a row for ``()``."""
    if method == "zipf":
        return any(repr(huge) in repr(a) for huge in (10**30, 1e308, math.inf))
    return method == "choice" and size == () and np.ndim(a) > 1


def assert_like_numpy(method, arguments):
    if np.lib.NumpyVersion(np.__version__) < "2.4.0" and breaks_old_numpy(method, **arguments):
        return
    rng = pb.fast_rng(1)
    ours = outcome(rng, method, arguments)
    with np.errstate(all="ignore"):
        numpys = outcome(np.random.default_rng(1), method, arguments)
    if not isinstance(numpys, Exception):
        assert ours == numpys, arguments
        return
    assert isinstance(ours, type(numpys)), (arguments, ours, numpys)
    assert any(name in str(ours) for name in arguments), (arguments, ours)
    assert position(rng) == position(pb.fast_rng(1))


def is_an_oversight_of_numpys(method, *values):
    """It refuses a width of -0.0, and misses crossed bounds beside a NaN."""
    if method == "triangular":
        return math.isnan(values[1]) and values[0] > values[2]
    return method == "uniform" and str(values) == "(0, -0.0)"


@pytest.mark.parametrize("method", WITH_NUMBERS)
def test_each_number_is_accepted_or_refused_as_numpy_does(method):
    names = ARGUMENTS[method]
    for values in itertools.product(NUMBERS, repeat=len(names)):
        if is_an_oversight_of_numpys(method, *values):
            continue
        for wrap in (lambda x: x, lambda x: [x, x]):
            assert_like_numpy(method, dict(zip(names, map(wrap, values), strict=True)))


@pytest.mark.parametrize("method", [*WITH_NUMBERS, "multinomial"])
def test_each_form_of_argument_and_size(method):
    for size in SIZES:
        assert_like_numpy(method, {**ARGUMENTS[method], "size": size})
    for name, form, size in itertools.product(ARGUMENTS[method], FORMS, SIZES[:-2]):
        if method == "dirichlet" and np.array(form, object).ndim > 1:
            continue  # NumPy has no alpha for each row.
        assert_like_numpy(method, {**ARGUMENTS[method], name: form, "size": size})


@pytest.mark.parametrize("method", NUMPYS)
def test_the_distribution_is_numpys(method):
    """A two-sample Kolmogorov-Smirnov test, which also tries the defaults and the order."""
    values = list(ARGUMENTS[method].values())
    for given in (values[:count] for count in range(len(values) + 1)):
        try:
            numpys = getattr(np.random.default_rng(1), method)(*given, size=100_000)
        except TypeError:
            with pytest.raises(TypeError, match="argument"):
                getattr(pb.fast_rng(1), method)(*given, size=3)
            continue
        ours = np.sort(getattr(pb.fast_rng(1), method)(*given, size=100_000), None)
        gaps = np.searchsorted(np.sort(numpys, None), ours) - np.searchsorted(ours, ours)
        assert np.abs(gaps).max() < 2.3 * math.sqrt(2 * ours.size)


@pytest.mark.parametrize("method", ARGUMENTS)
def test_lazy_gives_the_same_values_on_either_generator(method):
    arguments = ARGUMENTS[method]
    eager = pb.fast_rng(1)
    expected = getattr(eager, method)(**arguments, size=(4, 50))
    for rng in (pb.fast_rng(1), pb.default_rng(1)):
        assert_same_bits(getattr(rng.lazy, method)(**arguments, size=(4, 50))[2], expected[2])
        assert position(rng) == position(eager)


@pytest.mark.parametrize("kind", ["PCG64", "MT19937", "SFC64"])
@pytest.mark.parametrize("method", NUMPYS)
def test_any_bit_generator_and_two_calls_equal_one(method, kind):
    first, second = (getattr(pb.fast_rng(getattr(np.random, kind)(1)), method) for _ in range(2))
    halves = [first(**ARGUMENTS[method], size=size) for size in (1, 9000)]
    assert_same_bits(np.concatenate(halves), second(**ARGUMENTS[method], size=9001))


@pytest.mark.parametrize("dtype", REAL_TYPES)
@pytest.mark.parametrize("method", REALS)
def test_dtype_and_out(method, dtype):
    def draw(**options):
        return getattr(pb.fast_rng(1), method)(**ARGUMENTS[method], **options)

    expected, out = draw(size=(3, 4), dtype=dtype), np.empty((3, 4), dtype, order="F")
    assert expected.dtype == dtype
    assert draw(out=out) is out
    assert_same_bits(out, expected)
    assert (type(draw(dtype=dtype)), draw(dtype=dtype)) == (float, expected[0, 0].item())


@pytest.mark.parametrize("method", COUNTS)
def test_counts_take_int32_and_out(method):
    def draw(**options):
        return getattr(pb.fast_rng(1), method)(**ARGUMENTS[method], **options)

    expected, out = draw(size=(3, 4)).astype(np.int32), np.empty((3, 4), ">i4", order="F")
    assert_same_bits(draw(size=(3, 4), dtype=np.int32), expected)
    assert draw(out=out) is out
    assert out.tolist() == expected.tolist()
    assert draw(dtype=np.int32) == expected[0, 0]
    with pytest.raises(TypeError, match="dtype must be"):
        draw(dtype=float)


@pytest.mark.parametrize("code", "ilq")
def test_each_c_type_of_one_size_gives_the_same(code):
    sized = np.dtype(np.dtype(code).name)
    expected = pb.fast_rng(1).poisson(9, 5, dtype=sized)
    assert pb.fast_rng(1).poisson(9, 5, dtype=code).dtype.type is sized.type
    assert_same_bits(pb.fast_rng(1).poisson(9, out=np.empty(5, code)), expected)
    assert_same_bits(
        pb.fast_rng(1).lazy.poisson(9, 5, dtype=sized).read(out=np.empty(5, code)), expected
    )


def test_the_arguments_of_integers():
    bounds = [-(2**63) - 1, -(2**63), -129, -1, 0, 1, 2, 2.7]
    bounds += [128, 256, 2**32, 2**63, 2**64, 2**64 + 1]
    for dtype, endpoint in itertools.product([bool, int, "?", *"bBhHiIlLqQ"], [False, True]):
        for low, high in itertools.product(bounds, [None, *bounds]):
            arguments = {"low": low, "high": high, "dtype": dtype, "endpoint": endpoint}
            assert_like_numpy("integers", arguments)
            if type(low) is int and type(high) is int:
                assert_like_numpy("integers", arguments | {"low": [low] * 2, "high": [high] * 2})
    # NumPy takes a complex array's real part. Where shapes clash, it can drop values in silence.
    forms = [form for form in FORMS if not (isinstance(form, np.ndarray) and np.iscomplexobj(form))]
    for name, form, size in itertools.product(["low", "high"], forms, [None, 0, (4, 2, 3)]):
        assert_like_numpy("integers", {"low": -5, "high": 50, name: form, "size": size})


def test_a_count_beyond_int64_does_not_wrap():
    assert_like_numpy("binomial", {"n": np.uint64(2**63), "p": 0.5})


def test_the_arguments_of_choice():
    populations = [0, -1, 1, 3, True, np.int8(3), np.array(3), 2**63, 2**64, 3.0, "abc", {1}, []]
    populations += [range(3), [7, 8, 9], ["a", "b", "c"], [None] * 3]
    populations += [np.ones((3, 2), "f4"), np.ones((2, 3, 0))]
    weights = [None, [0.5, 0.5, 0], np.float32([0.1, 0.2, 0.7]), [1], [1, 1, 1], [2, -1, 0], 1]
    weights += [[np.nan, 0, 1], [[0.5, 0.5, 0]], [0.5, 0.5, 1e-8], [0.5, 0.5, 2e-8], []]
    sizes = [None, (), 0, 2, (2, 4), -1]
    for a, p, size, replace in itertools.product(populations, weights, sizes, [True, False]):
        # With several faults, either may be found first.
        if isinstance(p, int) and (size == -1 or np.size(a) < 3 or not replace):
            continue
        if not (isinstance(a, int) and a >= 2**63 and p is not None and not replace):
            assert_like_numpy("choice", {"a": a, "p": p, "size": size, "replace": replace})
    for axis, size in itertools.product([-3, -1, 0, 1, 2, None], [None, (), (4, 5)]):
        assert_like_numpy("choice", {"a": np.ones((2, 3)), "size": size, "axis": axis})


def test_the_arguments_of_the_orders():
    forms = [-1, 0, 3, 3.0, "abc", {1}, ["a", "b"], np.ones((2, 3, 0)), *FORMS[:5], *FORMS[9:]]
    # NumPy's order of a uint64 is of floats.
    forms = [x for x in forms if not isinstance(x, np.uint64)]
    assert pb.fast_rng(1).permutation(np.uint64(2)).dtype == np.int64
    for x, axis in itertools.product(forms, [0, 1, -1, -3, None, np.int8(0), 0.0]):
        for method in ("permutation", "permuted"):
            assert_like_numpy(method, {"x": x, "axis": axis})


def test_every_method_of_numpys_is_ours():
    methods = {
        name
        for name, member in vars(np.random.Generator).items()
        if callable(member) and not name.startswith("_")
    }
    assert len(methods - {"spawn"}) >= 43
    for name in methods - {"spawn"}:
        assert getattr(pb.FastGenerator, name) is not getattr(pb.Generator, name), name


def test_the_arguments_of_multivariate_hypergeometric():
    urns = [[], [3], [3, 0, 4], [1.0], [-1, 9], [[1]], 3, [True], [10**9 - 1, 1], np.uint64([1, 2])]
    for colors, nsample, size in itertools.product(urns, [0, 3, 8, -1, 1.0, [1], 2**63], SIZES[:6]):
        arguments = {"colors": colors, "nsample": nsample, "size": size}
        assert_like_numpy("multivariate_hypergeometric", arguments)
    urn = ARGUMENTS["multivariate_hypergeometric"]
    assert_like_numpy("multivariate_hypergeometric", urn | {"method": "urn"})
    rows = [
        pb.fast_rng(1).multivariate_hypergeometric(**urn, method=m) for m in ("count", "marginals")
    ]
    assert_same_bits(*rows)


@pytest.mark.parametrize("kind", [pb.PhiloxTF, np.random.PCG64])
def test_bytes_are_generators(kind):
    ours, numpys = pb.FastGenerator(kind(1)), np.random.Generator(kind(1))
    for length in (5, 0, 64):
        assert ours.bytes(length) == numpys.bytes(length)


def test_numpys_positional_arguments_and_methods():
    def draw(method, /, *arguments, **options):
        return getattr(pb.fast_rng(1), method)(*arguments, **options)

    for method, first, extra in [
        ("random", (), ()),
        ("standard_normal", (), ()),
        ("standard_gamma", (2,), ()),
        ("standard_exponential", (), ("inv",)),
    ]:
        out = np.empty(5, np.float32)
        assert draw(method, *first, 5, np.float32, *extra, out) is out
        assert_same_bits(out, draw(method, *first, size=5, dtype="f4"))
    for method in ("normal", "standard_normal"):
        assert draw(method, method="zig") == pb.default_rng(1).normal(method="inv")
        with pytest.raises(ValueError, match="method must be"):
            draw(method, method="box")


def test_numbers_of_other_types_give_the_same_values():
    expected = pb.fast_rng(1).gamma([2.5, 0.5])
    for shape in ([Decimal("2.5"), Fraction(1, 2)], np.array([2.5, 0.5], np.longdouble)):
        assert_same_bits(pb.fast_rng(1).gamma(shape), expected)


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("gamma", ([1, np.nan, -0.0, -1],), "shape must not be negative, got -0.0 at index 2"),
        ("beta", (1, np.arange(9000, -2, -1)), "b must be positive, got 0.0 at index 9000"),
        ("uniform", ([[0], [2]], [3, 1]), r"got low=2.0, high=1.0 at index \(1, 1\)"),
        ("triangular", ([[np.nan], [1]], [2, 0], 3), r"left=1.0, mode=0.0 at index \(1, 1\)"),
        ("triangular", (0, [1, 4], 3), "mode must not be above right, .* at index 1"),
        ("binomial", ([[1], [-2]], [0.5, 1]), r"n must not be negative, got -2 at index \(1, 0\)"),
        (
            "hypergeometric",
            ([5, 1], 2, [[3], [4]]),
            r"ngood=1, nbad=2, nsample=4 at index \(1, 1\)",
        ),
        ("negative_binomial", (1e9, [0.5, 1e-10]), "got n=1000000000.0, p=1e-10 at index 1"),
        (
            "integers",
            ([[0], [2]], [3, 2]),
            r"low must be below high, got low=2, high=2 .* \(1, 1\)",
        ),
        ("integers", (0, [1, 2**63 + 1]), f"high must be at most {2**63} for int64, .* index 1"),
        ("categorical", ([[1, 0], [0, 0], [0, 0]],), "positive weight, but its row 1 does not"),
        ("multinomial", (1, [[[0.5] * 3, [0.6] * 3]]), r"pvals must sum .* row \(0, 1\) does not"),
        ("triangular", ([0, 1], 1, 1), "left must be below right, .* at index 1"),
    ],
    ids=str,
)
def test_an_error_gives_the_first_bad_element(method, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(pb.fast_rng(1), method)(*arguments)


def test_bounds_must_hold_a_value_of_the_type():
    for method, bounds in [("uniform", (0.1, 0.10001)), ("triangular", (7e4, 8e4, 9e4))]:
        with pytest.raises(ValueError, match="finite float16 between them"):
            getattr(pb.fast_rng(1), method)(*bounds, dtype=np.float16)


def test_every_normal_takes_nan_and_infinity_as_numpys_does():
    loc, scale = [np.nan, np.inf, 0, 0, 1], [1, 1, np.nan, np.inf, 2]
    expected = pb.fast_rng(1).normal(loc, scale)
    assert np.array_equal(np.isnan(expected), np.isnan(np.random.default_rng(1).normal(loc, scale)))
    assert_same_bits(pb.fast_rng(1).lazy.normal(loc, scale)[...], expected)
    assert_same_bits(pb.default_rng(1).normal(loc, scale, method="inv"), expected)
    with pytest.raises(ValueError, match="loc must be finite"):
        pb.fast_rng(1).truncated_normal(loc=np.nan)


def test_fast_rng_reads_its_argument_as_default_rng_does():
    for seed in (5, [1, 2], np.random.SeedSequence(3)):
        assert position(pb.fast_rng(seed)) == position(pb.default_rng(seed))
    shared = np.random.PCG64(1)
    for owner in (shared, np.random.Generator(shared), np.random.RandomState(shared)):
        assert pb.fast_rng(owner).bit_generator is shared
    rng = pb.fast_rng(pb.default_rng(1, threads=3))
    assert (type(rng), rng.threads) == (pb.FastGenerator, 3)
    assert pb.fast_rng(rng) is rng is np.random.default_rng(rng) is pb.default_rng(rng)
    for make in (pb.fast_rng, pb.default_rng):
        limited = make(rng, threads=2)
        assert (type(limited), limited.threads) == (pb.FastGenerator, 2)


def test_pickles_copies_and_children_keep_the_class():
    rng = pb.fast_rng(1, threads=3)
    twins = [pickle.loads(pickle.dumps(rng)), copy.deepcopy(rng)]
    for other in (*twins, *rng.spawn(2)):
        assert (type(other), other.threads) == (pb.FastGenerator, 3)
    assert {twin.gamma(2) for twin in twins} == {rng.gamma(2)}


def test_generator_still_gives_numpys_values():
    for method in NUMPYS:
        ours, numpys = pb.default_rng(1), np.random.Generator(pb.PhiloxTF(1))
        assert_same_bits(*(getattr(rng, method)(**ARGUMENTS[method]) for rng in (ours, numpys)))


def test_a_lazy_array_whose_words_cannot_be_numbered_is_refused():
    assert pb.fast_rng(1).lazy.gamma(2, size=(2**42,) * 3)[-1, -1, -1] > 0
    with pytest.raises(ValueError, match=r"2\*\*128 words"):
        pb.fast_rng(1).lazy.beta(2, 3, (2**42,) * 3)


@pytest.mark.skipif("bfloat16" not in REAL_TYPES, reason="needs ml_dtypes")
def test_ml_dtypes_is_imported_only_to_load_a_bfloat16_array():
    lazy = pb.fast_rng(1).lazy.gamma(2, size=9, dtype="bfloat16")
    result = run_code(f"""
        import pickle, sys, philox_bitgen as pb
        pb.fast_rng(1).gamma(2, dtype="float16")
        print("ml_dtypes" in sys.modules, float(pickle.loads({pickle.dumps(lazy)!r})[8]))
    """)
    assert result.stdout.split() == ["False", str(float(lazy[8]))]


class Column:
    """Like a pandas Series or a tensor, it is no registered Sequence."""

    def __len__(self):
        return 2

    def __getitem__(self, index):
        return (2, 3)[index]


@pytest.mark.parametrize("method", NUMPYS)
def test_a_size_may_be_any_kind_of_sequence(method):
    for owner in (
        lambda: pb.fast_rng(1),
        lambda: pb.fast_rng(1).lazy,
        lambda: pb.fast_rng(1).at([1]),
    ):
        given, plain = (
            getattr(owner(), method)(**ARGUMENTS[method], size=s) for s in (Column(), (2, 3))
        )
        assert_same_bits(given, plain)
    with pytest.raises(TypeError, match="size must be an integer"):
        getattr(pb.fast_rng(1), method)(**ARGUMENTS[method], size={0: 2, 1: 3})


@pytest.mark.parametrize(
    ("shape", "size"), [((1, 3), 3), ((1, 1, 2, 1), (2, 3)), ((1, 1, 3), (2, 3))]
)
def test_bounds_may_have_more_axes_than_size(shape, size):
    bound = 9 + np.arange(math.prod(shape)).reshape(shape)
    for arguments in ({"low": 1, "high": bound}, {"low": -bound, "high": bound.astype(object)}):
        assert_like_numpy("integers", {**arguments, "size": size})
    expected = pb.fast_rng(1).integers(1, bound.reshape(shape[-np.size(size) :]), size)
    assert_same_bits(pb.fast_rng(1).integers(1, bound, size), expected)
    assert_same_bits(pb.fast_rng(1).integers(1, bound, out=np.empty_like(expected)), expected)
    with pytest.raises(ValueError, match="high has shape"):
        pb.fast_rng(1).integers(1, np.concatenate([bound, bound]), size)


def test_the_version():
    project = (PROJECT / "meson.build").read_text()
    assert f"version: '{pb.__version__}'," in project
