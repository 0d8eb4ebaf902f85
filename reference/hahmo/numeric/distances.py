"""Distances from one point to all the rows of a table."""

from math import lcm
from operator import mul

from hahmo.numeric.arrays import AllButOne, Matrix, RationalMatrix, RationalVector, Vector
from hahmo.numeric.linear import dot, minus, remembered, vector


def squared_distances(X: Matrix, x: Vector) -> Vector:
    """|x - x_i|^2 for each row x_i of X."""
    if isinstance(X, RationalMatrix) and type(x) is RationalVector and len(x) == X.width:
        common = lcm(X.denominator, x.denominator)
        p, q = common // X.denominator, common // x.denominator
        return RationalVector(_squared(X, p, [a * q for a in x.numerators]), common * common)
    return vector([dot(v, v) for v in (minus(x, row) for row in X)])


def _squared(X: RationalMatrix, p: int, x: list[int]) -> list[int]:
    """|x - p r|^2 for the numerators r of each row, multiplied out."""
    if isinstance(X, AllButOne):
        found = _squared(X.whole, p, x)
        del found[X.index_left_out]
        return found
    xx, pp, twice = sum(map(mul, x, x)), p * p, [2 * p * a for a in x]
    pairs = zip(X.rows, remembered(_norms, X), strict=True)
    return [xx + pp * rr - sum(map(mul, twice, r)) for r, rr in pairs]


def _norms(X: RationalMatrix) -> list[int]:
    return [sum(map(mul, r, r)) for r in X.rows]
