"""What a law can claim. Each function returns if its claim is true, and raises `Broken` if not.

Rational values are compared exactly. Irrational ones count as equal if 400 bits cannot part them.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from hahmo.numeric import Scalar
from hahmo.numeric.real import FINITE, Real, enclose
from hahmo.numeric.rounding import to_float
from hahmo.numeric.scalar import Infinity

BITS = 400


class Broken(AssertionError):
    """A claim is false."""


class Unanswered(Exception):
    """A subject gave nothing to judge. The case counts neither for a law nor against it."""


class Excused(Exception):
    """A subject's answers differ, but a tie may explain it. The case holds, and is reported."""


def holds(condition: object, otherwise: str = "it is false") -> None:
    if not condition:
        raise Broken(otherwise)


def equal(first: Any, *others: Any) -> None:
    """Numbers, labels, or arrays of them of one shape."""
    for other in others:
        if not _same(first, other):
            raise Broken(f"{shown(first)} differs from {shown(other)}")


def differ(a: Any, b: Any) -> None:
    if _same(a, b):
        raise Broken(f"both are {shown(a)}")


def ascending(*values: Scalar) -> None:
    """a <= b <= c ..."""
    _chain(values, allowed=(-1, 0), otherwise="is greater than")


def strictly_ascending(*values: Scalar) -> None:
    """a < b < c ..."""
    _chain(values, allowed=(-1,), otherwise="is not less than")


def within(margin: Scalar, a: Scalar, b: Scalar) -> None:
    """For a margin that the law derives: an error bound, or a concentration bound."""
    if _order(a, b + margin) > 0 or _order(b, a + margin) > 0:
        raise Broken(f"{shown(a)} and {shown(b)} are over {shown(margin)} apart")


def plain(value: Any) -> Any:
    """A value as `hahmo compute` would take it: lists, integers, floats and texts such as "1/3"."""
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(plain, value), key=repr)
    if _is_array(value):
        return list(map(plain, value))
    if type(value) is Fraction and max(map(int.bit_length, value.as_integer_ratio())) < 100:
        return int(value) if value.denominator == 1 else str(value)
    if type(value) in (Fraction, Real, Infinity):
        return to_float(value)
    return value if isinstance(value, int | float | str | None) else repr(value)


def shown(value: Any) -> str:
    return repr(plain(value)).replace("'", "")


def _chain(values: Sequence[Scalar], allowed: tuple[int, ...], otherwise: str) -> None:
    for k in range(1, len(values)):
        if _order(values[k - 1], values[k]) not in allowed:
            raise Broken(f"{shown(values[k - 1])} {otherwise} {shown(values[k])}")


def _order(a: Scalar, b: Scalar) -> int:
    if Real in (type(a), type(b)) and type(a) in FINITE and type(b) in FINITE:
        gap = a - b
        for bits in (0, BITS):
            if (found := enclose(gap, bits)) and (found[0] > 0 or found[1] < 0 or bits):
                return (found[0] > 0) - (found[1] < 0)
    return int(a > b) - int(a < b)


def _same(a: Any, b: Any) -> bool:
    if _is_array(a) or _is_array(b):
        return _is_array(a) and _is_array(b) and len(a) == len(b) and all(map(_same, a, b))
    return _order(a, b) == 0 if type(a) in FINITE and type(b) in FINITE else bool(a == b)


def _is_array(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str)
