"""The kernels of numeric/binomial.py against their definitions, in exact fractions."""

from fractions import Fraction as F
from math import comb, floor, prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import ln, vector
from hahmo.numeric.binomial import (
    binomial_mass,
    binomial_tails,
    floors_of_multiples,
    product_of_choices,
)
from hahmo.numeric.cancel import cancelled
from hahmo.numeric.real import enclose
from hahmo.numeric.rounding import to_float

chances = st.one_of(
    st.fractions(0, 1, max_denominator=12),
    st.floats(1e-3, 1).map(F),
    st.sampled_from([F(1, 10**40), 1 - F(1, 10**40)]),
)


def assert_is(found, exact):
    assert cancelled(found) == exact
    for bits in (96, 300):
        lo, hi, e = enclose(found, bits)
        assert lo * F(2) ** e <= exact <= hi * F(2) ** e
    assert (hi - lo) << 250 <= hi


def mass(k, d, q):
    return comb(d, k) * q**k * (1 - q) ** (d - k)


@given(st.lists(st.tuples(chances, st.integers(0, 1)), min_size=1, max_size=20), st.integers(1, 9))
def test_product_of_choices(pairs, times):
    q, x = zip(*pairs * times, strict=True)
    exact = prod(p**b * (1 - p) ** (1 - b) for p, b in pairs) ** times
    assert_is(product_of_choices(vector(q), x), exact)
    assert product_of_choices(q, x) == exact


@given(st.integers(0, 40), st.integers(0, 40), chances)
def test_binomial_mass(k, rest, q):
    assert_is(binomial_mass(k, k + rest, q), mass(k, k + rest, q))


@given(st.integers(-2, 3), st.lists(st.sampled_from([0, 0, 1, 1, 2, -1]), max_size=16), chances)
def test_binomial_tails_along_any_path(start, steps, q):
    ts = [start + sum(steps[:i]) for i in range(len(steps) + 1)]
    ds = range(1, len(ts) + 1)
    for t, d, found in zip(ts, ds, binomial_tails(ts, ds, q), strict=True):
        assert_is(found, sum(mass(k, d, q) for k in range(min(t, d) + 1)))


@pytest.mark.parametrize("t", [0, 100, 199, 200, 201, 330, 599])
def test_a_tail_whose_series_is_cut_short(t):
    [found] = binomial_tails([t], [600], F(1, 3))
    assert_is(found, F(sum(comb(600, k) * 2 ** (600 - k) for k in range(t + 1)), 3**600))


@given(chances)
def test_floors_of_multiples(x):
    assert floors_of_multiples(range(1, 50), x) == [floor(d * x) for d in range(1, 50)]


@pytest.mark.parametrize("nudge", [0, F(1, 10**200), -F(1, 10**200)])
def test_floors_at_and_beside_a_hidden_tie(nudge):
    x = ln(F(2)) / ln(F(8)) + nudge
    assert floors_of_multiples(range(1, 20), x) == [
        floor(d * (F(1, 3) + nudge)) for d in range(1, 20)
    ]


def test_a_value_too_long_to_write_out_is_still_rounded_beside_a_midpoint():
    q = F(5e-150)
    mass = binomial_mass(1, 3072, q)  # 3072 q is a midpoint, and the mass is a hair below it
    assert to_float(mass) == float(3072 * q * (1 - 3071 * q))
