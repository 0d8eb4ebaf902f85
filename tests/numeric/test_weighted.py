from fractions import Fraction

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import InvalidInput, digits, exp, matrix, total, vector
from hahmo.numeric.distances import least_columns
from hahmo.numeric.iteration import rounder
from hahmo.numeric.real import enclose
from hahmo.numeric.rounding import to_float
from hahmo.numeric.weighted_moments import weighted_mean, weighted_scatter
from hahmo.numeric.weights import columns_of_shares, total_weight

numbers = st.builds(Fraction, st.integers(-9, 9), st.integers(1, 4))


def tables(entries, height):
    def of_width(width):
        row = st.lists(entries, min_size=width, max_size=width)
        return st.lists(row, min_size=height, max_size=height)

    return st.integers(1, 3).flatmap(of_width)


def results(X, weights):
    scatter = [a for row in weighted_scatter(X, weights) for a in row]
    return [total_weight(weights), *weighted_mean(X, weights), *scatter]


def shares(rows):
    return [[a / total(row) for a in row] for row in rows]


def bounds(x, bits):
    lo, hi, e = enclose(x, bits)
    return lo * Fraction(2) ** e, hi * Fraction(2) ** e


@given(tables(numbers, 4), tables(st.integers(1, 9).map(Fraction), 4))
def test_rational_weights_give_exactly_the_definition(X, sizes):
    R = shares(sizes)
    for fast, plain in zip(columns_of_shares(R), zip(*R, strict=True), strict=True):
        assert tuple(fast) == plain
        assert results(matrix(X), fast) == results(X, plain)


@given(tables(numbers, 3), tables(st.sampled_from([-300, -40, -2, -1, 1]), 3))
def test_irrational_weights_enclose_the_definition_tightly(X, exponents):
    R = shares([[(j + 1) * exp(Fraction(e)) for j, e in enumerate(row)] for row in exponents])
    fast, plain = columns_of_shares(R)[-1], [row[-1] for row in R]
    for a, b in zip([*fast, *results(matrix(X), fast)], [*plain, *results(X, plain)], strict=True):
        (low, high), (least, most) = bounds(a, 96), bounds(b, 1200)
        assert low <= most and least <= high
        assert high - low < 2**-50


@pytest.mark.parametrize(("far", "due"), [(9, 1 + 2**-52), (-9, 1.0)])
def test_a_tail_decides_a_midpoint_however_small_it_is(far, due):
    X = matrix([[1], [Fraction(1 + 2**-52)], [far]])
    large, small = exp(Fraction(1)), exp(Fraction(-(10**15)))
    weights, _ = columns_of_shares(shares([[large, small], [large, 2 * small], [small, large]]))
    assert to_float(weighted_mean(X, weights)[0]) == due


@given(tables(numbers, 5))
def test_least_columns_takes_the_first_least(rows):
    columns = list(zip(*rows, strict=True))
    due = tuple(min(range(len(row)), key=row.__getitem__) for row in rows)
    assert least_columns([vector(column) for column in columns]) == least_columns(columns) == due


def test_rounder_keeps_the_precision_at_which_it_was_made():
    to_floats = rounder()
    with digits(40):
        to_digits = rounder()
        assert to_floats(Fraction(1, 3)) == Fraction(1 / 3)
    assert 0 < abs(to_digits(Fraction(1, 3)) - Fraction(1, 3)) < 1e-41
    with mpmath.workdps(60):
        found = to_digits(exp(Fraction(-5000)))
        assert abs(mpmath.exp(5000) * found.numerator / found.denominator - 1) < 1e-40
    assert to_digits(exp(Fraction(-(10**6)))) == to_floats(exp(Fraction(-5000))) == 0


def test_rounder_refuses_an_overflow():
    with pytest.raises(InvalidInput, match=r"1.00000e\+400 is too large"):
        rounder()(Fraction(10**400))
