"""The errata of chapters 4 and 7: each statement is evaluated as printed, and is false."""

from fractions import Fraction as F
from itertools import pairwise, product
from math import factorial, log
from statistics import NormalDist, covariance

import pytest

from hahmo.data import load
from hahmo.notes import decision as ch4
from hahmo.notes.estimation import TrainingSet, ml_covariance, training_error
from hahmo.notes.estimation import nearest_neighbour_classifier as nearest_neighbour
from hahmo.numeric import InvalidInput, ln

Q1, Q2, HALVES = F(3, 10), F(1, 5), [F(1, 2)] * 2


def test_erratum_a1_the_printed_error_exceeds_one():
    masses = [[F(3, 4), F(1, 4)], [F(1, 4), F(3, 4)]]
    problem = ch4.DiscreteProblem([0, 1], HALVES, [[0], [1]], masses)
    printed = sum(
        1 - problem.likelihoods(x)[i] * problem.priors[i]
        for i, region in ch4.decision_regions(problem, problem.points).items()
        for x in region
    )
    assert (printed, ch4.error_by_regions(problem, problem)) == (F(5, 4), F(1, 4))


def test_erratum_a2_the_printed_weights_miss_the_bayes_boundary():
    means, variances, priors = classes = [0, 1], [1, 1], [F(3, 5), F(2, 5)]
    w0 = [-F(m * m, 2 * v) + P for m, v, P in zip(means, variances, priors, strict=True)]
    printed = (w0[0] - w0[1]) / (means[1] - means[0])
    [boundary], _ = ch4.univariate_regions(*classes)
    assert (printed, boundary) == (F(7, 10), pytest.approx(0.5 + log(1.5)))

    error = ch4.univariate_error([printed], [0, 1], *classes)
    assert error == pytest.approx(0.6 * NormalDist().cdf(-0.7) + 0.4 * NormalDist(1).cdf(0.7))
    assert error > ch4.univariate_bayes_error(*classes)


def test_erratum_a3_the_printed_weights_pick_the_less_probable_class():
    q, priors, x = [[F(3, 5)], [F(2, 5)]], [F(1, 5), F(4, 5)], [1]
    printed = [
        sum(x[j] * log(p / (1 - p)) + log(1 - p) + log(priors[j]) for j, p in enumerate(row))
        for row in q
    ]
    assert printed[0] > printed[1]
    assert ch4.bernoulli_posteriors(x, q, priors) == (F(3, 11), F(8, 11))


@pytest.mark.parametrize(("d", "mass"), [(1, F(1, 2)), (2, F(179, 300)), (3, F(129, 175))])
def test_erratum_a4_the_printed_masses_do_not_sum_to_one(d, mass):
    printed = [
        F(factorial(d), factorial(k) + factorial(d - k)) * Q1**k * (1 - Q1) ** (d - k)
        for k in range(d + 1)
    ]
    assert sum(printed) == mass != sum(ch4.count_probability(k, d, Q1) for k in range(d + 1))


def test_erratum_a5_a_vector_is_less_probable_than_its_count():
    assert sum(ch4.count_probability(sum(x), 2, Q1) for x in product((0, 1), repeat=2)) == F(71, 50)
    assert ch4.count_probability(1, 2, Q1) == 2 * ch4.bernoulli_likelihood([1, 0], [Q1, Q1])


@pytest.mark.parametrize("n", [50, 49])
def test_erratum_a13_the_covariance_of_the_program_is_not_the_ml_estimate(n):
    rows = [[F(x) for x in row] for row in list(load("iris").X)[:n]]
    columns = list(zip(*rows, strict=True))
    printed = [covariance(a, b) for a in columns for b in columns]  # divides by n - 1, as cov does
    ml = [s for row in ml_covariance(rows) for s in row]
    assert [a / b for a, b in zip(printed, ml, strict=True)] == pytest.approx([n / (n - 1)] * 16)


def test_erratum_b5_the_error_need_not_fall():
    errors = [ch4.bernoulli_bayes_error([[1 - Q1] * d, [Q1] * d], HALVES) for d in (1, 2, 3, 4)]
    assert errors == [Q1, Q1, F(27, 125), F(27, 125)]


def test_erratum_b5_more_features_can_be_worse_if_they_are_other_features():
    assert ch4.binomial_error(2, Q1, Q2) > ch4.binomial_error(1, 1 - Q1, Q1)


def test_erratum_b6_the_error_of_the_majority_rule_zigzags():
    errors = [ch4.threshold_error(d // 2, d, Q1, Q2) for d in range(1, 121)]
    assert errors[:4] == [F("0.45"), F("0.475"), F("0.444"), F("0.47175")]
    assert [a < b for a, b in pairwise(errors)] == [d % 2 == 1 for d in range(1, 120)]
    assert min(errors) == F(111, 250) and 0 < F(1, 2) - errors[-1] < 1e-6


def test_erratum_b7_the_linear_form_has_no_value_where_the_product_has():
    x, q = 0, F(0)
    assert ch4.bernoulli_discriminant([x], [q], 1) == 1
    with pytest.raises(InvalidInput, match="infinity times or over zero has no value"):
        x * ln(q) + ln(1 - q) - x * ln(1 - q)


def test_erratum_b19_equal_rows_of_two_classes_defeat_every_rule():
    D = TrainingSet([[0], [0]], [1, 2])
    rules = [nearest_neighbour(D), lambda x: 1, lambda x: 2]
    assert [training_error(rule, D) for rule in rules] == [0.5] * 3


def test_erratum_b22_a_linear_surface_need_not_be_a_line_segment():
    rule = ch4.DiscriminantClassifier([1, 2], [lambda x: x[0], lambda x: 0])
    triangle = [[0, 0, 0], [0, 1, 0], [0, 0, 1]]
    assert all(ch4.on_surface(rule, x, 1, 2) for x in triangle)


def test_erratum_b22_equal_weights_give_no_hyperplane():
    rule = ch4.DiscriminantClassifier([1, 2], [lambda x: x[0], lambda x: x[0]])
    assert all(ch4.on_surface(rule, x, 1, 2) for x in [[0, 0], [1, 0], [0, 1]])


def test_erratum_b22_the_regions_leave_out_a_tie_that_the_notes_resolve_in_two_ways():
    rule = ch4.DiscriminantClassifier([1, 2], [lambda x: x[0], lambda x: 0])
    assert not ch4.in_region(rule, [0], 1) and not ch4.in_region(rule, [0], 2)
    assert (rule([0]).label, ch4.two_class_rule(*rule.discriminants([0]), [1, 2]).label) == (1, 2)
