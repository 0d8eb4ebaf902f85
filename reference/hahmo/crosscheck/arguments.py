"""What the arguments of an operation mean, and the harmless changes that follow from that.

A case is a dict of named arguments, as nested lists of floats.
"""

from collections.abc import Callable, Iterator
from math import copysign, floor, fsum, log, prod, sqrt
from operator import mul
from random import Random
from typing import Any

Arguments = dict[str, Any]
Floats = list[float]

# n rows, d features, c classes, m points to classify.
AXES = {
    "X": "nd",
    "Q": "md",
    "y": "n",
    "x": "d",
    "a": "d",
    "b": "d",
    "mean": "d",
    "means": "cd",
    "cov": "dd",
    "covs": "cdd",
    "prior": "",
    "priors": "c",
    "likelihoods": "c",
}
SPREADS = {name for name, axes in AXES.items() if axes.endswith("dd")}
PLACES = {name for name, axes in AXES.items() if axes.endswith("d")} - SPREADS
QUERIES = {"x", "Q"}
LABELS = {"y"}
WEIGHTS = set(AXES) - PLACES - SPREADS - LABELS


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list | tuple):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def mapped(function: Callable[[Any], Any], value: Any, depth: int = 9) -> Any:
    """Apply a function to the leaves of nested lists, or to the items at a lesser depth."""
    if depth and isinstance(value, list | tuple):
        return [mapped(function, item, depth - 1) for item in value]
    return function(value)


def length(arguments: Arguments, axis: str) -> int:
    """The length of an axis; 0 if no argument has it."""
    for name, value in arguments.items():
        if axis in AXES[name]:
            for _ in range(AXES[name].index(axis)):
                value = value[0]
            return len(value)
    return 0


def size(arguments: Arguments) -> int:
    """How many numbers a case has."""
    return sum(prod(length(arguments, axis) for axis in AXES[name]) for name in arguments)


def points(arguments: Arguments, names: set[str] = PLACES) -> list[Floats]:
    """Every point of the feature space that these arguments hold."""
    found: list[Floats] = []
    for name, value in arguments.items():
        if name in names:
            found += value if len(AXES[name]) == 2 else [value]
    return found


def changed(
    arguments: Arguments, names: set[str], change: Callable[[Any], Any], rank: int = 1
) -> Arguments:
    """Change each vector (rank 1), matrix (2) or number (0) in the named arguments."""
    return {
        name: mapped(change, value, len(AXES[name]) - rank) if name in names else value
        for name, value in arguments.items()
    }


def shifted(arguments: Arguments, offset: Floats) -> Arguments:
    """Move the origin."""
    return changed(arguments, PLACES, lambda p: [a + b for a, b in zip(p, offset, strict=True)])


def transformed(arguments: Arguments, T: list[Floats]) -> Arguments:
    """Change the coordinates: a point x becomes T x, and a covariance C becomes T C T'."""

    def of_point(x: Floats) -> Floats:
        return [fsum(map(mul, row, x)) for row in T]

    def of_covariance(C: list[Floats]) -> list[Floats]:
        return symmetric([of_point(list(c)) for c in zip(*map(of_point, C), strict=True)])

    return changed(changed(arguments, PLACES, of_point), SPREADS, of_covariance, rank=2)


def rescaled(arguments: Arguments, factors: Floats) -> Arguments:
    """Change the unit of each feature. Likelihoods, which have no features, share one factor."""
    if "likelihoods" in arguments:
        return changed(arguments, {"likelihoods"}, factors[0].__mul__, rank=0)
    d = len(factors)
    return transformed(arguments, [[f * (i == j) for j in range(d)] for i, f in enumerate(factors)])


def nudged(value: Any, step: float, rng: Random) -> Any:
    """Move each number up or down by a half to a whole step."""

    def moved(x: float) -> float:
        share = rng.uniform(-0.5, 0.5)
        return x + (share + copysign(0.5, share)) * step

    return mapped(moved, value)


def symmetric(A: list[Floats]) -> list[Floats]:
    return [[A[max(i, j)][min(i, j)] for j in range(len(A))] for i in range(len(A))]


def normalised(weights: Floats) -> Floats:
    return [weight / fsum(weights) for weight in weights]


def anchor(arguments: Arguments) -> Floats:
    """A point amid the data."""
    return points(arguments, PLACES - QUERIES)[0]


def spreads(arguments: Arguments) -> Floats:
    """How widely each feature varies: 0 for one that is constant."""
    if "likelihoods" in arguments:
        return [max(arguments["likelihoods"])]
    if C := given_covariance(arguments):
        return [sqrt(abs(C[j][j])) for j in range(len(C))]
    columns = zip(*points(arguments, PLACES - QUERIES), strict=True)
    return [max(column) - min(column) for column in columns]


def unit_factors(arguments: Arguments, base: float) -> Floats:
    """The powers of the base that bring each feature's spread between 1 and the base."""
    return [base ** -floor(log(x, base)) if x > 1e-300 else 1.0 for x in spreads(arguments)]


def given_covariance(arguments: Arguments) -> Any:
    return arguments["covs"][0] if "covs" in arguments else arguments.get("cov")


def tidied(arguments: Arguments, digits: int = 15) -> Arguments:
    """Round every number to so many significant digits."""
    return changed(arguments, set(AXES) - LABELS, lambda x: float(f"{x:.{digits}g}") + 0.0, rank=0)
