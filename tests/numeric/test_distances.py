from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import INFINITY, matrix, vector, without
from hahmo.numeric.arrays import RationalVector
from hahmo.numeric.distances import nearest, squared_distances
from hahmo.numeric.packed import Packed


@st.composite
def tables(draw):
    """Tables on both sides of each slot width, with ties, near ties and points far outside."""
    rng = Random(draw(st.integers(0, 10**6)))
    n, d = rng.choice([3, 33, 40, 70]), rng.randint(1, 4)
    size = 2 ** rng.choice([0, 2, 6, 7, 8, 14, 15, 16, 30, 31, 32, 60]) - rng.randint(0, 1)
    offset, jitter = rng.choice([0, -size, 10**9]), rng.choice([0, 0, Fraction(1, 2**70)])

    def point(denominator):
        values = [rng.choice([0, size, rng.randint(0, size)]) for _ in range(d)]
        return [Fraction(a + offset, denominator) + jitter * rng.randint(0, 1) for a in values]

    denominator = rng.choice([1, 1, 10])
    rows = [point(denominator) for _ in range(n)]
    shift = rng.choice([0, 0, 0, Fraction(1, 3), -1, -size, size, 10**30])
    X = matrix(rows)
    for _ in range(rng.randint(0, 2)):
        i = rng.randrange(len(rows))
        X, rows = without(X, i), rows[:i] + rows[i + 1 :]
    return X, rows, [a + shift for a in point(denominator)], rng.randint(1, len(rows))


def by_sorting(keys, k):
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return tuple(order[:k]), tuple(i for i, key in enumerate(keys) if key == keys[order[k - 1]])


def gaps(rows, x):
    return [[abs(a - b) for a, b in zip(row, x, strict=True)] for row in rows]


@given(st.lists(tables(), min_size=3, max_size=3))
def test_squared_distances_and_nearest_rows_are_their_definitions(cases):
    for X, rows, x, k in cases:
        squares = [sum(g * g for g in row) for row in gaps(rows, x)]
        found = squared_distances(X, vector(x))
        assert type(found) is RationalVector and list(found) == squares
        assert nearest(X, vector(x), k) == by_sorting(squares, k)


@given(tables(), st.sampled_from([1, 2, 3, INFINITY]))
def test_both_routes_serve_any_order(case, p):
    X, rows, x, k = case
    keys = [max(row) if p is INFINITY else sum(g**p for g in row) for row in gaps(rows, x)]
    assert nearest(X, vector(x), k, p) == nearest(rows, x, k, p) == by_sorting(keys, k)
    assert list(squared_distances(rows, x)) == list(squared_distances(X, vector(x)))


@pytest.mark.parametrize("d", [1, 2, 9])
def test_the_grid_loses_no_neighbour_among_rows_a_few_steps_apart(d):
    rng = Random(d)
    rows = [[rng.randrange(2**48) for _ in range(d)] for _ in range(60)] + [[2**60] * d]
    X = matrix(rows)
    for _ in range(60):
        x, k = [rng.randrange(2**48) for _ in range(d)], rng.randint(1, 5)
        squares = [sum(g * g for g in row) for row in gaps(rows, x)]
        assert nearest(X, vector(x), k) == by_sorting(squares, k)


def test_leaving_a_row_out_copies_nothing():
    rest = without(matrix([[i, i % 7] for i in range(50)]), 4)
    squared_distances(rest, vector([1, 2]))
    nearest(rest, vector([1, 2]), 3)
    nearest(rest, vector([1, 2]), 3, 1)
    assert not {"numerators", "rows"} & vars(rest).keys() and not rest.memo


@pytest.mark.parametrize("size", [3, 60, 2**13, 2**28, 2**50])
@pytest.mark.parametrize("n", [255, 256, 1001])
def test_a_long_table_is_narrowed_to_few_rows_and_loses_no_neighbour(n, size):
    rng = Random(n + size)
    rows = [[rng.randint(-size, size) for _ in range(7)] for _ in range(n)]
    X = matrix(rows)
    for k, unit in [(1, 1), (2, 1), (15, 1), (1, 2**52), (5, 3**40)]:
        x = vector([Fraction(rng.randint(-size * unit, size * unit), unit) for _ in range(7)])
        squares = [sum(g * g for g in row) for row in gaps(rows, x)]
        assert nearest(X, x, k) == by_sorting(squares, k)
        assert len(Packed(X).near(x.denominator, x.numerators, k)) < 3 * k + 10
