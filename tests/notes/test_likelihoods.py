import math
from fractions import Fraction as F

import mpmath
import pytest

from hahmo.notes import estimation as e
from hahmo.numeric import InvalidInput


def coin(x, theta):
    return theta[0] if x[0] else 1 - theta[0]


def uniform(x, theta):
    return 1 / theta[0] if 0 <= x[0] <= theta[0] else 0


def test_likelihoods_do_not_underflow():
    X, candidates = [[1]] * 900 + [[0]] * 600, [[0], [0.5], [0.625], [1]]
    assert e.likelihood(X, coin, [F(1, 2)]) == F(1, 2**1500)
    assert e.ml_estimate(X, coin, candidates).admissible == (2,)
    assert e.ml_estimate_by_logs(X, coin, candidates).admissible == (2,)


@pytest.mark.parametrize("estimate", [e.ml_estimate, e.ml_estimate_by_logs])
def test_the_maximum_may_be_at_a_jump_or_tied(estimate):
    assert estimate([[1], [3]], uniform, [[2], [3], [4]]).admissible == (1,)
    assert estimate([[1], [3]], uniform, [[1], [2]]).admissible == (0, 1)
    # 2 * 3 = 1 * 6, which no cancelling of logarithms shows.
    assert estimate([[0], [1]], lambda x, t: t[int(x[0])], [[2, 3], [1, 6]]).admissible == (0, 1)


def test_an_impossible_row_has_log_likelihood_minus_infinity():
    assert e.log_likelihood([[1], [3], [4], [1]], uniform, [2]) == -math.inf


def test_classes_may_have_different_families():
    def triangle(x, theta):
        return max(0, theta[1] - abs(x[0] - theta[0])) / theta[1] ** 2

    assert e.parametric_densities([1], [uniform, triangle], [[4], [1, 2]]) == (0.25, 0.5)


def test_erratum_a6():
    with mpmath.workdps(50):
        assert e.normal_log_likelihood([[7]], [7], [[1]]) == float(-mpmath.log(2 * mpmath.pi) / 2)


def test_the_score_is_the_slope_and_vanishes_at_the_mean():
    X, cov = [[1, 2], [3, 5], [F(1, 2), 0]], [[2, 1], [1, 3]]
    assert e.normal_score(X, e.ml_mean(X), cov) == (0, 0)
    # A central difference is exact for a quadratic.
    rise = e.normal_log_likelihood(X, [1, 0], cov) - e.normal_log_likelihood(X, [-1, 0], cov)
    assert e.normal_score(X, [0, 0], cov) == (F(13, 10), F(19, 10))
    assert rise / 2 == pytest.approx(1.3)


def test_erratum_b8():
    D = e.TrainingSet([[0], [2], [0], [4]], [1, 1, 2, 2])
    assert e.plug_in_classifier(D).covs == (((1,),), ((4,),))
    assert e.pooled_covariance(D) == ((2.5,),)


def test_fault_gmm_diag_timestamp_variances():
    X = [[1700000000], [1700000010], [1700000025], [1700000031]]
    assert e.ml_variances(X) == (149.25,)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (e.likelihood, ([[1]], coin, [-1]), "the result of p is -1"),
        (e.likelihood, ([[1]], 3, [1]), "p must be a function"),
        (e.likelihood, ([[1]] * 2001, coin, [1]), "at most 2000"),
        (e.ml_estimate, ([[1]], coin, []), "candidates is empty"),
        (e.parametric_densities, ([1], [coin], [[1], [1]]), "thetas is for 2 classes"),
        (e.parametric_densities, ([1], coin, [[1]]), "families must be a list of functions"),
        (e.normal_score, ([[1]], [0], [[0]]), "not positive definite"),
    ],
)
def test_bad_input(function, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        function(*arguments)
