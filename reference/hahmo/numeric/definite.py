"""The quadratic form and the determinant of a symmetric rational matrix.

Fraction-free elimination gives both exactly, but its integers grow with the dimension. Above
`EXACT_UP_TO` features, or for very long entries, they are enclosed instead, and the elimination
runs only on demand.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from math import isqrt, prod
from operator import mul
from typing import NamedTuple

from hahmo.numeric import interval
from hahmo.numeric.arrays import RationalMatrix, RationalVector
from hahmo.numeric.errors import SingularCovariance, require
from hahmo.numeric.forms import EXACT_UP_TO_BITS, Forms
from hahmo.numeric.interval import Interval
from hahmo.numeric.limits import MAX_ELIMINATION, MAX_FACTORED, require_at_most
from hahmo.numeric.real import FIRST_BITS
from hahmo.numeric.slots import Integers, Triangle

EXACT_UP_TO = 8
WHITEN_UP_TO_BITS = 1024
LEAST_COUNTED = 40  # features: with few and long entries, the cost lies in the points to come
QUICK_ELIMINATION = MAX_ELIMINATION // 100


class Whitener(NamedTuple):
    """A lower triangular W with W A W' = 2^scale (I + E), where |E| <= error / 2^scale < 1/2."""

    matrix: Triangle
    scale: int
    error: int


class Symmetric(Forms):
    """What is known of one symmetric matrix A / denominator."""

    def __init__(self, matrix: RationalMatrix) -> None:
        self.A, self.denominator = matrix.rows, matrix.denominator
        self.whiteners: dict[int, Whitener | None] = {}
        d = len(self.A)
        diagonal = matrix.numerators[:: d + 1]
        size = sum(map(int.bit_length, diagonal))  # of the determinant, by Hadamard's inequality
        self.work = max(d, LEAST_COUNTED) ** 3 * size**2
        self.least_bits, self.is_enclosed = FIRST_BITS, False
        if min(diagonal) <= 0:
            self.is_definite = False
            return
        require_at_most(MAX_FACTORED, d, "features of a covariance to invert")
        if d > EXACT_UP_TO or size > EXACT_UP_TO_BITS:
            # A feature that is the rounded sum of others needs more bits.
            if self.work > QUICK_ELIMINATION and not self.whitener(FIRST_BITS):
                self.least_bits = 3 * FIRST_BITS
            self.is_enclosed = bool(self.whitener(FIRST_BITS))
        self.is_definite = self.is_enclosed or self.triangle[-1][0] > 0

    @cached_property
    def triangle(self) -> list[list[int]]:
        """Bareiss's rows, each from its pivot on, up to the first pivot that is not positive.

        Pivot k is the leading principal minor of order k + 1.
        """
        d = order = len(self.A)
        if self.work > MAX_ELIMINATION:
            require(not self.is_enclosed, f"the answer needs exact elimination, which {_past(d)}")
            # A leading block may still show that it is not definite.
            order = int(d * (QUICK_ELIMINATION / self.work) ** 0.2)
        rest = [list(row[i:order]) for i, row in enumerate(self.A[:order])]
        done, previous = [], 1
        while rest:
            top, *rest = rest
            done.append(top)
            pivot = top[0]
            if pivot <= 0:
                return done
            for i, row in enumerate(rest, 1):
                lead = top[i]
                row[:] = [
                    (pivot * a - lead * b) // previous for a, b in zip(row, top[i:], strict=True)
                ]
            previous = pivot
        if order < d:
            raise SingularCovariance(
                f"a covariance is not positive definite, or barely so; to tell which {_past(d)}"
            )
        return done

    def dependent_features(self) -> tuple[int, ...]:
        """For a singular covariance: its constant features, or else the first dependent set."""
        if constant := tuple(i for i, row in enumerate(self.A) if not row[i]):
            return constant
        null = [Fraction(1)]  # a null vector of the leading block, by back substitution
        for pivot, *rest in reversed(self.triangle[:-1]):
            null.insert(0, -sum(map(mul, rest, null), Fraction()) / pivot)
        return tuple(i for i, weight in enumerate(null) if weight)

    def exact_determinant(self) -> Fraction:
        return Fraction(self.triangle[-1][0], self.denominator ** len(self.A))

    def exact_form(self, v: RationalVector) -> Fraction:
        # Eliminating the border of [[A, v], [v', 0]] leaves -det(A) v' A^-1 v in the corner.
        border, corner, previous = v.numerators, 0, 1
        for pivot, *rest in self.triangle:
            lead, *border = border
            border = [(pivot * a - lead * b) // previous for a, b in zip(border, rest, strict=True)]
            corner, previous = (pivot * corner - lead * lead) // previous, pivot
        return Fraction(-corner * self.denominator, previous * v.denominator**2)

    def whitener(self, bits: int) -> Whitener | None:
        bits = max(bits, self.least_bits)
        if bits not in self.whiteners:
            self.whiteners[bits] = _whitener(self.A, bits) if bits <= WHITEN_UP_TO_BITS else None
        return self.whiteners[bits]

    def enclosed_forms(self, vs: Sequence[Integers], unit: int, bits: int) -> list[Interval] | None:
        if not (W := self.whitener(bits)):
            return None
        factor = interval.ratio(bits, self.denominator, unit**2)
        lo, hi, e = interval.divide(bits, factor, _eigenvalues(W, bits))
        sizes = (sum(map(mul, w, w)) for w in W.matrix.times(vs))
        return [(size * lo, size * hi, e) for size in sizes]

    def enclosed_determinant(self, bits: int) -> Interval | None:
        if not (W := self.whitener(bits)):
            return None
        d, (lo, hi, e) = len(self.A), _eigenvalues(W, bits)
        divisor = prod(row[-1] for row in W.matrix.rows) ** 2 * self.denominator**d
        return interval.divide(bits, (lo**d, hi**d, e * d), interval.ratio(bits, divisor, 1))


def _past(d: int) -> str:
    return f"is past the limit of work for {d} features with numbers of this length"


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
    return Whitener(Triangle(W), scale, max(errors)) if 2 * max(errors) < 1 << scale else None
