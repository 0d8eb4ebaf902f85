"""Chapter 6 against FLINT's exact solver, and NumPy and SciPy on plain cases."""

import random
from fractions import Fraction

import pytest

from hahmo.notes.linear import least_squares, linear_separability

flint = pytest.importorskip("flint")
np = pytest.importorskip("numpy")


@pytest.mark.parametrize(("n", "d"), [(30, 4), (8, 8), (50, 12), (45, 34)])
@pytest.mark.parametrize(("offset", "spread"), [(0, 0), (1e12, 0), (0, 60)])
def test_least_squares_bit_for_bit(n, d, offset, spread):
    draw = random.Random(n)
    units = [10.0 ** draw.randint(-spread, spread) for _ in range(d + 1)]
    rows = [[(offset + draw.gauss(0, 1)) * unit for unit in units] for _ in range(n)]
    exact = [[flint.fmpq(*x.as_integer_ratio()) for x in row] for row in rows]
    A, b = flint.fmpq_mat([row[1:] for row in exact]), flint.fmpq_mat([row[:1] for row in exact])
    w = (A.transpose() * A).solve(A.transpose() * b).entries()
    expected = tuple(float(Fraction(int(x.p), int(x.q))) for x in w)
    assert least_squares([row[1:] for row in rows], [row[0] for row in rows]) == expected


def test_the_shortest_minimiser_is_numpys():
    draw = np.random.default_rng(0)
    for n, d, rank in [(9, 5, 3), (4, 9, 4), (5, 8, 2)]:
        A = draw.integers(-4, 5, (n, rank)) @ draw.integers(-4, 5, (rank, d))
        b = draw.normal(size=n)
        assert np.allclose(least_squares(A, b), np.linalg.lstsq(A, b, rcond=1e-10)[0])


def test_separability_is_scipys():
    linprog = pytest.importorskip("scipy.optimize").linprog
    draw = np.random.default_rng(1)
    for _ in range(30):
        X, y = draw.normal(size=(12, 5)), np.arange(12) % 2
        Y = np.c_[np.ones(12), X] * (1 - 2 * y)[:, None]
        program = linprog(np.zeros(6), A_ub=-Y, b_ub=-np.ones(12), bounds=(None, None))
        assert linear_separability(X, y).separable == program.success
