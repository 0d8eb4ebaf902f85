"""Means and scatters under `Weights`. Each kernel ends in its definition."""

from math import isqrt
from operator import mul
from typing import Any

from hahmo.numeric.arrays import Matrix, RationalMatrix, Scalar, Vector
from hahmo.numeric.interval import Interval, divide, multiply, ratio, subtract
from hahmo.numeric.linear import divided, dot, minus
from hahmo.numeric.real import FIRST_BITS, Deferred, Real, enclose
from hahmo.numeric.scalar import total
from hahmo.numeric.weights import Weights, aligned_lows

TIGHT_BITS = 64


def weighted_mean(X: Matrix, weights: Vector) -> Vector:
    """The sum of w x over the rows x of X and their weights w, over the sum of the weights."""
    if isinstance(X, RationalMatrix) and type(weights) is Weights:
        centred = (weights.centred(column, X.denominator) for column in X.columns())
        return tuple(m + weights.correction(u, unit) / weights.total for m, u, unit in centred)
    return divided([dot(weights, column) for column in zip(*X, strict=True)], total(weights))


def weighted_scatter(X: Matrix, weights: Vector) -> Matrix:
    """The sum of w (x - mean)(x - mean)' over the rows x of X, about their weighted mean."""
    if isinstance(X, RationalMatrix) and type(weights) is Weights:
        entry, d = _Scatter(X, weights).entry, X.width
        lower = [[entry(i, j) for j in range(i + 1)] for i in range(d)]
        return tuple(tuple(lower[max(i, j)][min(i, j)] for j in range(d)) for i in range(d))
    mean = weighted_mean(X, weights)
    columns = list(zip(*(minus(x, mean) for x in X), strict=True))
    return tuple(tuple(dot(weights, list(map(mul, u, v))) for v in columns) for u in columns)


class _Scatter:
    """The entries of a weighted scatter. One pass over the rows nearly always settles each."""

    def __init__(self, X: RationalMatrix, weights: Weights) -> None:
        centred = [weights.centred(column, X.denominator) for column in X.columns()]
        self.weights, self.columns, self.unit = weights, [u for _, u, _ in centred], centred[0][2]
        self.shifts = [weights.correction(u, self.unit) for u in self.columns]
        self.estimates = None if weights.is_rational else self._estimates(FIRST_BITS)

    def entry(self, i: int, j: int) -> Scalar:
        if self.estimates:
            lo, hi, _ = found = self.estimates[i][j]
            if (hi - lo) << TIGHT_BITS < abs(lo):
                return Real(Deferred(found, self._in_parts, i, j))
        return self._in_parts(i, j)

    def _in_parts(self, i: int, j: int) -> Scalar:
        weights, products = self.weights, list(map(mul, self.columns[i], self.columns[j]))
        leading, uv, scale = weights.centred(products, self.unit**2)
        correction = weights.correction(uv, scale) - self.shifts[i] * self.shifts[j] / weights.total
        return leading * weights.total + correction

    def _estimates(self, bits: int) -> list[list[Interval]] | None:
        """The sum of w u v, less (sum of w u)(sum of w v) / (sum of w), for columns u and v."""
        # A row at the centre adds nothing, so its weight must not set the scale.
        columns = list(map(list, self.columns))
        pairs = zip(self.weights, zip(*columns, strict=True), strict=True)
        found: list[Any] = [enclose(w if any(row) else 0, bits) for w, row in pairs]
        shifts: list[Any] = [enclose(x, bits) for x in self.shifts]
        size = enclose(self.weights.total, bits)
        if None in (*found, *shifts) or not size or size[0] <= 0:
            return None
        lows, width, e = aligned_lows(found, bits)
        norms = [isqrt(sum(map(mul, u, u))) + 1 for u in columns]
        unit, estimates = ratio(bits, 1, self.unit**2), []
        for i, u in enumerate(columns):
            wu, mean, row = list(map(mul, lows, u)), divide(bits, shifts[i], size), []
            for j in range(i + 1):
                centre, radius = sum(map(mul, wu, columns[j])), width * norms[i] * norms[j]
                moment = multiply(bits, (centre - radius, centre + radius, e), unit)
                row.append(subtract(bits, moment, multiply(bits, mean, shifts[j])))
            estimates.append(row)
        return estimates
