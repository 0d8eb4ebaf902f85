"""solve and the kernels of least squares, against their definitions and defining equations."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import InvalidInput, determinant, matrix, scaled, solve, times, vector, without
from hahmo.numeric.echelon import PRIME, Echelon, Lifting
from hahmo.numeric.elimination import inverse_columns
from hahmo.numeric.least_squares import gram, gram_solve, transposed
from hahmo.numeric.matrices import signed_rows, with_ones

entries = st.sampled_from([0, 0, 1, -1, 2, -6, Fraction(1, 3), Fraction(5, 2**70), 10**20])


@st.composite
def systems(draw, square=False):
    n = draw(st.integers(1, 5))
    d = n if square else draw(st.integers(1, 5))
    row = st.lists(entries.map(Fraction), min_size=d, max_size=d)
    return draw(st.lists(row, min_size=n, max_size=n)), draw(row)


class Foreign(Fraction):
    """A rational that no kernel recognises, so that its definition runs."""

    def __add__(self, other):
        return Foreign(Fraction(self) + Fraction(other))

    def __mul__(self, other):
        return Foreign(Fraction(self) * Fraction(other))

    __radd__, __rmul__ = __add__, __mul__


def foreign(A):
    return [[Foreign(a) for a in row] for row in A]


def lists(A):
    return [list(row) for row in A]


def product(A, x):
    return [sum(a * b for a, b in zip(row, x, strict=True)) for row in A]


@given(systems(square=True))
def test_solve_equals_its_definition(system):
    A, b = system
    if determinant(A) == 0:
        with pytest.raises(InvalidInput, match="singular"):
            solve(A, b)
    else:
        assert list(solve(A, b)) == list(solve(foreign(A), b))
        assert product(A, solve(A, b)) == b


@given(systems(square=True))
def test_the_inverse_undoes_the_matrix(system):
    A, _ = system
    if determinant(A) == 0:
        with pytest.raises(InvalidInput, match="singular"):
            inverse_columns(matrix(A))
    else:
        identity = [[int(i == j) for j in range(len(A))] for i in range(len(A))]
        for form in (matrix(A), foreign(A)):
            assert [product(A, column) for column in inverse_columns(form)] == identity


@pytest.mark.parametrize("corner", [0, 1])
def test_a_large_system_is_lifted_unless_a_pivot_vanishes(corner):
    draw = random.Random(0)
    A = [[draw.randint(-99_999, 99_999) for _ in range(34)] for _ in range(34)]
    A[0][0], b = corner, [draw.randint(-9, 9) for _ in A]
    exact = matrix(A)
    assert product(A, solve(exact, b)) == b
    assert ((Echelon,) in exact.memo) == (corner == 0)
    with pytest.raises(InvalidInput, match="singular"):
        solve([*A[:-1], A[1]], b)


def test_integers_stay_exact():
    assert list(solve([[3, 1], [1, 3]], [1, 0])) == [Fraction(3, 8), Fraction(-1, 8)]
    assert determinant([[3, 10**20], [1, 1]]) == 3 - 10**20


@given(systems())
def test_elimination_solves_any_consistent_system(system):
    A, x = system
    assert product(A, Echelon(matrix(A)).solution(vector(product(A, x)))) == product(A, x)


@given(systems())
def test_products_equal_their_definitions(system):
    A, v = system
    signs = [(-1) ** i for i in range(len(A))]
    for kernel in (transposed, gram, with_ones, lambda X: signed_rows(X, signs)):
        assert lists(kernel(matrix(A))) == lists(kernel(foreign(A)))
    assert list(times(matrix(A), vector(v))) == product(A, v)
    assert list(scaled(vector(v), Fraction(-2, 3))) == [x * -2 / 3 for x in v]


@given(systems())
def test_gram_solve_equals_its_definition_with_any_row_left_out(system):
    A, v = system
    whole = matrix(A)
    assert list(gram_solve(whole, vector(v))) == list(gram_solve(foreign(A), v))
    for i in range(len(A) if A[1:] else 0):
        expected = gram_solve(foreign(A[:i] + A[i + 1 :]), v)
        assert list(gram_solve(without(whole, i), vector(v))) == list(expected)


@given(systems(square=True))
def test_lifting_equals_elimination_without_falling_back(system):
    A, b = system
    lifting = Lifting(matrix(A))
    if lifting.inverse:
        assert list(lifting.solution(vector(b))) == list(solve(A, b))
        assert "steps" not in vars(lifting)


def test_lifting_declines_a_pivot_that_its_prime_divides():
    assert Lifting(matrix([[PRIME, 1], [1, 1]])).inverse is None


@pytest.mark.parametrize("repeated_column", [False, True])
def test_many_columns(repeated_column):
    draw = random.Random(0)
    A = [[draw.randint(-9, 9) for _ in range(34)] for _ in range(40)]
    x = [Fraction(draw.randint(-9, 9), 7) for _ in range(34)]
    if repeated_column:
        A, x = [[*row, row[0]] for row in A], [*x, x[0]]
    v = product(lists(zip(*A, strict=True)), product(A, x))
    assert list(gram_solve(matrix(A), vector(v))) == x
