"""The products and the pseudoinverse that least squares is written in."""

from itertools import chain
from typing import Any

from hahmo.numeric.arrays import AllButOne, Matrix, RationalMatrix, RationalVector, Vector, reduced
from hahmo.numeric.echelon import LIFT_ABOVE, Echelon, Lifting, lifted
from hahmo.numeric.elimination import determinant, solve, unit_vectors
from hahmo.numeric.errors import require
from hahmo.numeric.linear import dot, matrix, minus, remembered, rows_at, scaled, times
from hahmo.numeric.slots import longest

# The limits on n^5 b^2, for elimination, and on n^3 b^2, for lifting: about half a minute.
MAX_WORK = {5: 3 * 10**14, 3: 5 * 10**11}


def transposed(A: Matrix) -> Matrix:
    """A'."""
    if isinstance(A, RationalMatrix):
        entries = list(chain.from_iterable(A.columns()))
        return RationalMatrix(entries, A.height, A.denominator)
    return tuple(zip(*A, strict=True))


def gram(A: Matrix) -> Matrix:
    """A'A."""
    if isinstance(A, RationalMatrix):
        return RationalMatrix(A.products, A.width, A.denominator**2)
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
    if type(v) is RationalVector and (lifting := remembered(_lifting, A)):
        return lifting.solution(v)
    C, G = remembered(_on_its_range, A)
    if C is None:
        return solve(G, v)
    return times(transposed(C), solve(G, times(C, v))) if len(C) else scaled(v, 0)


def _pseudoinverse(A: RationalMatrix) -> Matrix:
    return matrix([gram_solve(A, unit) for unit in unit_vectors(A.width)])


def _on_its_range(A: Matrix) -> tuple[Matrix | None, Matrix]:
    """Rows C that are a basis of the range of G = A'A, and C G C'. Then G^+ = C'(C G C')^-1 C.

    C is None, for the identity, if G is nonsingular.
    """
    _require_feasible(A, power=5, degree=2)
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
    _require_feasible(inner, power=5, degree=1)
    return C, inner


def _independent(G: Matrix) -> list[int]:
    """The columns of a Gram matrix that do not depend on those before them."""
    if isinstance(G, RationalMatrix):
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


def _require_feasible(A: Matrix, power: int, degree: int) -> None:
    """For the square system whose entries are of this degree in the columns of A."""
    if not isinstance(A, RationalMatrix):
        return
    n, most = A.width, MAX_WORK[power]
    least = 10 if power == 5 else 100  # bits; below that, length costs nothing
    if n**power * max(degree * A.bits, least) ** 2 <= most:
        return  # even at the length of the longest entry
    columns = [reduced(list(column), 0)[0] for column in A.columns() if any(column)]
    bits = max(degree * sum(map(longest, columns)) // n, least)
    require(
        n**power * bits**2 <= most,
        f"the normal equations have n = {n} unknowns and entries counted as b = {bits} bits, "
        f"past the limit of n^{power} b^2 = {most:.0e}",
    )


def _lifting(A: Matrix) -> Lifting | None:
    """The quick route for many independent columns."""
    if not isinstance(A, RationalMatrix) or A.width <= LIFT_ABOVE:
        return None
    _require_feasible(A, power=3, degree=2)
    return lifted(gram(A))  # type: ignore[arg-type]
