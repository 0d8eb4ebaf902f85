"""Linear systems, determinants and definiteness. Each kernel ends in its definition."""

from fractions import Fraction
from functools import cached_property
from math import gcd, lcm, prod
from operator import mul
from typing import Any

from hahmo.numeric.arrays import (
    Downdated,
    Matrix,
    RationalMatrix,
    RationalVector,
    Scalar,
    Vector,
    reduced,
)
from hahmo.numeric.definite import Symmetric
from hahmo.numeric.diagonal import Diagonal
from hahmo.numeric.errors import require
from hahmo.numeric.linear import dot, matrix, minus, remembered, vector
from hahmo.numeric.many import ManyPoints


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
    if isinstance(v, ManyPoints):
        return v.inverse_form(_definite(A))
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


class _ShermanMorrison:
    """The determinant and the quadratic form of B - c v v', from those of a definite B."""

    def __init__(self, A: Downdated) -> None:
        self.B, self.c, self.v = A.B, A.c, A.v
        self.form_of_v = inverse_form(A.B, A.v)
        self.shrinkage = 1 - A.c * self.form_of_v
        self.determinant = determinant(A.B) * self.shrinkage

    def inverse_form(self, u: RationalVector) -> Scalar:
        form = inverse_form(self.B, u)
        mixed = (form + self.form_of_v - inverse_form(self.B, minus(u, self.v))) / 2  # u' B^-1 v
        return form + self.c * mixed * mixed / self.shrinkage


def _symmetric(A: RationalMatrix) -> Symmetric | Diagonal | None:
    if isinstance(A, Diagonal):
        return A
    entries = A.numerators[:: A.width + 1]
    if len(A) == A.width and all(entries) and A.numerators.count(0) == len(A) * (len(A) - 1):
        return Diagonal(entries, A.denominator)
    return Symmetric(A) if A.rows == list(zip(*A.rows, strict=True)) else None


def _factored(A: RationalMatrix) -> Symmetric | Diagonal | _ShermanMorrison | None:
    if isinstance(A, Downdated) and is_positive_definite(A.B):
        downdate = _ShermanMorrison(A)
        return downdate if downdate.shrinkage > 0 else None
    known = remembered(_symmetric, A)
    return known if known and known.is_definite else None


def _definite(A: Any) -> Symmetric | Diagonal | _ShermanMorrison | None:
    """What is known of A, if it is rational, symmetric and positive definite."""
    return remembered(_factored, A) if isinstance(A, RationalMatrix) else None
