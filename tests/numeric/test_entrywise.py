"""The kernels on entries, rows and columns, against plain lists of Fractions."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import matrix, sqrt, vector
from hahmo.numeric.entrywise import cells, long_total, magnitudes, plus, products, proportions
from hahmo.numeric.matrices import columns, plus_in_row
from hahmo.numeric.real import Real
from hahmo.numeric.rounding import to_fraction_or_float

numbers = st.fractions(-3, 3, max_denominator=6)
triples = st.lists(numbers, min_size=3, max_size=3)
forms = st.sampled_from([vector, tuple])
table_forms = st.sampled_from([matrix, tuple, lambda A: list(map(vector, A))])


@given(triples, triples, forms, forms)
def test_arithmetic(a, b, form, other):
    pairs = list(zip(a, b, strict=True))
    assert list(plus(form(a), other(b))) == [x + y for x, y in pairs]
    assert list(products(form(a), other(b))) == [x * y for x, y in pairs]
    assert list(magnitudes(form(a))) == [max(x, -x) for x in a]


@given(triples, forms)
def test_proportions_are_a_positive_multiple(v, form):
    *found, factor = proportions(form([*v, Fraction(1)]))
    assert factor > 0 and found == [factor * x for x in v]


@given(st.lists(numbers, min_size=1), st.sets(numbers, min_size=2), forms, forms)
def test_a_cell_is_the_count_of_the_edges_passed(values, edges, form, other):
    *lows, last = edges = sorted(edges)
    for chosen in (values, values + edges):
        expected = [sum(low <= x for low in lows) + (x > last) for x in chosen]
        assert cells(form(chosen), other(edges)) == expected


def test_only_a_sum_that_grows_is_put_off():
    terms = [Fraction(1, k * (k + 1)) for k in range(1, 2000)]
    assert type(long_total(terms)) is Real and type(long_total(terms[:9] * 2000)) is Fraction
    assert to_fraction_or_float(long_total(terms)) == Fraction(1999, 2000)


def test_an_edge_may_be_irrational():
    assert cells(vector([0, 1, 2, 3]), [sqrt(2), 2]) == [0, 0, 1, 2]


@given(st.lists(triples, min_size=2, max_size=4), triples, table_forms, forms)
def test_rows_and_columns(A, v, table, form):
    given_table = table(A)
    assert list(map(list, columns(given_table))) == [[a[j] for a in A] for j in range(3)]
    changed = plus_in_row(given_table, 1, form(v))
    assert list(map(list, changed)) == [A[0], [A[1][j] + v[j] for j in range(3)], *A[2:]]
    assert list(map(list, given_table)) == A
