from fractions import Fraction
from math import comb

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.notes.decision import ContinuousProblem, DiscreteProblem, normal_problem
from hahmo.notes.estimation.generalisation import generalisation_error, training_error
from hahmo.notes.estimation.neighbour_limits import (
    cover_hart_bound,
    knn_conditional_error,
    knn_error_bound,
    limiting_knn_error,
    limiting_nn_error,
    nn_conditional_error,
)
from hahmo.notes.estimation.neighbours import knn_classifier
from hahmo.notes.estimation.training import TrainingSet
from hahmo.numeric import InvalidInput

RAMPS = ContinuousProblem(
    [0, 1], [0.5, 0.5], [lambda x: 2 - 2 * x[0], lambda x: 2 * x[0]], [(0, 1)]
)


def equal_densities(*priors):
    c = len(priors)
    return DiscreteProblem(range(c), list(map(Fraction, priors)), [[0], [1]], [[1, 0]] * c)


def test_erratum_b15():
    assert cover_hart_bound(Fraction(1, 2), 3) == Fraction(5, 8)
    assert limiting_nn_error(equal_densities("1/2", "1/3", "1/6")) == Fraction(11, 18)
    assert limiting_nn_error(equal_densities("1/2", "1/4", "1/4")) == Fraction(5, 8)


def test_erratum_c3():
    problem, least = equal_densities("9/20", "11/20"), Fraction(9, 20)
    nn, knn = limiting_nn_error(problem), limiting_knn_error(problem, 101)
    assert (f"{float(knn - least):.6f}", f"{float(2 * nn / 101):.6f}") == ("0.015624", "0.009802")
    assert knn <= knn_error_bound(least, nn, 101)


@given(st.fractions(0, 1, max_denominator=1000), st.integers(1, 40))
def test_two_classes_vote_binomially_and_keep_the_bounds(p, k):
    P, least = [p, 1 - p], min(p, 1 - p)
    first = sum(comb(k, m) * p**m * (1 - p) ** (k - m) for m in range(k + 1) if 2 * m >= k)
    assert knn_conditional_error(P, k) == first * (1 - p) + (1 - first) * p
    assert knn_conditional_error(P, 1) == nn_conditional_error(P) == cover_hart_bound(least, 2)
    assert least <= knn_conditional_error(P, k) <= knn_error_bound(least, 2 * p * (1 - p), k)


def test_a_tiny_error_survives_float_posteriors():
    assert nn_conditional_error([1.0, 1e-30]) == knn_conditional_error([1.0, 1e-30], 1) == 2e-30


@pytest.mark.parametrize(("c", "k"), [(2, 1001), (3, 60), (10, 11)])
def test_equal_posteriors_leave_nothing_to_gain(c, k):
    assert knn_conditional_error([1 / c] * c, k) == (c - 1) / c


def test_continuous_problems():
    # With u = x (1 - x), the errors at x are 2u and, for k = 3, u + 4u^2.
    for found, truth in ((limiting_nn_error(RAMPS), 1 / 3), (limiting_knn_error(RAMPS, 3), 0.3)):
        assert abs(found.value - truth) <= found.error < 1e-10
    normals = normal_problem([[-1], [1]], [[[1]], [[1]]], [0.5, 0.5])
    truth = mpmath.quad(lambda x: mpmath.npdf(x, 1) / (1 + mpmath.exp(2 * x)), [-12, 0, 12])
    assert limiting_nn_error(normals).value == pytest.approx(float(truth), rel=1e-10)
    assert limiting_knn_error(normals, 1).value == pytest.approx(float(truth), rel=1e-10)


def test_erratum_b19():
    D = TrainingSet([[0], [0]], [1, 2])
    assert training_error(knn_classifier(D, 1), D) == 0.5


def test_the_test_error_of_a_rule_that_is_perfect_in_training():
    D = TrainingSet([[0], [0.5]], [0, 1])
    rule = knn_classifier(D, 1)
    value, error = generalisation_error(rule, RAMPS)  # the boundary is at 1/4
    assert training_error(rule, D) == 0 and abs(value - 5 / 16) <= error < 1e-9


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cover_hart_bound(0, 1), "c is 1"),
        (lambda: cover_hart_bound(0.7, 3), "at most 2/3"),
        (lambda: knn_error_bound(0.6, 0.5, 3), "at most 1/2"),
        (lambda: nn_conditional_error([0.5, 0.6]), "sum to 1"),
        (lambda: knn_conditional_error([0.5, 0.5], 10**6), "k is 1000000.*limit"),
        (lambda: knn_conditional_error([0.1] * 10, 200), "limit"),
        (lambda: limiting_nn_error([0.5, 0.5]), "must be a Problem"),
        (lambda: training_error(lambda x: "0", TrainingSet([[0]], [0])), "mix integer and text"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


def test_the_bounds_meet_at_the_error_of_guessing():
    assert cover_hart_bound(Fraction(2, 3), 3) == Fraction(2, 3)


@pytest.mark.parametrize("number", [Fraction, str])
def test_a_sum_over_many_unlike_denominators_is_exact_or_rounded_once(number):
    m, weights = 1200, range(1, 1201)
    masses = [[Fraction(w, sum(weights)) for w in weights], [Fraction(1, m)] * m]
    exact = sum(p * q / (p + q) for p, q in zip(*masses, strict=True))
    given = [list(map(number, row)) for row in masses]
    problem = DiscreteProblem([0, 1], [0.5, 0.5], [[k] for k in range(m)], given)
    assert limiting_nn_error(problem) == (exact if number is Fraction else float(exact))
