"""The statements of chapter 5 as printed, or without their conditions, are false."""

import math
from fractions import Fraction as F
from itertools import product

import pytest

from hahmo.notes import estimation as e
from hahmo.notes.decision import DiscreteProblem, bayes_error
from hahmo.notes.probability import univariate_normal_density
from hahmo.numeric import dot
from hahmo.numeric.quadrature import integral


def test_erratum_a6_the_printed_log_likelihood_is_of_no_density():
    def printed(x):  # det cov is 1, so a root over it would change nothing
        return -(math.log((2 * math.pi) ** (1 / 2)) + x[0] ** 2) / 2

    def area(log_density):
        return integral(lambda x: math.exp(log_density(x)), [(-12, 12)]).value

    assert area(printed) == pytest.approx((2 * math.pi) ** (1 / 4))
    assert area(lambda x: e.normal_log_likelihood([x], [0], [[1]])) == pytest.approx(1)


def test_erratum_a7_the_printed_width_keeps_the_variance_in_the_plane():
    def variance(n, h):  # at the centre of the uniform density on the unit square
        masses = [e.cell_count_probability(k, n, h**2) for k in range(n + 1)]
        return sum((e.cell_density(k, n, h**2) - 1) ** 2 * P for k, P in enumerate(masses))

    for root in 4, 9:
        n = root**2
        assert variance(n, F(1, root)) == 1 - F(1, n)
        assert variance(n, e.parzen_width(F(1), n, 2)) == F(root - 1, n)


def test_erratum_a8_the_printed_expansion_needs_w_to_be_y():
    x = y = [1, 0]

    def printed(w):
        return math.exp(-(dot(x, x) + dot(w, w) - 2 * dot(x, y)) / 2)

    assert printed([0, 0]) == pytest.approx(math.sqrt(math.e))
    assert printed(y) == e.window_response(x, y, 1) == 1


def test_erratum_b9_a_singular_covariance_maximises_nothing():
    X = [[0, 0], [2, 2]]
    assert e.ml_covariance(X) == ((1, 1), (1, 1))
    for digits in 10, 100, 1000:
        ridge = F(1, 10**digits)
        height = e.normal_log_likelihood(X, [1, 1], [[1 + ridge, 1], [1, 1 + ridge]])
        assert height == pytest.approx(digits * math.log(10) - math.log(8 * math.pi**2) - 1)


@pytest.mark.parametrize("n", [2, 10, 100])
def test_erratum_b10_an_unbiased_estimate_of_a_range_beats_ml(n):
    def uniform(x, theta):
        return 1 / theta[0] if 0 <= x[0] <= theta[0] else 0

    def mean_square_error(factor):  # for theta = 1, the greatest value has the density n t^(n-1)
        return integral(lambda t: (factor * t[0] - 1) ** 2 * n * t[0] ** (n - 1), [(0, 1)]).value

    X = [[F(k, n)] for k in range(1, n + 1)]
    assert e.ml_estimate(X, uniform, [*X, [1 + F(1, n)]]).admissible == (n - 1,)
    assert mean_square_error(1) / mean_square_error(1 + 1 / n) == pytest.approx(2 * n / (n + 1))


def test_erratum_b10_an_ml_estimate_can_have_no_mean():
    # For N(1 / theta, 1) it is 1 over the sample mean. Each octave towards 0 adds as much again.
    def weighted(mean):
        return univariate_normal_density(mean[0], 1, 1 / 2) / mean[0]  # theta = 1 and n = 4

    for low in 2**-30, 2**-60:
        octave = integral(weighted, [(low, 2 * low)]).value
        assert octave == pytest.approx(math.log(2) * math.exp(-2) * math.sqrt(2 / math.pi))


@pytest.mark.parametrize("n", [10**2, 10**6])
def test_erratum_b11_a_thin_strip_meets_the_conditions_and_misses_the_density(n):
    def p(x):
        return 2 * x[0]

    V = n**-0.5
    P = e.cell_probability(p, [(0, 1), (0.5 - V / 2, 0.5 + V / 2)], [(0, 1), (0, 1)]).value
    k = round(e.expected_count(n, P))
    assert k == math.isqrt(n)  # so k grows, while V and k / n shrink
    assert e.cell_density(k, n, V) == pytest.approx(2 * p([0.25, 0.5]))


@pytest.mark.parametrize("m", [2, 5, 20])
def test_erratum_b12_a_window_that_merely_tends_to_zero_lets_the_mean_grow(m):
    def window(u):
        return sum(F(1, 2**j) for j in range(1, 30) if abs(u[0] - 8**j) <= F(1, 2))

    # p(0) = 0, but a sample falls in [-m - h/2, -m + h/2] with the chance 2^-m.
    h = F(m, 8**m)
    for sample in -m - h / 2, F(-m), -m + h / 2:
        assert e.parzen_estimate([[sample]], [0], h, window) / 2**m == F(2**m, m)


def test_erratum_b14_the_knn_estimate_has_no_finite_integral():
    for reach in 10, 1000:
        area = integral(lambda x: e.knn_density([[-1], [1]], x, 2), [(-reach, reach)]).value
        assert area == pytest.approx(math.log(1 + reach))


def test_erratum_b16_ties_to_the_lowest_class_break_the_bound():
    priors, n = [F(1, 10), F(9, 10)], 6
    problem = DiscreteProblem([0, 1], priors, [[0]], [[1], [1]])
    as_printed = by_position = 0
    for y in product([0, 1], repeat=n):
        decision = e.nearest_neighbour_classifier(e.TrainingSet([[0]] * n, y))([0])
        chance = math.prod(priors[label] for label in y)
        as_printed += chance * (1 - priors[min(decision.admissible)])
        by_position += chance * (1 - priors[decision.label])

    assert as_printed == F(9, 10) - F(8, 10) * F(9, 10) ** n
    assert as_printed > by_position == e.cover_hart_bound(bayes_error(problem), 2) == F(9, 50)
