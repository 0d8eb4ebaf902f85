"""Many points at once give what each gives by itself."""

import pickle
from contextlib import nullcontext
from fractions import Fraction
from random import Random

import mpmath
import pytest

import hahmo
from hahmo.notes.clustering import e_step, mixture_log_likelihood
from hahmo.notes.decision import (
    GaussianClassifier,
    gaussian_posteriors,
    log_normal_densities,
    log_normal_density,
)
from hahmo.notes.estimation import TrainingSet, knn_classifier
from hahmo.notes.evaluation import holdout
from hahmo.numeric import Decision, formula, map_rows, matrix
from hahmo.numeric.many import ManyPoints

ROUNDINGS = [nullcontext, lambda: hahmo.digits(60)]


def mixture(rng, d, *, is_diagonal, distance):
    def cov():
        units, rho = [2.0 ** rng.randint(-9, 9) for _ in range(d)], 0 if is_diagonal else 0.75
        return [[units[i] * units[j] * rho ** abs(i - j) for j in range(d)] for i in range(d)]

    def points(count):
        return [[rng.gauss(0, distance) for _ in range(d)] for _ in range(count)]

    return points(9), points(3), [cov(), cov(), cov()], rng.choice([[0.25, 0.25, 0.5], [0, 1, 0]])


@pytest.mark.parametrize("rounding", ROUNDINGS)
@pytest.mark.parametrize("distance", [0.01, 30, 1e20])
@pytest.mark.parametrize("is_diagonal", [False, True])
@pytest.mark.parametrize("d", [1, 3, 13])
def test_each_answer_is_that_of_the_point_alone(d, is_diagonal, distance, rounding):
    rng = Random(f"{d} {distance}")
    Q, means, covs, priors = mixture(rng, d, is_diagonal=is_diagonal, distance=distance)
    Q[0] = means[0]
    rule, D = GaussianClassifier([4, 5, 6], means, covs, priors), TrainingSet(Q, [0] * len(Q))
    with rounding():
        due = tuple(log_normal_density(x, means[0], covs[0]) for x in Q)
        assert log_normal_densities(Q, means[0], covs[0]) == due
        due = tuple(gaussian_posteriors(x, means, covs, priors) for x in Q)
        assert e_step(Q, priors, means, covs) == due
        assert list(holdout(lambda D: rule, D, Q)) == [rule(x) for x in Q]


def test_ties_and_near_ties_are_settled_point_by_point():
    Q = [[0], [2**-200], [-(2**-200)], [5], [-5]] * 60  # more than are taken at once
    rule = GaussianClassifier(["a", "b"], [[-1], [1]], [[[3]], [[3]]], [0.5, 0.5])
    found = [x.admissible for x in holdout(lambda D: rule, TrainingSet([[0]], [0]), Q)]
    assert found == [("a", "b"), ("b",), ("a",), ("b",), ("a",)] * 60


def test_a_rational_posterior_is_still_a_fraction():
    third = Fraction(1, 3)
    found = e_step([[0]] * 9, [third, 2 * third], [[-7], [7]], [[[2]], [[2]]])
    assert found == ((third, 2 * third),) * 9


def test_a_sum_over_the_points_is_right():
    with mpmath.workprec(200):
        due = sum(mpmath.log((mpmath.npdf(x, 1, 2) + mpmath.npdf(x, 9, 1)) / 2) for x in range(20))
    X = [[x] for x in range(20)]
    assert mixture_log_likelihood(X, [0.5, 0.5], [[1], [9]], [[[4]], [[1]]]) == float(due)


def test_the_formula_runs_once_for_all_the_points():
    seen, (mean, cov) = [], (matrix([[0]])[0], matrix([[2]]))

    def density(x):
        seen.append(type(x))
        return log_normal_density(x, mean, cov)

    formula()(lambda: tuple(map_rows(density, matrix([[x] for x in range(99)]))))()
    assert seen == [ManyPoints]


def test_a_log_posterior_keeps_its_digits_next_to_zero():
    X, y = [[-1], [1], [99], [101]], [0, 0, 1, 1]
    with hahmo.digits(20), mpmath.workdps(30):
        found = hahmo.compute("qda-log-posterior", X=X, y=y, Q=[[0]] * 9)
        assert all(abs(own / mpmath.exp(-5000) + 1) < 1e-20 for own, _ in found)


def test_a_model_can_be_pickled_after_use():
    X, y = [[i % 7, i % 5] for i in range(40)], [i % 2 for i in range(40)]
    rule = knn_classifier(TrainingSet(X, y), 3)
    decision = rule([2, 3])
    assert pickle.loads(pickle.dumps(rule))([2, 3]) == decision


def test_a_subclass_is_asked_one_point_at_a_time():
    class Cautious(GaussianClassifier):
        def __call__(self, x):
            decision = super().__call__(x)
            return decision if decision.label == "a" else Decision("?", ("?",))

    rule = Cautious(["a", "b"], [[0], [9]], [[[1]], [[1]]], [0.5, 0.5])
    found = holdout(lambda D: rule, TrainingSet([[0]], [0]), [[x] for x in range(9)])
    assert "".join(decision.label for decision in found) == "aaaaa????"
