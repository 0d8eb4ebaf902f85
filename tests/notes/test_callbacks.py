"""Formulas that take functions, when those are formulas themselves or run under `digits`."""

from math import erf, inf, sqrt

import pytest

import hahmo
from hahmo.notes.decision import (
    DiscriminantClassifier,
    bayes_error,
    bernoulli_likelihood,
    classification_error,
    normal_problem,
    squared_norm,
    univariate_bayes_error,
)
from hahmo.notes.estimation import cell_probability, likelihood
from hahmo.notes.probability import equally_likely, law_of, normal_density, region_probability


def test_a_formula_as_a_callback_keeps_its_conditions():
    with pytest.raises(hahmo.InvalidInput, match="between 0 and 1"):
        likelihood([[0]], bernoulli_likelihood, [2])
    problem = normal_problem([[0], [1]], [[[1]], [[1]]], [0.5, 0.5])
    with pytest.raises(hahmo.InvalidInput, match="must be an integer or a text"):
        classification_error(problem, problem.posteriors)
    assert law_of(equally_likely([(1, 2), (3, 4)]), squared_norm).mass([25]) == 0.5


def test_digits_do_not_reach_into_a_callback():
    with hahmo.digits(15):
        value, error = region_probability(lambda x: normal_density(x, [0], [[1]]), [(0, 1)])
    assert abs(value - erf(1 / sqrt(2)) / 2) <= error < 1e-10


def test_a_discriminant_may_be_minus_infinity():
    assert DiscriminantClassifier([0, 1], [lambda x: -inf, lambda x: -9])([0]) == (1, (1,))


def test_a_cell_owns_up_to_a_peak_that_it_did_not_see():
    value, error = cell_probability(lambda x: normal_density(x, [170], [[1]]), [(0, 10_000)])
    assert abs(value - 1) <= error + 1e-15


@pytest.mark.parametrize("prior", [0.0816, 0.08159, 0.0817])
def test_a_tiny_decision_region_is_not_missed(prior):
    priors = [1 - prior, prior]
    value, error = bayes_error(normal_problem([[-2.5], [2.1]], [[[9]], [[1]]], priors))
    assert abs(value - univariate_bayes_error([-2.5, 2.1], [9, 1], priors)) <= error < 1e-9
