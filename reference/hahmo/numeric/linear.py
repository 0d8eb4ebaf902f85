"""The linear algebra that formulas are written in.

Each kernel ends in its definition, which runs on any scalars. Before that comes a route in
integers for rational arrays, and the tests hold the two equal.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from math import gcd, lcm, prod
from operator import mul
from typing import Any, TypeVar

from hahmo.numeric.arrays import (
    AllButOne,
    Matrix,
    RationalMatrix,
    RationalVector,
    Scalar,
    Vector,
    over_one_denominator,
    reduced,
)
from hahmo.numeric.definite import Symmetric
from hahmo.numeric.errors import require
from hahmo.numeric.real import RATIONAL
from hahmo.numeric.scalar import total

T = TypeVar("T")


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
        top, bottom = divisor.as_integer_ratio()
        entries = a.numerators if bottom == 1 else [x * bottom for x in a.numerators]
        if isinstance(a, RationalMatrix):
            return RationalMatrix(entries, a.width, a.denominator * top)
        return RationalVector(entries, a.denominator * top)
    return tuple(divided(x, divisor) if isinstance(x, Sequence) else x / divisor for x in a)


def sum_of_rows(X: Matrix) -> Vector:
    """The sum of x over the rows x of X."""
    if isinstance(X, AllButOne):
        return RationalVector(X.moments[0], X.denominator)
    if isinstance(X, RationalMatrix):
        sums = [sum(X.numerators[j :: X.width]) for j in range(X.width)]
        return RationalVector(sums, X.denominator)
    return tuple(total(column) for column in zip(*X, strict=True))


def scatter(X: Matrix, centre: Vector) -> Matrix:
    """The sum of (x - centre)(x - centre)' over the rows x of X."""
    if isinstance(X, RationalMatrix) and type(centre) is RationalVector:
        # Multiplied out. In integers that loses nothing.
        common = lcm(X.denominator, centre.denominator)
        p, q = common // X.denominator, common // centre.denominator
        sums, products = X.moments
        pairs = [(s * p, m * q) for s, m in zip(sums, centre.numerators, strict=True)]
        n, pp = len(X), p * p
        cross = [(n * m - s) * k - m * t for s, m in pairs for t, k in pairs]
        entries = [pp * a + b for a, b in zip(products, cross, strict=True)]
        numerators, denominator = reduced(entries, common * common)
        return RationalMatrix(numerators, X.width, denominator)
    deviations = list(zip(*(minus(x, centre) for x in X), strict=True))
    return tuple(tuple(dot(u, v) for v in deviations) for u in deviations)


def plus_diagonal(A: Matrix, amount: Scalar) -> Matrix:
    """A + amount * I."""
    if type(amount) in RATIONAL and not amount:
        return A
    if type(amount) in RATIONAL and isinstance(A, RationalMatrix):
        top, bottom = amount.as_integer_ratio()
        entries = [a * bottom for a in A.numerators]
        entries[:: A.width + 1] = [a + top * A.denominator for a in entries[:: A.width + 1]]
        return RationalMatrix(entries, A.width, A.denominator * bottom)
    return matrix([[a + amount * (i == j) for j, a in enumerate(row)] for i, row in enumerate(A)])


def solve(A: Matrix, b: Vector) -> Vector:
    """The x with A x = b, for a nonsingular A."""
    if len(A):
        A = A if isinstance(A, RationalMatrix) else matrix(A)
        b = b if type(b) is RationalVector else vector(list(b))
    if isinstance(A, RationalMatrix) and type(b) is RationalVector:
        echelon = remembered(Echelon, A)
        require(len(echelon.steps) == len(A) == A.width, "the matrix is singular")
        return echelon.solution(b)
    rows, _ = _triangular([[*row, value] for row, value in zip(A, b, strict=True)])
    require(len(rows) == len(A), "the matrix is singular")
    x: list[Any] = []
    for pivot, *rest, value in reversed(rows):
        x.insert(0, (value - dot(rest, x)) / pivot)
    return tuple(x)


def determinant(A: Matrix) -> Scalar:
    """det A."""
    if known := _definite(A):
        return known.determinant
    rows, parity = _triangular([list(row) for row in A])
    return parity * prod(row[0] for row in rows) if len(rows) == len(A) else Fraction()


def inverse_form(A: Matrix, v: Vector) -> Scalar:
    """v' A^-1 v."""
    if type(v) is RationalVector and (known := _definite(A)):
        return known.inverse_form(v)
    return dot(v, solve(A, v))


def is_positive_definite(A: Any) -> bool:
    """Whether a symmetric A is positive definite: Sylvester's criterion, with no threshold."""
    if isinstance(A, RationalMatrix):
        return _definite(A) is not None
    return all(determinant([row[:k] for row in A[:k]]) > 0 for k in range(1, len(A) + 1))


def dependent_features(A: Any) -> tuple[int, ...]:
    """The features to blame for a singular covariance; none if A is not rational."""
    known = remembered(_symmetric, A) if isinstance(A, RationalMatrix) else None
    return known.dependent_features() if known else ()


def vector(values: Sequence[Scalar]) -> Vector:
    """The same values, in the form that the kernels are quickest on."""
    if all(type(x) in RATIONAL for x in values):
        return RationalVector(*over_one_denominator(values))
    return tuple(values)


def matrix(rows: Matrix) -> Matrix:
    """The same rows, in the form that the kernels are quickest on."""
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
    if not isinstance(X, RationalMatrix) or any(type(x) not in RATIONAL for x in options):
        return function(X, *options)
    key = function, *options
    if key not in X.memo:
        X.memo[key] = function(X, *options)
    result: T = X.memo[key]
    return result


class Echelon:
    """Bareiss's fraction-free elimination of a rational matrix, kept for any right-hand side."""

    def __init__(self, A: RationalMatrix) -> None:
        # A common denominator lengthens all entries for the sake of a few, so take factors out.
        self.denominator = A.denominator
        self.row_units = [gcd(*row) or 1 for row in A.rows]
        rows = [[a // u for a in row] for row, u in zip(A.rows, self.row_units, strict=True)]
        self.column_units = [gcd(*column) or 1 for column in zip(*rows, strict=True)]
        self.rows = [[a // u for a, u in zip(row, self.column_units, strict=True)] for row in rows]

    @cached_property
    def steps(self) -> list[tuple[int, int, list[int], list[int]]]:
        """For each pivot: its column, its place among the rows left, its row, and all below it."""
        rows, steps, previous = list(self.rows), [], 1
        for j in range(len(self.column_units)):
            i = next((i for i, row in enumerate(rows) if row[0]), None)
            if i is None:
                rows = [row[1:] for row in rows]
                continue
            pivot, *rest = top = rows.pop(i)
            steps.append((j, i, top, [row[0] for row in rows]))
            rows = [
                [(pivot * a - lead * b) // previous for a, b in zip(row, rest, strict=True)]
                for lead, *row in rows
            ]
            previous = pivot
        return steps

    def solution(self, b: RationalVector) -> RationalVector:
        """The x with A x = b that is 0 outside the pivots' columns. There must be one."""
        p, q = lcm(*self.row_units), lcm(*self.column_units)
        side = [v * (p // u) for v, u in zip(b.numerators, self.row_units, strict=True)]
        x, divisor = self.whole_solution(side)
        x = [v * (q // u) * self.denominator for v, u in zip(x, self.column_units, strict=True)]
        return RationalVector(*reduced(x, divisor * p * q * b.denominator))

    def whole_solution(self, side: list[int]) -> tuple[list[int], int]:
        """The same for `rows` and a side in integers: numerators, and their denominator."""
        side, values, minor = list(side), [], 1
        for _, i, top, leads in self.steps:
            values.append(value := side.pop(i))
            side = [(top[0] * v - a * value) // minor for v, a in zip(side, leads, strict=True)]
            minor = top[0]
        x = [0] * len(self.column_units)  # times the last minor: whole, by Cramer's rule
        for j, _, top, _ in reversed(self.steps):
            x[j] = (abs(minor) * values.pop() - sum(map(mul, top, x[j:]))) // top[0]
        return x, abs(minor)


def _symmetric(A: RationalMatrix) -> Symmetric | None:
    return Symmetric(A) if A.rows == list(zip(*A.rows, strict=True)) else None


def _definite(A: Any) -> Symmetric | None:
    known = remembered(_symmetric, A) if isinstance(A, RationalMatrix) else None
    return known if known and known.is_definite else None


def _triangular(rows: list[list[Any]]) -> tuple[list[list[Any]], int]:
    """Gaussian elimination: the rows from their pivots on, and the sign of the row exchanges.

    It stops short if the matrix is singular.
    """
    rows = [[Fraction(a) if type(a) is int else a for a in row] for row in rows]
    done, parity = [], 1
    while rows:
        i = next((i for i, row in enumerate(rows) if row[0] != 0), None)
        if i is None:
            break
        top = rows.pop(i)
        done.append(top)
        parity *= (-1) ** i
        factors = [row[0] / top[0] for row in rows]
        rows = [
            [a - factor * b for a, b in zip(row[1:], top[1:], strict=True)]
            for factor, row in zip(factors, rows, strict=True)
        ]
    return done, parity
