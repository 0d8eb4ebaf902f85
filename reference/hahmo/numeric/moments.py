"""Sums and scatters over the rows of a table. Each kernel ends in its definition."""

from fractions import Fraction
from math import lcm
from typing import Any

from hahmo.numeric.arrays import (
    AllButOne,
    Downdated,
    Matrix,
    RationalMatrix,
    RationalVector,
    Vector,
    reduced,
)
from hahmo.numeric.definite import EXACT_UP_TO
from hahmo.numeric.linear import divided, dot, minus, remembered
from hahmo.numeric.scalar import total


def sum_of_rows(X: Matrix) -> Vector:
    """The sum of x over the rows x of X."""
    if isinstance(X, RationalMatrix):
        return RationalVector(X.sums, X.denominator)
    return tuple(total(column) for column in zip(*X, strict=True))


def scatter(X: Matrix, centre: Vector) -> Matrix:
    """The sum of (x - centre)(x - centre)' over the rows x of X."""
    if isinstance(X, AllButOne) and X.width > EXACT_UP_TO and _is_mean(X, centre):
        # Leaving x out of m rows takes (m / (m - 1)) (x - mean)(x - mean)' from their scatter.
        mean, B = remembered(_mean_and_scatter, X.whole)
        return Downdated(B, Fraction(len(X) + 1, len(X)), minus(X.whole[X.index_left_out], mean))
    if isinstance(X, RationalMatrix) and type(centre) is RationalVector:
        # Multiplied out. In integers that loses nothing.
        common = lcm(X.denominator, centre.denominator)
        p, q = common // X.denominator, common // centre.denominator
        sums, products = X.sums, X.products
        pairs = [(s * p, m * q) for s, m in zip(sums, centre.numerators, strict=True)]
        n, pp = len(X), p * p
        cross = [(n * m - s) * k - m * t for s, m in pairs for t, k in pairs]
        entries = [pp * a + b for a, b in zip(products, cross, strict=True)]
        numerators, denominator = reduced(entries, common * common)
        return RationalMatrix(numerators, X.width, denominator)
    deviations = list(zip(*(minus(x, centre) for x in X), strict=True))
    return tuple(tuple(dot(u, v) for v in deviations) for u in deviations)


def squared_deviations(X: Matrix, centre: Vector) -> Vector:
    """The diagonal of scatter(X, centre)."""
    if isinstance(X, RationalMatrix) and type(centre) is RationalVector:
        n, p, q = len(X), centre.denominator, X.denominator
        triples = zip(X.squares, X.sums, (m * q for m in centre.numerators), strict=True)
        return RationalVector(
            [(t * p - 2 * s * m) * p + n * m * m for t, s, m in triples], (p * q) ** 2
        )
    return tuple(dot(u, u) for u in zip(*(minus(x, centre) for x in X), strict=True))


def _is_mean(X: Matrix, centre: Vector) -> bool:
    gap = minus(divided(sum_of_rows(X), len(X)), centre)
    return type(gap) is RationalVector and not any(gap.numerators)


def _mean_and_scatter(X: Matrix) -> tuple[Vector, Any]:
    mean = divided(sum_of_rows(X), len(X))
    return mean, scatter(X, mean)
