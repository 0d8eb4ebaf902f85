"""The scalar primitives that formulas are written in. Only here are their types told apart."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce, total_ordering
from math import isqrt
from typing import Any

from hahmo.numeric import interval
from hahmo.numeric.arrays import RationalVector
from hahmo.numeric.errors import require
from hahmo.numeric.real import FINITE, Real, shared, sign


class Symbol(ABC):
    """A foreign scalar, such as a variable in a proof. Formulas run on it unchanged.

    A subclass also defines the arithmetic operators and comparisons, reflected ones included:
    its other operand may be an int, a Fraction or a `Real` such as pi.
    """

    @abstractmethod
    def sqrt(self) -> Any: ...

    @abstractmethod
    def ln(self) -> Any: ...

    @abstractmethod
    def exp(self) -> Any: ...

    def maximum(self, other: Any) -> Any:
        """Override this to take a maximum without a comparison."""
        return self if self >= other else other


@total_ordering
class Infinity:
    """The value of ln 0, or its negative. It absorbs finite terms and non-zero factors."""

    def __init__(self, sign: int) -> None:
        self.sign = sign

    def __add__(self, other: Any) -> "Infinity":
        require(-self != other, "infinity minus infinity has no value")
        return self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __mul__(self, other: Any) -> "Infinity":
        require(other != 0, "infinity times or over zero has no value")
        return Infinity(self.sign * sign(other))

    __radd__ = __add__
    __rmul__ = __truediv__ = __mul__

    def __neg__(self) -> "Infinity":
        return Infinity(-self.sign)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Infinity) and self.sign == other.sign

    def __lt__(self, other: Any) -> bool:
        return self.sign < 0 and self != other


INFINITY = Infinity(1)


def sqrt(x: Any) -> Any:
    """Return the square root: a Fraction if x is the square of one."""
    if type(x) not in FINITE:
        return x.sqrt()
    if type(x) is Real:
        side = sign(x)
        require(side >= 0, "a negative number has no square root")
        return shared(interval.sqrt, x) if side else Fraction()
    top, bottom = x.as_integer_ratio()
    require(top >= 0, "a negative number has no square root")
    if (root := isqrt(top)) ** 2 == top and (other := isqrt(bottom)) ** 2 == bottom:
        return Fraction(root, other)
    return shared(interval.sqrt, x)


def ln(x: Any) -> Any:
    """Return the natural logarithm; ln 0 is minus infinity."""
    if type(x) not in FINITE:
        return x.ln()
    if type(x) is not Real and x == 1:
        return Fraction()
    side = sign(x)
    require(side >= 0, "a negative number has no logarithm")
    return shared(interval.ln, x) if side else -INFINITY


def exp(x: Any) -> Any:
    """Return e to the power x."""
    if type(x) is Infinity:
        return x if x.sign > 0 else Fraction()
    if type(x) not in FINITE:
        return x.exp()
    return Real(interval.exp, x) if type(x) is Real or x else Fraction(1)


def total(terms: Iterable[Any]) -> Any:
    """Return the sum, however long, as one step."""
    if type(terms) is RationalVector:
        return Fraction(sum(terms.numerators), terms.denominator)
    terms = tuple(terms)
    types = set(map(type, terms))
    if types == {int}:
        return Fraction(sum(terms))
    if Real in types and types.issubset(FINITE):
        return Real(interval.add, *terms)
    return sum(terms, Fraction())


def maximum(values: Iterable[Any]) -> Any:
    """Return the greatest value."""

    def greater(x: Any, y: Any) -> Any:
        x, y = (y, x) if isinstance(y, Symbol) else (x, y)
        return x.maximum(y) if isinstance(x, Symbol) else max(x, y)

    if type(values) is RationalVector:
        return Fraction(max(values.numerators), values.denominator)
    values = tuple(values)
    return max(values) if all(type(x) in FINITE for x in values) else reduce(greater, values)
