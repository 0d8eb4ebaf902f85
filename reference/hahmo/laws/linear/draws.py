"""What the laws of chapter 6 are tried on. Small whole numbers make ties common."""

from fractions import Fraction

from hypothesis import strategies as st

from hahmo.laws.law import Draw
from hahmo.notes.linear import LinearClassifier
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
    c, d = draw.whole("classes", 2, 5), draw.whole("features", 1, 3)
    weights, corner = draw("weights", grid_rows(c, d)), draw("corner", grid_points(d))
    thresholds = [st.just(-dot(w, corner)) | numbers() for w in weights]
    return LinearClassifier(range(c), weights, draw("thresholds", st.tuples(*thresholds))), corner
