"""Powers with any exponent, and the norms and volumes that are made of them."""

from fractions import Fraction
from math import factorial, log2

from hahmo.numeric import interval
from hahmo.numeric.arrays import RationalVector, Scalar, Vector
from hahmo.numeric.errors import require
from hahmo.numeric.interval import ONE, Interval, TooWide
from hahmo.numeric.real import PI, RATIONAL, Real
from hahmo.numeric.scalar import exp, ln, sqrt, total

# A rational power longer than this is enclosed, as an irrational one is, and not written out.
EXACT_BITS = 2**16
EXACT_FACTORIAL = 5000
TINY = Fraction(1, 2**64)


def power(x: Scalar, p: Scalar) -> Scalar:
    """x^p for x >= 0 and p > 0: a Fraction if it is rational, up to `EXACT_BITS`."""
    require(x >= 0 and p > 0, "a power needs a base from 0 up and a positive exponent")
    if type(p) in RATIONAL:
        top, bottom = p.as_integer_ratio()
        parts = x.as_integer_ratio() if type(x) in RATIONAL else ()
        if top == 1 or (max(parts, default=2).bit_length() - 1) * p <= EXACT_BITS:
            if bottom <= 2:
                whole = Fraction(x) ** top if parts else x**top
                return whole if bottom == 1 else sqrt(whole)
            roots = [_whole_root(n, bottom) for n in parts]
            if roots and None not in roots:
                return Fraction(*roots) ** top  # type: ignore[arg-type]
    return exp(p * ln(x)) if x != 0 else Fraction()


def root_of_power_sum(v: Vector, p: Scalar) -> Scalar:
    """(sum over i of v_i^p)^(1/p), for v >= 0 and a finite p > 0."""
    if type(v) is RationalVector and type(p) in RATIONAL:
        # In units of the greatest entry, a rational root has only rational terms (Besicovitch).
        *others, greatest = sorted(v.numerators)
        unit, rest = Fraction(greatest, v.denominator), _power_sum(others, greatest or 1, p)
        root = power(1 + rest, Fraction(1) / p)
        if type(root) is Fraction or rest > TINY:
            return unit * root
        # A tiny excess over the unit is kept apart: however small, it decides a rounding midpoint.
        return unit + unit * Real(_expm1, Real(interval.ln1p, rest) / p)
    return power(total(power(a, p) for a in v), Fraction(1) / p)


def gamma(x: Scalar) -> Scalar:
    """The gamma function at a rational x >= 1: gamma(n + 1) = n!."""
    require(type(x) in RATIONAL and x >= 1, "the gamma function needs a rational from 1 up")
    n = int(x)
    if x == n <= EXACT_FACTORIAL:
        return Fraction(factorial(n - 1))
    if x.denominator == 2 and n <= EXACT_FACTORIAL:
        return Fraction(factorial(2 * n), 4**n * factorial(n)) * sqrt(PI)
    return Real(_gamma, x)


def _power_sum(tops: list[int], bottom: int, p: Fraction) -> Scalar:
    """The sum of (top / bottom)^p, for tops up to bottom."""
    if p.denominator == 1 and bottom.bit_length() * p <= EXACT_BITS:
        return Fraction(sum(top**p.numerator for top in tops), bottom**p.numerator)
    return total(power(Fraction(top, bottom), p) for top in tops if top)


def _whole_root(n: int, k: int) -> int | None:
    """The integer whose k-th power is n, if there is one."""
    if n < 2 or k >= n.bit_length():
        return n if n < 2 else None
    shift = max(0, n.bit_length() // k - 30)
    root = int(2 ** (log2(n) / k - shift) + 2) << shift  # from above, Newton's steps descend
    while (better := ((k - 1) * root + n // root ** (k - 1)) // k) < root:
        root = better
    return root if root**k == n else None


def _expm1(bits: int, x: Interval) -> Interval:
    lo, hi, e = x
    if e + max(-lo, hi).bit_length() < -bits:  # x <= exp(x) - 1 <= x + x^2
        return interval.add(bits, x, (0, max(-lo, hi), e - bits))
    return interval.trimmed(bits, *interval.subtract(2 * bits, interval.exp(2 * bits, x), ONE))


def _gamma(bits: int, x: Interval) -> Interval:
    from mpmath.libmp import mpf_gamma

    lo, hi, e = x
    slope = (hi.bit_length() + e) * (hi - lo)  # |(ln gamma)'| < 1 + log2 x, for x from 1 up
    if e + slope.bit_length() > -2:
        raise TooWide
    at_lo = interval._from_mpmath(bits, mpf_gamma, lo, e)
    return interval.multiply(bits, at_lo, interval.exp(bits, (-slope, slope, e)))
