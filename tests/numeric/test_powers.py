from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import InvalidInput, vector
from hahmo.numeric.powers import gamma, power, root_of_power_sum
from hahmo.numeric.real import Real, enclose
from hahmo.numeric.rounding import to_float

ORDERS = st.sampled_from(
    [Fraction(p) for p in (1, 2, 3, 100, 10**6, "1/2", "3/2", "7/3", 1.1, "1/1000")]
)


def big(x):
    return mpmath.mpf(x.numerator) / x.denominator


def encloses(x, truth, bits):
    lo, hi, e = enclose(x, bits)
    slack = truth * mpmath.ldexp(1, -1500)
    return mpmath.ldexp(lo, e) - slack <= truth <= mpmath.ldexp(hi, e) + slack


@given(st.fractions(0, 10**40, max_denominator=10**20), st.integers(1, 9), st.integers(1, 40))
def test_a_rational_power_is_exact_and_its_neighbour_is_not(root, top, bottom):
    found = power(root**bottom, Fraction(top, bottom))
    assert type(found) is Fraction and found == root**top
    assert type(power((root.numerator + 1) ** (bottom + 1) + 1, Fraction(1, bottom + 1))) is Real


@given(st.lists(st.fractions(0, 99, max_denominator=99), min_size=1, max_size=4), ORDERS)
def test_the_norm_is_its_definition(v, p):
    with mpmath.workprec(2000):
        truth = sum(abs(big(a)) ** big(p) for a in v) ** (1 / big(p))
        assert all(encloses(root_of_power_sum(vector(v), p), truth, bits) for bits in (96, 400))
    assert to_float(root_of_power_sum(vector(v), p)) == to_float(root_of_power_sum(v, p))


@pytest.mark.parametrize("p", [3, 50, 10**6])
@pytest.mark.parametrize("other", [Fraction(1, 2**20), Fraction(1, 2**22), Fraction(1, 10**300)])
def test_any_second_entry_lifts_a_norm_off_a_rounding_midpoint(p, other):
    midpoint = 1 + Fraction(1, 2**53)
    assert to_float(root_of_power_sum(vector([midpoint, 0]), p)) == 1
    assert to_float(root_of_power_sum(vector([midpoint, other]), p)) == 1 + 2**-52


def test_a_rational_norm_of_irrational_terms_is_exact():
    found = root_of_power_sum(vector([2] * 8), Fraction(3, 2))
    assert type(found) is Fraction and found == 8


@pytest.mark.parametrize("x", [1, 5, "3/2", "21/2", "4/3", "1.4616", "1000/7", 6000, 10**18])
def test_gamma(x):
    x = Fraction(x)
    with mpmath.workprec(1600):
        assert encloses(gamma(x), mpmath.gamma(big(x)), 200)


def test_a_negative_base_is_refused():
    with pytest.raises(InvalidInput, match="base"):
        power(Fraction(-1), Fraction(1, 3))
