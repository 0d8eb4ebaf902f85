from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import dot, exp, sqrt, total, vector
from hahmo.numeric.cancel import cancelled
from hahmo.numeric.exponentials import Decays, Exponential, cosine, sum_exp
from hahmo.numeric.real import sign
from hahmo.numeric.rounding import to_float

ratios = st.fractions(-50, 50, max_denominator=1000)
gaps = st.lists(st.integers(0, 2**70) | st.integers(0, 200), max_size=8)
rates = st.builds(Fraction, st.integers(1, 99), st.sampled_from([1, 7, 4096, 2**64, 3**50, 10**99]))


@pytest.mark.parametrize("bits", [96, 107, 453, 600])
@given(gaps, rates)
def test_the_enclosure_holds_the_sum_and_is_tight(bits, gaps, rate):
    lo, hi, e = Decays([0, *gaps], rate)(bits)
    with mpmath.workprec(bits + 200):
        terms = [mpmath.exp(-mpmath.mpf(rate.numerator * g) / rate.denominator) for g in gaps]
        assert lo <= mpmath.ldexp(1 + mpmath.fsum(terms), -e) <= hi
    assert (hi - lo) << bits <= lo


@given(ratios, st.sampled_from([-400, 0, 9, 300, 1300]), st.sampled_from([96, 700]))
def test_an_exponential_of_any_size_is_enclosed_tightly(t, power, bits):
    t *= Fraction(10) ** power
    lo, hi, e = Exponential(t)(bits)
    with mpmath.workprec(6000):
        rest = mpmath.mpf(t.numerator) / t.denominator - e * mpmath.ln2
        assert lo <= mpmath.exp(rest) <= hi
    assert (hi - lo) << (bits - 5) <= lo


@given(st.lists(ratios, min_size=1, max_size=8), ratios)
def test_sum_exp_is_its_definition(values, factor):
    found, due = sum_exp(vector(values), factor), total(exp(factor * v) for v in values)
    assert to_float(found) == to_float(due)
    assert cancelled(found - due) == Fraction(0)
    assert type(cancelled(found - due)) is Fraction


def test_a_long_sum_still_cancels():
    shared = list(range(2000))
    a, b = (
        sum_exp(vector([*shared, last]), -1) / 3 / 5 * 7 / 9 * 11 / 13
        for last in (10**9, 10**9 + 1)
    )
    assert sign(a - b) == 1


@given(st.lists(st.tuples(ratios, ratios), min_size=1, max_size=4))
def test_cosine_is_its_definition(pairs):
    a, b = (vector([Fraction(1), *side]) for side in zip(*pairs, strict=True))
    assert to_float(cosine(a, b)) == to_float(dot(a, b) / sqrt(dot(a, a) * dot(b, b)))
