from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import INFINITY, InvalidInput, Symbol, exp, sqrt
from hahmo.numeric.real import enclose
from hahmo.numeric.rounding import to_float, to_fraction_or_float
from hahmo.numeric.special import erfc


@given(st.fractions(-6, 40) | st.fractions(40, 10**6), st.sampled_from([96, 200, 500]))
def test_the_enclosure_holds_the_value_and_is_tight(x, bits):
    lo, hi, e = enclose(erfc(x), bits)
    with mpmath.workprec(bits + 200):
        true = mpmath.erfc(mpmath.mpf(x.numerator) / x.denominator)
        assert mpmath.ldexp(lo, e) <= true <= mpmath.ldexp(hi, e)
    assert (hi - lo) << (bits - 50) < lo


def test_exact_values():
    assert [erfc(x) for x in (-INFINITY, 0, sqrt(2) ** 2 - 2, INFINITY)] == [2, 1, 1, 0]
    reflected = to_fraction_or_float(erfc(sqrt(2)) + erfc(-sqrt(2)))
    assert (reflected, type(reflected)) == (2, Fraction)


def test_extreme_arguments():
    assert [to_float(erfc(x)) for x in (10**300, -(10**300), exp(-(10**18)))] == [0, 2, 1]
    assert to_float((1 - erfc(Fraction(1, 10**300))) * 10**300) == 1.1283791670955126


def test_a_symbol_brings_its_own():
    class Bare(Symbol):
        sqrt = ln = exp = None

    class Named(Bare):
        def erfc(self):
            return "erfc(x)"

    assert erfc(Named()) == "erfc(x)"
    with pytest.raises(InvalidInput, match="not defined on a Bare"):
        erfc(Bare())
