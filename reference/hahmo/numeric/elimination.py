"""Linear systems, determinants and definiteness. Each kernel ends in its definition."""

from fractions import Fraction
from math import prod
from typing import Any

from hahmo.numeric.arrays import (
    Downdated,
    Matrix,
    RationalMatrix,
    RationalVector,
    Scalar,
    Vector,
)
from hahmo.numeric.definite import Symmetric
from hahmo.numeric.diagonal import Diagonal
from hahmo.numeric.echelon import Echelon, lifted
from hahmo.numeric.errors import require
from hahmo.numeric.linear import dot, matrix, minus, remembered, vector
from hahmo.numeric.many import ManyPoints

SHORT_MINOR_BITS = 500  # up to here elimination is the quicker, however large the matrix


def solve(A: Matrix, b: Vector) -> Vector:
    """The x with A x = b, for a nonsingular A."""
    if len(A):
        A = A if isinstance(A, RationalMatrix) else matrix(A)
        b = b if type(b) is RationalVector else vector(list(b))
    if isinstance(A, RationalMatrix) and type(b) is RationalVector:
        lifting = remembered(lifted, A) if len(A) * A.bits > SHORT_MINOR_BITS else None
        return (lifting or _nonsingular_echelon(A)).solution(b)
    rows, _ = _triangular([[*row, value] for row, value in zip(A, b, strict=True)])
    require(len(rows) == len(A), "the matrix is singular")
    x: list[Any] = []
    for pivot, *rest, value in reversed(rows):
        x.insert(0, (value - dot(rest, x)) / pivot)
    return tuple(x)


def inverse_columns(A: Matrix) -> list[Vector]:
    """The columns of A^-1. For so many right-hand sides, elimination is the quicker route."""
    if isinstance(A, RationalMatrix):
        return list(map(_nonsingular_echelon(A).solution, unit_vectors(len(A))))
    return [solve(A, unit) for unit in unit_vectors(len(A))]


def unit_vectors(d: int) -> list[RationalVector]:
    return [RationalVector([int(i == j) for j in range(d)], 1) for i in range(d)]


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
    if type(v) is ManyPoints:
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


def _nonsingular_echelon(A: RationalMatrix) -> Echelon:
    echelon = remembered(Echelon, A)
    require(len(echelon.steps) == len(A) == A.width, "the matrix is singular")
    return echelon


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
