"""Sections 5.4.1 to 5.4.4: Parzen windows."""

from collections.abc import Iterator
from fractions import Fraction

from hahmo.notes.estimation.cells import cell_density
from hahmo.notes.estimation.density_kinds import Window
from hahmo.notes.estimation.histograms import grid_cells
from hahmo.numeric import (
    PI,
    Count,
    Matrix,
    Point,
    Positive,
    Sample,
    Scalar,
    Vector,
    divided,
    dot,
    exp,
    formula,
    ln,
    minus,
    sqrt,
    squared_distances,
    total,
)
from hahmo.numeric.exponentials import sum_exp
from hahmo.numeric.powers import power


def offsets(X: Matrix, x: Vector, h: Scalar) -> Iterator[Vector]:
    """(x - x_i) / h for each sample x_i: where its window is read."""
    return (divided(minus(x, x_i), h) for x_i in X)


@formula("5.12")
def hypercube_window(u: Point) -> Scalar:
    """Return 1 in the closed unit cube about the origin, and 0 outside it.

        phi(u) = 1 if |u_j| <= 1/2 for every j, else 0

    >>> hypercube_window([0.5, -0.5]), hypercube_window([0, 0.75])
    (1.0, 0.0)
    """
    return Fraction(all(abs(u_j) <= Fraction(1, 2) for u_j in u))


@formula("cube-count")
def cube_count(X: Sample, x: Point, h: Positive) -> int:
    """Return the number of samples in the closed cube of side h about x.

        k = sum over i of phi((x - x_i) / h), with phi from (5.12)

    >>> cube_count([[0], [1], [3]], [0], 2)
    2
    """
    return sum(hypercube_window(u) == 1 for u in offsets(X, x, h))


@formula("5.13")
def hypercube_density(X: Sample, x: Point, h: Positive) -> Scalar:
    """Return the density estimate from the closed cube of side h about x.

        p(x) = k / (n h^d), where k samples lie in the cube

    >>> hypercube_density([[0, 0], [5, 5]], [1, 1], 2)
    0.125
    """
    cube = [(x_j - h / 2, x_j + h / 2) for x_j in x]  # a grid of one cell
    k = grid_cells(X, cube).count((1,) * len(x))
    return cell_density(k, len(X), power(h, len(x)))


@formula("5.14", "density-estimation")
def parzen_estimate(X: Sample, x: Point, h: Positive, window: Window) -> Scalar:
    """Return the Parzen estimate of the density at x, for any window phi.

        p(x) = (1/n) sum over i of phi((x - x_i) / h) / h^d

    The window must not be negative. That it integrates to 1 is the caller's affair.

    >>> parzen_estimate([[0], [1]], [0], 2, lambda u: max(0, 1 - abs(u[0])))
    0.375
    """
    return total(map(window, offsets(X, x, h))) / (len(X) * power(h, len(x)))


@formula("normal-window")
def normal_window(u: Point) -> Scalar:
    """Return the density of the standard normal law.

        phi(u) = exp(-u'u / 2) / (2 pi)^(d/2)

    >>> normal_window([0, 0])
    0.15915494309189535
    """
    return exp(-dot(u, u) / 2) / sqrt((2 * PI) ** len(u))


@formula("5.14", "5.16")
def parzen_density(X: Sample, x: Point, h: Positive) -> Scalar:
    """Return the Parzen estimate of the density at x, for the normal window.

        p(x) = sum over i of exp(-|x - x_i|^2 / (2 h^2)) / (n h^d (2 pi)^(d/2))

    So h is the standard deviation of the window along every feature. Here p(x) = 1 / (8 pi):

    >>> parzen_density([[3, 4]], [3, 4], 2)
    0.039788735772973836
    """
    n, d = len(X), len(x)
    windows = sum_exp(squared_distances(X, x), Fraction(-1, 2) / h**2)
    return windows / (n * power(h, d) * sqrt((2 * PI) ** d))


@formula("5.14")
def parzen_log_density(X: Sample, x: Point, h: Positive) -> Scalar:
    """Return the logarithm of the Parzen estimate at x, for the normal window.

        ln p(x) = ln(sum over i of exp(-|x - x_i|^2 / (2 h^2)) / (n h^d (2 pi)^(d/2)))

    >>> parzen_log_density([[0]], [100], 1)
    -5000.918938533205
    """
    return ln(parzen_density(X, x, h))


@formula("parzen-width")
def parzen_width(h1: Positive, n: Count, d: Count) -> Scalar:
    """Return a width for n samples of d features under which the estimate converges.

        h_n = h_1 / n^(1/(2d))

    The choice h_1 / sqrt(n) serves for d = 1 only (erratum A7).

    >>> parzen_width(1, 16, 1), parzen_width(1, 16, 2)
    (0.25, 0.5)
    """
    return h1 / power(n, Fraction(1, 2 * d))
