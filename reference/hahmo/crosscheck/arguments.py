"""What the arguments of an operation mean.

A case is a dict of named arguments, as nested lists of floats. Labels and counts are ints.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from math import prod, sqrt
from typing import Any

Arguments = dict[str, Any]
Floats = list[float]

# n rows, d features, c classes, m points to classify, a actions, e edges.
AXES = {
    name: axes
    for axes, names in {
        "nd": "X A",
        "md": "Q",
        "cd": "means centres q",
        "d": "x a b mean",
        "dd": "cov",
        "cdd": "covs",
        "n": "y true predicted values",
        "c": "priors likelihoods posteriors weights",
        "ac": "loss",
        "e": "edges",
        "": "prior h k p d q1 q2",
    }.items()
    for name in names.split()
}
PLACES = {"X", "Q", "x", "a", "b", "mean", "means", "centres"}  # points of the feature space
QUERIES = {"x", "Q"}
SPREADS = {"cov", "covs"}
LINE = {"values", "edges"}  # points of a histogram's one feature
SHARES = {"priors", "posteriors", "weights"}
CHANCES = {"prior", "q", "q1", "q2"}
LABELS = {"y", "true", "predicted"}
SETTINGS = {"k", "p", "d"}


def axes_of(name: str, arguments: Arguments) -> str:
    return "n" if name == "b" and "A" in arguments else AXES[name]


def places(arguments: Arguments) -> set[str]:
    """The arguments that are points: not the targets of least squares, nor a vector of bits."""
    return set() if "A" in arguments or "q" in arguments else PLACES.intersection(arguments)


def measured(arguments: Arguments) -> set[str]:
    """The arguments that are real numbers, and so can be rounded."""
    return set(arguments) - LABELS - SETTINGS - ({"x"} if "q" in arguments else set())


def is_flat(items: Iterable[Any]) -> bool:
    """Whether these are all plain numbers, and so can be taken in one go."""
    return {float, int}.issuperset(map(type, items))


def leaves(value: Any) -> list[Any]:
    if not isinstance(value, (list, tuple)):
        return [value]
    return list(value if is_flat(value) else chain.from_iterable(map(leaves, value)))


def mapped(function: Callable[[Any], Any], value: Any, depth: int = 9) -> Any:
    """Apply a function to the leaves of nested lists, or to the items at a lesser depth."""
    if not depth or not isinstance(value, (list, tuple)):
        return function(value)
    if depth == 1 or is_flat(value):
        return list(map(function, value))
    return [mapped(function, item, depth - 1) for item in value]


def length(arguments: Arguments, axis: str) -> int:
    """The length of an axis; 0 if no argument has it."""
    for name, value in arguments.items():
        if axis in (axes := axes_of(name, arguments)):
            for _ in range(axes.index(axis)):
                value = value[0]
            return len(value)
    return 0


def size(arguments: Arguments) -> int:
    """How many numbers a case has."""
    return sum(
        prod(length(arguments, axis) for axis in axes_of(name, arguments)) for name in arguments
    )


def points(arguments: Arguments, *, but: set[str] | None = None) -> list[Floats]:
    """Every point of the feature space that the case holds."""
    found: list[Floats] = []
    names = places(arguments) - (but or set())
    for name, value in arguments.items():
        if name in names:
            found += value if len(AXES[name]) == 2 else [value]
        elif name in LINE:
            found += [[x] for x in value]
    return found


def features(arguments: Arguments) -> int:
    """How many units a case has. Likelihoods share one, and so do losses."""
    return length(arguments, "d") or 1


def anchor(arguments: Arguments) -> Floats:
    """A point amid the data; none if the case has no points."""
    return next(iter(points(arguments, but=QUERIES)), [])


def spreads(arguments: Arguments) -> Floats:
    """How widely each feature varies: 0 for one that is constant."""
    for name in {"likelihoods", "loss"}.intersection(arguments):
        return [max(map(abs, leaves(arguments[name])))]
    if "A" in arguments:
        return [max(map(abs, column)) for column in zip(*arguments["A"], strict=True)]
    if C := given_covariance(arguments):
        return [sqrt(abs(C[j][j])) for j in range(len(C))]
    columns = zip(*points(arguments, but=QUERIES), strict=True)
    return [max(max(column) - min(column), arguments.get("h", 0.0)) for column in columns]


def given_covariance(arguments: Arguments) -> Any:
    return arguments["covs"][0] if "covs" in arguments else arguments.get("cov")
