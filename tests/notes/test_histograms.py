from fractions import Fraction as F
from itertools import pairwise, product
from math import prod

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.notes import estimation as e
from hahmo.numeric import InvalidInput

numbers = st.integers(-4, 4).map(float) | st.floats(-1e300, 1e300)


@given(
    st.lists(numbers, min_size=1),
    st.sets(numbers.filter(lambda x: not 0 < abs(x) < 1e-300), min_size=2),
)
def test_histogram_by_enumeration(values, edges):
    edges, due = sorted(edges), []
    for a, b in pairwise(edges):
        count = sum(a <= v < b or v == b == edges[-1] for v in values)
        due.append(F(count, len(values)) / (F(b) - F(a)))
    assert e.histogram(list(map(F, values)), edges) == tuple(due)
    X = [[F(v)] for v in values]
    assert [e.histogram_density(X, [a], [edges]) for a in edges] == [*due, due[-1]]


def test_fault_histogram_decimal_edge():
    edges = [f"{i}/10" for i in range(11)]
    stored, typed = e.histogram([0.3, 0.6, 0.7], edges), e.histogram(["0.3", "0.6", "0.7"], edges)
    assert stored == tuple(10 / 3 * count for count in [0, 0, 1, 0, 0, 1, 1, 0, 0, 0])
    assert [i for i, p in enumerate(typed) if p] == [3, 6, 7]


def test_a_histogram_in_the_plane():
    X, edges = [[0, 0], [1, 3], [4, 3], [1, 1], [9, 9]], [[0, 1, 4], [0, 3]]
    found = [e.histogram_density(X, x, edges) for x in ([0, 3], [4, 0], [9, 9], [-1, 0])]
    assert found == [1 / 15, 3 / 45, 0, 0]
    assert e.histogram_density([[-1], [0]], [-1], [[0, 1]]) == 0


@given(st.integers(1, 5), st.fractions(0, 1, max_denominator=20))
def test_counts_by_enumeration(n, P):
    masses = [F(0)] * (n + 1)
    for hits in product([0, 1], repeat=n):
        masses[sum(hits)] += prod(P if hit else 1 - P for hit in hits)
    assert [e.cell_count_probability(k, n, P) for k in range(n + 1)] == masses
    mean = sum(k * mass for k, mass in enumerate(masses))
    assert e.expected_count_by_sum(n, P) == e.expected_count(n, P) == mean


def test_erratum_b11():
    average = e.cell_average(lambda x: 2 * x[0], [(0, 1), (0.499, 0.501)], [(0, 1), (0, 1)])
    assert average.value == pytest.approx(1)


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (e.histogram, ([1], [0]), "a cell needs 2"),
        (e.histogram, ([1], [0, 2, 2]), r"edges\[2\] is 2 after 2"),
        (e.histogram, ([], [0, 1]), "values is empty"),
        (e.histogram, ([float("nan")], [0, 1]), "NaN"),
        (e.histogram_density, ([[1]], [1], [[0, 1], [0, 1]]), "edges is for 2 features"),
        (e.histogram_density, ([[1]], [1], [0]), r"edges\[0\] must be a list"),
        (e.cell_density, (3, 2, 1), "must not exceed n"),
        (e.cell_density, (1, 2, 0), "volume is 0"),
        (e.cell_count_probability, (3, 2, 0.5), "must not exceed n"),
        (e.expected_count_by_sum, (201, 0.5), "from 1 to 200"),
        (e.cell_average, (sum, [(1, 1)]), "must increase"),
        (e.cell_average, (sum, [(1, 2, 3)]), "must be a pair"),
    ],
)
def test_bad_input(function, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        function(*arguments)
