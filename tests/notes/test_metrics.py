import math
from decimal import Decimal
from fractions import Fraction
from random import Random

import mpmath
import pytest

from hahmo.notes.estimation.metric_axioms import broken_metric_axioms
from hahmo.notes.estimation.metrics import (
    Mahalanobis,
    Minkowski,
    chebyshev_distance,
    euclidean_distance,
    mahalanobis_distance,
    minkowski_distance,
)
from hahmo.numeric import InvalidInput, digits

GRID = [[i, j] for i in range(3) for j in range(2)]


def test_fault_euclid_timestamp():
    a, b = [1700000008], [1700000010]
    assert euclidean_distance(a, b) == minkowski_distance(a, b, 2) == 2


def test_fault_minkowski_overflow():
    assert minkowski_distance([0, 0], [3000, 4000], 100) == 4000.000000000012828808742
    with digits(25):
        found = minkowski_distance([0, 0], [3000, 4000], 100)
    assert mpmath.nstr(found, 25) == "4000.000000000012828808742"


@pytest.mark.parametrize("p", [math.inf, "Infinity", Decimal("inf"), mpmath.inf])
def test_fault_minkowski_p_infinity(p):
    assert minkowski_distance([1, 2], [4, 9], p) == chebyshev_distance([1, 2], [4, 9]) == 7


def test_fault_mahalanobis_inverse():
    assert mahalanobis_distance([2, 3], [0, 0], [[4, 0], [0, 9]]) == 1.414213562373095048801689


def test_fault_mahalanobis_cdist_stack():
    cov = [["14/3", "2/3"], ["2/3", "35/12"]]  # of (0, 0), (2, 1), (1, 4), (5, 2), over n - 1
    assert mahalanobis_distance([0, 0], [2, 1], cov) == 1.018810425714373909139193


@pytest.mark.parametrize("p", [0.3, 1, 1.1, 1.5, 2, 3, 100, 1e6, 1e18, math.inf])
def test_one_feature_gives_the_difference_even_at_a_rounding_midpoint(p):
    rng = Random(0)
    for a, b in [(1.0, -(2.0**-53)), *((rng.random(), -rng.random()) for _ in range(30))]:
        assert minkowski_distance([a], [b], p) == minkowski_distance([a, 1], [b, 1], p) == a - b


@pytest.mark.parametrize("p", [1, 1.1, 1.5, 2, 100, 1e6, 1e18])
def test_the_least_excess_over_a_midpoint_rounds_up(p):
    assert minkowski_distance([1, 1e-300], [-(2.0**-53), 0], p) == 1 + 2.0**-52


def test_rational_distances_are_fractions():
    found = minkowski_distance([Fraction(3, 7), Fraction(4, 7), Fraction(5, 7)], [0, 0, 0], 3)
    assert found == Fraction(6, 7)
    assert Mahalanobis([[Fraction(9)]])([0], [1]) == Fraction(1, 3)


def test_the_least_order_overflows_to_infinity():
    assert minkowski_distance([0, 0], [1, 2], "1e-18") == math.inf


def test_erratum_b17():
    assert minkowski_distance([0, 0], [1, 1], 0.5) == 4
    assert broken_metric_axioms(Minkowski(0.5), [[0, 0], [1, 0], [1, 1]]) == (
        ("triangle", ((0, 0), (1, 0), (1, 1)), (1, 1, 4)),
    )


def test_erratum_c2():
    metric, points = Mahalanobis([[1]]), [[0], [1], [2]]
    assert broken_metric_axioms(metric, points, slack=0) == ()
    assert broken_metric_axioms(lambda a, b: metric(a, b) ** 2, points)[0].distances == (1, 1, 4)


@pytest.mark.parametrize(
    "metric",
    [euclidean_distance, chebyshev_distance, Minkowski(1.5), Mahalanobis([[2, 1], [1, 3]])],
)
def test_the_metrics_keep_the_axioms(metric):
    assert broken_metric_axioms(metric, GRID) == ()
    assert broken_metric_axioms(metric, GRID[:4], slack=0) == ()


@pytest.mark.parametrize(
    ("metric", "axiom", "witness"),
    [
        (lambda a, b: a[0] - b[0], "non-negativity", ((0, 0), (1, 0))),
        (lambda a, b: 1 + math.dist(a, b), "reflexivity", ((0, 0), (0, 0))),
        (lambda a, b: abs(a[0] - b[0]), "definiteness", ((0, 0), (0, 1))),
        (lambda a, b: math.dist(a, b) + (a < b), "symmetry", ((0, 0), (0, 1))),
    ],
)
def test_a_broken_axiom_is_named_with_a_witness(metric, axiom, witness):
    assert broken_metric_axioms(metric, GRID)[0][:2] == (axiom, witness)


def test_rounding_is_blamed_only_on_request():
    points = [[i, i] for i in range(6)]
    assert broken_metric_axioms(math.dist, points) == ()
    assert [broken.axiom for broken in broken_metric_axioms(math.dist, points, 0)] == ["triangle"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: minkowski_distance([0], [1], 0), "p is 0, but must be positive"),
        (lambda: minkowski_distance([0], [1], -math.inf), "p is -inf"),
        (lambda: minkowski_distance([0], [1], math.nan), "p is NaN"),
        (lambda: minkowski_distance([0], [1], 1e19), "from 1e-18 to 1e18"),
        (lambda: Minkowski([2]), "p must be a number"),
        (lambda: chebyshev_distance([0], [1, 2]), "b is for 2 features"),
        (lambda: mahalanobis_distance([0], [1], [[0]]), "not positive definite"),
        (lambda: Mahalanobis([[1]]).unit_volume(2), "d is 2"),
        (lambda: broken_metric_axioms(Mahalanobis([[1]]), GRID), "2 features"),
        (lambda: broken_metric_axioms(minkowski_distance, GRID), "must be a function of"),
        (lambda: broken_metric_axioms(Minkowski, GRID), "metric must be"),
        (lambda: broken_metric_axioms(lambda a, b: math.nan, GRID), "result of metric"),
        (lambda: broken_metric_axioms(math.dist, [[0]] * 101), "limit of 100"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


def test_an_infinite_order_may_have_a_sign():
    assert minkowski_distance([0, 0], [3, 4], "+inf") == 4
