"""Inputs as rounding might have left them.

An entry moves by the slack times the largest entry of its argument, since sound code may mix the
features. But a feature in far smaller units than the rest must still keep its leading digits.
"""

from math import sqrt
from random import Random

from hahmo.crosscheck.arguments import (
    CHANCES,
    SHARES,
    SPREADS,
    Arguments,
    Floats,
    axes_of,
    leaves,
    measured,
    places,
)
from hahmo.crosscheck.changes import changed, normalised, nudged, symmetric
from hahmo.crosscheck.precision import Precision

KEPT = 1e-5


def perturbed(arguments: Arguments, precision: Precision, rng: Random) -> Arguments:
    case = dict(arguments)
    for name in sorted(measured(case)):
        if name in SPREADS:
            case = changed(case, {name}, lambda C: nudged_covariance(C, precision, rng), rank=2)
        elif name in places(case) | {"A"} and len(axes_of(name, case)) == 2:
            case[name] = _nudged_rows(case[name], precision, rng)
        elif name in places(case) | {"b", "loss"}:
            step = precision.slack * max(map(abs, leaves(case[name])))
            case = changed(case, {name}, lambda x, step=step: nudged(x, step, rng), rank=0)  # type: ignore[misc]
        else:  # a weight, or a width, moves relative to itself
            case = changed(case, {name}, lambda x: nudged(x, precision.slack * x, rng), rank=0)
    return changed(changed(case, SHARES, normalised), CHANCES, lambda P: min(P, 1.0), rank=0)


def nudged_covariance(C: list[Floats], precision: Precision, rng: Random) -> list[Floats]:
    deviations = [sqrt(abs(row[j])) for j, row in enumerate(C)]
    largest = max(deviations) * max(deviations)
    return symmetric(
        [
            [
                nudged(c, _step(largest, s * t, precision), rng)
                for c, t in zip(row, deviations, strict=True)
            ]
            for row, s in zip(C, deviations, strict=True)
        ]
    )


def _nudged_rows(X: list[Floats], precision: Precision, rng: Random) -> list[Floats]:
    sizes = [max(map(abs, column)) for column in zip(*X, strict=True)]
    steps = [_step(max(sizes), size, precision) for size in sizes]
    return [[nudged(x, step, rng) for x, step in zip(row, steps, strict=True)] for row in X]


def _step(largest: float, own: float, precision: Precision) -> float:
    return min(precision.slack * largest, max(KEPT, 1000 * precision.slack) * own)
