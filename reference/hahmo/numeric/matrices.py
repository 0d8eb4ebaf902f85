"""Work on the rows and columns of a matrix. Each kernel ends in its definition."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from hahmo.numeric.arrays import (
    AllButOne,
    Matrix,
    RationalMatrix,
    RationalVector,
    Vector,
    in_common,
)
from hahmo.numeric.entrywise import plus
from hahmo.numeric.linear import matrix, remembered, scaled


def with_ones(X: Matrix) -> Matrix:
    """X with a column of ones in front."""
    if isinstance(X, AllButOne):
        return AllButOne(remembered(with_ones, X.whole), X.index_left_out)  # type: ignore[arg-type]
    if isinstance(X, RationalMatrix):
        entries = [a for row in X.rows for a in (X.denominator, *row)]
        return RationalMatrix(entries, X.width + 1, X.denominator)
    return matrix([(Fraction(1), *x) for x in X])


def signed_rows(X: Matrix, signs: Sequence[int]) -> Matrix:
    """Each row of X times its sign."""
    if isinstance(X, RationalMatrix):
        entries = [s * a for s, row in zip(signs, X.rows, strict=True) for a in row]
        return RationalMatrix(entries, X.width, X.denominator)
    return tuple(scaled(x, s) for s, x in zip(signs, X, strict=True))


def plus_in_row(A: Matrix, i: int, v: Vector) -> Matrix:
    """A with v added to row i."""
    row = plus(A[i], v)
    if isinstance(A, RationalMatrix) and type(row) is RationalVector:
        factor = row.denominator // A.denominator
        entries = list(A.numerators) if factor == 1 else [a * factor for a in A.numerators]
        entries[i * A.width : (i + 1) * A.width] = row.numerators
        return RationalMatrix(entries, A.width, row.denominator)
    return tuple(row if k == i else a for k, a in enumerate(A))


def columns(A: Matrix) -> Iterator[Vector]:
    """The columns of A, one at a time."""
    if isinstance(A, RationalMatrix):
        return (RationalVector(column, A.denominator) for column in A.columns())
    if whole := in_common(A):
        return (RationalVector(column, whole[1]) for column in zip(*whole[0], strict=True))
    return zip(*A, strict=True)
