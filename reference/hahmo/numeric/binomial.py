"""Long products of probabilities, and the binomial masses and tails made of them.

Their exact values grow by the length of a probability with every factor. So they are enclosed, and
worked out in full only on demand. Each kernel ends in its definition.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from math import comb, prod
from typing import Any

from hahmo.numeric import interval
from hahmo.numeric.arrays import RationalVector, Scalar, Vector
from hahmo.numeric.interval import ONE, Interval
from hahmo.numeric.real import FINITE, FIRST_BITS, Deferred, Real, beyond_the_cap, enclosures, sign
from hahmo.numeric.scalar import total

MAX_EXACT_BITS = 2**20  # a longer rational is only ever enclosed
SHORT_BITS = 1024  # up to here the exact product is the cheaper


def product_of_choices(q: Vector, x: Sequence[int]) -> Scalar:
    """The product of q_j where x_j is 1, and of 1 - q_j where it is 0."""
    if type(q) is RationalVector:
        n, d = q.denominator, len(q)
        factors = [a if bit else n - a for a, bit in zip(q.numerators, x, strict=True)]
        if not all(factors):
            return Fraction()

        def exact() -> Fraction:
            return Fraction(prod(factors), n**d)

        def estimate(bits: int) -> Interval:
            top = ONE
            for j in range(0, d, 8):
                part = prod(factors[j : j + 8])
                top = interval.multiply(bits, top, (part, part, 0))
            return interval.divide(bits, top, _power(bits, (n, n, 0), d))

        size = d * n.bit_length()
        return exact() if size <= SHORT_BITS else _deferred(estimate, exact, size)
    return prod(p if bit else 1 - p for p, bit in zip(q, x, strict=True))


def binomial_mass(k: int, d: int, q: Scalar) -> Scalar:
    """C(d, k) q^k (1 - q)^(d - k), for 0 <= k <= d."""

    def definition() -> Scalar:
        return comb(d, k) * q**k * (1 - q) ** (d - k)

    if type(q) is not Fraction:
        return definition()
    if q.denominator == 1:
        return Fraction(k == d * q)
    return _deferred(partial(_mass, k, d, q), definition, d * q.denominator.bit_length())


def binomial_tails(ts: Sequence[int], ds: Sequence[int], q: Scalar) -> list[Scalar]:
    """For each t and d, the sum of the binomial masses over k <= t.

    Where d grows by 1 and t by 0 or 1, a tail follows from its successor in constant time.
    """
    if type(q) is not Fraction:
        pairs = zip(ts, ds, strict=True)
        return [total(binomial_mass(k, d, q) for k in range(min(t, d) + 1)) for t, d in pairs]
    a, n = q.as_integer_ratio()
    bits, tails = FIRST_BITS, list[Scalar]()
    u, e, mass, tail = 0, 0, ONE, ONE  # the successor's t and d, and its enclosures
    for t, d in zip(reversed(ts), reversed(ds), strict=True):
        if n == 1 or not 0 <= t < d:
            tails.append(Fraction(t >= (d if a else 0)))
            continue
        if (u, e) == (t, d + 1):
            mass = _scaled(bits, mass, (e - u) * n, e * (n - a))
            tail = interval.add(bits, tail, _scaled(bits, mass, a, n))
        elif (u, e) == (t + 1, d + 1):
            tail = interval.subtract(bits, tail, _scaled(bits, mass, e - u, e))
            mass = _scaled(bits, mass, u * n, e * a)
        else:
            mass = _mass(t, d, q, bits)
            tail = _tail_from(mass, t, d, q, bits)
        u, e = t, d
        estimate, exact = partial(_tail, tail, t, d, q), partial(_exact_tail, t, d, a, n)
        tails.append(_deferred(estimate, exact, d * n.bit_length()))
    return tails[::-1]


def floors_of_multiples(ds: Sequence[int], x: Scalar) -> list[int]:
    """floor(d x) for each d, where 0 <= x <= 1."""
    if type(x) not in FINITE:
        return [sum(k <= d * x for k in range(1, d + 1)) for d in ds]
    for lo, hi, e in enclosures(x):
        if e + ((hi - lo) * max(ds)).bit_length() < -16:
            break
    else:
        raise beyond_the_cap()
    floors = []
    for d in ds:
        t = d * hi >> -e
        if t != d * lo >> -e:
            side = sign(d * x - t)
            if not side:
                x = Fraction(t, d)  # a tie is dear to prove, and every multiple of d has it
            t -= side < 0
        floors.append(t)
    return floors


def _deferred(estimate: Callable[[int], Interval], exact: Callable[[], Any], size: int) -> Real:
    return Real(Deferred(estimate, exact) if size <= MAX_EXACT_BITS else estimate)


def _scaled(bits: int, x: Interval, top: int, bottom: int) -> Interval:
    return interval.multiply(bits, x, interval.ratio(bits, top, bottom))


def _power(bits: int, x: Interval, n: int) -> Interval:
    result = ONE
    for digit in f"{n:b}":
        result = interval.multiply(bits, result, result)
        if digit == "1":
            result = interval.multiply(bits, result, x)
    return result


def _mass(k: int, d: int, q: Fraction, bits: int) -> Interval:
    (a, n), ways = q.as_integer_ratio(), comb(d, k)
    ones = _power(bits, interval.ratio(bits, a, n), k)
    zeros = _power(bits, interval.ratio(bits, n - a, n), d - k)
    return interval.multiply(bits, interval.multiply(bits, ones, zeros), (ways, ways, 0))


def _tail(first: Interval, t: int, d: int, q: Fraction, bits: int) -> Interval:
    return first if bits == FIRST_BITS else _tail_from(_mass(t, d, q, bits), t, d, q, bits)


def _tail_from(mass: Interval, t: int, d: int, q: Fraction, bits: int) -> Interval:
    """Sum the masses from the one at t, in the direction in which they fall."""
    a, n = q.as_integer_ratio()
    below = t * n <= d * a
    start, up, down = (t, a, n - a) if below else (d - t, n - a, a)
    term = series = 1 << bits
    for k in range(start, 0, -1):
        term = term * (k * down) // ((d - k + 1) * up)
        if not term:
            break
        series += term
    # No ratio exceeds 1, so term j is short by less than j, and the terms left out likewise.
    low, high = series, series + start * start
    if below:
        return interval.multiply(bits, mass, (low, high, -bits))
    above = interval.multiply(bits, mass, (low - (1 << bits), high - (1 << bits), -bits))
    return interval.subtract(bits, ONE, above)


def _exact_tail(t: int, d: int, a: int, n: int) -> Fraction:
    term = series = (n - a) ** d
    for k in range(t):
        term = term * ((d - k) * a) // ((k + 1) * (n - a))
        series += term
    return Fraction(series, n**d)
