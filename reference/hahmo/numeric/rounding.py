"""The one rounding on the way out: to a float, a Fraction or a number of digits."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import Any, TypeVar

from hahmo.numeric.cancel import cancelled
from hahmo.numeric.errors import InvalidInput
from hahmo.numeric.interval import float_ratio, nearest_float
from hahmo.numeric.real import CAP_BITS, Real, beyond_the_cap, enclosures, sign
from hahmo.numeric.scalar import Infinity, exp, ln

T = TypeVar("T")

Rounding = Callable[[Any], Any]


def to_float(x: Any) -> float:
    """The nearest float, with ties to even; an infinity beyond the range of floats."""
    if type(x) is Fraction:
        return float_ratio(*x.as_integer_ratio())
    if type(x) is Real and x.enclosure:
        lo, hi, e = x.enclosure
        if (answer := nearest_float(hi, e)) == nearest_float(lo, e):
            return answer
    return x.sign * inf if type(x) is Infinity else _nearest(x, 53, nearest_float)


def to_fraction_or_float(x: Any) -> Any:
    """The value itself if it is rational, else the nearest float."""
    x = cancelled(x)
    return x if type(x) is Fraction else to_float(x)


def to_fraction_text(x: Any) -> Any:
    """The value as "p/q"."""
    x = cancelled(x)
    if type(x) is Real:
        raise InvalidInput(
            f"the result, about {to_decimal_text(6, x)}, is irrational, "
            "or else too long to find as a fraction"
        )
    if type(x) is Infinity:
        return to_float(x)
    top, bottom = map(Decimal, x.as_integer_ratio())  # str() refuses very long ints
    return f"{top}" if bottom == 1 else f"{top}/{bottom}"


def to_mpf(digits: int, x: Any) -> Any:
    """The nearest mpf with a few bits more than these digits need."""
    from mpmath import libmp, mp

    if type(x) is Infinity:
        return mp.mpf(x.sign * inf)
    bits = _bits_for(digits) + 10
    return mp.make_mpf(_nearest(x, bits, lambda m, e: libmp.from_man_exp(m, e, bits, "n")))


def to_decimal_text(digits: int, x: Any) -> Any:
    """The nearest decimal of this many digits, with ties to even."""
    if type(x) is Infinity:
        return to_float(x)
    side = sign(x)
    if not side:
        return "0"
    size = x * side
    exponent = _floor_from_below(ln(size) / ln(10))
    while True:
        scaled = size * _power(10, digits - 1 - exponent)
        mantissa = _nearest(scaled, _bits_for(digits + 2), _integer)
        if mantissa < 10**digits:
            break
        exponent += 1
    figures = Decimal(mantissa).as_tuple().digits
    if -5 <= exponent < digits:
        return f"{Decimal((side < 0, figures, exponent + 1 - digits)):f}"
    return f"{Decimal((side < 0, figures, 1 - digits)):f}e{Decimal(exponent):+}"


def _nearest(x: Any, bits: int, rounded: Callable[[int, int], T]) -> T:
    """Round x, given how to round m * 2^e to a format of at most `bits` bits."""
    for lo, hi, e in enclosures(x, bits):
        answer = rounded(hi, e)
        if rounded(lo, e) == answer:
            return answer
        spare = min(abs(lo), abs(hi)).bit_length() - bits - 2
        if (hi - lo).bit_length() < spare:
            # One midpoint of the format lies inside, and all depends on which side of it x is.
            midpoint, f = hi >> spare, e + spare
            return rounded(4 * midpoint + sign(x - midpoint * _power(2, f)), f - 2)
    if lo <= 0 <= hi:
        return rounded(0, 0)
    raise beyond_the_cap()


def _integer(m: int, e: int) -> int:
    # Only an enclosure that is still far too wide has an exponent beyond these.
    return round(m * Fraction(2) ** max(-m.bit_length() - 2, min(e, 4 * CAP_BITS)))


def _floor_from_below(x: Any) -> int:
    """floor(x), or one less."""
    for lo, hi, e in enclosures(x):
        if e < 0 and e + (hi - lo).bit_length() < 0:
            return lo >> -e
    raise beyond_the_cap()


def _power(base: int, exponent: int) -> Any:
    return Fraction(base) ** exponent if abs(exponent) < 100_000 else exp(exponent * ln(base))


def _bits_for(digits: int) -> int:
    return digits * 3322 // 1000 + 1
