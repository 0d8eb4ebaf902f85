import operator
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import interval

BITS = st.integers(8, 100)


@st.composite
def intervals(draw, least=-(2**120)):
    lo = draw(st.integers(least, 2**120))
    return lo, lo + draw(st.integers(0, 2**60)), draw(st.integers(-200, 200))


def ends(x):
    return [m * Fraction(2) ** x[2] for m in x[:2]]


@pytest.mark.parametrize("name", ["add", "subtract", "multiply", "divide"])
@given(bits=BITS, x=intervals(), y=intervals())
def test_arithmetic_encloses_every_corner(name, bits, x, y):
    exact = {"add": "add", "subtract": "sub", "multiply": "mul", "divide": "truediv"}[name]
    if name == "divide" and y[0] <= 0 <= y[1]:
        with pytest.raises(interval.TooWide):
            interval.divide(bits, x, y)
        return
    low, high = ends(getattr(interval, name)(bits, x, y))
    assert all(low <= getattr(operator, exact)(a, b) <= high for a in ends(x) for b in ends(y))


@given(BITS, intervals(least=1))
def test_sqrt_encloses(bits, x):
    low, high = ends(interval.sqrt(bits, x))
    assert low**2 <= ends(x)[0] <= ends(x)[1] <= high**2


@given(BITS, st.integers(1, 2**80), st.integers(0, 2**70), st.sampled_from([1, -1]))
def test_exp_and_ln_enclose_both_ends_of_a_wide_operand(bits, lo, width, side):
    with mpmath.workprec(600):
        for name, (a, b, e) in [
            ("ln", (lo, lo + min(lo, width), -75)),
            ("exp", (side * lo, side * lo + width, -75)),
        ]:
            low, high, f = getattr(interval, name)(bits, (a, b, e))
            function = getattr(mpmath, name)
            assert mpmath.ldexp(low, f) <= function(mpmath.ldexp(a, e))
            assert function(mpmath.ldexp(b, e)) <= mpmath.ldexp(high, f)
