"""Kernels for the covariances of fitted classifiers. Each ends in its definition.

Diagonal matrices, and those that lost one sample, have their determinant and quadratic form
without an elimination. They are ordinary matrices to every other kernel.
"""

from fractions import Fraction
from functools import cached_property
from math import lcm, prod
from operator import mul
from typing import Any

from hahmo.numeric import linear
from hahmo.numeric.arrays import AllButOne, Matrix, RationalMatrix, RationalVector, Scalar, Vector
from hahmo.numeric.definite import EXACT_UP_TO
from hahmo.numeric.linear import (
    determinant,
    divided,
    dot,
    inverse_form,
    is_positive_definite,
    matrix,
    minus,
    plus_diagonal,
    remembered,
    scatter,
    sum_of_rows,
    vector,
)
from hahmo.numeric.real import RATIONAL
from hahmo.numeric.scalar import total


def squared_deviations(X: Matrix, centre: Vector) -> Vector:
    """The diagonal of scatter(X, centre)."""
    if isinstance(X, RationalMatrix) and type(centre) is RationalVector:
        d, n, p, q = X.width, len(X), centre.denominator, X.denominator
        if isinstance(X, AllButOne):
            sums, squares = X.moments[0], X.moments[1][:: d + 1]
        else:
            columns = [X.numerators[j::d] for j in range(d)]
            sums, squares = list(map(sum, columns)), [sum(map(mul, a, a)) for a in columns]
        triples = zip(squares, sums, (m * q for m in centre.numerators), strict=True)
        return RationalVector(
            [(t * p - 2 * s * m) * p + n * m * m for t, s, m in triples], (p * q) ** 2
        )
    return tuple(dot(u, u) for u in zip(*(minus(x, centre) for x in X), strict=True))


def diagonal(entries: Vector) -> Matrix:
    """The diagonal matrix with these entries."""
    d, entries = len(entries), vector(list(entries))
    if type(entries) is RationalVector and min(entries.numerators) > 0:
        return _Diagonal(entries)
    return matrix([[a if i == j else 0 for j in range(d)] for i, a in enumerate(entries)])


def within_covariance(parts: tuple[Matrix, ...], ridge: Scalar) -> Matrix:
    """The sum of the scatters of the parts about their own means, over n, plus ridge * I."""
    n = sum(map(len, parts))
    short = [X for X in parts if isinstance(X, AllButOne)]
    if len(short) == 1 and short[0].width > EXACT_UP_TO and type(ridge) in RATIONAL:
        [X] = short
        wholes = tuple(X.whole if part is X else part for part in parts)
        key = _within, wholes, ridge
        if key not in X.whole.memo:
            X.whole.memo[key] = _within(wholes, n, ridge)
        B = X.whole.memo[key]
        # Leaving x out of m rows takes (m / (m - 1)) (x - mean)(x - mean)' from their scatter.
        v = minus(X.whole[X.index_left_out], remembered(_mean, X.whole))
        if is_positive_definite(B):
            A = _Downdated(B, Fraction(len(X) + 1, len(X) * n), v)
            if A.shrinkage > 0:
                return A
    return _within(parts, n, ridge)


def _within(parts: tuple[Matrix, ...], n: int, ridge: Scalar) -> Matrix:
    return plus_diagonal(divided(_added([remembered(_scatter, X) for X in parts]), n), ridge)


def _mean(X: Matrix) -> Vector:
    return divided(sum_of_rows(X), len(X))


def _scatter(X: Matrix) -> Matrix:
    return scatter(X, _mean(X))


def _added(terms: list[Any]) -> Any:
    if len(terms) == 1:
        return terms[0]
    if all(type(A) is RationalMatrix for A in terms):
        common = lcm(*(A.denominator for A in terms))
        factors = [common // A.denominator for A in terms]
        entries = zip(*(A.numerators for A in terms), strict=True)
        return RationalMatrix([sum(map(mul, a, factors)) for a in entries], terms[0].width, common)
    return [list(map(total, zip(*rows, strict=True))) for rows in zip(*terms, strict=True)]


class _Definite(RationalMatrix):
    """A positive definite matrix that stands in for its own `definite.Symmetric`."""

    is_definite = True

    def __init__(self, order: int, denominator: int) -> None:
        self.height = self.width = order
        self.denominator, self.memo = denominator, {(linear._symmetric,): self}


class _Diagonal(_Definite):
    def __init__(self, entries: RationalVector) -> None:
        super().__init__(len(entries), entries.denominator)
        self.entries, self.product = entries.numerators, prod(entries.numerators)
        self.cofactors = [self.product // a for a in self.entries]
        self.determinant = Fraction(self.product, self.denominator**self.width)

    @cached_property
    def numerators(self) -> list[int]:  # type: ignore[override]
        return [a * (i == j) for i, a in enumerate(self.entries) for j in range(self.width)]

    def inverse_form(self, u: RationalVector) -> Fraction:
        top = sum(
            a * a * cofactor for a, cofactor in zip(u.numerators, self.cofactors, strict=True)
        )
        return Fraction(top * self.denominator, self.product * u.denominator**2)


class _Downdated(_Definite):
    """B - c v v', by the formula of Sherman and Morrison. It is definite if `shrinkage` > 0."""

    def __init__(self, B: RationalMatrix, c: Fraction, v: Any) -> None:
        super().__init__(B.width, B.denominator * c.denominator * v.denominator**2)
        self.B, self.c, self.v, self.form_of_v = B, c, v, inverse_form(B, v)
        self.shrinkage = 1 - c * self.form_of_v
        self.determinant = determinant(B) * self.shrinkage

    @cached_property
    def numerators(self) -> list[int]:  # type: ignore[override]
        p, q = self.denominator // self.B.denominator, self.c.numerator * self.B.denominator
        outer = [a * b for a in self.v.numerators for b in self.v.numerators]
        return [p * a - q * b for a, b in zip(self.B.numerators, outer, strict=True)]

    def inverse_form(self, u: RationalVector) -> Any:
        form = inverse_form(self.B, u)
        mixed = (form + self.form_of_v - inverse_form(self.B, minus(u, self.v))) / 2  # u' B^-1 v
        return form + self.c * mixed * mixed / self.shrinkage
