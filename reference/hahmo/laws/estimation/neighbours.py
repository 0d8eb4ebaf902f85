"""Section 5.5: the nearest-neighbour estimate and rule on a given sample."""

from fractions import Fraction
from random import Random

from hypothesis import strategies as st

from hahmo.laws.averages import GRAIN
from hahmo.laws.claims import equal, within
from hahmo.laws.draws import between, moved
from hahmo.laws.law import RISK, Draw, law, simulation, witness
from hahmo.laws.problems import any_training_set
from hahmo.notes.estimation import (
    Minkowski,
    chebyshev_distance,
    knn_classifier,
    knn_density,
    nearest_neighbour_classifier,
)
from hahmo.numeric import INFINITY, Scalar, Vector, divided, dot, ln, matrix, minus, sqrt, vector
from hahmo.numeric.powers import power
from hahmo.strategies import points, samples


@simulation("knn-density-consistent")
def the_knn_estimate_closes_in_on_the_density(random: Random) -> None:
    """Where p is continuous, (5.19) tends to p(x) in probability if k grows and k / n tends to 0.

    Here k = n^(3/4), and p(x) = 2 x_1 on the unit square, so a disc in it has the chance p(x) V.
    That of the least disc with k samples is the k-th least of n uniform values. By Chernoff's
    bound it is off k / n by a share e <= 1 with a chance below 2 exp(-k e^2 / 4).
    """
    x, p_x = vector([Fraction(3, 4), Fraction(1, 2)]), Fraction(3, 2)

    def uniform() -> int:
        return random.randrange(GRAIN)

    for m in 8, 13:
        n, k = m**4, m**3
        X = divided(matrix([[max(uniform(), uniform()), uniform()] for _ in range(n)]), GRAIN)
        within(2 * sqrt(ln(2 / RISK) / k), p_x / knn_density(X, x, k), 1)


@law("knn-density-continuous")
def the_knn_estimate_is_continuous_where_it_is_finite(draw: Draw) -> None:
    """(5.19) is continuous where r > 0: the radius r that it implies moves no faster than x.

    A jump could only be where two samples change places, so the step crosses a midpoint of two.
    """
    X = draw("X", samples(st.integers(2, 5)))
    order = draw("order", st.sampled_from([1, 2, "infinite"]))
    n, d, metric = len(X), len(X[0]), Minkowski(INFINITY if order == "infinite" else order)
    step = divided(draw("direction", points(d)), 4 ** draw.whole("quarterings", 1, 10))
    centre = between(X[0], X[draw.whole("other sample", 1, n - 1)])
    x, y = moved(centre, -1, step), moved(centre, 1, step)

    def radius(x: Vector, k: int) -> Scalar:
        p_x = knn_density(X, x, k, metric)
        volume = Fraction() if p_x == INFINITY else k / (n * p_x)
        return power(volume / metric.unit_volume(d), Fraction(1, d))

    for k in range(1, n + 1):
        within(metric(x, y), radius(x, k), radius(y, k))


@witness("knn-density-continuous")
def the_knn_estimate_has_corners_and_poles() -> None:
    """The slope of (5.19) can jump, and for k = 1 the estimate is infinite at every sample."""
    X, step = matrix([[-1], [1]]), Fraction(1, 10**30)
    left, middle, right = (knn_density(X, vector([x]), 2) for x in (-step, 0, step))

    within(step, (middle - left) / step, Fraction(1, 2))
    within(step, (right - middle) / step, Fraction(-1, 2))
    equal(INFINITY, *(knn_density(X, x, 1) for x in X))


@law("nn-voronoi")
def nearest_neighbour_regions_are_unions_of_voronoi_cells(draw: Draw) -> None:
    """x can go to a class iff it lies in the closed Voronoi cell of one of that class's samples.

    The cell of a is where (b - a)'x <= (b'b - a'a) / 2 for every sample b. Midpoints of two
    samples often lie on a border.
    """
    D = any_training_set(draw)
    rule = nearest_neighbour_classifier(D)
    midpoints = [between(D.X[0], b) for b in D.X]

    def is_in_cell(x: Vector, a: Vector) -> bool:
        return all(2 * dot(minus(b, a), x) <= dot(b, b) - dot(a, a) for b in D.X)

    for x in [draw("x", points(len(D.X[0]))), *midpoints[:4]]:
        owners = [label for a, label in zip(D.X, D.y, strict=True) if is_in_cell(x, a)]
        equal(rule(x), (owners[0], sorted(set(owners))))


@law("knn-cost")
def a_plain_search_costs_n_distances(draw: Draw) -> None:
    """Training measures no distance, and each point to classify measures n, whatever k is."""
    D, measured = any_training_set(draw), []

    def metric(a: Vector, b: Vector) -> Scalar:
        measured.append(b)
        return chebyshev_distance(a, b)

    rule = knn_classifier(D, draw.whole("k", 1, len(D.X)), metric)
    equal(len(measured), 0)
    rule(draw("x", points(len(D.X[0]))))
    equal(len(measured), len(D.X))
