"""Section 5.3.1: histograms."""

from bisect import bisect_right
from collections import Counter
from itertools import pairwise
from math import prod

from hahmo.notes.estimation.cells import cell_density
from hahmo.notes.estimation.density_kinds import Edges, Grid
from hahmo.numeric import Numbers, Point, Sample, Scalar, Vector, formula


@formula("5.6")
def histogram(values: Numbers, edges: Edges) -> Vector:
    """Return the estimated density in each cell between two edges.

        p_i = n_i / (n V_i)

    The cells are [a, b), but the last is closed; their widths V_i may differ. A value outside
    them all still counts in n.

    >>> histogram([0, 1, 3, 9], [0, 1, 3])
    (0.25, 0.25)
    """
    edges = tuple(edges)
    counts = Counter(_cell(value, edges) for value in values)
    return tuple(
        cell_density(counts[i], len(values), b - a) for i, (a, b) in enumerate(pairwise(edges))
    )


@formula("5.6", "density-estimation")
def histogram_density(X: Sample, x: Point, edges: Grid) -> Scalar:
    """Return the histogram's estimate at x, in any dimension.

        p(x) = n_i / (n V_i), for x in the cell B_i

    `edges` has a list for each feature, read as in `histogram`. Outside the grid p(x) is 0.

    >>> histogram_density([[0, 0], [1, 3], [3, 3], [1, 1]], [1, 0], [[0, 2, 4], [0, 2, 4]])
    0.125
    """
    cell = list(map(_cell, x, edges))
    if not all(0 <= i < len(e) - 1 for i, e in zip(cell, edges, strict=True)):
        return cell_density(0, len(X), 1)
    count = sum(list(map(_cell, row, edges)) == cell for row in X)
    volume = prod(e[i + 1] - e[i] for i, e in zip(cell, edges, strict=True))
    return cell_density(count, len(X), volume)


def _cell(value: Scalar, edges: Vector) -> int:
    """The index of the value's cell: -1 before the first, and one too many after the last."""
    return len(edges) - 2 if value == edges[-1] else bisect_right(edges, value) - 1
