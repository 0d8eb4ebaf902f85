"""exp and ln on integers that count units of 2^-p, with bounds on their errors."""

from functools import lru_cache
from itertools import count
from math import factorial, log

UP_TO_BITS = 512  # beyond them the tables cost more than they save

# An exponent is split into a multiple of 2^-COARSE, a multiple of 2^-FINE, and a small rest.
COARSE, FINE = 3, 12
FINE_MASK = (1 << FINE - COARSE) - 1
LN2_GUARD = 70  # so that its multiples up to 2^66 are right to a unit


def places_for(bits: int) -> int:
    """A p with 12 bits to spare. Few values of it occur, so few tables are made."""
    return max(2, (bits + 41) // 30) * 30


def shifted(m: int, e: int) -> int:
    """m 2^e, rounded down."""
    return m << e if e >= 0 else m >> -e


def decay(p: int, t: int) -> int:
    """exp(-t) for 0 <= t < 2^14, to within 10 units: 2 for each table, 4 for the series."""
    fine = p - FINE
    tabled = _tabled(p, t >> p - COARSE, COARSE) * _tabled(p, t >> fine & FINE_MASK, FINE)
    return tabled * _series(p, t & (1 << fine) - 1) >> 2 * p


def exp(p: int, m: int, e: int) -> tuple[int, int]:
    """Return v and k with exp(m 2^e) = v 2^k, to within 12 in v. The argument is below 2^64."""
    k, rest = divmod(shifted(-m, e + p + LN2_GUARD), _ln2(p))
    return decay(p, rest >> LN2_GUARD), -k - p


def ln(p: int, m: int, e: int) -> tuple[int, int]:
    """Return ln(m 2^e) and a bound on its error, in units.

    For u in [1, 2) and any y, ln u = y + ln(1 + r), where r = u exp(-y) - 1. A float's guess at y
    makes that series short.
    """
    n = m.bit_length() - 1
    value = int(log(m / (1 << n)) * 2**52) << p - 52
    power = r = (m * decay(p, value) >> n) - (1 << p)  # off by at most 21, its logarithm by 42
    for j in count(1):
        value += power // j
        if -2 < (power := -power * r >> p) < 2:
            break
    return value + ((e + n) * _ln2(p) >> LN2_GUARD), 48 + 3 * j + (abs(e + n) >> LN2_GUARD - 1)


def _series(p: int, t: int) -> int:
    """exp(-t) for t < 2^-FINE, by Horner's rule: off by under 3 units, and 1 for the terms left."""
    value = 0
    for coefficient in _coefficients(p):
        value = coefficient - (value * t >> p)
    return value


@lru_cache(maxsize=64)
def _coefficients(p: int) -> list[int]:
    terms = next(k for k in count() if factorial(k) << FINE * k > 1 << p)
    return [(1 << p) // factorial(k) for k in reversed(range(terms))]


@lru_cache(maxsize=8192)
def _tabled(p: int, t: int, places: int) -> int:
    """exp(-t / 2^places) to within 2 units. Each of at most 26 squarings doubles the error."""
    halvings, q = max(0, t.bit_length() - places + FINE), p + 30
    value = _series(q, t << q - places - halvings)
    for _ in range(halvings):
        value = value * value >> q
    return value >> 30


@lru_cache(maxsize=64)
def _ln2(p: int) -> int:
    """2 atanh(1/3), with `LN2_GUARD` more places, to within 2 of the last."""
    q = p + LN2_GUARD + 16
    return sum((2 << q) // (k * 3**k) for k in range(1, q, 2)) >> 16
