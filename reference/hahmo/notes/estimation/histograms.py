"""Section 5.3.1: histograms."""

from collections import Counter
from fractions import Fraction
from itertools import pairwise
from math import prod

from hahmo.notes.estimation.cells import cell_density
from hahmo.notes.estimation.density_kinds import Edges, Grid
from hahmo.numeric import Matrix, Numbers, Point, Sample, Scalar, Vector, formula
from hahmo.numeric.entrywise import cells
from hahmo.numeric.matrices import columns


@formula("5.6")
def histogram(values: Numbers, edges: Edges) -> Vector:
    """Return the estimated density in each cell between two edges.

        p_i = n_i / (n V_i)

    The cells are [a, b), but the last is closed; their widths V_i may differ. A value outside
    them all still counts in n.

    >>> histogram([0, 1, 3, 9], [0, 1, 3])
    (0.25, 0.25)
    """
    n, counts = len(values), Counter(cells(values, edges))
    return tuple(cell_density(counts[i], n, b - a) for i, (a, b) in enumerate(pairwise(edges), 1))


@formula("5.6", "density-estimation")
def histogram_density(X: Sample, x: Point, edges: Grid) -> Scalar:
    """Return the histogram's estimate at x, in any dimension.

        p(x) = n_i / (n V_i), for x in the cell B_i

    `edges` has a list for each feature, read as in `histogram`. Outside the grid p(x) is 0.

    >>> histogram_density([[0, 0], [1, 3], [3, 3], [1, 1]], [1, 0], [[0, 2, 4], [0, 2, 4]])
    0.125
    """
    [cell] = grid_cells([x], edges)
    if not all(0 < i < len(e) for i, e in zip(cell, edges, strict=True)):
        return Fraction()
    volume = prod(e[i] - e[i - 1] for i, e in zip(cell, edges, strict=True))
    return cell_density(grid_cells(X, edges).count(cell), len(X), volume)


def grid_cells(X: Matrix, edges: Matrix) -> list[tuple[int, ...]]:
    """The cell of each row: its number along each feature, counted from 1."""
    return list(zip(*map(cells, columns(X), edges), strict=True))
