"""Interval arithmetic on integers: (lo, hi, e) encloses lo * 2^e <= x <= hi * 2^e.

Every operation takes the number of bits to keep and rounds outwards. The exponent is a Python
integer, so nothing overflows or underflows.
"""

from functools import cache, lru_cache
from math import inf, isqrt, ldexp
from typing import Any

from hahmo.numeric import fixed_point

Interval = tuple[int, int, int]

ONE: Interval = (1, 1, 0)

# mpmath aims at the last bit but proves no bound, so we ask it for this many more than we trust.
GUARD_BITS = 24


class TooWide(ArithmeticError):
    """An operand is not yet known well enough for the operation."""


def trimmed(bits: int, lo: int, hi: int, e: int) -> Interval:
    excess = (hi if hi > -lo else lo).bit_length() - bits
    if excess <= 0:
        return lo, hi, e
    return lo >> excess, -(-hi >> excess), e + excess


def ratio(bits: int, numerator: int, denominator: int) -> Interval:
    shift = bits + denominator.bit_length() - numerator.bit_length()
    if shift >= 0:
        quotient, remainder = divmod(numerator << shift, denominator)
    else:
        quotient, remainder = divmod(numerator, denominator << -shift)
    return quotient, quotient + 1 if remainder else quotient, -shift


def add(bits: int, *terms: Interval) -> Interval:
    if len(terms) == 2:
        (a, b, e), (c, d, f) = terms if terms[0][2] >= terms[1][2] else terms[::-1]
        if (gap := e - f) <= bits:
            return trimmed(bits, (a << gap) + c, (b << gap) + d, f)
    top = None
    for lo, hi, e in terms:
        if lo or hi:
            size = e + (hi if hi > -lo else lo).bit_length()
            if top is None or size > top:
                top = size
    if top is None:
        return 0, 0, 0
    unit, low, high = top - bits, 0, 0
    for lo, hi, e in terms:
        if e < unit:
            low += lo >> (unit - e)
            high -= -hi >> (unit - e)
        elif lo or hi:
            low += lo << (e - unit)
            high += hi << (e - unit)
    return low, high, unit


def subtract(bits: int, x: Interval, y: Interval) -> Interval:
    return add(bits, x, (-y[1], -y[0], y[2]))


def multiply(bits: int, x: Interval, y: Interval) -> Interval:
    (a, b, e), (c, d, f) = x, y
    if a >= 0 and c >= 0:
        return trimmed(bits, a * c, b * d, e + f)
    corners = a * c, a * d, b * c, b * d
    return trimmed(bits, min(corners), max(corners), e + f)


def divide(bits: int, x: Interval, y: Interval) -> Interval:
    (a, b, e), (c, d, f) = x, y
    if c <= 0 <= d:
        raise TooWide
    if d < 0:
        a, b, c, d = -b, -a, -d, -c
    shift = max(0, bits + d.bit_length() - (b if b > -a else a).bit_length())
    lo = (a << shift) // (d if a >= 0 else c)
    hi = -((-b << shift) // (c if b >= 0 else d))
    return lo, hi, e - f - shift


def sqrt(bits: int, x: Interval) -> Interval:
    lo, hi, e = x
    if lo <= 0:
        raise TooWide
    shift = max(0, 2 * bits - hi.bit_length())
    shift += (e - shift) & 1
    root = isqrt(lo << shift)
    # The root is concave, so its tangent at lo lies above it.
    return root, root + 2 + ((hi - lo) << shift) // (2 * root), (e - shift) // 2


def ln(bits: int, x: Interval) -> Interval:
    lo, hi, e = trimmed(bits, *x)  # mpf_log misjudges a mantissa longer than its precision
    if lo <= 0:
        raise TooWide
    length = lo.bit_length()
    gap = abs(lo - (1 << -e)) if length + e in (0, 1) else lo  # near 1, leading bits cancel
    if not gap:
        at_lo = 0, 0, 0
    elif bits > fixed_point.UP_TO_BITS:
        at_lo = _from_mpmath(bits, _libmp().mpf_log, lo, e)
    else:
        p = fixed_point.places_for(bits + length - gap.bit_length())
        value, error = fixed_point.ln(p, lo, e)
        at_lo = value - error, value + error, -p
    _, rise, f = ratio(32, hi - lo, lo)  # ln(hi / lo) <= (hi - lo) / lo
    return add(bits, at_lo, (0, rise, f))


def ln1p(bits: int, x: Interval) -> Interval:
    lo, hi, e = x
    if e + max(-lo, hi).bit_length() < -bits:  # x - x^2 <= ln(1 + x) <= x
        return add(bits, x, (-max(-lo, hi), 0, e - bits))
    return trimmed(bits, *ln(2 * bits, add(2 * bits, ONE, x)))


def exp(bits: int, x: Interval) -> Interval:
    lo, hi, e = x
    if hi > lo and e + (hi - lo).bit_length() > -1:
        raise TooWide
    if is_huge := e + lo.bit_length() > 64:
        # At a whole number mpmath squares e once for each bit, so start from just below.
        shift = max(1, e + bits + GUARD_BITS)
        lo, hi, e = (lo << shift) - 1, hi << shift, e - shift
    if is_huge or bits > fixed_point.UP_TO_BITS:
        low, high, f = _from_mpmath(bits, _libmp().mpf_exp, lo, e)
    else:
        value, f = fixed_point.exp(fixed_point.places_for(bits), lo, e)
        low, high = value - 12, value + 12
    if hi > lo:  # exp(w) <= 1 + 2w for a width w <= 1
        high += (2 * (hi - lo) * high >> -e) + 1
    return low, high, f


@lru_cache(maxsize=16)
def pi(bits: int) -> Interval:
    # Machin: pi = 16 atan(1/5) - 4 atan(1/239). Summed here, so that importing needs no mpmath.
    scale = bits + GUARD_BITS
    value = error = 0
    for weight, n in ((16, 5), (-4, 239)):
        power, k = (1 << scale) // n, 1
        while power:
            value += weight * (power // k if k % 4 == 1 else -(power // k))
            power, k = power // (n * n), k + 2
        error += abs(weight) * k  # each term, and the tail, is off by less than 1
    return trimmed(bits, value - error, value + error, -scale)


def float_ratio(numerator: int, denominator: int) -> float:
    try:
        return numerator / denominator  # Python rounds a quotient of ints correctly
    except OverflowError:
        return inf if numerator > 0 else -inf


def nearest_float(m: int, e: int) -> float:
    """To m * 2^e."""
    size = e + (length := m.bit_length())
    if -1000 < size < 1000 and length < 1000:
        return ldexp(m, e)  # m is rounded correctly, and the scaling is exact
    if not m or size < -1100:
        return 0.0
    if size > 1100:
        return inf if m > 0 else -inf
    return float_ratio(m << e, 1) if e >= 0 else float_ratio(m, 1 << -e)


def _from_mpmath(bits: int, function: Any, mantissa: int, exponent: int) -> Interval:
    """Enclose function(mantissa * 2^exponent)."""
    point = _libmp().from_man_exp(mantissa, exponent)
    negative, man, e, length = function(point, bits + GUARD_BITS, "n")
    if not man:
        return 0, 0, 0
    size = (int(man) << bits) >> length
    centre = -size if negative else size
    return centre - 2, centre + 2, e + length - bits


@cache
def _libmp() -> Any:
    from mpmath import libmp

    return libmp
