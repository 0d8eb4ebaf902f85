import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hahmo.numeric import (
    determinant,
    diagonal,
    divided,
    inverse_form,
    is_positive_definite,
    matrix,
    matrix_sum,
    plus_diagonal,
    scatter,
    squared_deviations,
    sum_of_rows,
    vector,
    without,
)
from hahmo.numeric.cancel import cancelled
from hahmo.numeric.rounding import to_float

ratios = st.fractions(-9, 9, max_denominator=12)


def plain(A):
    return [list(row) for row in A]


def within_covariance(parts, ridge):
    scatters = [scatter(X, divided(sum_of_rows(X), len(X))) for X in parts]
    return plus_diagonal(divided(matrix_sum(*scatters), sum(map(len, parts))), ridge)


def assert_same(A, rows, u):
    """Plain lists take the kernels' definitions."""
    assert plain(A) == rows
    assert is_positive_definite(A) == (determinant(rows) > 0)
    assert cancelled(determinant(A)) == determinant(rows)
    if is_positive_definite(A):
        found, due = inverse_form(A, vector(u)), inverse_form(rows, u)
        assert (to_float(found), cancelled(found)) == (float(due), due)


@given(st.lists(st.tuples(ratios, ratios), min_size=2, max_size=6), st.tuples(ratios, ratios))
def test_squared_deviations_are_their_definition(rows, centre):
    for X in matrix(rows), without(matrix(rows), 1):
        assert tuple(squared_deviations(X, vector(centre))) == squared_deviations(plain(X), centre)


@given(st.lists(st.tuples(ratios.map(abs), ratios), min_size=1, max_size=5))
def test_a_diagonal_matrix_is_an_ordinary_one(pairs):
    entries, u = zip(*pairs, strict=True)
    rows = [[a * (i == j) for j in range(len(u))] for i, a in enumerate(entries)]
    assert_same(diagonal(entries), rows, u)
    assert_same(diagonal(vector(entries)), rows, u)


@pytest.mark.parametrize("ridge", [0, Fraction(1, 3)])
@pytest.mark.parametrize("sizes", [(10,), (12,), (2, 7, 5)])
@settings(max_examples=3)
@given(st.integers(0, 999))
def test_leaving_a_row_out_is_a_refit(sizes, ridge, seed):
    draw = random.Random(seed)

    def point():
        return [Fraction(draw.randint(-20, 20), 4) for _ in range(9)]

    first, *others = (matrix([point() for _ in range(n)]) for n in sizes)
    parts = without(first, draw.randrange(sizes[0])), *others
    due = within_covariance(tuple(map(plain, parts)), ridge)
    assert_same(within_covariance(parts, ridge), plain(due), point())
