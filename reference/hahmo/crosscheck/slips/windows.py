"""Slips in the estimates of a density that count, or weigh, the samples near a point."""

from fractions import Fraction
from itertools import pairwise

from hahmo.crosscheck.slips import SHORT_PI, Slips, Variants, pi_of, plainly, value_of
from hahmo.notes import estimation
from hahmo.notes.estimation.density_kinds import Edges
from hahmo.numeric import (
    PI,
    Count,
    Numbers,
    Point,
    Positive,
    Sample,
    Scalar,
    Vector,
    formula,
    ln,
    minus,
    require,
    sqrt,
    squared_distances,
)
from hahmo.numeric.exponentials import sum_exp

_BY_N, _BY_VOLUME = ("not divided by n", "n"), ("not divided by the volume", "V")
_UNDIVIDED = [_BY_N, _BY_VOLUME, ("divided by neither n nor the volume", "nV")]

HISTOGRAM: Variants = {"not-normalised": _UNDIVIDED}
HYPERCUBE = (
    HISTOGRAM
    | plainly("half-width width-not-powered")
    | {"missing-abs": [("only x - x_i is tested", 1), ("only x_i - x is tested", -1)]}
)
LOG_PARZEN: Variants = {
    **HISTOGRAM,
    **plainly("drops-constant half-width missing-half"),
    **SHORT_PI,
    "width-not-powered": [("h for h^d", False), ("h sqrt(2 pi) for its d-th power", True)],
}
PARZEN = {cause: forms for cause, forms in LOG_PARZEN.items() if cause != "drops-constant"} | {
    "not-normalised": [
        *_UNDIVIDED,
        *(
            (f"without (2 pi)^(d/2){words}", f"pi{left}")
            for words, left in [("", ""), (" and h^d", "V"), (", h^d and n", "nV")]
        ),
    ]
}
KNN_DENSITY: Variants = {
    **plainly("width-not-powered squared-distance"),
    "approximate-pi": [
        (words, (pi, in_gamma)) for words, pi in SHORT_PI["approximate-pi"] for in_gamma in (0, 1)
    ],
    "not-normalised": [_BY_N, ("r^d for the volume of the ball", "V")],
    "k-off-by-one": [
        ("the radius is that of neighbour k + 1", (1, 0)),
        ("the radius is that of neighbour k - 1", (-1, 0)),
        ("k - 1 is divided by the volume", (0, -1)),
        ("k + 1 is divided by the volume", (0, 1)),
        ("k + 1 throughout", (1, 1)),
        ("k - 1 throughout", (-1, -1)),
    ],
}


@formula()
def histogram(slips: Slips, values: Numbers, edges: Edges) -> Vector:
    cells = zip(estimation.histogram(values, edges), pairwise(edges), strict=True)
    n = len(values)
    return [p * n * (b - a) / _divisor(slips, n, b - a) for p, (a, b) in cells]


@formula()
def hypercube(slips: Slips, X: Sample, x: Point, h: Positive) -> Scalar:
    side = 2 * h if "half-width" in slips else h
    volume = side if "width-not-powered" in slips else side ** len(x)
    count = estimation.cube_count(X, x, side)
    if sign := value_of(slips, "missing-abs", 0):
        count = sum(all(sign * gap <= side / 2 for gap in minus(x, row)) for row in X)
    return count / _divisor(slips, len(X), volume)


@formula()
def parzen(slips: Slips, X: Sample, x: Point, h: Positive) -> Scalar:
    h = h / 2 if "half-width" in slips else h
    d, rate = len(x), Fraction(-1, 1 if "missing-half" in slips else 2) / h**2
    constant = sqrt(2 * pi_of(slips)) ** (1 if value_of(slips, "width-not-powered", False) else d)
    if "drops-constant" in slips or "pi" in value_of(slips, "not-normalised", ""):
        constant = 1
    volume = h if "width-not-powered" in slips else h**d
    return sum_exp(squared_distances(X, x), rate) / (constant * _divisor(slips, len(X), volume))


@formula()
def log_parzen(slips: Slips, X: Sample, x: Point, h: Positive) -> Scalar:
    return ln(parzen(slips, X, x, h))


@formula()
def knn_density(slips: Slips, X: Sample, x: Point, k: Count) -> Scalar:
    d, (further, more) = len(x), value_of(slips, "k-off-by-one", (0, 0))
    require(1 <= k + further <= len(X), "there is no such neighbour")
    square = sorted(squared_distances(X, x))[k + further - 1]
    require(square > 0, "the ball has no volume")
    r = square if "squared-distance" in slips else sqrt(square)
    undivided = value_of(slips, "not-normalised", "")
    unit = estimation.Minkowski(2).unit_volume(d)
    if "approximate-pi" in slips:  # for an odd d, the gamma function holds a root of pi too
        pi, in_gamma = slips["approximate-pi"][1]
        unit *= sqrt(pi / PI) ** (d - d % 2 * in_gamma)
    volume = (1 if undivided == "V" else unit) * (r if "width-not-powered" in slips else r**d)
    return (k + more) / ((1 if undivided == "n" else len(X)) * volume)


@formula()
def log_knn_density(slips: Slips, X: Sample, x: Point, k: Count) -> Scalar:
    return ln(knn_density(slips, X, x, k))


def _divisor(slips: Slips, n: int, volume: Scalar) -> Scalar:
    undivided = value_of(slips, "not-normalised", "")
    return Fraction(1 if "n" in undivided else n) * (1 if "V" in undivided else volume)
