"""Each kernel's integer route equals its definition, which plain lists of Fractions take."""

from fractions import Fraction
from itertools import combinations, permutations
from math import prod
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo import numeric
from hahmo.numeric import InvalidInput, matrix, vector
from hahmo.numeric.arrays import floats_over_one_denominator
from hahmo.numeric.cancel import cancelled
from hahmo.numeric.real import Real, enclose

NUMBERS = st.integers(-2, 2).map(Fraction) | st.fractions(-100, 100, max_denominator=50)


@st.composite
def tables(draw, square=False):
    d = draw(st.integers(1, 4))
    row = st.lists(NUMBERS, min_size=d, max_size=d)
    return draw(st.lists(row, min_size=d if square else 2, max_size=d if square else 7)), draw(row)


def listed(rows):
    return [list(row) for row in rows]


@given(tables(), NUMBERS.filter(bool))
def test_routes_agree(table, amount):
    X, v = table
    assert numeric.dot(vector(X[0]), vector(v)) == numeric.dot(X[0], v)
    assert tuple(numeric.minus(vector(X[0]), vector(v))) == numeric.minus(X[0], v)
    assert listed(numeric.divided(matrix(X), amount)) == listed(numeric.divided(X, amount))
    for fast, plain in [(matrix(X), X), (numeric.without(matrix(X), 1), [X[0], *X[2:]])]:
        assert listed(fast) == plain
        assert tuple(numeric.sum_of_rows(fast)) == numeric.sum_of_rows(plain)
        assert listed(numeric.scatter(fast, vector(v))) == listed(numeric.scatter(plain, v))
    S = numeric.scatter(X, v)
    assert listed(numeric.plus_diagonal(matrix(S), amount)) == listed(
        numeric.plus_diagonal(S, amount)
    )


@given(tables(square=True))
def test_determinant_is_leibniz_and_solve_inverts(table):
    A, b = table
    leibniz = sum(
        (-1) ** sum(i > j for i, j in combinations(p, 2)) * prod(A[i][j] for i, j in enumerate(p))
        for p in permutations(range(len(A)))
    )
    assert numeric.determinant(A) == numeric.determinant(matrix(A)) == leibniz
    if leibniz:
        assert [numeric.dot(row, numeric.solve(A, b)) for row in A] == b
    else:
        with pytest.raises(InvalidInput, match="singular"):
            numeric.solve(A, b)


@given(tables(), st.integers(-1, 1))
def test_elimination_agrees_with_the_definitions(table, shift):
    X, v = table
    A = listed(numeric.plus_diagonal(numeric.scatter(X, X[0]), shift))
    assert numeric.is_positive_definite(matrix(A)) == numeric.is_positive_definite(A)
    assert numeric.determinant(matrix(A)) == numeric.determinant(A)
    if numeric.determinant(A):
        assert numeric.inverse_form(matrix(A), vector(v)) == numeric.inverse_form(A, v)


@pytest.mark.parametrize("closeness", [0, 20, 44, 46, 48, 200])
def test_enclosed_forms_hold_the_exact_ones_however_ill_conditioned(closeness):
    rng, d = Random(closeness), 10
    units = [Fraction(2) ** rng.randint(-90, 90) for _ in range(d)]
    X = [[Fraction(rng.randint(-9, 9)) for _ in range(d)] for _ in range(14)]
    X = [
        [u * a for u, a in zip(units, [x[1] + x[0] / 2**closeness, *x[1:]], strict=True)] for x in X
    ]
    A, v = numeric.scatter(X, [0] * d), [u * rng.randint(-9, 9) for u in units]
    for fast, exact in [
        (numeric.inverse_form(matrix(A), vector(v)), numeric.inverse_form(A, v)),
        (numeric.determinant(matrix(A)), numeric.determinant(A)),
    ]:
        assert closeness > 44 or type(fast) is Real
        assert cancelled(fast) == exact
        for bits in (96, 400, 2000):
            lo, hi, e = enclose(fast, bits)
            assert lo <= exact / Fraction(2) ** e <= hi


def test_definiteness_has_no_threshold_in_many_dimensions():
    for hair, expected in [(1, True), (0, False), (-1, False)]:
        A = numeric.plus_diagonal(matrix([[1] * 12] * 12), Fraction(hair, 10**80))
        assert numeric.is_positive_definite(A) is expected


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False) | st.floats(-9, 9), min_size=1))
def test_scaling_floats_loses_nothing(values):
    numerators, denominator = floats_over_one_denominator(values)
    assert [Fraction(n, denominator) for n in numerators] == list(map(Fraction, values))
