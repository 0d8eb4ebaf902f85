"""The quadratic form and the determinant of a symmetric rational matrix.

Fraction-free elimination gives both exactly, but its integers grow with the dimension. Above
`EXACT_UP_TO` features they are enclosed instead, and the elimination runs only on demand.
"""

from fractions import Fraction
from functools import cached_property, partial
from math import isqrt, lcm, prod
from operator import mul
from typing import Any, NamedTuple

from hahmo.numeric import interval
from hahmo.numeric.arrays import RationalMatrix, RationalVector
from hahmo.numeric.interval import Interval
from hahmo.numeric.real import FIRST_BITS, Deferred, Real

EXACT_UP_TO = 8
WHITEN_UP_TO_BITS = 1024


class Whitener(NamedTuple):
    """A lower triangular W with W A W' = 2^scale (I + E), where |E| <= error / 2^scale < 1/2."""

    rows: list[list[int]]
    scale: int
    error: int


class Symmetric:
    """What is known of one symmetric matrix A / denominator."""

    def __init__(self, matrix: RationalMatrix) -> None:
        self.A, self.denominator = matrix.rows, matrix.denominator
        self.whiteners: dict[int, Whitener | None] = {}
        d = len(self.A)
        self.diagonal = matrix.numerators[:: d + 1]
        self.is_diagonal = min(self.diagonal) > 0 and matrix.numerators.count(0) == d * d - d
        self.is_enclosed = (
            d > EXACT_UP_TO and not self.is_diagonal and bool(self.whitener(FIRST_BITS))
        )
        self.is_definite = self.is_diagonal or self.is_enclosed or self.triangle[-1][0] > 0

    @cached_property
    def triangle(self) -> list[list[int]]:
        """Bareiss's rows, each from its pivot on, up to the first pivot that is not positive.

        Pivot k is the leading principal minor of order k + 1.
        """
        rest = [list(row[i:]) for i, row in enumerate(self.A)]
        done, previous = [], 1
        while rest:
            top, *rest = rest
            done.append(top)
            pivot = top[0]
            if pivot <= 0:
                break
            for i, row in enumerate(rest, 1):
                lead = top[i]
                row[:] = [
                    (pivot * a - lead * b) // previous for a, b in zip(row, top[i:], strict=True)
                ]
            previous = pivot
        return done

    @cached_property
    def determinant(self) -> Any:
        if self.is_enclosed:
            return Real(Deferred(self._enclosed_determinant, self._exact_determinant))
        return self._exact_determinant()

    def inverse_form(self, v: RationalVector) -> Any:
        if self.is_enclosed:
            return Real(Deferred(partial(self._enclosed_form, v), partial(self._exact_form, v)))
        return self._exact_form(v)

    def dependent_features(self) -> tuple[int, ...]:
        """For a singular covariance: its constant features, or else the first dependent set."""
        if constant := tuple(i for i, row in enumerate(self.A) if not row[i]):
            return constant
        null = [Fraction(1)]  # a null vector of the leading block, by back substitution
        for pivot, *rest in reversed(self.triangle[:-1]):
            null.insert(0, -sum(map(mul, rest, null), Fraction()) / pivot)
        return tuple(i for i, weight in enumerate(null) if weight)

    def _exact_determinant(self) -> Fraction:
        minor = prod(self.diagonal) if self.is_diagonal else self.triangle[-1][0]
        return Fraction(minor, self.denominator ** len(self.A))

    @cached_property
    def _reciprocals(self) -> tuple[list[int], int]:
        """1 / A[i][i] for each i, over one denominator."""
        common = lcm(*self.diagonal)
        return [common // a for a in self.diagonal], common

    def _exact_form(self, v: RationalVector) -> Fraction:
        if self.is_diagonal:
            weights, common = self._reciprocals
            top = sum(map(mul, weights, map(mul, v.numerators, v.numerators)))
            return Fraction(top * self.denominator, common * v.denominator**2)
        # Eliminating the border of [[A, v], [v', 0]] leaves -det(A) v' A^-1 v in the corner.
        border, corner, previous = v.numerators, 0, 1
        for pivot, *rest in self.triangle:
            lead, *border = border
            border = [(pivot * a - lead * b) // previous for a, b in zip(border, rest, strict=True)]
            corner, previous = (pivot * corner - lead * lead) // previous, pivot
        return Fraction(-corner * self.denominator, previous * v.denominator**2)

    def whitener(self, bits: int) -> Whitener | None:
        if bits not in self.whiteners:
            self.whiteners[bits] = _whitener(self.A, bits) if bits <= WHITEN_UP_TO_BITS else None
        return self.whiteners[bits]

    def _enclosed_form(self, v: RationalVector, bits: int) -> Interval | None:
        if not (W := self.whitener(bits)):
            return None
        white = [sum(map(mul, row, v.numerators)) for row in W.rows]
        size = interval.ratio(
            bits, sum(map(mul, white, white)) * self.denominator, v.denominator**2
        )
        return interval.divide(bits, size, _eigenvalues(W, bits))

    def _enclosed_determinant(self, bits: int) -> Interval | None:
        if not (W := self.whitener(bits)):
            return None
        d, (lo, hi, e) = len(self.A), _eigenvalues(W, bits)
        divisor = prod(row[-1] for row in W.rows) ** 2 * self.denominator**d
        return interval.divide(bits, (lo**d, hi**d, e * d), interval.ratio(bits, divisor, 1))


def _eigenvalues(W: Whitener, bits: int) -> Interval:
    """Enclose every eigenvalue of W A W'."""
    return interval.trimmed(bits, (1 << W.scale) - W.error, (1 << W.scale) + W.error, 0)


def _whitener(A: list[tuple[int, ...]], bits: int) -> Whitener | None:
    """Invert a fixed-point Cholesky factor, then measure exactly how far it is from right."""
    d = len(A)
    units = [(A[i][i].bit_length() + 1) // 2 for i in range(d)]
    L: list[list[int]] = []
    for i in range(d):
        scaled = [(A[i][j] << 2 * bits) >> (units[i] + units[j]) for j in range(i + 1)]
        row: list[int] = []
        for j in range(i):
            row.append((scaled[j] - sum(map(mul, row, L[j]))) // L[j][j])
        pivot = scaled[i] - sum(map(mul, row, row))
        if pivot <= 0:
            return None
        L.append([*row, isqrt(pivot)])

    W: list[list[int]] = [[] for _ in A]
    for j in range(d):
        column = [(1 << 2 * bits) // L[j][j]]
        for i in range(j + 1, d):
            column.append(-sum(map(mul, L[i][j:i], column)) // L[i][i])
        shift = max(units) - units[j]
        for i, entry in enumerate(column, j):
            W[i].append(entry << shift)

    scale = 2 * (bits + max(units))
    errors = [0] * d  # the greatest row sum of |E| bounds its spectral norm
    for i, w in enumerate(W):
        wA = [sum(map(mul, w, A[j])) for j in range(i + 1)]
        errors[i] += abs(sum(map(mul, wA, w)) - (1 << scale))
        for j in range(i):
            entry = abs(sum(map(mul, wA, W[j])))
            errors[i] += entry
            errors[j] += entry
    return Whitener(W, scale, max(errors)) if 2 * max(errors) < 1 << scale else None
