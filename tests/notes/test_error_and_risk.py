"""Sections 4.1 to 4.5, against enumeration and integrals done by hand."""

from fractions import Fraction as F
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.notes import decision as ch4
from hahmo.notes.evaluation import error_rate
from hahmo.notes.probability import posteriors
from hahmo.numeric import InvalidInput
from opaque import Opaque

ERRORS = [ch4.classification_error, ch4.error_from_likelihoods, ch4.error_by_regions]
COIN = ch4.DiscreteProblem(["a", "b"], [F(1, 2)] * 2, [[0], [1]], [[0.75, 0.25], [0.25, 0.75]])
RAMPS = [lambda x: 2 - 2 * x[0], lambda x: 2 * x[0]]


def distributions(n):
    counts = st.lists(st.integers(0, 4), min_size=n, max_size=n).filter(any)
    return counts.map(lambda ks: [F(k, sum(ks)) for k in ks])


def tables(entries, rows, columns):
    return st.tuples(*[st.tuples(*[entries] * columns)] * rows)


def test_example_argmax_example():
    grid = [F(k, 4) for k in range(-8, 17)]
    scores = [lambda _, x=x: -((x - 1) ** 2) for x in grid]
    rule = ch4.DiscriminantClassifier([str(x) for x in grid], scores)
    assert rule([0]).admissible == ("1",)
    assert max(rule.discriminants([0])) == 0


def test_example_spam_example():
    priors, likelihoods, loss = [F(2, 5), F(3, 5)], [F(7, 20), F(13, 20)], [[0, 1], [3, 0]]
    P = posteriors(priors, likelihoods)
    assert (F(14, 53), F(39, 53)) == P
    assert ch4.conditional_risks(loss, P) == (F(39, 53), F(42, 53))
    assert ch4.bayes_rule(P, ["mail", "spam"]).label == "spam"
    assert ch4.bayes_rule_from_likelihoods(priors, likelihoods).label == 1
    assert ch4.minimum_risk_rule(loss, P, ["keep", "delete"]).label == "keep"
    assert ch4.minimum_risk_rule(loss, [0.25, 0.75]).admissible == (0, 1)


def test_erratum_a1():
    assert ch4.error_by_regions(COIN, COIN) == F(1, 4)


def test_erratum_b2():
    problem = ch4.DiscreteProblem([0, 1], [0.5, 0.5], [[0], [2]], [[1, 0], [1, 0]])
    with pytest.raises(InvalidInput, match="the evidence is 0"):
        problem.posteriors([2])
    assert ch4.classification_error(problem, problem) == 0.5


def test_erratum_b22():
    assert ch4.two_class_rule(1, 1, ["a", "b"]) == ("b", ("a", "b"))
    rule = ch4.MinimumDistanceClassifier([0, 1, 2], [[-1, 0], [1, 0], [0, 1]])
    assert rule([0, -1]) == (0, (0, 1))
    assert not any(ch4.in_region(rule, [0, -1], i) for i in range(3))
    assert ch4.on_surface(rule, [0, -1], 1, 0)
    assert not ch4.on_surface(rule, [0, 0], 0, 1)  # all three meet
    assert not ch4.on_surface(rule, [0, 1], 0, 1)


@given(tables(st.floats(-1e300, 1e300), 4, 3), distributions(3))
def test_conditional_risks_are_correctly_rounded(loss, P):
    P = [float(p) for p in P]
    exact = [sum(F(cost) * F(p) for cost, p in zip(row, P, strict=True)) for row in loss]
    assert ch4.conditional_risks(loss, P) == tuple(map(float, exact))


def test_rejection_pays_below_a_posterior_of_one_less_its_cost():
    loss = ch4.with_rejection(ch4.zero_one_loss(2), 0.25)
    found = [ch4.minimum_risk_rule(loss, [p, 1 - p]).admissible for p in (0.875, 0.75, 0.625)]
    assert found == [(0,), (0, 2), (2,)]


@given(
    distributions(2),
    st.tuples(distributions(3), distributions(3)),
    tables(st.integers(-5, 9), 3, 2),
)
def test_every_rule_on_a_small_space(priors, masses, loss):
    problem = ch4.DiscreteProblem([0, 1], priors, [[0], [1], [2]], masses)
    cells = [(j, k, priors[j] * masses[j][k]) for j in range(2) for k in range(3)]
    errors, risks = [], []
    for table in product(range(3), repeat=3):

        def rule(x, table=table):
            return table[int(x[0])]

        risks.append(sum(loss[table[k]][j] * p for j, k, p in cells))
        assert ch4.total_risk(problem, loss, rule) == risks[-1]
        if 2 not in table:
            errors.append(sum(p for j, k, p in cells if table[k] != j))
            assert [error(problem, rule) for error in ERRORS] == [errors[-1]] * 3
    assert ch4.bayes_error(problem) == ch4.classification_error(problem, problem) == min(errors)
    assert ch4.bayes_risk(problem, loss) == min(risks)


def test_floats_that_sum_to_over_one_give_no_negative_error():
    problem = ch4.DiscreteProblem([0, 1], [0.1, 0.9], [[0], [1], [2]], [[0.1, 0.9, 0], [0, 0, 1]])
    assert ch4.bayes_error(problem) == ch4.error_from_likelihoods(problem, problem) == 0


def test_quadrature_states_its_error():
    problem = ch4.ContinuousProblem([0, 1], [0.5, 0.5], RAMPS, [(0, 1)])

    def rule(x):
        return int(x[0] > 0.3)

    cases = [(error(problem, rule), 0.29) for error in ERRORS]
    cases.append((ch4.bayes_error(problem), 0.25))
    cases.append((ch4.total_risk(problem, [[0, 1], [3, 0]], rule), 0.78))
    cases.append((ch4.bayes_risk(problem, [[0, 1], [3, 0]]), 0.375))
    for (value, error), truth in cases:
        assert abs(value - truth) <= error + 1e-16 < 1e-9


def test_mass_outside_the_box_counts_as_error():
    assert (
        ch4.bayes_error(ch4.ContinuousProblem([0, 1], [0.5, 0.5], RAMPS, [(0, 0.5)])).error >= 0.5
    )


@pytest.mark.parametrize("cost", [3, -3])
def test_mass_outside_the_box_may_cost_the_greatest_loss_or_gain(cost):
    half = ch4.ContinuousProblem([0, 1], [0.5, 0.5], RAMPS, [(0, 0.5)])
    assert ch4.bayes_risk(half, [[0, 1], [cost, 0]]).error == pytest.approx(1.5)


def test_a_problem_is_its_own_rule_up_to_a_bound_that_is_no_float():
    problem = ch4.ContinuousProblem([0, 1], [0.25, 0.75], [lambda x: 10] * 2, [(0, "0.1")])
    assert ch4.classification_error(problem, problem).value == pytest.approx(0.25)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ch4.conditional_risks, ([[0, 1, 2]], [0.5, 0.5]), "posteriors is for 2 classes"),
        (ch4.conditional_risks, ([[0, 1]], [0.5, 0.6]), "posteriors must sum to 1"),
        (ch4.conditional_error, ([0.5, 0.5], 2), "decided is 2"),
        (ch4.minimum_risk_rule, ([[0]], [1], ["a", "b"]), "actions is for 2 actions"),
        (ch4.classification_error, (COIN, lambda x: "c"), "the result of rule is 'c'"),
        (ch4.classification_error, (COIN, 3), "rule must be a function"),
        (ch4.bayes_error, ([1],), "problem must be a Problem"),
        (ch4.bayes_error, (ch4.Problem([0], [1]),), "must be a DiscreteProblem"),
        (ch4.bayes_risk, (COIN, [[1, 2, 3]]), "one value per class"),
        (ch4.total_risk, (COIN, [[1, 2]], lambda x: -1), "the result of rule is -1"),
        (ch4.DiscreteProblem, ([0, 0], [1, 0], [[0]], [[1], [1]]), "classes must be distinct"),
        (ch4.DiscreteProblem, ([0], [1], [[0], [0]], [[1, 0]]), "points must be distinct"),
        (ch4.DiscreteProblem, ([0], [1], [[0]], [[0.5]]), r"masses\[0\] must sum to 1"),
        (ch4.ContinuousProblem, ([0], [1], RAMPS, [(0, 1)]), "densities is for 2 classes"),
        (COIN, ([2],), "must be one of the points"),
        (ch4.in_region, (COIN, [0], "c"), "the class is 'c'"),
        (ch4.on_surface, (COIN, [0], "a", "a"), "must differ"),
        (ch4.two_class_rule, (1, 2, [0, 1, 2]), "classes must be two"),
    ],
)
def test_bad_input(function, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        function(*arguments)


def test_the_box_of_a_problem_holds_its_ends():
    problem = ch4.ContinuousProblem([0, 1], [0.5, 0.5], RAMPS, [(0, 1)])
    assert (problem.likelihoods([0]), problem.likelihoods([1])) == ((2, 0), (0, 2))


def test_the_regions_of_a_plain_function():
    assert [ch4.in_region(lambda x: "a", [0], label) for label in "ab"] == [True, False]


def test_the_error_rate_of_a_single_sample():
    assert (error_rate([[1]]), error_rate([[0, 1], [0, 0]])) == (0, 1)


def test_the_points_of_a_problem_may_be_symbols():
    assert (
        ch4.bayes_error(ch4.DiscreteProblem([0, 1], [0.25, 0.75], [[Opaque(5)]], [[1], [1]]))
        == 0.25
    )
