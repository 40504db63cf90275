"""Fit the kernels' polynomials with mpmath and write ``coefficients.h``.

A new fit changes the last bits of the values that use it, so the pinned digests in
``tests/data`` must be recorded again in the same commit.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

import mpmath as mp

mp.mp.dps = 90

HEADER = Path(__file__).parents[1] / "src/philox_bitgen/csrc/math/coefficients.h"
BODY_EDGE = mp.mpf(2) ** -10
FAR_ORIGIN = 2.625
MILLS_PIVOT = 5
LEVELLING_STEPS = 40
PROBES_PER_INTERVAL = 6
TEMME_ORDER = 20

Function = Callable[[mp.mpf], mp.mpf]


@dataclass(frozen=True)
class Fit:
    """A rational approximation to make; a polynomial if ``denominator`` is 0."""

    name: str
    summary: str
    function: Function
    domain: tuple[mp.mpf, mp.mpf]
    numerator: int
    denominator: int = 0
    c_type: str = "double"
    logarithmic: bool = False

    def point(self, fraction: mp.mpf) -> mp.mpf:
        """Map [0, 1] onto the domain, evenly in the scale that suits the function."""
        low, high = self.domain
        if self.logarithmic:
            return low * (high / low) ** fraction
        return low + (high - low) * fraction


def quantile_over_gap(product: mp.mpf) -> mp.mpf:
    """Return z / (p - q), where p and q are the masses beside z and p q is given."""
    gap = mp.sqrt(1 - 4 * product)
    return mp.sqrt(2) * mp.erfinv(gap) / gap if gap else mp.sqrt(mp.pi / 2)


def far_quantile(excess: mp.mpf) -> mp.mpf:
    """Return the positive z at which sqrt(-log(Q(z))) is ``FAR_ORIGIN + excess``."""
    return mp.sqrt(2) * mp.erfinv(1 - 2 * mp.exp(-((FAR_ORIGIN + excess) ** 2)))


def scaled_mills_ratio(y: mp.mpf) -> mp.mpf:
    """Return (z + K) Q(z) / phi(z) at y = (z - K) / (z + K)."""
    if y == 1:
        return mp.mpf(1)
    z = MILLS_PIVOT * (1 + y) / (1 - y)
    return (z + MILLS_PIVOT) * mp.ncdf(-z) / mp.npdf(z)


def undamped_mass(z: mp.mpf) -> mp.mpf:
    """Return Q(z) exp(z^2 / 2)."""
    return mp.ncdf(-z) * mp.exp(z * z / 2)


def log_over_ratio(square: mp.mpf) -> mp.mpf:
    """Return log(m) / f, where f = (m - 1) / (m + 1) and f^2 is given."""
    ratio = mp.sqrt(square)
    return 2 * mp.atanh(ratio) / ratio if ratio else mp.mpf(2)


def over_argument(function: Function, at_zero: mp.mpf) -> Function:
    """Turn an odd function f into f(x) / x as a function of x^2."""
    return lambda square: function(mp.sqrt(square)) / mp.sqrt(square) if square else at_zero


def tangent_without_poles(x: mp.mpf) -> mp.mpf:
    """Return tan(pi x) (1/4 - x^2)."""
    return mp.sinpi(x) * (0.5 + x) / (mp.pi * mp.sincpi(0.5 - x))


def expm1_over_argument(x: mp.mpf) -> mp.mpf:
    """Return (exp(x) - 1) / x."""
    return mp.hyp1f1(1, 2, x)


def stirling_factor(inverse: mp.mpf) -> mp.mpf:
    """Return Gamma(a) over Stirling's formula, where 1 / a is given."""
    if not inverse:
        return mp.mpf(1)
    a = 1 / inverse
    return mp.exp(mp.loggamma(a) + a - a * mp.log(a)) * mp.sqrt(a / (2 * mp.pi))


tangent_over_argument = over_argument(tangent_without_poles, mp.pi / 4)
LOG = "log(m) / f from f^2, with f = (m - 1) / (m + 1)"
TANPI = "tan(pi x) (1/4 - x^2) / x from x^2"
BODY = "z / (p - q) from p q, where p and q are the normal masses beside z"
BODY_DOMAIN = (BODY_EDGE, mp.mpf(1) / 4)
FITS = [
    Fit("BODY", BODY, quantile_over_gap, BODY_DOMAIN, 15, 15, logarithmic=True),
    Fit("BODY32", BODY, quantile_over_gap, BODY_DOMAIN, 7, 7, "float", True),
    Fit("FAR", "|z| from sqrt(-log(min(p, q))) - FAR_ORIGIN", far_quantile, (0, 5.125), 6, 6),
    Fit(
        "MILLS",
        "(z + K) Q(z) / phi(z) from (z - K) / (z + K), with K = MILLS_PIVOT",
        scaled_mills_ratio,
        (-1, 1),
        20,
    ),
    Fit("MILLS32", "Q(z) exp(z^2 / 2)", undamped_mass, (0, 10), 4, 5, "float"),
    Fit("EXP", "exp(x)", mp.exp, (-0.347, 0.347), 11),
    Fit("LOG", LOG, log_over_ratio, (0, 0.0295), 6),
    Fit("EXPM1", "(exp(x) - 1) / x", expm1_over_argument, (-0.347, 0.347), 10),
    Fit("SINPI", "sin(pi x) / x from x^2", over_argument(mp.sinpi, mp.pi), (0, 0.25), 7),
    Fit("TANPI", TANPI, tangent_over_argument, (0, 0.25), 9),
    Fit("ATAN", "atan(x) / x from x^2", over_argument(mp.atan, mp.mpf(1)), (0, 0.172), 10),
    Fit("STIRLING", "Gamma(a) over Stirling's formula, from 1 / a", stirling_factor, (0, 1), 8, 8),
    Fit("LOG32", LOG, log_over_ratio, (0, 0.0403), 2, 0, "float"),
    Fit("FINE_LOG32", LOG, log_over_ratio, (0, 0.0403), 3, 0, "float"),
    Fit(
        "SIN32", "sin(x) / x from x^2", over_argument(mp.sin, mp.mpf(1)), (0, 2.468), 4, 0, "float"
    ),
    Fit("EXPM1_32", "(exp(x) - 1) / x", expm1_over_argument, (-0.347, 0.347), 4, 0, "float"),
    Fit("TANPI32", TANPI, tangent_over_argument, (0, 0.25), 3, 0, "float"),
]


def evaluate(coefficients: Sequence[mp.mpf], x: mp.mpf) -> mp.mpf:
    """Evaluate a polynomial whose constant term comes first."""
    return mp.fsum(c * x**power for power, c in enumerate(coefficients))


def interpolate(fit: Fit, nodes: list[mp.mpf]) -> tuple[list[mp.mpf], list[mp.mpf]]:
    """Return the numerator and denominator that are exact at ``nodes``."""
    points = [fit.point(node) for node in nodes]
    values = [fit.function(x) for x in points]
    rows = [
        [x**power for power in range(fit.numerator + 1)]
        + [-value * x**power for power in range(1, fit.denominator + 1)]
        for x, value in zip(points, values, strict=True)
    ]
    solution = list(mp.lu_solve(mp.matrix(rows), mp.matrix(values)))
    return solution[: fit.numerator + 1], [mp.mpf(1), *solution[fit.numerator + 1 :]]


def worst_error(
    fit: Fit, top: list[mp.mpf], bottom: list[mp.mpf], ends: Sequence[mp.mpf]
) -> mp.mpf:
    """Return the largest relative error between two neighbouring nodes."""
    points = map(fit.point, mp.linspace(*ends, PROBES_PER_INTERVAL + 1))
    return max(abs(evaluate(top, x) / evaluate(bottom, x) / fit.function(x) - 1) for x in points)


def solve(fit: Fit) -> tuple[list[mp.mpf], list[mp.mpf], mp.mpf]:
    """Approach the minimax fit by narrowing the intervals whose error is largest."""
    count = fit.numerator + fit.denominator + 1
    nodes = [(1 - mp.cospi(mp.mpf(2 * i + 1) / (2 * count))) / 2 for i in range(count)]
    for _ in range(LEVELLING_STEPS):
        top, bottom = interpolate(fit, nodes)
        intervals = list(itertools.pairwise([mp.mpf(0), *nodes, mp.mpf(1)]))
        errors = [worst_error(fit, top, bottom, ends) for ends in intervals]
        if max(errors) < 1.1 * min(errors):
            break
        widths = [
            (end - start) * error ** (-1 / mp.mpf(count))
            for (start, end), error in zip(intervals, errors, strict=True)
        ]
        nodes = [edge / sum(widths) for edge in itertools.accumulate(widths[:-1])]
    return top, bottom, max(errors)


def c_array(name: str, c_type: str, coefficients: list[mp.mpf]) -> str:
    """Format coefficients with just enough digits to round correctly."""
    style = "{:.8e}f" if c_type == "float" else "{:.16e}"
    lines = "".join(f"    {style.format(float(c))},\n" for c in coefficients)
    return f"static const {c_type} {name}[] = {{\n{lines}}};\n"


def c_definitions(fit: Fit) -> str:
    """Solve one fit and format it under a comment that gives its error."""
    top, bottom, error = solve(fit)
    low, high = map(float, fit.domain)
    text = (
        f"/* {fit.summary},\n"
        f" * on [{low:.6g}, {high:.6g}]. Relative error before rounding: {float(error):.1e}. */\n"
    )
    if not fit.denominator:
        return text + c_array(fit.name, fit.c_type, top)
    return (
        text
        + c_array(f"{fit.name}_NUMERATOR", fit.c_type, top)
        + c_array(f"{fit.name}_DENOMINATOR", fit.c_type, bottom)
    )


def temme_series(skew: Fraction) -> list[Fraction]:
    """Return the Taylor series of z / w(z), where w w' = z (1 + d w - (1 - d^2) w^2 / 4)."""
    w = [Fraction(0), Fraction(1)]
    for n in range(2, TEMME_ORDER + 2):
        square = sum(w[i] * w[n - 1 - i] for i in range(n))
        crossed = sum(w[i] * w[n + 1 - i] for i in range(2, n))
        w.append((skew * w[n - 1] - (1 - skew**2) / 4 * square) / (n + 1) - Fraction(crossed, 2))
    series = [Fraction(1)]
    for n in range(1, TEMME_ORDER + 1):
        series.append(-sum(w[i + 1] * series[n - i] for i in range(1, n + 1)))
    return series


def temme_table() -> str:
    """Format each term of that series as a polynomial in d^2, which interpolation finds."""
    skews = range(1, TEMME_ORDER // 2 + 2)
    series = [temme_series(Fraction(d)) for d in skews]
    rows = []
    for n in range(1, TEMME_ORDER + 1):
        powers = range(n % 2, n + 1, 2)
        system = mp.matrix([[d**power for power in powers] for d in skews[: len(powers)]])
        terms = [mp.mpf(each[n].numerator) / each[n].denominator for each in series[: len(powers)]]
        solution = mp.chop(mp.lu_solve(system, terms), 1e-50)
        rows.append("    {" + ",\n     ".join(f"{float(c):.16e}" for c in solution) + "},\n")
    return (
        "/* Row n - 1 is the coefficient of z^n in z / w(z), as a polynomial in d^2, over d if n\n"
        " * is odd. families/beta/regimes.h says what these are. */\n"
        f"static const double TEMME[][{len(skews)}] = {{\n{''.join(rows)}}};\n"
    )


def main() -> None:
    """Write the header."""
    sections = [
        "/* Written by tools/fit_coefficients.py. The constant term comes first. */\n"
        "/* clang-format off */\n"
        "#ifndef PHILOX_MATH_COEFFICIENTS_H\n#define PHILOX_MATH_COEFFICIENTS_H\n",
        f"#define BODY_EDGE {float(BODY_EDGE)}\n#define FAR_ORIGIN {FAR_ORIGIN}\n"
        f"#define MILLS_PIVOT {float(MILLS_PIVOT)}\n",
        *map(c_definitions, FITS),
        temme_table(),
        "#endif\n",
    ]
    HEADER.write_text("\n".join(sections))


if __name__ == "__main__":
    main()
