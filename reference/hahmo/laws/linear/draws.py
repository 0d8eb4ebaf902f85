"""What the laws of chapter 6 are tried on. Small whole numbers make ties common."""

from fractions import Fraction

from hypothesis import strategies as st

from hahmo.laws.law import Draw
from hahmo.notes.linear import LinearClassifier
from hahmo.notes.linear.geometry import from_augmented
from hahmo.numeric import Scalar, Vector, dot, minus, scaled
from hahmo.strategies import Row, numbers

_SMALL = st.sampled_from([Fraction(k) for k in (0, 1, -1, 2, -2, 3, -3)])


def grid_points(d: int) -> st.SearchStrategy[Row]:
    """Whole numbers from -3 to 3."""
    return st.lists(_SMALL, min_size=d, max_size=d)


def grid_rows(n: int, d: int, *, distinct: bool = False) -> st.SearchStrategy[list[Row]]:
    return st.lists(grid_points(d), min_size=n, max_size=n, unique_by=tuple if distinct else None)


def not_zero(v: Row) -> Row:
    return v if any(v) else [Fraction(1), *v[1:]]


def moved(x: Vector, step: Scalar, direction: Vector) -> Vector:
    """x + step * direction."""
    return minus(x, scaled(direction, -step))


def any_linear_classifier(draw: Draw) -> tuple[LinearClassifier, Vector]:
    """Two to five classes in one to three dimensions, and a corner where several often tie."""
    corner = draw("corner", grid_points(draw.whole("features", 1, 3)))
    through_the_corner = grid_points(len(corner)).map(lambda w: [-dot(w, corner), *w])
    anywhere = st.tuples(numbers(), grid_points(len(corner))).map(lambda a: [a[0], *a[1]])
    A = draw(
        "w0 and w of each class", st.lists(through_the_corner | anywhere, min_size=2, max_size=5)
    )
    return from_augmented(range(len(A)), A), corner
