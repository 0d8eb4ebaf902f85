"""Small things to try a law on, in any chapter. Small whole numbers make ties common."""

from fractions import Fraction
from typing import TypeVar

from hypothesis import strategies as st

from hahmo.numeric import Matrix, Scalar, Vector, diagonal, minus, scaled, vector
from hahmo.strategies import Row

T = TypeVar("T")

HALVES = vector([Fraction(1, 2)] * 2)
_SMALL = st.sampled_from([Fraction(k) for k in (0, 1, -1, 2, -2, 3, -3)])


def exactly(n: int, items: st.SearchStrategy[T]) -> st.SearchStrategy[list[T]]:
    return st.lists(items, min_size=n, max_size=n)


def grid_points(d: int) -> st.SearchStrategy[Row]:
    """Whole numbers from -3 to 3."""
    return exactly(d, _SMALL)


def grid_rows(n: int, d: int, *, distinct: bool = False) -> st.SearchStrategy[list[Row]]:
    return st.lists(grid_points(d), min_size=n, max_size=n, unique_by=tuple if distinct else None)


def not_zero(v: Row) -> Row:
    return v if any(v) else [Fraction(1), *v[1:]]


def moved(x: Vector, step: Scalar, direction: Vector) -> Vector:
    """x + step * direction."""
    return minus(x, scaled(direction, -step))


def between(a: Vector, b: Vector, share: Scalar = Fraction(1, 2)) -> Vector:
    """The point at this share of the way from a to b."""
    return moved(a, share, minus(b, a))


def spherical(variance: Scalar, d: int) -> Matrix:
    """variance * I."""
    return diagonal(vector([variance] * d))
