from fractions import Fraction
from math import erfc, exp, inf, pi, sqrt

import mpmath
import pytest

from hahmo.notes import probability as pr
from hahmo.numeric import InvalidInput, digits

LINE, SQUARE, EYE = (-inf, inf), [(0, 1), (0, 1)], [[1, 0], [0, 1]]


def bell(x, mean=0, variance=1):
    return exp(-((x - mean) ** 2) / variance / 2) / sqrt(2 * pi * variance)


def covers(result, true, within=1e-11):
    return abs(result.value - true) <= result.error + 1e-16 and result.error < within


def test_distribution_function_by_quadrature():
    assert covers(pr.cdf_from_density(lambda x: bell(*x), [1]), erfc(-1 / sqrt(2)) / 2)
    assert covers(pr.cdf_from_density(lambda x: int(0 < x[0] < 1), [-1]), 0)
    assert covers(pr.cdf_from_density(sum, [0.5, inf], SQUARE), 3 / 8)


def test_a_region_need_not_be_a_box():
    result = pr.region_probability(lambda x: bell(*x), [LINE], where=lambda x: abs(x[0]) > 2)
    assert covers(result, erfc(sqrt(2)))


def test_mass_that_goes_unseen_shows_in_the_error():
    def two_peaks(x):
        return (bell(x[0]) + bell(x[0], 1e6)) / 2

    assert covers(pr.region_probability(two_peaks, [(0, inf)]), 0.75, within=0.51)
    found = pr.region_probability(two_peaks, [(0, inf)], landmarks=[[1e6]])
    assert covers(found, 0.75, within=1e-8)


def test_the_difference_quotient_tends_to_the_density():
    half, h = Fraction(1, 2), Fraction(1, 10**9)
    assert pr.density_from_cdf(lambda x: x[0] ** 3 * x[1], [half, half], h) == (3 + h * h) / 4


def test_marginal_and_conditional_of_a_normal_pair():
    def joint(z):
        return pr.normal_density(z, [1, 2], [[4, 1], [1, 2]])

    assert covers(pr.marginal_density(joint, [1], [3], [LINE] * 2), bell(3, 2, 2))
    assert covers(pr.conditional_density(joint, [1], [0, 3], [LINE] * 2), bell(0, 1.5, 3.5))


def test_a_density_is_zero_off_its_support():
    assert pr.marginal_density(sum, [0], [2], SQUARE) == (0, 0)
    assert pr.conditional_density(sum, [0], [0.5, 2], SQUARE) == (0, 0)


def test_a_normal_prior_gives_a_normal_posterior():
    found = pr.posterior_density(lambda x: bell(*x), lambda y, x: bell(*y, *x), [0], [3], [LINE])
    assert covers(found, bell(0, 1.5, 0.5))


def test_normal_tails_to_many_digits():
    with digits(60):
        found = pr.normal_probability(1000, 1001, 0, 1)
    with mpmath.workdps(90):
        assert abs(found / (mpmath.ncdf(-1000) - mpmath.ncdf(-1001)) - 1) < 1e-60
    assert [pr.normal_cdf(x, 0, 1e-300) for x in (-inf, -1e300, 0, 1e300, inf)] == [0, 0, 0.5, 1, 1]
    assert pr.normal_probability(1, 1, 0, 1) == 0


def test_definiteness_has_no_threshold():
    assert pr.is_positive_definite([[1, 1], [1, 1 + 2**-52]])
    assert not pr.is_positive_definite([[-1, 0], [0, -1]])
    assert not pr.is_positive_definite([[2, 1], [0, 2]])


def test_fault_mvn_asymmetric():
    with pytest.raises(InvalidInput, match="not symmetric"):
        pr.normal_density([1, 1], [0, 0], [[2, 1], [0, 2]])


def test_erratum_b3():
    assert pr.are_independent_maps(EYE, [[1, 1]], [[1, -1]])
    assert not pr.are_independent_maps([[2, 0], [0, 1]], [[1, 1]], [[1, -1]])
    assert not pr.are_independent_maps(EYE, EYE, [[0, 1], [1, 0]])
    with pytest.raises(InvalidInput, match="no density"):
        pr.normal_linear_map([0, 0], EYE, [[1, 1], [2, 2]])


def test_erratum_b4():
    assert pr.normal_sum([0, 0], [[1, -0.75], [-0.75, 1]]) == ((0,), ((0.5,),))
    with pytest.raises(InvalidInput, match="not positive definite"):  # Y = -X
        pr.normal_sum([0, 0], [[1, -1], [-1, 1]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: pr.normal_cdf(0, 0, 0), "sd is 0"),
        (lambda: pr.normal_probability(1, 0, 0, 1), "low must not exceed"),
        (lambda: pr.normal_sum([0], [[1]]), "two vectors"),
        (lambda: pr.normal_linear_map([0, 0], EYE, [[1]]), "1 feature"),
        (lambda: pr.are_independent_components(EYE, 0, 2), "has 2 components"),
        (lambda: pr.cdf_from_density(lambda x: -1, [0]), "must not be negative"),
        (lambda: pr.conditional_density(sum, [0], [2, 0], SQUARE), "density of y is 0"),
        (lambda: pr.marginal_density(sum, [0], [1, 2], SQUARE), "one value per component"),
        (lambda: pr.posterior_density(sum, lambda y, x: 0, [0], [0], [(0, 1)]), "evidence is 0"),
        (lambda: pr.independent_density([sum], [[1], [2]]), "one value per marginal"),
        (lambda: pr.density_from_cdf(sum, [0] * 13, 1), "limit is 12"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


def test_the_univariate_density_away_from_its_mean():
    with mpmath.workdps(50):
        assert pr.univariate_normal_density(10, 1, 3) == float(mpmath.npdf(10, 1, 3))


def test_a_square_map_of_a_normal():
    assert pr.normal_linear_map([1, 2], EYE, [[1, 1], [1, -1]]) == ((3, -1), ((2, 0), (0, 2)))


def test_a_difference_quotient_in_one_dimension():
    assert pr.density_from_cdf(lambda x: x[0] ** 2, [0.5], 0.25) == 1
