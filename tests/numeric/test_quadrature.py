from fractions import Fraction
from math import erfc, exp, floor, inf, nan, pi, sqrt

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hahmo.numeric import InvalidInput, digits
from hahmo.numeric.quadrature import Quadrature, integral

LINE = (-inf, inf)


def bell(x, mean=0, sd=1):
    return exp(-(((x - mean) / sd) ** 2) / 2) / (sd * sqrt(2 * pi))


def tail(z):
    return erfc(z / sqrt(2)) / 2


@pytest.mark.parametrize(
    ("f", "side", "true", "within"),
    [
        (bell, LINE, 1, 1e-12),
        (lambda x: bell(x, 30), LINE, 1, 1e-12),
        (lambda x: bell(x, 0, 1e-9), LINE, 1, 1e-12),
        (lambda x: bell(x, 0, 1e9), LINE, 1, 1e-12),
        (bell, (30, inf), 4.906713927148187e-198, 1e-208),
        (lambda x: 1 / (1 + x * x), (-inf, 0), pi / 2, 1e-12),
        (lambda x: x**-0.5, (0, 1), 2, 1e-12),
        (lambda x: (1 - x) ** -0.5, (0, 1), 2, 1e-6),
        (lambda x: int(x < 1e-6), (0, 1), 1e-6, 1e-18),
        (lambda x: x, (-1, 1), 0, 1e-14),
    ],
)
def test_the_error_covers_the_truth_and_is_small(f, side, true, within):
    value, error = integral(lambda x: f(*x), [side])
    assert abs(value - true) <= error < within


@settings(max_examples=15)
@given(st.floats(-3, 3), st.floats(0.3, 30), st.floats(0, 1), st.sampled_from([1e-3, 1e-7, 1e-12]))
def test_jumps_and_kinks_anywhere(c, sd, u, tolerance):
    for f, side, true in [
        (lambda x: bell(x[0], 1, sd) * (x[0] > c), LINE, tail((c - 1) / sd)),
        (lambda x: min(bell(x[0], 1, sd), bell(x[0], c, sd)), LINE, 2 * tail(abs(c - 1) / 2 / sd)),
        (lambda x: floor(3 * x[0] + u), (0, 1), 1 + u),
    ]:
        value, error = integral(f, [side], tolerance=tolerance)
        assert abs(value - true) <= error + 1e-14 * true
        assert error <= 2 * tolerance * true


def test_a_thin_wedge_is_followed_to_its_tip():
    def wedge(z):
        return int(0.3 * z[0] + 0.2 < z[1] < 0.5 * z[0] + 0.13)

    value, error = integral(wedge, [(0, 1), (0, 1)], tolerance=1e-3)
    assert abs(value - 0.65 * 0.13 / 2) <= error < 1e-4


def test_three_dimensions():
    value, error = integral(lambda x: x[0] * x[1] ** 2 * x[2] ** 3, [(0, 1), (0, 2), (0, 3)])
    assert abs(value - 27) <= error < 1e-10


def test_a_far_peak_needs_a_landmark():
    def far(x):
        return bell(x[0], 1e6, 0.01)

    assert integral(far, [LINE]) == (0, inf)
    value, error = integral(far, [LINE], landmarks=[[1e6]])
    assert abs(value - 1) <= error < 1e-6


def test_the_error_tells_of_divergence_and_of_the_limit():
    assert integral(lambda x: 1 / x[0], [(1, inf)]).error == inf
    value, error = integral(lambda x: floor(100 * x[0]), [(0, 1)], limit=50)
    assert abs(value - 49.5) <= error > 0.1


def test_an_estimate_never_poses_as_exact():
    before = mpmath.mp.prec
    with digits(40):
        result = integral(lambda x: x[0] ** 2, [(0, 1)])
    assert type(result) is Quadrature
    assert 1e-17 < result.error < 1e-13
    assert mpmath.mp.prec == before
    value, error = integral(lambda x: 1, [(Fraction(1, 3), Fraction(1, 3) + Fraction(1, 10**30))])
    assert abs(value - Fraction(1, 10**30)) <= error
    assert integral(lambda x: 1e-200, [(0, 1e-200)]).error > 0


@pytest.mark.parametrize(
    ("f", "box", "message"),
    [
        (sum, [(0, 1)] * 4, "1 to 3 dimensions"),
        (sum, [(1, 0)], "low must not exceed high"),
        (sum, [0, 1], "must be a pair"),
        (sum, [(0, nan)], "NaN"),
        (sum, [(0, 1e200)], "limit of 1e150"),
        (3, [(0, 1)], "must be a function"),
        (lambda x: nan, [(0, 1)], "result of function is NaN"),
        (lambda x: 1e300, [(0, 1e100)], "limit of 1e300"),
    ],
)
def test_bad_input(f, box, message):
    with pytest.raises(InvalidInput, match=message):
        integral(f, box)
