"""What the arguments of an operation mean, and the harmless changes that follow from that.

A case is a dict of named arguments, as nested lists of floats. Labels and counts are ints.
"""

from collections.abc import Callable, Iterable
from itertools import chain
from math import copysign, floor, fsum, log, prod, sqrt
from operator import mul
from random import Random
from typing import Any

from hahmo.crosscheck.precision import to_single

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


def changed(
    arguments: Arguments, names: set[str], change: Callable[[Any], Any], rank: int = 1
) -> Arguments:
    """Change each vector (rank 1), matrix (2) or number (0) in the named arguments."""
    return {
        name: mapped(change, value, len(AXES[name]) - rank) if name in names else value
        for name, value in arguments.items()
    }


def moved(arguments: Arguments, change: Callable[[Floats], Floats]) -> Arguments:
    """Change each point of the feature space."""
    on_a_line = changed(arguments, LINE, lambda x: change([x])[0], rank=0)
    return changed(on_a_line, places(arguments), change)


def kept(case: Arguments, axis: str, keep: list[int]) -> Arguments:
    """Keep only these places along an axis."""
    fewer = dict(case)
    for name in case:
        for depth, letter in enumerate(axes_of(name, case)):
            if letter == axis:
                fewer[name] = mapped(lambda items: [items[i] for i in keep], fewer[name], depth)
    return changed(fewer, SHARES, normalised) if axis == "c" else fewer


def features(arguments: Arguments) -> int:
    """How many units a case has. Likelihoods share one, and so do losses."""
    return length(arguments, "d") or 1


def shifted(arguments: Arguments, offset: Floats) -> Arguments:
    """Move the origin."""
    return moved(arguments, lambda p: [a + b for a, b in zip(p, offset, strict=True)])


def transformed(arguments: Arguments, T: list[Floats]) -> Arguments:
    """Change the coordinates: a point x becomes T x, and a covariance C becomes T C T'."""

    def of_point(x: Floats) -> Floats:
        return [fsum(map(mul, row, x)) for row in T]

    def of_covariance(C: list[Floats]) -> list[Floats]:
        return symmetric([of_point(list(c)) for c in zip(*map(of_point, C), strict=True)])

    linear = changed(moved(arguments, of_point), {"A"}, of_point)
    return changed(linear, SPREADS, of_covariance, rank=2)


def rescaled(arguments: Arguments, factors: Floats) -> Arguments:
    """Change the unit of each feature. A window's width follows the greatest."""

    def of_point(x: Floats) -> Floats:
        return list(map(mul, x, factors))

    def of_covariance(C: list[Floats]) -> list[Floats]:
        return symmetric(
            [of_point([f * c for c in row]) for f, row in zip(factors, C, strict=True)]
        )

    case = changed(moved(arguments, of_point), {"A"}, of_point)
    case = changed(case, {"likelihoods", "loss", "h"}, max(factors).__mul__, rank=0)
    return changed(case, SPREADS, of_covariance, rank=2)


def nudged(x: float, step: float, rng: Random) -> float:
    """Move a number up or down by a half to a whole step."""
    share = rng.uniform(-0.5, 0.5)
    return x + (share + copysign(0.5, share)) * step


def symmetric(A: list[Floats]) -> list[Floats]:
    return [[A[max(i, j)][min(i, j)] for j in range(len(A))] for i in range(len(A))]


def normalised(weights: Floats) -> Floats:
    whole = fsum(weights)
    return [weight / whole for weight in weights] if whole else weights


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


def unit_factors(widths: Floats, base: float) -> Floats:
    """The powers of the base that bring each width between 1 and the base."""
    return [base ** -floor(log(x, base)) if 1e-300 < x < 1e300 else 1.0 for x in widths]


def given_covariance(arguments: Arguments) -> Any:
    return arguments["covs"][0] if "covs" in arguments else arguments.get("cov")


def tidied(arguments: Arguments, digits: int = 15) -> Arguments:
    """Round every number to so many significant digits."""
    return changed(arguments, measured(arguments), lambda x: float(f"{x:.{digits}g}") + 0.0, rank=0)


def in_single_precision(arguments: Arguments) -> Arguments:
    """Round every number to a float32, so that shares still sum to exactly 1."""

    def shares(values: Floats) -> Floats:
        units = [max(x > 0, round(x * 2**24)) for x in values]
        units[units.index(max(units))] += 2**24 - sum(units)
        return [k / 2**24 for k in units]

    return changed(changed(arguments, measured(arguments), to_single, rank=0), SHARES, shares)
