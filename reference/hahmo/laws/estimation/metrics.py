"""Section 5.5.4: the four distances are metrics."""

from collections.abc import Callable
from fractions import Fraction

from hahmo.laws.claims import ascending, equal, strictly_ascending
from hahmo.laws.draws import between
from hahmo.laws.law import Draw, law
from hahmo.notes.estimation import (
    Mahalanobis,
    Minkowski,
    chebyshev_distance,
    euclidean_distance,
    minkowski_distance,
)
from hahmo.numeric import Scalar, Vector
from hahmo.numeric.powers import power
from hahmo.strategies import points, positive_definite, positives, probabilities


def is_a_metric(draw: Draw, distance: Callable[[Vector, Vector], Scalar], features: int) -> None:
    a, b, c = (draw(name, points(features)) for name in "abc")
    # The triangle inequality has no room to spare on the way from a to c.
    on_the_way = between(a, c, draw("share of the way", probabilities()))

    equal(distance(a, a), 0)
    (equal if list(a) == list(b) else strictly_ascending)(0, distance(a, b))
    equal(distance(a, b), distance(b, a))
    for via in b, on_the_way:
        ascending(distance(a, c), distance(a, via) + distance(via, c))


@law("metric-axioms")
def the_euclidean_distance_is_a_metric(draw: Draw) -> None:
    """The Euclidean distance keeps the four axioms of a metric."""
    is_a_metric(draw, euclidean_distance, draw.whole("d", 1, 4))


@law("metric-axioms")
def a_minkowski_distance_from_order_one_is_a_metric(draw: Draw) -> None:
    """For m >= 1, L_m keeps the four axioms of a metric."""
    m = Fraction(draw.whole("quarters in m", 4, 20), 4)
    is_a_metric(draw, Minkowski(m), draw.whole("d", 1, 4))


@law("metric-axioms")
def the_chebyshev_distance_is_a_metric(draw: Draw) -> None:
    """L_inf keeps the four axioms of a metric."""
    is_a_metric(draw, chebyshev_distance, draw.whole("d", 1, 4))


@law("metric-axioms")
def the_mahalanobis_distance_is_a_metric(draw: Draw) -> None:
    """For a positive definite C, d_C keeps the four axioms of a metric."""
    cov = draw("C", positive_definite())
    is_a_metric(draw, Mahalanobis(cov), len(cov))


@law("l-infinity")
def minkowski_distances_tend_to_the_chebyshev_distance(draw: Draw) -> None:
    """L_inf <= L_m <= d^(1/m) L_inf, so L_m tends to L_inf as m grows."""
    a, m = draw("a", points()), draw("root of m", positives()) ** 2
    b = draw("b", points(len(a)))
    limit = chebyshev_distance(a, b)

    ascending(limit, minkowski_distance(a, b, m), power(len(a), 1 / m) * limit)
