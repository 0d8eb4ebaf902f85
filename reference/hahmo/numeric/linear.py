"""The arithmetic of vectors and matrices that formulas are written in.

Each kernel ends in its definition, which runs on any scalars. Before that comes a route in
integers for rational arrays, and the tests hold the two equal.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import chain
from math import lcm
from operator import mul
from typing import Any, TypeVar

from hahmo.numeric.arrays import (
    AllButOne,
    Downdated,
    Matrix,
    RationalMatrix,
    RationalVector,
    Scalar,
    Vector,
    in_common,
    over_one_denominator,
    reduced,
)
from hahmo.numeric.diagonal import Diagonal
from hahmo.numeric.many import ManyPoints
from hahmo.numeric.real import RATIONAL
from hahmo.numeric.scalar import total

T = TypeVar("T")

_KEYS = {*RATIONAL, RationalMatrix}  # what can stand in the key of a memo


def dot(a: Vector, b: Vector) -> Scalar:
    """a'b."""
    if type(a) is RationalVector and type(b) is RationalVector and len(a) == len(b):
        return Fraction(sum(map(mul, a.numerators, b.numerators)), a.denominator * b.denominator)
    return total(x * y for x, y in zip(a, b, strict=True))


def minus(a: Vector, b: Vector) -> Vector:
    """a - b, for vectors."""
    if type(a) is RationalVector and type(b) is RationalVector:
        common = lcm(a.denominator, b.denominator)
        p, q = common // a.denominator, common // b.denominator
        pairs = zip(a.numerators, b.numerators, strict=True)
        return RationalVector([x * p - y * q for x, y in pairs], common)
    if type(a) is ManyPoints:
        return a.minus(b)
    return tuple(x - y for x, y in zip(a, b, strict=True))


def scaled(a: Vector, factor: Scalar) -> Vector:
    """factor * a, for a vector."""
    if type(a) is RationalVector and type(factor) in RATIONAL:
        top, bottom = factor.as_integer_ratio()
        return RationalVector([x * top for x in a.numerators], a.denominator * bottom)
    return tuple(factor * x for x in a)


def times(A: Matrix, v: Vector) -> Vector:
    """A v."""
    if isinstance(A, RationalMatrix) and type(v) is RationalVector and len(v) == A.width:
        entries = v.numerators
        products = [sum(map(mul, row, entries)) for row in A.rows]
        return RationalVector(products, A.denominator * v.denominator)
    return vector([dot(row, v) for row in A])


def divided(a: Vector, divisor: Scalar) -> Vector:
    """a / divisor, for a vector or a matrix."""
    if isinstance(a, RationalVector | RationalMatrix) and type(divisor) in RATIONAL and divisor > 0:
        if isinstance(a, Downdated):
            return Downdated(remembered(divided, a.B, divisor), a.c / divisor, a.v)
        top, bottom = divisor.as_integer_ratio()
        entries = a.numerators if bottom == 1 else [x * bottom for x in a.numerators]
        if isinstance(a, RationalMatrix):
            return RationalMatrix(entries, a.width, a.denominator * top)
        return RationalVector(entries, a.denominator * top)
    return tuple(divided(x, divisor) if isinstance(x, Sequence) else x / divisor for x in a)


def plus_diagonal(A: Matrix, amount: Scalar) -> Matrix:
    """A + amount * I."""
    if type(amount) in RATIONAL and not amount:
        return A
    if type(amount) in RATIONAL and isinstance(A, RationalMatrix):
        if isinstance(A, Downdated):
            return Downdated(remembered(plus_diagonal, A.B, amount), A.c, A.v)
        top, bottom = amount.as_integer_ratio()
        if isinstance(A, Diagonal):
            entries = [a * bottom + top * A.denominator for a in A.entries]
            return Diagonal(entries, A.denominator * bottom)
        entries = [a * bottom for a in A.numerators]
        entries[:: A.width + 1] = [a + top * A.denominator for a in entries[:: A.width + 1]]
        return RationalMatrix(entries, A.width, A.denominator * bottom)
    return matrix([[a + amount * (i == j) for j, a in enumerate(row)] for i, row in enumerate(A)])


def matrix_sum(*terms: Any) -> Matrix:
    """The sum of matrices."""
    if all(isinstance(A, RationalMatrix) for A in terms):
        if len(short := [A for A in terms if isinstance(A, Downdated)]) == 1:
            [A] = short
            others = [B for B in terms if B is not A]
            return Downdated(remembered(matrix_sum, A.B, *others), A.c, A.v)
        common = lcm(*(A.denominator for A in terms))
        factors = [common // A.denominator for A in terms]
        entries = zip(*(A.numerators for A in terms), strict=True)
        return RationalMatrix([sum(map(mul, a, factors)) for a in entries], terms[0].width, common)
    return [list(map(total, zip(*rows, strict=True))) for rows in zip(*terms, strict=True)]


def diagonal(entries: Vector) -> Matrix:
    """The diagonal matrix with these entries."""
    d = len(entries)
    if type(entries) is RationalVector:
        return Diagonal(entries.numerators, entries.denominator)
    return matrix([[a if i == j else 0 for j in range(d)] for i, a in enumerate(entries)])


def vector(values: Sequence[Scalar]) -> Vector:
    """The same values, in the form that the kernels are quickest on."""
    if all(type(x) in RATIONAL for x in values):
        return RationalVector(*over_one_denominator(values))
    return tuple(values)


def matrix(rows: Matrix) -> Matrix:
    """The same rows, in the form that the kernels are quickest on."""
    if whole := in_common(rows):
        numerators, denominator = reduced(list(chain.from_iterable(whole[0])), whole[1])
        return RationalMatrix(numerators, len(rows[0]), denominator)
    entries = vector([x for row in rows for x in row])
    if type(entries) is RationalVector:
        return RationalMatrix(entries.numerators, len(rows[0]), entries.denominator)
    return tuple(map(tuple, rows))


def rows_at(X: Vector, indices: Sequence[int]) -> Vector:
    """The rows, or entries, of X with these indices."""
    return X.select(indices) if isinstance(X, RationalMatrix) else tuple(X[i] for i in indices)


def without(X: Any, index: int) -> Vector:
    """X less one row, or entry."""
    return AllButOne(X, index) if isinstance(X, RationalMatrix) else (*X[:index], *X[index + 1 :])


def remembered(function: Callable[..., T], X: Any, *options: Any) -> T:
    """function(X, *options), worked out once for each rational matrix."""
    if not isinstance(X, RationalMatrix) or (options and not _KEYS.issuperset(map(type, options))):
        return function(X, *options)
    key = function, *options
    if key not in X.memo:
        X.memo[key] = function(X, *options)
    result: T = X.memo[key]
    return result
