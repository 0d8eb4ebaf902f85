"""Sections 4.5 and 4.6, against mpmath at high precision."""

import random
from fractions import Fraction as F
from itertools import combinations, pairwise
from math import inf

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hahmo
from hahmo.notes import decision as ch4
from hahmo.numeric import InvalidInput

mp = mpmath.mp.clone()
mp.dps = 80

EXAMPLE = [0, 1], [1, 1], [F(3, 5), F(2, 5)]
numbers = st.integers(-4000, 4000).map(lambda k: k / 7)
points = st.lists(numbers, min_size=2, max_size=2)
priors = st.floats(1e-300, 0.99)


def labels(partition):
    return [decision.label for decision in partition.decisions]


def error_from_all_crossings(means, variances, priors):
    """Cut the line wherever any two classes cross, and add up the losers on each piece."""
    laws = [
        (mp.mpf(m), mp.sqrt(v), mp.mpf(P)) for m, v, P in zip(means, variances, priors, strict=True)
    ]
    cuts = [mp.mpf(-(10**9)), mp.mpf(10**9)]
    for (m, s, P), (n, t, Q) in combinations(laws, 2):
        a, b = (t**-2 - s**-2) / 2, m / s**2 - n / t**2
        c = ((n / t) ** 2 - (m / s) ** 2) / 2 + mp.log(P * t / (Q * s))
        if a and b**2 > 4 * a * c:
            cuts += [(-b + side * mp.sqrt(b**2 - 4 * a * c)) / (2 * a) for side in (1, -1)]
        elif b and not a:
            cuts.append(-c / b)
    error = 0
    for low, high in pairwise(sorted(cuts)):
        x = low + (high - low) / mp.pi
        losers = sorted(laws, key=lambda law: law[2] * mp.npdf(x, *law[:2]))[:-1]
        error += sum(P * (mp.ncdf(high, m, s) - mp.ncdf(low, m, s)) for m, s, P in losers)
    return float(error / sum(P for _, _, P in laws))


def test_example_boundary_example():
    partition = ch4.univariate_regions(*EXAMPLE)
    assert partition.boundaries == (0.905465108108164381978013115464,)
    assert labels(partition) == [0, 1]
    error = 0.294502564356405325653042736342
    assert ch4.univariate_bayes_error(*EXAMPLE) == error
    assert ch4.shared_covariance_error([[0], [1]], [[1]], EXAMPLE[2]) == error


def test_erratum_a2():
    (w1, a), (w2, b) = (ch4.spherical_weights([m], v, P) for m, v, P in zip(*EXAMPLE, strict=True))
    assert (a - b) / (w2[0] - w1[0]) == pytest.approx(0.905465108108164)
    assert ch4.univariate_error([F(7, 10)], [0, 1], *EXAMPLE) == pytest.approx(0.298014, abs=5e-7)


@given(points, points, st.floats(1e-9, 1e9), priors)
def test_the_forms_of_case_1(x, mean, variance, prior):
    u, m, v = mp.matrix(x), mp.matrix(mean), mp.mpf(variance)
    g = -mp.fdot(u - m, u - m) / (2 * v) + mp.log(prior)
    assert ch4.spherical_discriminant(x, mean, variance, prior) == float(g)
    assert ch4.expanded_spherical_discriminant(x, mean, variance, prior) == float(g)
    linear = ch4.linear_spherical_discriminant(x, mean, variance, prior)
    assert linear == float(g + mp.fdot(u, u) / (2 * v))
    w0 = -mp.fdot(m, m) / (2 * v) + mp.log(prior)
    assert ch4.spherical_weights(mean, variance, prior) == (tuple(map(float, m / v)), float(w0))


@given(points, points, st.sampled_from([0.3, -1.1, 2 - 1e-12]), priors)
def test_the_forms_of_cases_2_and_3(x, mean, r, prior):
    cov = [[1, r], [r, 4]]
    u, m, inverse = mp.matrix(x), mp.matrix(mean), mp.matrix(cov) ** -1
    w, log_det = inverse * m, mp.log(4 - mp.mpf(r) ** 2)
    w0 = -mp.fdot(m, w) / 2 + mp.log(prior)
    assert ch4.shared_covariance_discriminant(x, mean, cov, prior) == float(mp.fdot(w, u) + w0)
    g = -mp.fdot(u - m, inverse * (u - m)) / 2 - log_det / 2 + mp.log(prior)
    assert ch4.quadratic_discriminant(x, mean, cov, prior) == float(g)
    W = tuple(tuple(map(float, row)) for row in (-inverse / 2).tolist())
    expected = W, tuple(map(float, w)), float(w0 - log_det / 2)
    assert ch4.quadratic_weights(mean, cov, prior) == expected


def test_a_prior_of_zero():
    assert ch4.shared_covariance_discriminant([1], [1], [[1]], 0) == -inf
    assert ch4.quadratic_weights([1], [[1]], 0).w0 == -inf
    assert ch4.univariate_regions([0, 1], [1, 9], [1, 0]) == ((), ((0, (0,)),))
    assert ch4.univariate_bayes_error([0, 1], [1, 9], [1, 0]) == 0
    assert ch4.shared_covariance_error([[0], [1]], [[1]], [0, 1]) == 0


def test_a_region_may_be_disconnected():
    partition = ch4.univariate_regions([0, 0], [1, 4], [0.5, 0.5])
    edge = float(mp.sqrt(8 * mp.log(2) / 3))
    assert (partition.boundaries, labels(partition)) == ((-edge, edge), [1, 0, 1])


def test_identical_classes_tie():
    partition = ch4.univariate_regions([0, 2, 0], [1, 1, 1], [F(1, 3)] * 3)
    assert partition == ((1,), ((0, (0, 2)), (1, (1,))))
    assert ch4.univariate_bayes_error([0, 0], [2, 2], [0.5, 0.5]) == 0.5
    assert ch4.shared_covariance_error([[3], [3]], [[1]], [0.75, 0.25]) == 0.25


def test_a_class_that_only_touches_has_no_region():
    assert labels(ch4.univariate_regions([0, 0], [1, 4], [F(1, 3), F(2, 3)])) == [1]


@pytest.mark.parametrize(
    ("means", "sds", "winners"),
    [([-1, 1, 2], [1, 1, 2], [2, 0, 1, 2]), ([-1, 2, 1, 3], [1, 2, 1, 3], [3, 0, 2, 1, 3])],
)
def test_classes_that_meet_at_one_point(means, sds, winners):
    # Each class is one sd from 0, and its prior is in proportion to its sd.
    laws = means, [s * s for s in sds], [F(s, sum(sds)) for s in sds]
    partition = ch4.univariate_regions(*laws)
    assert 0 in partition.boundaries
    assert all(a < b for a, b in pairwise(partition.boundaries))
    assert ch4.univariate_bayes_error(*laws) == error_from_all_crossings(*laws[:2], sds)
    assert labels(partition) == winners


@pytest.mark.parametrize("seed", range(25))
def test_the_bayes_error_on_a_line_is_correctly_rounded(seed):
    draw, c = random.Random(seed), 2 + seed % 5
    means = [draw.gauss(0, 3) for _ in range(c)]
    variances = [draw.choice([1, draw.lognormvariate(0, 2)]) for _ in range(c)]
    weights = [draw.random() for _ in range(c)]
    laws = means, variances, [w / sum(weights) for w in weights]
    assert ch4.univariate_bayes_error(*laws) == error_from_all_crossings(*laws)


def test_deep_tails_keep_their_digits():
    with hahmo.digits(25):
        errors = [
            ch4.univariate_bayes_error([0, 2000], [1, 1], [0.5, 0.5]),
            ch4.shared_covariance_error([[0], [2000]], [[1]], [0.5, 0.5]),
            ch4.linear_rule_error([-1], 1000, [[0], [2000]], [[[1]], [[1]]], [0.5, 0.5]),
        ]
    assert all(abs(mp.mpf(error) / mp.ncdf(-1000) - 1) < 1e-25 for error in errors)


def test_the_risk_of_a_rule_that_rejects():
    found = ch4.univariate_risk(
        [-1, 1], [0, 2, 1], [[0, 2], [2, 0], [1, 1]], [-1, 1], [1, 1], [0.5] * 2
    )
    assert found == float(2 * mp.ncdf(-2) + mp.ncdf(2) - mp.ncdf(0))


def test_the_error_of_a_linear_rule():
    means, covs = [[1, 0], [0, 2]], [[[2, 1], [1, 2]], [[1, 0], [0, 4]]]
    exact = (mp.ncdf(0, 3, mp.sqrt(6)) + 3 * mp.ncdf(0, 1, mp.sqrt(8))) / 4
    assert ch4.linear_rule_error([2, -1], 1, means, covs, [0.25, 0.75]) == float(exact)
    assert ch4.linear_rule_error([0, 0], 0, means, covs, [0.25, 0.75]) == 0.25


def test_quadrature_on_a_line_finds_a_narrow_class():
    exact = error_from_all_crossings([0, 3], [1, 1e-6], [0.5, 0.5])
    value, error = ch4.bayes_error(ch4.normal_problem([[0], [3]], [[[1]], [[1e-6]]], [0.5, 0.5]))
    assert abs(value - exact) <= error < 1e-9


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ch4.spherical_weights, ([0], 0, 0.5), "variance is 0"),
        (ch4.shared_covariance_weights, ([0], [[0]], 0.5), "cov is not positive definite"),
        (ch4.shared_covariance_error, ([[0]], [[1]], [1]), "means must have 2 rows"),
        (ch4.univariate_regions, ([0], [-1], [1]), r"variances\[0\] is -1"),
        (ch4.univariate_error, ([1, 0], [0, 1, 0], *EXAMPLE), r"boundaries\[1\] is 0"),
        (ch4.univariate_error, ([], [0, 1], *EXAMPLE), "labels needs one value per piece"),
        (ch4.univariate_error, ([0], [0, 2], *EXAMPLE), "a label is 2"),
    ],
)
def test_bad_input(function, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        function(*arguments)


def test_the_error_of_a_shared_covariance_with_unequal_priors():
    # Unit normals at 0 and 3 with priors 1/4 and 3/4 cross where 3x - 9/2 = -ln 3.
    cut = (mp.mpf(9) / 2 - mp.log(3)) / 3
    due = float(mp.ncdf(-cut) / 4 + 3 * mp.ncdf(cut - 3) / 4)
    assert ch4.shared_covariance_error([[0], [3]], [[1]], [0.25, 0.75]) == due
    assert ch4.shared_covariance_error([[0], [3]], [[1]], [1, 0]) == 0


@pytest.mark.parametrize(("w0", "error"), [(0.5, 0.75), (0, 0.25), (-0.5, 0.25)])
def test_a_constant_rule_errs_on_the_other_class(w0, error):
    assert ch4.linear_rule_error([0], w0, [[0], [1]], [[[1]], [[1]]], [0.25, 0.75]) == error


def test_of_two_equal_densities_the_likelier_class_takes_all():
    assert ch4.univariate_regions([0, 0], [1, 1], [0.25, 0.75]) == ((), ((1, (1,)),))


def test_a_piece_between_equal_boundaries_is_empty():
    assert ch4.univariate_error([1, 1], [0, 1, 0], *EXAMPLE) == F(2, 5)


def test_no_boundaries_as_an_array():
    assert ch4.univariate_error(pytest.importorskip("numpy").array([]), [0], *EXAMPLE) == F(2, 5)


def test_a_normal_problem_decides_in_dimensions_that_quadrature_does_not_take():
    d = 30
    covs = [[[r ** abs(i - j) for j in range(d)] for i in range(d)] for r in (0.3, 0.4)]
    problem = ch4.normal_problem([[0.1] * d, [3.7] * d], covs, [0.5, 0.5])
    assert [problem([x] * d).label for x in (0, 4)] == [0, 1]
