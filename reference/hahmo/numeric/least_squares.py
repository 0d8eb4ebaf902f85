"""The products and the pseudoinverse that least squares is written in."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from hahmo.numeric.arrays import AllButOne, Matrix, RationalMatrix, Vector, reduced
from hahmo.numeric.errors import require
from hahmo.numeric.linear import (
    Echelon,
    determinant,
    dot,
    matrix,
    minus,
    remembered,
    rows_at,
    scaled,
    solve,
    times,
    vector,
)

# Elimination on n unknowns and b-bit entries takes time n^5 b^2. This is about half a minute.
MAX_WORK = 3 * 10**14


def transposed(A: Matrix) -> Matrix:
    """A'."""
    if isinstance(A, RationalMatrix):
        entries = [a for j in range(A.width) for a in A.numerators[j :: A.width]]
        return RationalMatrix(entries, A.height, A.denominator)
    return tuple(zip(*A, strict=True))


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


def gram(A: Matrix) -> Matrix:
    """A'A."""
    if isinstance(A, RationalMatrix):
        return RationalMatrix(A.moments[1], A.width, A.denominator**2)
    columns = transposed(A)
    return matrix([[dot(u, v) for v in columns] for u in columns])


def gram_solve(A: Matrix, v: Vector) -> Vector:
    """(A'A)^+ v: for v = A'b, the shortest x with A'A x = v."""
    if isinstance(A, AllButOne):
        # Sherman and Morrison's update. A leverage of 1 means that the rank fell with the row.
        P, row = remembered(_pseudoinverse, A.whole), A.whole[A.index_left_out]
        u = times(P, row)
        if (leverage := dot(row, u)) != 1:
            return minus(times(P, v), scaled(u, dot(u, v) / (leverage - 1)))
    C, G = remembered(_on_its_range, A)
    if C is None:
        return solve(G, v)
    return times(transposed(C), solve(G, times(C, v))) if len(C) else scaled(v, 0)


def _pseudoinverse(A: RationalMatrix) -> Matrix:
    units = [vector([int(i == j) for j in range(A.width)]) for i in range(A.width)]
    return matrix([gram_solve(A, unit) for unit in units])


def _on_its_range(A: Matrix) -> tuple[Matrix | None, Matrix]:
    """Rows C that are a basis of the range of G = A'A, and C G C'. Then G^+ = C'(C G C')^-1 C.

    C is None, for the identity, if G is nonsingular.
    """
    G = gram(A)
    columns = _independent(G)
    if len(columns) == len(G):
        return None, G
    if not columns:
        return (), ()
    C = rows_at(G, columns)
    if isinstance(G, RationalMatrix):
        C = min(_whole(C), _whole(_reduced_rows(G, columns)), key=_bits)
    inner = matrix([times(C, times(G, row)) for row in C])
    _require_feasible(inner)
    return C, inner


def _independent(G: Matrix) -> list[int]:
    """The columns of a Gram matrix that do not depend on those before them."""
    if isinstance(G, RationalMatrix):
        _require_feasible(G)
        return [j for j, *_ in remembered(Echelon, G).steps]
    kept: list[int] = []
    for k in range(len(G)):
        if determinant([[G[i][j] for j in (*kept, k)] for i in (*kept, k)]) != 0:
            kept.append(k)
    return kept


def _reduced_rows(G: RationalMatrix, columns: list[int]) -> Matrix:
    """The reduced echelon form. Its entries are short where a feature is repeated or constant."""
    solutions = [remembered(Echelon, G).solution(column) for column in G]
    return rows_at(transposed(matrix(solutions)), columns)


def _whole(C: Any) -> RationalMatrix:
    """Each row in its least whole numbers."""
    return RationalMatrix([a for row in C.rows for a in reduced(list(row), 0)[0]], C.width, 1)


def _bits(C: RationalMatrix) -> int:
    return sum(map(int.bit_length, C.numerators))


def _require_feasible(G: Matrix) -> None:
    if isinstance(G, RationalMatrix):
        n, rows = len(G), remembered(Echelon, G).rows
        bits = sum(max(map(int.bit_length, row)) for row in rows) // n
        require(
            n**5 * max(bits, 10) ** 2 <= MAX_WORK,
            f"the normal equations have n = {n} unknowns and entries of b = {bits} bits, "
            f"but exact elimination is limited to n^5 b^2 <= {MAX_WORK:.0e}",
        )
