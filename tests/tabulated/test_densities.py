"""Laws from densities, against mpmath and against distribution functions in closed form."""

import math
from typing import NamedTuple

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import philox_bitgen as pb
from philox_bitgen import Tabulated
from philox_bitgen._tabulated.densities import cover, pieces
from tests.support.helpers import interrupting, posix_only

INF = math.inf
TAILS = np.concatenate([np.geomspace(2**-128, 0.01, 23), np.linspace(0.02, 0.5, 9)])


def bell(x, middle=0.0, width=1.0):
    return np.exp(-(((x - middle) / width) ** 2) / 2) / (width * math.sqrt(2 * math.pi))


def assert_accurate(law, cdf, sf, tolerance=1e-10, tails=TAILS):
    """Hold all four functions to the tolerance, for an x within 4 ulp."""
    __tracebackhide__ = True
    q = tails[tails > 1.01 * law.smallest_tail]
    for inverse, own, exact in (law.ppf, law.cdf, cdf), (law.isf, law.sf, sf):
        x = inverse(q)
        is_finite = abs(x) < 1e308
        x, step = x[is_finite], 4 * np.spacing(abs(x[is_finite]))
        least, most = np.sort([exact(x - step), exact(x + step)], axis=0)
        for chances in q[is_finite], np.maximum(own(x), law.smallest_tail):
            is_right = (least <= chances * (1 + tolerance) + law.smallest_tail * (own(x) == 0)) & (
                chances * (1 - tolerance) <= np.maximum(most, law.smallest_tail)
            )
            assert is_right.all(), (x[~is_right], chances[~is_right], least[~is_right])


def in_mpmath(function):
    def each(x):
        with mp.workdps(80):
            return float(function(mp.mpf(x)))

    return np.vectorize(each)


def gamma_case(a, low=0.0):
    def above(x):
        return mp.gammainc(a, max(x, low)) / mp.gammainc(a, low)

    def below(x):
        return mp.gammainc(a, 0, max(x, 0), True) if low == 0 else 1 - above(x)

    return lambda x: (a - 1) * np.log(x) - x, low, INF, below, above


def beta_case(a, b):
    def share(a, b, x):
        return mp.betainc(a, b, 0, min(max(x, 0), 1), True)

    def logpdf(x):
        return (a - 1) * np.log(x) + (b - 1) * np.log1p(-x)

    return logpdf, 0, 1, lambda x: share(a, b, x), lambda x: share(b, a, 1 - x)


def t_case(df, low=-INF):
    def above(x):
        tail = mp.betainc(df / 2, 0.5, 0, df / (df + x * x), True) / 2
        return tail if x > 0 else 1 - tail

    def cut(x):
        return above(max(x, mp.mpf(low))) / above(mp.mpf(low))

    def logpdf(x):
        return -(df + 1) / 2 * np.log1p(x * x / df)

    if low == -INF:
        return logpdf, low, INF, lambda x: above(-x), above
    return logpdf, low, INF, lambda x: 1 - cut(x), cut


def pole_case(place, power):
    def reach(x):
        return mp.sign(x - place) * abs(x - place) ** power

    def below(x):
        return (reach(mp.mpf(min(max(x, 0), 1))) - reach(mp.mpf(0))) / (
            reach(mp.mpf(1)) - reach(mp.mpf(0))
        )

    return lambda x: (power - 1) * np.log(abs(x - place)), 0, 1, below, lambda x: 1 - below(x)


# A log density, its range, and its two distribution functions.
EXACT = {
    "normal": (lambda x: -x * x / 2, -INF, INF, mp.ncdf, lambda x: mp.ncdf(-x)),
    "narrow normal far out": (
        lambda x: -(((x - 1e9) / 3) ** 2) / 2,
        -INF,
        INF,
        lambda x: mp.ncdf(x, 1e9, 3),
        lambda x: mp.ncdf(-x, -1e9, 3),
    ),
    "normal above 1e4": (
        lambda x: -x * x / 2,
        1e4,
        INF,
        lambda x: 1 - mp.ncdf(-x) / mp.ncdf(-1e4),
        lambda x: mp.ncdf(-x) / mp.ncdf(-1e4),
    ),
    "gamma": gamma_case(2.5),
    "gamma, half of it below any float": gamma_case(0.001),
    "gamma above 800": gamma_case(5, 800),
    "exponential": gamma_case(1),
    "arcsine": beta_case(0.5, 0.5),
    "beta, a sixth of it within an ulp of 1": beta_case(2, 0.05),
    "cauchy": t_case(1),
    "t, whose formula overflows": t_case(0.1),
    "t, with mass beyond any float": t_case(0.01),
    "t above 20": t_case(30, 20),
    "an inner pole": pole_case(0.3, 0.2),
    "an inner zero": pole_case(0.3, 3),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", EXACT)
def test_every_tail_against_mpmath(name):
    logpdf, low, high, *functions = EXACT[name]
    law = Tabulated.from_logpdf(logpdf, low, high)
    assert (law.smallest_tail, law.discrete, law.shape) == (2**-128, False, ())
    assert law.nbytes <= 512 * 1024
    assert law.ppf([0, 1]).tolist() == [low, high]
    assert_accurate(law, *map(in_mpmath, functions))


@pytest.mark.slow
@pytest.mark.parametrize("tolerance", [1e-13, 1e-6, 1e-3])
def test_other_tolerances(tolerance):
    logpdf, low, high, *functions = EXACT["gamma"]
    law = Tabulated.from_logpdf(logpdf, low, high, tolerance=tolerance)
    assert_accurate(law, *map(in_mpmath, functions), tolerance)
    assert (law.nbytes < Tabulated.from_logpdf(logpdf, low, high).nbytes) == (tolerance > 1e-10)


def with_line(x):
    return 0.98 * 2 / x**3 / (1 - 1e-4) + 0.02 * bell(x, 30.97, 0.01)


def two_flats(x):
    return ((x >= 0) & (x <= 1)) | ((x >= 2) & (x <= 3))


@pytest.mark.parametrize(
    ("pdf", "bounds", "q", "expected"),
    [
        (lambda x: 1 + np.tanh(x), (-5, 5), [0.5], [2.4966424787065778]),
        (lambda x: bell(x, 100), (), [0, 0.5], [-INF, 100]),
        (lambda x: (x >= 2) & (x <= 2.1), (), [0, 0.5, 1], [2, 2.05, 2.1]),
        (lambda x: bell(x) + bell(x, 50), (), [0.25, 0.75], [0, 50]),
        (two_flats, (), [0, 0.25, 0.75, 1], [0, 0.5, 2.5, 3]),
        (lambda x: 1 / np.sqrt(x * (1 - x)), (0, 1), [0.01], [2.4671981713422151e-4]),
        (lambda x: 1 / (1 + x * x), (), [1 - 2**-40], [349985421095.13297]),
        (lambda x: np.maximum(1 - x * x, 0) ** 3, (), [0, 0.5, 1], [-1, 0, 1]),
        (lambda x: bell(x, 0, 1e100), (), [0.975], [1.959963984540054e100]),
        (
            lambda x: np.sin(x) ** 2,
            (0, 22),
            [(math.pi / 4) / (11 - math.sin(44) / 4)],
            [math.pi / 2],
        ),
        # These formulas give NaN, or raise an error, only where there is no mass to speak of.
        (lambda x: np.exp(x) / (1 + np.exp(x)) ** 2, (), [0.75], [math.log(3)]),
        (lambda x: np.sin(x) / x, (-1, 1), [0.5], [0]),
        (np.vectorize(lambda x: math.exp(-1 / x) / float(x) ** 2), (0,), [0.5], [1 / math.log(2)]),
        (np.vectorize(lambda x: 0 if x < 0 else math.exp(-x)), (), [0.5], [math.log(2)]),
        (lambda x: np.exp(np.negative(x, out=x)), (0,), [0.5], [math.log(2)]),
    ],
)
def test_known_quantiles(pdf, bounds, q, expected):
    found = Tabulated.from_pdf(pdf, *bounds).ppf(q)
    assert found == pytest.approx(expected, rel=1e-10, abs=1e-10 * (0 in expected))


def test_a_narrow_line_keeps_its_mass():
    law = Tabulated.from_pdf(with_line, 1, 100)
    background = 0.98 * (30.5**-2 - 31.5**-2) / (1 - 1e-4)
    assert law.sf(30.5) - law.sf(31.5) == pytest.approx(0.02 + background, 1e-10)
    assert law.integral == pytest.approx(1, 1e-10)


@pytest.mark.parametrize("dtype", ["f8", "f4", "f2"])
def test_no_value_falls_in_a_gap(dtype):
    law = Tabulated.from_pdf(lambda x: two_flats(x / 0.7 - 0.1))
    u = np.concatenate([0.5 + np.arange(-99, 99) * 2.0**-53, np.linspace(0, 1, 20_001)])
    assert two_flats(pb.quantiles(u).draw(law, dtype=dtype).astype(float) / 0.7 - 0.1).all()


@pytest.mark.parametrize(
    ("middle", "width"), [(9e11, 1e9), (1e-100, 1e-103), (0, 1e-200), (-3, 4e-3)]
)
def test_a_peak_is_found_at_any_scale(middle, width):
    law = Tabulated.from_pdf(lambda x: bell(x, middle, width) + bell(x, 5))
    assert law.integral == pytest.approx(2, 1e-10)


def test_points_name_what_is_too_narrow_to_find():
    def pdf(x):
        return bell(x) + bell(x, 1e15, 1e3) + bell(x, -77, 1e-9)

    law = Tabulated.from_pdf(pdf, points=[1e15, -77, INF])
    assert law.cdf([-70, 0, 1e15]) == pytest.approx([1 / 3, 1 / 2, 5 / 6], 1e-10)


def test_a_point_may_be_a_few_floats_off_its_jump():
    law = Tabulated.from_pdf(lambda x: 1 + 2 * (x > 0.3), 0, 1, points=[0.3 + 1.5e-16])
    found = pb.quantiles([0.125, 0.625]).draw(law, low=0.3 - 1e-11, high=0.3 + 1e-11)
    assert found - 0.3 == pytest.approx([-5e-12, 5e-12], abs=2e-16)


@pytest.mark.slow
@pytest.mark.parametrize(("count", "is_named"), [(3000, False), (10**5, True)])
def test_a_measured_spectrum(count, is_named):
    x, heights = np.linspace(0, 7, count), 1 + np.random.default_rng(1).random(count)
    law = Tabulated.from_pdf(
        lambda own: np.interp(own, x, heights), 0, 7, points=x[: count * is_named]
    )
    sums = np.cumsum(np.diff(x) * (heights[1:] + heights[:-1]) / 2)
    assert law.cdf(x[1:]) == pytest.approx(sums / sums[-1], 1e-10)


class Part(NamedTuple):
    """One part of a mixture, which starts at `start` or has its middle there."""

    kind: str
    start: float
    width: float
    power: float

    def __call__(self, x):
        """Return the density, and the mass below and above."""
        z = (x - self.start) / self.width
        if self.kind == "peak":
            erfc = np.vectorize(math.erfc, otypes="d")
            return bell(z) / self.width, lambda sign: erfc(sign * z / math.sqrt(2)) / 2
        if self.kind == "cusp":
            tail = np.exp(-abs(z)) / 2
            return tail / self.width, lambda sign: np.where(sign * z > 0, tail, 1 - tail)
        end = self.start + self.width
        width, power = end - self.start, self.power if self.kind == "pole" else 1.0
        share, rest = (np.clip(own / width, 0, 1) for own in (x - self.start, end - x))
        above = np.where(share < 0.5, 1 - share**power, -np.expm1(power * np.log1p(-rest)))
        density = np.where((x > self.start) & (x <= end), power * share ** (power - 1) / width, 0)
        return density, lambda sign: above if sign > 0 else share**power


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 2)
@given(st.integers(0, 2**32), st.booleans())
def test_random_mixtures_of_peaks_gaps_and_poles(seed, has_range):
    rng, parts = np.random.default_rng(seed), []
    low, high = np.sort(rng.normal(size=2)) * 10 ** rng.uniform(-2, 3) if has_range else (-INF, INF)
    for kind in rng.choice(["peak", "cusp", "flat", "pole"], rng.integers(1, 7)):
        if has_range:
            width = (high - low) * 10 ** rng.uniform(-5, -2.5)
            start = rng.uniform(low + 120 * width, high - 120 * width)
        else:
            start = rng.choice([-1, 1]) * 10 ** rng.uniform(-3, 8)
            width = abs(start) * 10 ** rng.uniform(-2.99, 0)
        parts.append(Part(kind, start, width, rng.uniform(0.1, 0.95)))
    weights = 10 ** rng.uniform(-rng.choice([1, 12]), 0, len(parts))
    weights /= weights.sum()

    def tail(sign):
        return lambda x: weights @ [part(x)[1](sign) for part in parts]

    law = Tabulated.from_pdf(lambda x: weights @ [part(x)[0] for part in parts], low, high)
    assert (law.integral, law.smallest_tail) == (pytest.approx(1, 1e-10), 2**-128)
    with np.errstate(all="ignore"):
        assert_accurate(law, tail(-1), tail(1), tails=np.append(TAILS, rng.random(99) / 2))


@pytest.mark.slow
def test_a_noisy_tail_ends_the_table_sooner():
    planck = Tabulated.from_pdf(lambda x: x**3 / (np.exp(x) - 1), 0)
    assert 1e-25 < planck.smallest_tail < 1e-15
    assert planck.integral == pytest.approx(math.pi**4 / 15, 1e-10)
    assert (planck.ppf(1e-26), planck.cdf(1e-9)) == (0, 0)

    law = Tabulated.from_pdf(lambda x: 1 + np.cos(x), -math.pi, math.pi)
    assert 1e-16 < law.smallest_tail <= 1e-12
    cdf = in_mpmath(lambda x: (mp.pi + x + mp.sin(x)) / (2 * mp.pi))
    assert_accurate(law, cdf, lambda x: cdf(-x), tails=np.geomspace(1e-12, 0.5, 99))

    faint = Tabulated.from_pdf(bell, 35)
    assert 1e-35 < faint.smallest_tail < 1e-20
    sf = in_mpmath(lambda x: mp.ncdf(-x) / mp.ncdf(-35))
    assert_accurate(faint, in_mpmath(lambda x: 1 - mp.ncdf(-x) / mp.ncdf(-35)), sf)


@pytest.mark.parametrize(
    ("pdf", "bounds", "message"),
    [
        (lambda x: x, (-1, 1), r"pdf must not be negative, but it is -0\.9\d+ at x=-0\.9"),
        (lambda x: x**2.5, (-1, 1), "pdf is NaN at x=-0.0"),
        (lambda x: np.where(abs(x - 0.4) < 1e-5, np.nan, 1), (0, 1), r"NaN at x=0\.(3999|4000)"),
        (lambda x: np.sqrt(1 - x * x), (), r"pdf is NaN at x=-?1\.0.*low or high"),
        (lambda x: np.ma.sqrt(1 - x * x), (-2, 2), r"pdf is NaN at x=-?1\."),
        (np.zeros_like, (), "pdf has no mass .* points"),
        (np.ones_like, (0,), "pdf is not integrable as x goes to inf"),
        (lambda x: 1 / x, (1,), "pdf is not integrable as x goes to inf"),
        (lambda x: 1 / x, (0, 1), r"pdf is not integrable at x=0\.0"),
        (lambda x: (x - 0.3) ** -2, (0, 1), r"pdf is not integrable at x=0\.3"),
        (lambda x: 1 / (x * np.log(x) ** 2), (2,), "as x goes to inf cannot be found|underflows"),
        (np.exp, (0,), r"pdf is infinite around x=709\..*from_logpdf"),
        (bell, (38,), r"pdf underflows at x=38\..*from_logpdf"),
        (lambda x: bell(x).astype("f4"), (), "too noisy.* around x=.*raise tolerance"),
        (lambda x: np.sin(x) ** 2, (), "oscillates too fast"),
        (lambda x: math.exp(-x), (0,), r"np\.vectorize\(pdf\)"),
        (lambda x: 1 if x > 0 else 0, (0, 1), r"np\.vectorize\(pdf\)"),
        (lambda x: 1.0, (0, 1), r"np\.vectorize\(pdf\)"),
        (bell, (1, 1), "low must be below high"),
        (bell, (0, np.nan), "high must not be NaN"),
    ],
)
@pytest.mark.filterwarnings("ignore:Conversion of an array with ndim")
def test_a_source_that_cannot_be_tabulated_is_refused(pdf, bounds, message):
    with pytest.raises(ValueError, match=message):
        Tabulated.from_pdf(pdf, *bounds)


def test_the_advice_for_a_noisy_source_works():
    law = Tabulated.from_pdf(lambda x: bell(x).astype("f4"), tolerance=1e-6)
    assert law.cdf(-3) == pytest.approx(math.erfc(3 / math.sqrt(2)) / 2, 1e-6)


def test_a_logarithm_without_digits_is_refused():
    with pytest.raises(ValueError, match="no digits left; subtract a constant"):
        Tabulated.from_logpdf(lambda x: -x * x / 2 - 1e16)
    assert Tabulated.from_logpdf(lambda x: -x * x / 2, 1e9).ppf(0.5) == pytest.approx(1e9, 1e-15)


def test_bad_options():
    for options, kind, message in [
        ({"tolerance": 0}, ValueError, "tolerance must be from"),
        ({"tolerance": 0.1}, ValueError, "tolerance must be from"),
        ({"points": [np.nan]}, ValueError, "points must not be NaN"),
        ({"points": np.broadcast_to(1.0, 2**40)}, ValueError, "points must have at most"),
        ({"low": [1, 2]}, TypeError, "low must be one number"),
        ({"pdf": [1, 2]}, TypeError, "pdf must be a function"),
        ({"pdf": lambda x: x + 0j}, TypeError, "the result of pdf must be a real number"),
    ]:
        with pytest.raises(kind, match=message):
            Tabulated.from_pdf(**{"pdf": bell} | options)


@pytest.mark.parametrize(("module", "limit"), [(cover, "MOST_PANELS"), (pieces, "MOST_PIECES")])
def test_too_much_detail_is_refused(monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 200)
    with pytest.raises(ValueError, match="pdf has too much detail around x="):
        Tabulated.from_pdf(lambda x: 2 + np.sin(x), 0, 5000)


def test_the_last_check_finds_a_table_that_is_off(monkeypatch):
    monkeypatch.setattr(pieces, "_OF_TAIL", 100)
    with pytest.raises(ValueError, match="cannot be tabulated to a tolerance of 1e-10 around x="):
        Tabulated.from_pdf(bell)


@pytest.mark.parametrize("kind", [KeyError, ValueError, ZeroDivisionError])
def test_an_error_of_the_function_reaches_the_caller(kind):
    def pdf(x):
        assert (x.dtype, x.ndim) == (np.float64, 1)
        if ((x > 7) & (x < 7.01)).any():
            raise error
        return bell(x)

    error = kind("my own")
    with pytest.raises(kind) as caught:
        Tabulated.from_pdf(pdf)
    assert caught.value is error


@posix_only
def test_ctrl_c_stops_a_build():
    def pdf(x):
        sizes.append(len(x))
        return 2 + np.sin(x)

    sizes = []
    with pytest.raises(KeyboardInterrupt), interrupting(lambda: len(sizes) > 4):
        Tabulated.from_pdf(pdf, 0, 10**6)
    assert sum(sizes) < 10**6
