"""Long sums of exponentials, in forms whose equal terms `cancel` can find."""

from collections import Counter
from fractions import Fraction
from itertools import repeat

from hahmo.numeric import fixed_point, interval
from hahmo.numeric.arrays import RationalVector, Scalar, Vector
from hahmo.numeric.interval import Interval
from hahmo.numeric.linear import dot
from hahmo.numeric.real import CAP_BITS, RATIONAL, Real, beyond_the_cap, sign
from hahmo.numeric.scalar import exp, sqrt, total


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
        """Add in units of 2^-p. A term is off by under 12; one below exp(-p) is left out."""
        p, (top, bottom) = fixed_point.places_for(bits), self.rate.as_integer_ratio()
        reach, top = p * bottom // top, top << p
        exponents = [gap * top // bottom for gap in self.gaps if gap <= reach]
        decay = fixed_point.decay if bits <= fixed_point.UP_TO_BITS else _decay
        found, error = sum(map(decay, repeat(p), exponents)), 12 * len(self.gaps)
        return found - error, found + error, -p


def _decay(p: int, t: int) -> int:
    """exp(-t) to within 2 units, at any precision."""
    lo, _, e = interval.exp(p + 8, (-t, -t, -p))
    return lo >> -(e + p)
