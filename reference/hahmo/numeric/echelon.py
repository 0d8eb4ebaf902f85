"""Rational linear systems, solved in integers: by elimination, or by lifting if they are large."""

from functools import cached_property
from math import gcd, isqrt, lcm, prod
from operator import mul

from hahmo.numeric.arrays import RationalMatrix, RationalVector, reduced

# For n unknowns and entries of b bits, elimination takes time n^5 b^2 and lifting n^3 b^2.
LIFT_ABOVE = 32
PRIME = 2**127 - 1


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


def lifted(A: RationalMatrix) -> Lifting | None:
    """The quick route for a large square matrix, which also shows it to be nonsingular."""
    if len(A) == A.width > LIFT_ABOVE and (lifting := Lifting(A)).inverse:
        return lifting
    return None
