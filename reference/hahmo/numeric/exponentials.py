"""Long sums of exponentials, in forms whose equal terms `cancel` can find."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from math import factorial

from hahmo.numeric import interval
from hahmo.numeric.arrays import RationalVector, Scalar, Vector
from hahmo.numeric.interval import Interval
from hahmo.numeric.linear import dot
from hahmo.numeric.real import CAP_BITS, RATIONAL, Real, beyond_the_cap, sign
from hahmo.numeric.scalar import exp, sqrt, total

TABLES_UP_TO_BITS = 512

# An exponent is split into a multiple of 2^-COARSE, a multiple of 2^-FINE, and a small rest.
COARSE, FINE = 3, 12


def sum_exp(values: Vector, factor: Scalar) -> Scalar:
    """The sum of exp(factor * v) over the values v."""
    if type(values) is RationalVector and type(factor) in RATIONAL and factor < 0:
        least, rate = min(values.numerators), Fraction(-factor, values.denominator)
        gaps = [v - least for v in values.numerators]
        return Real(Exponential(-rate * least)) * Real(Decays(gaps, rate))
    return total(exp(factor * v) for v in values)


def cosine(a: Vector, b: Vector) -> Scalar:
    """a'b / (|a| |b|)."""
    inner, squares = dot(a, b), dot(a, a) * dot(b, b)
    if type(inner) is Fraction and type(squares) is Fraction:
        # Equal cosines become the same root, so that their exponentials can cancel.
        return sign(inner) * sqrt(inner * inner / squares)
    return inner / sqrt(squares)


class Exponential:
    """The operation of exp(t) for a rational t. A huge t takes more bits, but for itself only."""

    def __init__(self, t: Fraction) -> None:
        self.t = t

    def terms(self) -> dict[Fraction, int]:
        return {self.t: 1}

    def __call__(self, bits: int) -> Interval:
        top, bottom = self.t.as_integer_ratio()
        size = max(0, top.bit_length() - bottom.bit_length())
        if size > CAP_BITS:
            raise beyond_the_cap()
        return interval.exp(bits, interval.ratio(bits + size, top, bottom))


class Decays:
    """The operation of the sum of exp(-rate * gap), for whole gaps of which the least is 0."""

    def __init__(self, gaps: list[int], rate: Fraction) -> None:
        self.gaps, self.rate = gaps, rate

    def terms(self) -> dict[Fraction, int]:
        """How often each exponent occurs."""
        return {-self.rate * gap: count for gap, count in Counter(self.gaps).items()}

    def __call__(self, bits: int) -> Interval:
        """Add in units of 2^-p.

        A term is off by under 16 units: 1 for its exponent, 2 for each table, 3 for Horner's
        rule and 1 for the end of the series; or 1 in all if it is below exp(-p) and left out.
        """
        p, (top, bottom) = bits + FINE, self.rate.as_integer_ratio()
        reach, top = p * bottom // top, top << p
        exponents = [gap * top // bottom for gap in self.gaps if gap <= reach]
        if bits > TABLES_UP_TO_BITS:
            found = sum(_decay(p, t, p) for t in exponents)
        else:
            found = _from_tables(p, exponents)
        error = 16 * len(self.gaps)
        return found - error, found + error, -p


def _from_tables(p: int, exponents: list[int]) -> int:
    """The sum of exp(-t), with each t and the result in units of 2^-p."""
    last, *coefficients = _series(p)
    coarse, fine = p - COARSE, p - FINE
    fine_mask, rest_mask = (1 << FINE - COARSE) - 1, (1 << fine) - 1
    found = 0
    for t in exponents:
        rest, value = t & rest_mask, last
        for coefficient in coefficients:
            value = coefficient - (value * rest >> p)
        found += _table(p, t >> coarse, COARSE) * _table(p, t >> fine & fine_mask, FINE) * value
    return found >> 2 * p


@lru_cache(maxsize=16)
def _series(p: int) -> list[int]:
    """1 / k! from the highest k down. For a rest below 2^-FINE, later terms are under 1 unit."""
    return [(1 << p) // factorial(k) for k in range(p // FINE, -1, -1)]


def _decay(p: int, t: int, places: int) -> int:
    """exp(-t / 2^places) in units of 2^-p, to within 2 of them."""
    lo, _, e = interval.exp(p + 8, (-t, -t, -places))
    return lo >> -(e + p)


_table = lru_cache(maxsize=8192)(_decay)
