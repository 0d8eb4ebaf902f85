"""Ties, midpoints and cancellation."""

import math
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import PI, InvalidInput, arg_max, exp, ln, sqrt, total
from hahmo.numeric.cancel import cancelled
from hahmo.numeric.rounding import to_decimal_text, to_float, to_mpf

ULP = Fraction(1, 2**52)


def test_true_ties_are_ties_however_they_are_written():
    assert arg_max([ln(6), ln(5), ln(2) + ln(3), ln(36) / 2]).admissible == (0, 2, 3)
    assert sqrt(8) == 2 * sqrt(2)


def test_equal_terms_cancel_so_that_the_cap_invents_no_tie():
    near, far, farther = exp(-1250), exp(-(10**9)), exp(-(10**18))
    assert arg_max([(near + farther) / sqrt(2 * PI), (far + near) / sqrt(2 * PI)]) == (1, (1,))
    assert ln(3) + Fraction(1, 10**9000) > ln(3)


@pytest.mark.parametrize(("side", "expected"), [(1, 1 + 2.0**-52), (-1, 1.0)])
def test_a_hair_beside_a_midpoint_rounds_to_its_side(side, expected):
    share = exp(-(10**12)) / (1 + exp(-(10**12)))
    assert to_float(1 + ULP / 2 + side * share) == expected
    assert to_float(-1 - ULP / 2 - side * share) == -expected


def test_a_true_midpoint_rounds_to_even():
    one = sqrt(2) * sqrt(2) / 2
    assert to_float(one * (1 + ULP / 2)) == 1.0
    assert to_float(one * (1 + 3 * ULP / 2)) == 1 + 2.0**-51
    assert to_float(one * Fraction(1, 2**1075)) == 0.0
    assert to_float(one * Fraction(3, 2**1075)) == 2 * 5e-324


def test_the_logarithm_of_a_near_certainty_keeps_its_digits():
    own, other = exp(-7) / sqrt(PI), exp(-5007) / sqrt(PI)
    with mpmath.workdps(60):
        assert abs(to_mpf(30, ln(own / (own + other))) / -mpmath.exp(-5000) - 1) < 1e-30


def test_beyond_the_range_of_floats():
    assert [to_float(x) for x in (exp(10**18), -exp(710), exp(-(10**18)))] == [
        math.inf,
        -math.inf,
        0,
    ]
    assert to_float(Fraction(-(10**400))) == to_float(ln(0) + PI) == -math.inf


def test_what_the_cap_cannot_reach_is_refused():
    with pytest.raises(InvalidInput, match="too extreme"):
        to_mpf(5, exp(Fraction(-(10**9000), 3)))


def test_long_expressions_need_no_recursion():
    terms = [exp(Fraction(1, k)) for k in range(1, 3001)]
    with mpmath.workdps(60):
        harmonic = mpmath.harmonic(3000)
        assert abs(mpmath.log(to_mpf(50, math.prod(terms))) - harmonic) < 1e-48
    assert to_float(sum(terms)) == to_float(total(terms))


def test_a_rational_in_disguise_is_found():
    density = exp(Fraction(-9, 2)) / sqrt(2 * PI)
    assert cancelled(density / (density + 2 * density)) == Fraction(1, 3)


@given(st.fractions().filter(bool), st.integers(-30, 30), st.integers(1, 25))
def test_decimal_text_is_correctly_rounded(x, power, digits):
    x *= Fraction(10) ** power
    expected = Context(digits, ROUND_HALF_EVEN).divide(x.numerator, x.denominator)
    text = to_decimal_text(digits, x)
    assert Decimal(text) == expected
    assert len(Decimal(text).as_tuple().digits) == digits


@pytest.mark.parametrize(
    ("x", "digits", "text"),
    [
        (Fraction(1, 8), 2, "0.12"),
        (Fraction(15, 100), 1, "0.2"),
        (Fraction(999, 100), 2, "10"),
        (Fraction(1000), 2, "1.0e+3"),
        (Fraction(0), 5, "0"),
        (PI, 20, "3.1415926535897932385"),
    ],
)
def test_decimal_text(x, digits, text):
    assert to_decimal_text(digits, x) == text


def test_decimal_text_with_a_vast_exponent():
    with mpmath.workdps(60):
        assert to_decimal_text(12, exp(-(10**18))) == mpmath.nstr(mpmath.exp(-(10**18)), 12)


def test_roots_that_differ_by_a_rational_factor_cancel():
    narrow, wide = 1 / sqrt(2 * PI), 1 / sqrt(2 * PI * 9)
    assert cancelled(narrow / (narrow + wide)) == Fraction(3, 4)
    assert narrow + exp(-(10**18)) > 3 * wide
