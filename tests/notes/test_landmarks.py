"""Each integral finds a peak that only its landmarks show, and owns up to mass that it lacks."""

from math import erf, exp, inf, pi, sqrt

import pytest

from hahmo.notes import decision as de
from hahmo.notes import estimation as es
from hahmo.notes import probability as pr

WIDE, MARKS = (0, 10_000), [[170]]
TOP = 1 / sqrt(2 * pi)


def peak(x):
    """A unit normal density about 170, in the last component."""
    return TOP * exp(-((x[-1] - 170) ** 2) / 2)


def is_close(result, due):
    return abs(result.value - due) <= result.error + 1e-15 < 1e-9


def test_without_a_landmark_the_peak_is_missed():
    assert pr.region_probability(peak, [WIDE]).value < 0.5


def test_regions_and_cells():
    assert is_close(pr.cdf_from_density(peak, [10_000], [WIDE], MARKS), 1)
    assert is_close(pr.region_probability(peak, [(-1, 0)], None, [(-1, 10_000)], MARKS), 0)
    assert is_close(pr.region_probability(peak, [WIDE], lambda x: False, [WIDE], MARKS), 0)
    assert is_close(es.cell_probability(peak, [WIDE], [WIDE], MARKS), 1)
    assert is_close(es.cell_average(peak, [WIDE], [WIDE], MARKS), 1e-4)


def test_marginals_conditionals_and_posteriors():
    strip = [(0, 1), WIDE]
    assert is_close(pr.marginal_density(peak, [0], [0.5], strip, [[0.5, 170]]), 1)
    assert is_close(pr.conditional_density(peak, [0], [0.5, 170], strip), TOP)
    assert is_close(pr.conditional_density(peak, [0], [0.5, 5000], strip, [[0.5, 170]]), 0)
    assert is_close(pr.posterior_density(peak, lambda y, x: 0.5, [170], [0], [WIDE]), TOP)
    assert is_close(pr.posterior_density(peak, lambda y, x: 0.5, [5000], [0], [WIDE], MARKS), 0)


def test_a_posterior_is_zero_outside_the_support():
    assert pr.posterior_density(lambda x: 1, lambda y, x: 1, [2], [0], [(0, 1)]).value == 0


def test_normal_classes_far_from_the_origin():
    problem = de.normal_problem([[5000], [5002]], [[[1]], [[1]]], [0.5, 0.5], tolerance=1e-10)
    assert (problem.classes, problem.tolerance) == ((0, 1), 1e-10)
    assert is_close(de.bayes_error(problem), (1 - erf(1 / sqrt(2))) / 2)


def test_a_loose_tolerance_saves_evaluations():
    def evaluations(tolerance):
        seen = []
        density = [lambda x: seen.append(x) or peak(x)]
        de.bayes_error(de.ContinuousProblem([0], [1], density, [(-inf, inf)], MARKS, tolerance))
        return len(seen)

    assert evaluations(0.01) < evaluations(None)


def test_missing_mass_counts_at_the_most_that_it_could_cost():
    def half(x):
        return 0.5

    problem = de.ContinuousProblem([0, 1], [0.5, 0.5], [half, half], [(0, 1)])
    loss = [[0, -8], [3, 0]]
    assert de.classification_error(problem, problem).error == pytest.approx(0.5)
    assert de.total_risk(problem, loss, problem).error == pytest.approx(8 * 0.5)
    assert de.bayes_risk(problem, loss).error == pytest.approx(8 * 0.5)
    assert es.cell_average(lambda x: 0.125, [(0, 4)], [(0, 4)]) == pytest.approx((0.125, 0.5 / 4))
