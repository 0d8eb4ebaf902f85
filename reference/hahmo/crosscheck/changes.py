"""Changes of a case that follow from what its arguments mean: of origin, units, size, digits."""

from collections.abc import Callable
from math import copysign, floor, fsum, log
from operator import mul
from random import Random
from typing import Any

from hahmo.crosscheck.arguments import (
    AXES,
    LINE,
    SHARES,
    SPREADS,
    Arguments,
    Floats,
    axes_of,
    mapped,
    measured,
    places,
)
from hahmo.crosscheck.precision import to_single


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


def unit_factors(widths: Floats, base: float) -> Floats:
    """The powers of the base that bring each width between 1 and the base."""
    return [base ** -floor(log(x, base)) if 1e-300 < x < 1e300 else 1.0 for x in widths]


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
