"""Distances from one point to all the rows of a table."""

from hahmo.numeric.arrays import Matrix, Vector
from hahmo.numeric.linear import dot, minus, vector


def squared_distances(X: Matrix, x: Vector) -> Vector:
    """|x - x_i|^2 for each row x_i of X."""
    return vector([dot(v, v) for v in (minus(x, row) for row in X)])
