"""The products and the pseudoinverse that least squares is written in."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import isqrt, prod
from operator import mul
from typing import Any

from hahmo.numeric.arrays import AllButOne, Matrix, RationalMatrix, RationalVector, Vector, reduced
from hahmo.numeric.elimination import Echelon, determinant, solve
from hahmo.numeric.errors import require
from hahmo.numeric.linear import dot, matrix, minus, remembered, rows_at, scaled, times, vector

# For n unknowns and entries of b bits, elimination takes time n^5 b^2 and lifting n^3 b^2.
# Each limit is about half a minute.
MAX_WORK = {5: 3 * 10**14, 3: 5 * 10**11}
LIFT_ABOVE = 32
PRIME = 2**127 - 1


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
    units = [vector([int(i == j) for j in range(A.width)]) for i in range(A.width)]
    return matrix([gram_solve(A, unit) for unit in units])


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
    if isinstance(A, RationalMatrix):
        n = A.width
        columns = [
            reduced(list(A.numerators[j::n]), 0)[0] for j in range(n) if any(A.numerators[j::n])
        ]
        bits = degree * sum(max(map(int.bit_length, column)) for column in columns) // n
        bits = max(bits, 10 if power == 5 else 100)  # below that, length costs nothing
        require(
            n**power * bits**2 <= MAX_WORK[power],
            f"the normal equations have n = {n} unknowns and entries counted as b = {bits} bits, "
            f"past the limit of n^{power} b^2 = {MAX_WORK[power]:.0e}",
        )


def _lifting(A: Matrix) -> "Lifting | None":
    """The quick route for many independent columns."""
    if not isinstance(A, RationalMatrix) or A.width <= LIFT_ABOVE:
        return None
    _require_feasible(A, power=3, degree=2)
    lifting = Lifting(gram(A))  # type: ignore[arg-type]
    return lifting if lifting.inverse else None


class Lifting(Echelon):
    """Dixon's method for a nonsingular matrix: the solution digit by digit, to the base PRIME."""

    @cached_property
    def inverse(self) -> list[list[int]] | None:
        """The inverse modulo PRIME, which proves the matrix nonsingular; None if a pivot is 0."""
        rows = list(self.rows)
        for k in range(len(rows)):  # Gauss and Jordan; the inverse enters from the right
            pivot, *rest = rows[k]
            if not pivot % PRIME:
                return None
            reciprocal = pow(pivot, -1, PRIME)
            top = [a * reciprocal % PRIME for a in (*rest, 1)]
            rows = [
                [(a - lead * b) % PRIME for a, b in zip((*row, 0), top, strict=True)]
                for lead, *row in rows
            ]
            rows[k] = top
        return rows

    def whole_solution(self, side: list[int]) -> tuple[list[int], int]:
        # Hadamard's bounds on the denominator and the numerators of Cramer's rule.
        below = isqrt(prod(sum(map(mul, row, row)) for row in self.rows)) + 1
        columns = [sum(map(mul, column, column)) for column in zip(*self.rows, strict=True)]
        above = isqrt(prod(columns) * sum(map(mul, side, side)) // min(columns)) + 1
        x, rest, modulus, enough = [0] * len(side), side, 1, 2 * above * below
        while modulus <= enough:
            low = [v % PRIME for v in rest]
            digits = [sum(map(mul, row, low)) % PRIME for row in self.inverse or ()]
            pairs = zip(rest, self.rows, strict=True)
            rest = [(v - sum(map(mul, row, digits))) // PRIME for v, row in pairs]
            x = [v + digit * modulus for v, digit in zip(x, digits, strict=True)]
            modulus *= PRIME
        divisor = 1
        for v in x:  # Euclid's algorithm finds the one small fraction with this residue
            r, s, t, u = modulus, v * divisor % modulus, 0, 1
            while s > above:
                quotient, remainder = divmod(r, s)
                r, s, t, u = s, remainder, u, t - quotient * u
            divisor *= abs(u)
        x = [(v * divisor + above) % modulus - above for v in x]
        if all(
            sum(map(mul, row, x)) == v * divisor for row, v in zip(self.rows, side, strict=True)
        ):
            return x, divisor
        return super().whole_solution(side)
