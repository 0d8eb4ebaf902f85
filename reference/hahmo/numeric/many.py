"""Many points as one argument, so that a formula of the normal law runs once for all of them.

The formula is the usual one. Its `x` is a `ManyPoints`, which `minus` and `inverse_form` accept,
and each scalar that depends on x is a `Many`: one enclosure for each point. Whatever they cannot
settle raises `TooWide`.
"""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import inf, lcm
from typing import Any, NamedTuple

from hahmo.numeric import interval
from hahmo.numeric.arrays import RationalMatrix, RationalVector
from hahmo.numeric.forms import Forms
from hahmo.numeric.interval import Interval, TooWide, nearest_float
from hahmo.numeric.real import FINITE, FIRST_BITS, Real, enclose


class ManyPoints:
    """The rows of X, standing for one point: its length is the number of features."""

    def __init__(self, X: RationalMatrix) -> None:
        self.X = X

    def __len__(self) -> int:
        return self.X.width

    def __iter__(self) -> Iterator[Any]:
        raise TooWide

    def __getitem__(self, index: int) -> Any:
        raise TooWide

    def minus(self, b: Any) -> "ManyPoints":
        if type(b) is not RationalVector:
            raise TooWide
        X, common = self.X, lcm(self.X.denominator, b.denominator)
        p, q = common // X.denominator, common // b.denominator
        pairs = zip(X.numerators, [a * q for a in b.numerators] * len(X), strict=True)
        return ManyPoints(RationalMatrix([x * p - y for x, y in pairs], X.width, common))

    def inverse_form(self, A: Any) -> "Many":
        X = self.X
        if isinstance(A, Forms) and (forms := A.enclosed_forms(X.rows, X.denominator, FIRST_BITS)):
            return Many(forms)
        raise TooWide


class Many:
    """factor * v + term for each enclosure v. Steps with plain scalars touch only those two."""

    def __init__(self, values: list[Interval], factor: Any = Fraction(1), term: Any = 0) -> None:
        self.values, self.factor, self.term = values, factor, term

    @cached_property
    def enclosures(self) -> list[Interval]:
        values = self.values
        if type(self.factor) is Real or self.factor != 1:
            values = _each(interval.multiply, values, _always(self.factor))
        if type(self.term) is Real or self.term:
            values = _each(interval.add, values, _always(self.term))
        return values

    def __add__(self, other: Any) -> Any:
        if type(other) is Many:
            return Many(_each(interval.add, self.enclosures, other.enclosures))
        if type(other) not in FINITE:
            return NotImplemented
        return Many(self.values, self.factor, self.term + other)

    def __mul__(self, other: Any) -> Any:
        if type(other) not in FINITE:
            return NotImplemented
        if type(other) is not Real and not other:
            return Fraction()
        return Many(self.values, self.factor * other, self.term * other)

    def __truediv__(self, other: Any) -> Any:
        if type(other) is Many:
            return Many(_each(interval.divide, self.enclosures, other.enclosures))
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Any) -> Any:
        return Many(_each(interval.divide, repeat(interval.ONE), self.enclosures)) * other

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __neg__(self) -> Any:
        return self * -1

    def __gt__(self, other: Any) -> bool:
        """True for all the points; anything else is for each to settle by itself."""
        if all(lo > 0 for lo, _, _ in (self - other).enclosures):
            return True
        raise TooWide

    def exp(self) -> "Many":
        return Many(_each(interval.exp, self.enclosures))

    def ln(self) -> "Many":
        return Many(_each(interval.ln, self.enclosures))


class Settled(NamedTuple):
    """An answer for each point; None where the enclosures leave it open."""

    answers: list[Any]


def clear_leaders(scores: Any) -> list[int | None]:
    """For each point, the index of the score that is certainly the greatest, if one is.

    Rounding keeps the order, so bounds that differ as floats do differ.
    """
    if any(type(score) is not Many for score in scores):
        raise TooWide
    leaders = []
    for row in zip(*(score.enclosures for score in scores), strict=True):
        highs = [nearest_float(hi, e) for _, hi, e in row]
        best = highs.index(max(highs))
        del highs[best]
        is_clear = nearest_float(row[best][0], row[best][2]) > max(highs, default=-inf)
        leaders.append(best if is_clear else None)
    return leaders


def _each(op: Callable[..., Interval], *operands: Iterable[Interval]) -> list[Interval]:
    return list(map(op, repeat(FIRST_BITS), *operands))


def _always(x: Any) -> Iterable[Interval]:
    if found := enclose(x, FIRST_BITS):
        return repeat(found)
    raise TooWide
