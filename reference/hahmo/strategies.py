"""Hypothesis strategies for the objects of pattern recognition. See docs/laws.md.

Each builds a valid value directly, in lists of exact Fractions, and shrinks to small whole numbers.
`.map(as_floats)` gives floats. A size is a number, or a strategy for one.
"""

from fractions import Fraction
from typing import Any, NamedTuple

from hypothesis import strategies as st

from hahmo.numeric import require

__all__ = [
    "Labelled",
    "Mixture",
    "as_floats",
    "distributions",
    "labelled_samples",
    "loss_tables",
    "matrices",
    "mixtures",
    "numbers",
    "points",
    "positive_definite",
    "positives",
    "probabilities",
    "samples",
    "separable_sets",
]

Size = int | st.SearchStrategy[int]
Row = list[Fraction]

_FEATURES, _CLASSES, _ROWS = st.integers(1, 3), st.integers(2, 4), st.integers(1, 6)


class Labelled(NamedTuple):
    X: list[Row]
    y: list[int]


class Mixture(NamedTuple):
    weights: Row
    means: list[Row]
    covs: list[list[Row]]


def as_floats(value: Any) -> Any:
    """Turn every Fraction in a value into the nearest float. Labels stay integers."""
    if isinstance(value, list):
        return list(map(as_floats, value))
    if isinstance(value, tuple):
        return getattr(value, "_make", tuple)(map(as_floats, value))
    return float(value) if isinstance(value, Fraction) else value


def _by_simplicity(values: set[Fraction]) -> st.SearchStrategy[Fraction]:
    return st.sampled_from(sorted(values, key=lambda x: (x.denominator, abs(x), x < 0)))


_NUMBERS = _by_simplicity({Fraction(k, 4) for k in range(-32, 33)})
_POSITIVES = _by_simplicity({Fraction(k, 4) for k in range(1, 33)})
_PROBABILITIES = _by_simplicity({Fraction(k, n) for n in range(1, 13) for k in range(n + 1)})
_INNER = _by_simplicity({Fraction(k, n) for n in range(2, 13) for k in range(1, n)})


def numbers() -> st.SearchStrategy[Fraction]:
    """Quarters from -8 to 8: floats hold them exactly, and they often tie."""
    return _NUMBERS


def positives() -> st.SearchStrategy[Fraction]:
    """Quarters from 1/4 to 8."""
    return _POSITIVES


def probabilities(*, inner: bool = False) -> st.SearchStrategy[Fraction]:
    """Numbers from 0 to 1, with denominators up to 12. `inner` leaves out 0 and 1."""
    return _INNER if inner else _PROBABILITIES


@st.composite
def points(draw: st.DrawFn, features: Size = _FEATURES) -> Row:
    """Vectors of `numbers`."""
    return _drawn(draw, _NUMBERS, _size(draw, "features", features))


@st.composite
def matrices(draw: st.DrawFn, rows: Size = _ROWS, columns: Size = _FEATURES) -> list[Row]:
    """Matrices of `numbers`, of any rank."""
    n, d = _size(draw, "rows", rows), _size(draw, "columns", columns)
    return [_drawn(draw, _NUMBERS, d) for _ in range(n)]


@st.composite
def distributions(draw: st.DrawFn, outcomes: Size = _CLASSES, *, positive: bool = False) -> Row:
    """Probabilities that sum to exactly 1. Some may be 0, unless `positive`."""
    k = _size(draw, "outcomes", outcomes)
    counts = _drawn(draw, st.integers(int(positive), 12), k)
    counts = counts if any(counts) else [1] * k
    return [Fraction(count, sum(counts)) for count in counts]


@st.composite
def positive_definite(
    draw: st.DrawFn, features: Size | None = None, *, condition: float | Fraction | None = None
) -> list[Row]:
    """Symmetric positive definite matrices.

    With a `condition`, the greatest eigenvalue is exactly that many times the least.
    """
    usual = _FEATURES if condition is None else st.integers(2, 4)
    d = _size(draw, "features", usual if features is None else features)
    if condition is None:  # B B' for a triangular B
        B = [[*_drawn(draw, _NUMBERS, i), draw(_POSITIVES)] for i in range(d)]
        return [[_inner(a, b) for b in B] for a in B]
    require(
        isinstance(condition, int | float | Fraction) and 1 <= condition < 1e300,
        f"condition must be from 1 to 1e300, but is {condition!r}",
    )
    require(d > 1 or condition == 1, "a matrix of one feature has the condition 1")
    shares = [Fraction(1), *_drawn(draw, probabilities(), max(0, d - 2)), Fraction(0)][:d]
    eigenvalues = [1 + share * (Fraction(condition) - 1) for share in shares]
    # A reflection is orthogonal and rational, so the eigenvalues stay exact.
    v = [Fraction(k) for k in _drawn(draw, st.integers(-3, 3), d)]
    H = [
        [(i == j) - 2 * a * b / (_inner(v, v) or 1) for j, b in enumerate(v)]
        for i, a in enumerate(v)
    ]
    return [[_inner([e * h for e, h in zip(eigenvalues, a, strict=True)], b) for b in H] for a in H]


@st.composite
def samples(
    draw: st.DrawFn, rows: Size = _ROWS, features: Size = _FEATURES, *, spanning: bool = False
) -> list[Row]:
    """Rows of data. `spanning` makes the covariance nonsingular, with d + 1 rows at the least."""
    n, d = _size(draw, "rows", rows), _size(draw, "features", features)
    if not spanning:
        return draw(matrices(n, d))
    corner = draw(points(d))
    edges = [[*_drawn(draw, _NUMBERS, i), draw(_POSITIVES), *[0] * (d - i - 1)] for i in range(d)]
    simplex = [corner, *([a + b for a, b in zip(corner, edge, strict=True)] for edge in edges)]
    return simplex + [draw(points(d)) for _ in range(n - d - 1)]


@st.composite
def labelled_samples(
    draw: st.DrawFn,
    classes: Size = _CLASSES,
    features: Size = _FEATURES,
    rows: Size = _ROWS,
    *,
    spanning: bool = False,
) -> Labelled:
    """X and y, in mixed order. Each of the classes 0 to c - 1 is one of `samples`."""
    c, d = _size(draw, "classes", classes), _size(draw, "features", features)
    parts = [draw(samples(rows, d, spanning=spanning)) for _ in range(c)]
    return _shuffled(draw, [(x, label) for label, part in enumerate(parts) for x in part])


@st.composite
def separable_sets(
    draw: st.DrawFn, classes: Size = 2, features: Size = _FEATURES, rows: Size = _ROWS
) -> Labelled:
    """X and y that a linear classifier separates strictly.

    A class is a centre and the points nearest to it: about `rows` of them, on average.
    """
    c, d = _size(draw, "classes", classes), _size(draw, "features", features)
    require(c <= 16**d, f"classes must be at most {16**d} for these features, but is {c}")
    centres = draw(st.lists(points(d), min_size=c, max_size=c, unique_by=tuple))
    labelled = [(centre, label) for label, centre in enumerate(centres)]
    for _ in range(c * (_size(draw, "rows", rows) - 1)):
        x = draw(points(d))
        scores = [2 * _inner(x, centre) - _inner(centre, centre) for centre in centres]
        if scores.count(max(scores)) == 1:
            labelled.append((x, scores.index(max(scores))))
    return _shuffled(draw, labelled)


@st.composite
def loss_tables(draw: st.DrawFn, actions: Size = _CLASSES, classes: Size = _CLASSES) -> list[Row]:
    """Costs from 0 to 12: a row for each action, a column for each true class."""
    a, c = _size(draw, "actions", actions), _size(draw, "classes", classes)
    return [list(map(Fraction, _drawn(draw, st.integers(0, 12), c))) for _ in range(a)]


@st.composite
def mixtures(draw: st.DrawFn, components: Size = _CLASSES, features: Size = _FEATURES) -> Mixture:
    """Positive weights, means and covariances: a normal mixture, or normal classes."""
    c, d = _size(draw, "components", components), _size(draw, "features", features)
    weights = draw(distributions(c, positive=True))
    return Mixture(weights, draw(matrices(c, d)), _drawn(draw, positive_definite(d), c))


def _size(draw: st.DrawFn, name: str, size: Size) -> int:
    n = draw(size) if isinstance(size, st.SearchStrategy) else size
    require(type(n) is int and n >= 1, f"{name} must be a whole number from 1, but is {n!r}")
    return n


def _drawn(draw: st.DrawFn, strategy: st.SearchStrategy[Any], count: int) -> list[Any]:
    return [draw(strategy) for _ in range(count)]


def _inner(a: Row, b: Row) -> Fraction:
    """Rows of a triangular matrix differ in length."""
    return sum((p * q for p, q in zip(a, b, strict=False)), Fraction())


def _shuffled(draw: st.DrawFn, labelled: list[tuple[Row, int]]) -> Labelled:
    mixed = draw(st.permutations(labelled))
    return Labelled([x for x, _ in mixed], [label for _, label in mixed])
