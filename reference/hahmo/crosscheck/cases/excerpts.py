"""The arguments of an operation, taken from some rows of a table."""

from collections.abc import Callable
from functools import partial
from math import ceil, dist, floor, log2
from operator import sub
from random import Random
from typing import Any, NamedTuple

from hahmo.crosscheck.arguments import Arguments, Floats, mapped
from hahmo.crosscheck.changes import normalised
from hahmo.crosscheck.operation import Operation
from hahmo.notes.estimation import ml_covariance, ml_mean
from hahmo.numeric import Matrix, Sample, formula, require_nonsingular

MAX_POINTS = 30  # to classify in a case
MAX_TERMS = 2_000_000  # in the distances from those to all rows


class Rows(NamedTuple):
    X: list[Floats]
    y: list[int]  # 0 to c - 1; empty if there are no labels

    def only(self, places: list[int]) -> "Rows":
        y = [self.y[i] for i in places if self.y]
        index = {label: i for i, label in enumerate(sorted(set(y)))}
        return Rows([self.X[i] for i in places], [index[label] for label in y])


def classes(rows: Rows) -> list[list[int]]:
    """The places of each class's rows. With no labels, all are of one class."""
    groups: dict[int, list[int]] = {}
    for i in range(len(rows.X)):
        groups.setdefault(rows.y[i] if rows.y else 0, []).append(i)
    return [groups[label] for label in sorted(groups)]


def arguments_from(operation: Operation, rows: Rows, rng: Random, is_whole: bool) -> Arguments:
    """Points to ask about are held out of the sample, unless that is to be whole."""
    takes = operation.arguments
    asked = _asked(rows, rng, takes)
    rest = rows if is_whole else rows.only([i for i in range(len(rows.X)) if i not in asked])
    X, y = rest
    Q = [rows.X[i] for i in asked]
    x = Q[0] if Q else rng.choice(X)
    makers: dict[str, Callable[[], Any]] = {
        "X": lambda: X,
        "y": lambda: y,
        "Q": lambda: Q or [x],
        "x": lambda: list(map(int, x)) if "q" in takes else x,
        "a": lambda: x,
        "A": lambda: X if y else [row[:-1] for row in X],
        "b": partial(_targets, rest) if "A" in takes else partial(rng.choice, X),
        "p": lambda: rng.choice([1, 2, 3, 4]),
        "k": lambda: min(rng.choice([1, 3, 5, 7]), max(1, len(X) - 2)),
        "h": lambda: _width(X, x, rng, is_cube=operation.name == "hypercube-density"),
        "mean": lambda: ml_mean(X),
        "cov": partial(_covariance, X),
        "prior": lambda: len(rng.choice(_components(rest))) / (len(X) + 1),
        "means": lambda: list(map(ml_mean, _components(rest))),
        "covs": lambda: list(map(_covariance, _components(rest))),
        "priors": partial(_shares, rest),
        "weights": partial(_shares, rest),
        "centres": lambda: list(map(rng.choice, _components(rest))),
        "q": lambda: list(map(_chances, _components(rest))),
    }
    if "edges" in takes:
        return _cells(rng.choice(list(zip(*X, strict=True))), rng)
    return {name: mapped(lambda number: number, makers[name]()) for name in takes}


def _asked(rows: Rows, rng: Random, takes: list[str]) -> list[int]:
    """Some rows, never the first two of a class."""
    spare = [i for group in classes(rows) for i in group[2:]]
    most = min(MAX_POINTS, 1 + len(spare) // 5, MAX_TERMS // (len(rows.X) * len(rows.X[0])))
    count = most if "Q" in takes else not {"x", "a"}.isdisjoint(takes)
    return rng.sample(spare, min(count, len(spare)))


@formula()
def _covariance(X: Sample) -> Matrix:
    """Rounding could make a singular one pass for positive definite."""
    require_nonsingular("a sample", cov := ml_covariance(X), rows=len(X))
    return cov


def _targets(rows: Rows) -> Floats:
    return list(map(float, rows.y)) or [row[-1] for row in rows.X]


def _width(X: list[Floats], x: Floats, rng: Random, *, is_cube: bool) -> float:
    """A window that reaches some of the nearest rows, and has none just on its edge."""
    gaps = {2 * max(map(abs, map(sub, row, x))) if is_cube else dist(row, x) / 2 for row in X}
    near = sorted(gaps - {0})[: 1 + len(X) // 10] or [1.0]
    return rng.choice(near) * rng.uniform(1.01, 1.2)


def _components(rows: Rows) -> list[list[Floats]]:
    """The classes; or for want of two, the halves along the first feature."""
    if len(groups := classes(rows)) > 1:
        return [[rows.X[i] for i in group] for group in groups]
    X, half = sorted(rows.X), len(rows.X) // 2
    return [X[:half] or X, X[half:]]


def _shares(rows: Rows) -> Floats:
    return normalised([float(len(part)) for part in _components(rows)])


def _chances(X: list[Floats]) -> Floats:
    """By the rule of succession, so that no row is impossible."""
    return [(sum(column) + 1) / (len(X) + 2) for column in zip(*X, strict=True)]


def _cells(values: tuple[float, ...], rng: Random) -> Arguments:
    """Equal cells. Their width is a power of two, so no way to find an edge rounds."""
    low, high = min(values), max(values)
    width = 2.0 ** ceil(log2(high - low or abs(low) or 1) - rng.uniform(1, 4))
    steps = range(floor(low / width), floor(high / width) + 2)
    return {"values": list(values), "edges": [k * width for k in steps]}
