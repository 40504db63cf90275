"""Laws from arrays against exact fractions, and what any array of laws does."""

import bisect
import copy
import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import philox_bitgen as pb
from philox_bitgen import Tabulated
from tests.support import laws
from tests.support.helpers import LAYOUTS, ExtraMemory, assert_same_bits, rng_with_ranks

masses = st.lists(
    st.one_of(st.just(0.0), st.floats(1e-25, 1e5), st.integers(1, 3).map(float)), max_size=40
).filter(any)
CHANCES = np.concatenate([np.arange(1, 32) / 32, np.geomspace(1e-35, 0.3, 30)])


class Exact:
    """Masses that are spread evenly between edges."""

    def __init__(self, counts, edges):
        sums = [0, *itertools.accumulate(map(Fraction, counts))]
        self.below, self.edges = [own / sums[-1] for own in sums], list(map(Fraction, edges))

    def cdf(self, x):
        end = bisect.bisect_right(self.edges, x := Fraction(x))
        if end in (0, len(self.edges)):
            return Fraction(end > 0)
        share = (x - self.edges[end - 1]) / (self.edges[end] - self.edges[end - 1])
        return self.below[end - 1] + share * (self.below[end] - self.below[end - 1])


@given(masses, st.integers(0, 2**32))
def test_a_histogram_is_exact_to_rounding_in_both_tails(counts, seed):
    rng = np.random.default_rng(seed)
    edges = np.sort(rng.choice(rng.normal(size=2 * len(counts)), len(counts) + 1))
    law, exact = Tabulated.from_histogram(counts, edges), Exact(counts, edges)
    for x in [*edges, *rng.normal(size=9)]:
        for found, expected in (law.cdf(x), exact.cdf(x)), (law.sf(x), 1 - exact.cdf(x)):
            assert found == pytest.approx(float(expected), rel=2e-15, abs=2**-128)
    for q, lower, upper in zip(CHANCES, law.ppf(CHANCES), law.isf(CHANCES), strict=True):
        for x, u in (lower, Fraction(q)), (upper, 1 - Fraction(q)):
            step, slack = 4 * np.spacing(abs(x)), min(u, 1 - u) * Fraction(2e-15)
            assert exact.cdf(x - step) - slack <= u <= exact.cdf(x + step) + slack


@given(masses, st.integers(0, 2**32))
def test_weights_give_the_values_of_categorical(weights, seed):
    law = Tabulated.from_weights(weights)
    steps = [int(own * 2**64) for own in Exact(weights, range(len(weights) + 1)).below]
    ranks = [min(max(k + d, 0), 2**64 - 1) for k in steps for d in (-2000, -1, 0, 1, 2000)]
    for make in (lambda: rng_with_ranks(ranks)), (lambda: pb.fast_rng(seed)):
        assert_same_bits(make().draw(law, 300), make().categorical(weights, 300))
    u = np.array(steps, float) / 2**64
    assert_same_bits(pb.quantiles(u).draw(law), pb.quantiles(u).categorical(weights))


@given(masses)
@example([1e-25, 1e-25])
def test_a_discrete_quantile_undoes_the_distribution_function(weights):
    law, values = Tabulated.from_weights(weights), np.arange(len(weights))
    for function, inverse in (law.cdf, law.ppf), (law.sf, law.isf):
        chances = function(values)
        is_step = (abs(chances - function(values - 1)) > 1e-15) & (chances > 0) & (chances < 1)
        assert inverse(chances[is_step]).tolist() == values[is_step].tolist()
    assert law.ppf([0, 1]).tolist() == np.flatnonzero(weights)[[0, -1]].tolist()


def test_long_and_crowded_lists_on_each_backend(backend):
    weights = pb.fast_rng(1).pareto(0.3, (3, 20_000)) * (np.arange(20_000) % 3 > 0)
    law = Tabulated.from_weights(weights)
    found = pb.fast_rng(2).draw(law, (5000, 3))
    assert_same_bits(found, pb.fast_rng(2).categorical(weights, (5000, 3)))


def test_a_million_weights():
    law = Tabulated.from_weights(np.arange(1.0, 10**6 + 1) ** -0.99)
    assert law.cdf(0) == pytest.approx(0.064969449189009051, rel=1e-15)
    assert law.nbytes < 40 * 10**6


def test_counts_are_masses_and_heights_are_densities():
    counts, heights = (
        Tabulated.from_histogram([1, 1], [0, 1, 1001], density=d) for d in (False, True)
    )
    assert (counts.cdf(1), counts.integral) == (0.5, 2)
    assert (heights.cdf(1), heights.integral) == (1 / 1001, 1001)


def test_empty_bins_are_outside_the_support():
    law = Tabulated.from_histogram([0, 1, 0, 1, 0], range(6))
    assert law.ppf([0, 0.5, 1]).tolist() == law.isf([1, 0.5, 0]).tolist() == [1, 2, 4]
    assert pb.quantiles([0, 0.5, 1]).draw(law).round(12).tolist() == [1, 2, 4]


def test_a_repeated_x_is_an_atom():
    law = Tabulated.from_cdf([0, 0, 1, 1, 1, 3], [0, 0.125, 0.25, 0.25, 0.75, 1])
    assert law.cdf([-1, 0, 0.5, 1, 2, 3]).tolist() == [0, 0.125, 0.1875, 0.75, 0.875, 1]
    assert law.ppf([0.1, 0.125, 0.25, 0.3, 0.75, 0.875]).tolist() == [0, 0, 1, 1, 1, 2]
    assert Tabulated.from_cdf([5, 5], [0, 1]).ppf([0, 0.3, 1]).tolist() == [5, 5, 5]


@pytest.mark.parametrize("dtype", ["f8", "f4"])
def test_a_running_sum_may_end_a_little_off_1(dtype):
    cdf = np.cumsum(np.array([0] + [0.1] * 10, dtype))
    assert cdf[-1] != 1
    assert Tabulated.from_cdf(range(11), cdf).cdf([5, 10]) == pytest.approx([0.5, 1], 1e-6)


def test_special_arguments_of_the_functions(backend):
    law = laws.frozen()[0][0]
    assert_same_bits(law.cdf([-np.inf, np.inf, -np.nan, 1e300]), [0, 1, np.nan, 1])
    assert_same_bits(law.sf([-np.inf, np.inf, np.nan, 1e300]), [1, 0, np.nan, 0])
    q = [-0.0, 1e-39, 1, -1e-300, 1.5, -np.nan, np.inf]
    assert_same_bits(law.ppf(q), [-np.inf, -np.inf, np.inf] + [np.nan] * 4)
    assert_same_bits(law.isf(q), [np.inf, np.inf, -np.inf] + [np.nan] * 4)
    assert type(law.cdf(1)) is type(law.ppf(np.float32(0.5))) is float
    with pytest.raises(TypeError, match=r"^q must be a real number"):
        law.ppf("0.5")
    with pytest.raises(ValueError, match=r"x \(2,\), the law \(3,\)"):
        laws.frozen()[0].cdf([1, 2])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_gives_the_same_law_and_results(layout):
    def laid_out(values):
        array = LAYOUTS[layout](np.shape(values), "f8")
        array[...] = values
        return array

    counts, edges, x = [[1, 2], [3, 0]], [0, 1, 4], np.linspace(0, 1, 20_002).reshape(-1, 2)
    plain = Tabulated.from_histogram(counts, edges)
    law = Tabulated.from_histogram(laid_out(counts), laid_out(edges))
    for name in "cdf", "sf", "ppf", "isf":
        each = [getattr(plain[i], name)(x[:, i].copy()) for i in (0, 1)]
        assert_same_bits(getattr(law, name)(laid_out(x)), np.transpose(each))


def test_rows_are_laws_and_take_any_index():
    counts, edges = np.arange(1.0, 25).reshape(2, 3, 4), np.arange(15).reshape(3, 5)
    every = Tabulated.from_histogram(counts, edges)
    medians = every.ppf(0.5)
    assert (every.shape, len(every), [law.shape for law in every]) == ((2, 3), 2, [(3,), (3,)])
    assert medians[1, 2] == Tabulated.from_histogram(counts[1, 2], edges[2]).ppf(0.5)
    s = np.s_
    for key in s[1, -1], s[::-1], s[..., None], s[[[0], [1]], [2, 2]], medians > 5, s[:0], s[()]:
        assert_same_bits(every[key].ppf(0.5), medians[key])
        assert_same_bits(every[key].integral, counts.sum(-1)[key])
        assert np.shape(every[key].smallest_tail) == np.shape(medians[key])
    with pytest.raises(IndexError):
        every[2]
    with pytest.raises(TypeError, match="single law"):
        len(every[0, 0])


def test_an_index_copies_no_table_and_a_law_never_changes():
    weights = np.ones((4, 10**5))
    every = Tabulated.from_weights(weights)
    with ExtraMemory() as memory:
        Tabulated.stack([every[[3, 1]], every[:2]])
    assert memory.peak < 10**4
    weights[:, 1:] = 0
    assert every.cdf(0).tolist() == [1e-5] * 4
    assert copy.deepcopy(every) is copy.copy(every) is every
    for name in "shape", "_numbers", "other":
        with pytest.raises(AttributeError):
            setattr(every, name, ())


@pytest.mark.parametrize("dtype", ["f8", "f2"])
def test_a_stack_draws_the_values_of_its_parts(dtype):
    parts = [laws.frozen()[0][::2], Tabulated.from_cdf([[0, 3], [-0.1, 2.1]], [0, 1])]
    stack, u = (
        Tabulated.stack([*parts, parts[0][::-1]]),
        pb.quantiles(np.linspace(0, 1, 999)[:, None]),
    )
    for i, part in enumerate([*parts, parts[0][::-1]]):
        assert_same_bits(u.draw(stack[i], dtype=dtype), u.draw(part, dtype=dtype))
        assert_same_bits(u.draw(stack[i], low=0.6), u.draw(part, low=0.6))
        assert_same_bits(stack[i].integral, part.integral)


HUGE = np.broadcast_to(1.0, 2**40)


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("from_weights", [[1, -1]], "weights must be finite and not negative, got -1.0 at index 1"),
        (
            "from_weights",
            [[[1, 2], [np.nan, 1]]],
            r"weights must be finite, got nan at index \(1, 0",
        ),
        ("from_weights", [[[1], [0]]], "weights must have a positive sum, got 0.0 at index 1"),
        ("from_weights", [[]], "weights needs a last axis"),
        ("from_weights", [np.ma.masked_equal([1, 2], 2)], "weights has masked items"),
        ("from_weights", [HUGE], r"weights would make \d+ pieces"),
        ("from_histogram", [[1, 2], [0, 1]], "edges must have one more item than counts"),
        ("from_histogram", [[1, 2], [0, 2, 1]], "edges must not fall .* got 1.0 at index 2"),
        ("from_histogram", [[1], [0, np.inf]], "edges must be finite"),
        ("from_histogram", [[1], [-1e308, 1e308]], "edges must rise by steps that a float64"),
        ("from_histogram", [np.ones((2, 1)), np.ones((3, 2))], r"counts \(2, 1\), edges \(3, 2\)"),
        ("from_histogram", [np.ones((2**15, 1, 1)), np.ones((2**15, 2))], "counts and edges would"),
        ("from_cdf", [[0, 1], [0.5, 1]], "cdf must start at 0, got 0.5 at index 0; add a first"),
        ("from_cdf", [[0, 1], [0, 100]], "cdf must end at 1, got 100.0; divide it by its last"),
        ("from_cdf", [[0, 1, 2], [0, 1.5, 1]], "cdf must not fall"),
        ("from_cdf", [[0, 1, 2], [1000, 900, 0]], "got 900.0 at index 1; for survivors, pass"),
        ("from_cdf", [[0, 1, 2], [0, 1]], "x and cdf must be equally long.* a row"),
        ("stack", [[]], "laws must not be empty"),
        ("stack", [laws.frozen()], "all continuous or all discrete"),
        ("stack", [[laws.frozen()[0], laws.frozen()[0][0]]], r"laws\[1\] has \(\)"),
    ],
)
def test_bad_input_is_named(method, arguments, message):
    with pytest.raises(ValueError, match=message):
        getattr(Tabulated, method)(*arguments)


def test_input_of_the_wrong_kind():
    for call, message in [
        (lambda: Tabulated([1, 2]), "comes from its method from_scipy"),
        (lambda: Tabulated.from_weights(["1"]), "weights must be a real number"),
        (lambda: Tabulated.stack([np.exp]), r"laws\[0\] must be a Tabulated"),
        (lambda: Tabulated.from_histogram([1], [0, 1], density="no"), "density must be True"),
        (lambda: Tabulated.from_scipy(np.exp), "dist must be a distribution .* use from_pdf"),
    ]:
        with pytest.raises(TypeError, match=message):
            call()
