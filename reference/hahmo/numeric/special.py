"""The complementary error function, enclosed with relative accuracy however deep the tail."""

from fractions import Fraction
from itertools import count
from typing import Any

from hahmo.numeric import interval
from hahmo.numeric.errors import require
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
    if not m:
        return ONE
    x, square, y = (m, m, e), (m * m, m * m, 2 * e), (m * m, m * m, 2 * e + 1)
    whole = bits if _size(square) > 32 else (m * m << max(2 * e, 0)) >> max(-2 * e, 0)
    far = whole >= bits
    if not far:
        bits += 3 * whole // 2 + 8  # what 1 - erf(x) cancels
    bell = interval.exp(bits, (-square[0], -square[1], square[2]))
    bell = divide(bits, bell, interval.sqrt(bits, interval.pi(bits)))
    if far:
        return multiply(bits, divide(bits, bell, x), _asymptotic_series(bits, y))
    erf = multiply(bits, multiply(bits, bell, (m, m, e + 1)), _power_series(bits, y, whole))
    return subtract(bits, ONE, erf)


def _power_series(bits: int, y: Interval, whole: int) -> Interval:
    """The sum of y^k / (2k + 1)!!, for y < 2 (whole + 1): once rounding down, and once up."""
    m, _, e = y
    below = m << (e + bits) if e + bits >= 0 else m >> -(e + bits)
    low = high = least = most = 1 << bits
    for k in count(1):
        least = (least * below >> bits) // (2 * k + 1)
        most = (most * (below + 1) >> bits) // (2 * k + 1) + 1
        if k > 2 * whole and most <= 2:
            break
        low, high = low + least, high + most
    return low, high + 2 * most, -bits  # from here on the terms at least halve


def _asymptotic_series(bits: int, y: Interval) -> Interval:
    """The sum of (-1)^k (2k - 1)!! / y^k, for y >= 2 bits. The first term left out bounds the rest.

    The least term is near exp(-y / 2), so the loop ends.
    """
    term = result = ONE
    inverse = divide(bits, ONE, y)
    for k in count(1):
        term = multiply(bits, multiply(bits, term, inverse), (2 * k - 1, 2 * k - 1, 0))
        if _size(term) < -bits:
            break
        result = (subtract if k % 2 else add)(bits, result, term)
    return add(bits, result, (-term[1], term[1], term[2]))


def _size(x: Interval) -> int:
    """An n with x < 2^n."""
    return x[1].bit_length() + x[2]
