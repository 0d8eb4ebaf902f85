"""The complementary error function, enclosed with relative accuracy however deep the tail."""

from fractions import Fraction
from functools import lru_cache
from typing import Any

from hahmo.numeric import interval
from hahmo.numeric.errors import require
from hahmo.numeric.fixed_point import shifted
from hahmo.numeric.interval import ONE, Interval, TooWide, add, divide, multiply, subtract
from hahmo.numeric.real import FINITE, Real, sign
from hahmo.numeric.scalar import Infinity

SPARE_BITS = 24  # for the roundings of a long series


def erfc(x: Any) -> Any:
    """Return 2 / sqrt(pi) times the integral of exp(-t^2) from x to infinity.

    A `Symbol` must bring a method `erfc`.
    """
    if type(x) is Infinity:
        return Fraction(1 - x.sign)
    if type(x) not in FINITE:
        require(hasattr(x, "erfc"), f"erfc is not defined on a {type(x).__name__}")
        return x.erfc()
    side = sign(x)
    if not side:
        return Fraction(1)
    # Reflecting here lets erfc(x) + erfc(-x) cancel to exactly 2.
    return Real(_enclosure, x) if side > 0 else 2 - Real(_enclosure, -x)


def _enclosure(bits: int, x: Interval) -> Interval:
    """Enclose erfc(x) for a positive x."""
    lo, hi, e = x
    lo = max(lo, 0)
    # From lo to hi, erfc loses at most this share: 0 < -erfc'(x) / erfc(x) < 2 (x + 1).
    loss = multiply(32, (0, 2 * (hi - lo), e), add(32, (hi, hi, e), ONE))
    if loss[1] and _size(loss) >= 0:
        raise TooWide
    return multiply(bits, _at_point(bits + SPARE_BITS, lo, e), subtract(bits, ONE, loss))


def _at_point(bits: int, m: int, e: int) -> Interval:
    """Enclose erfc(x) for x = m 2^e."""
    if not m:
        return ONE
    square = m * m
    whole = bits if square.bit_length() + 2 * e > 32 else shifted(square, 2 * e)
    if whole >= bits:
        series = _asymptotic_series(bits, square, 2 * e + 1)
        return multiply(bits, divide(bits, _bell(bits, m, e), (m, m, e)), series)
    bits += 3 * whole // 2 + 8  # what 1 - erf(x) cancels
    low, high, f = _power_series(bits, square, 2 * e + 1)
    erf = multiply(bits, _bell(bits, m, e), (low * m, high * m, f + e + 1))
    return subtract(bits, ONE, erf)


def _bell(bits: int, m: int, e: int) -> Interval:
    """exp(-x^2) / sqrt(pi)."""
    return divide(bits, interval.exp(bits, (-m * m, -m * m, 2 * e)), _root_of_pi(bits))


@lru_cache(maxsize=256)
def _root_of_pi(bits: int) -> Interval:
    return interval.sqrt(bits, interval.pi(bits))


def _power_series(bits: int, m: int, e: int) -> Interval:
    """The sum S of y^k / (2k + 1)!!, for y = m 2^e, in units of 2^-bits.

    Rounding a term down takes under 1 unit from it. The ratios of the terms fall, so that takes
    under S units from the sum.
    """
    m, shift = m << max(e, 0), max(-e, 0)
    term, low, odd = 1 << bits, 0, 1
    while term:
        low += term
        odd += 2
        term = (term * m >> shift) // odd
    return low, low + odd * ((low >> bits) + 1), -bits


def _asymptotic_series(bits: int, m: int, e: int) -> Interval:
    """The sum of (-1)^k (2k - 1)!! / y^k, for y = m 2^e >= 2 bits, in units of 2^-bits.

    The least term is near exp(-y / 2), so the loop ends while the terms still fall. Term k is then
    off by under 2k units, and the first one left out bounds the rest.
    """
    inverse = shifted(1, bits - e) // m
    term, result, k = 1 << bits, 0, 0
    while term:
        result += -term if k % 2 else term
        k += 1
        term = term * (2 * k - 1) * inverse >> bits
    return result - k * (k + 1), result + k * (k + 1), -bits


def _size(x: Interval) -> int:
    """An n with x < 2^n."""
    return x[1].bit_length() + x[2]
