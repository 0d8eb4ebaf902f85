"""Section 5.5.4: metrics."""

from hahmo.numeric import Point, Scalar, dot, formula, minus, sqrt


@formula("euclidean-metric")
def euclidean_distance(a: Point, b: Point) -> Scalar:
    """Return the length of the straight line from a to b.

        d(a, b) = sqrt(sum over i of (a_i - b_i)^2)

    >>> euclidean_distance([1, 1], [4, 5])
    5.0
    """
    difference = minus(a, b)
    return sqrt(dot(difference, difference))
