"""Section 5.3: histograms, and estimates from the samples in a cell."""

from fractions import Fraction
from itertools import pairwise

from hypothesis import strategies as st

from hahmo.laws.averages import law_of_estimate, mean, mean_square_error
from hahmo.laws.claims import ascending, equal, strictly_ascending, within
from hahmo.laws.draws import exactly
from hahmo.laws.integrals import MIDPOINT, nodes
from hahmo.laws.law import Draw, law, witness
from hahmo.notes.estimation import (
    cell_count_probability,
    cell_density,
    cell_probability,
    chebyshev_distance,
    expected_count,
    expected_count_by_sum,
    histogram,
    histogram_density,
    hypercube_density,
)
from hahmo.numeric import Matrix, Scalar, matrix, total, vector
from hahmo.numeric.quadrature import is_within
from hahmo.strategies import numbers, points, positives, probabilities, samples


def any_edges(draw: Draw, X: Matrix) -> list[list[Scalar]]:
    """For each feature. Half the time they cover the sample, often with a row on the last edge."""
    d, cuts = len(X[0]), st.lists(numbers(), min_size=2, max_size=3, unique=True)
    drawn = draw("cuts", exactly(d, cuts))
    covering = draw("covering", st.booleans())
    ends = [[min(column), max(column)] * covering for column in zip(*X, strict=True)]
    return [sorted({*a, *b}) for a, b in zip(drawn, ends, strict=True)]


@law("histogram-properties")
def a_histogram_integrates_to_the_share_that_it_covers(draw: Draw) -> None:
    """A histogram is constant in each cell. It integrates to 1 iff the cells cover the sample."""
    X = draw("X", samples(st.integers(1, 4), st.integers(1, 2)))
    edges = any_edges(draw, X)
    elsewhere = {draw("place in the cell", probabilities()) % 1: Fraction(1)}
    covered = sum(is_within(x, [(e[0], e[-1]) for e in edges]) for x in X)
    cells = [(histogram_density(X, x, edges), volume) for x, volume in nodes(edges, MIDPOINT)]

    equal(
        [histogram_density(X, x, edges) for x, _ in nodes(edges, elsewhere)], [p for p, _ in cells]
    )
    equal(total(p * volume for p, volume in cells), Fraction(covered, len(X)))
    if len(edges) == 1:
        equal(histogram([x for [x] in X], edges[0]), [p for p, _ in cells])


@witness("histogram-properties")
def a_histogram_jumps_at_an_edge() -> None:
    """A histogram is in general discontinuous."""
    X, edges = matrix([[0], [0], [0], [2]]), [vector([0, 1, 2])]

    equal(histogram_density(X, [1 - Fraction(1, 10**30)], edges), Fraction(3, 4))
    equal(histogram_density(X, [Fraction(1)], edges), Fraction(1, 4))


@law("5.9")
def the_expected_count_is_n_times_the_probability(draw: Draw) -> None:
    """The sum over k of k P_k is n P."""
    n, P = draw.whole("n", 1, 60), draw("P", probabilities())

    equal(expected_count_by_sum(n, P), expected_count(n, P))


@law("small-cell")
def a_small_cell_holds_density_times_volume(draw: Draw) -> None:
    """If p has slopes of at most L, a cell of length V about x has the chance p(x) V +- L V^2 / 2.

    Here p(x) = (m + 1) x^m on [0, 1], so L = (m + 1) m. The quadrature adds its own error.
    """
    m, x = draw.whole("m", 0, 3), draw("x", probabilities(inner=True))
    V = Fraction(1, 2 ** draw.whole("halvings", 4, 16))
    low = x - V * draw("share below x", probabilities())
    P, error = cell_probability(lambda t: (m + 1) * t[0] ** m, [(low, low + V)], [(0, 1)])

    within((m + 1) * m * V**2 / 2 + error, P, (m + 1) * x**m * V)


@law("shrinking-cell")
def a_shrinking_cell_ends_up_empty_except_at_a_sample(draw: Draw) -> None:
    """For a fixed sample the estimate falls to 0 with the cell; at a sample it grows as 1 / V."""
    X = draw("X", samples())
    n, d = len(X), len(X[0])
    x = draw("x", points(d) | st.sampled_from(list(map(list, X))))
    distances = [chebyshev_distance(x, row) for row in X]
    reach = 2 * min((r for r in distances if r > 0), default=Fraction(1))
    h = reach * draw("shrinkage", probabilities(inner=True))

    equal(hypercube_density(X, x, h), distances.count(0) / (n * h**d))
    strictly_ascending(0, hypercube_density(X, x, reach))


@law("cell-conditions")
def cells_that_shrink_slowly_give_the_density(draw: Draw) -> None:
    """If the diameter and k / n tend to 0 while k grows, k / (n V) tends to p(x) in probability.

    Take p(x) = 1 + s (2x - 1) on [0, 1] with |s| < 1, and the cell [x, x + V] with V = 1 / sqrt(n).
    Then E[k] is about p(x) sqrt(n), the bias is s V, and the variance is at most 2 V. A mean
    square error that tends to 0 gives the claim, by Chebyshev's inequality.
    """
    s, root = 2 * draw("tilt", probabilities(inner=True)) - 1, draw.whole("sqrt(n)", 1, 7)
    n, V = root**2, Fraction(1, root)
    x = (1 - V) * draw("place", probabilities())
    p_x, P = 1 + s * (2 * x - 1), V * (1 + s * (2 * x + V - 1))
    outcomes = [(cell_density(k, n, V), cell_count_probability(k, n, P)) for k in range(n + 1)]
    error = mean_square_error(outcomes, p_x)

    ascending((1 - abs(s)) * root, expected_count(n, P), 2 * root)
    equal(error, (s * V) ** 2 + P * (1 - P))
    ascending(error, 3 * V)


@law("rosenblatt-bias")
def cubes_and_histograms_are_biased_at_a_peak(draw: Draw) -> None:
    """For every n and width, some continuous density makes the cube and the histogram biased.

    Rosenblatt's theorem says so of every estimator, which no computation can cover. The density
    here is a triangle on [-w, w], wider than the cell. Both estimates at 0 see only whether a
    sample is left of the cell, in it, or right of it, so one point stands for each part.
    """
    n, h = draw.whole("n", 1, 5), draw("h", positives())
    w = h / 2 + draw("overhang", positives())
    tail, x = (1 - h / (2 * w)) ** 2 / 2, vector([0])
    parts = [[(a + b) / 2] for a, b in pairwise([-w, -h / 2, h / 2, w])]

    for estimate in (
        lambda X: hypercube_density(X, x, h),
        lambda X: histogram_density(X, x, [[-h / 2, h / 2]]),
    ):
        outcomes = law_of_estimate(estimate, parts, [tail, 1 - 2 * tail, tail], n)
        equal(mean(outcomes) - 1 / w, -h / (4 * w**2))
