"""Naming numerical faults: a harmless change of the input that makes the failure go away."""

from collections.abc import Callable, Iterator
from math import fsum, log2, sqrt
from typing import NamedTuple

from hahmo.crosscheck import slips
from hahmo.crosscheck.arguments import (
    QUERIES,
    Arguments,
    Floats,
    anchor,
    changed,
    given_covariance,
    leaves,
    length,
    rescaled,
    shifted,
    spreads,
    transformed,
    unit_factors,
)
from hahmo.crosscheck.matching import Trial
from hahmo.crosscheck.operations import Operation
from hahmo.notes.estimation import ml_covariance

UNDERFLOWS_BELOW = -690.0  # ln 1e-300
SAFE_ABOVE = -600.0


class Cure(NamedTuple):
    cause: str
    change: str  # in words
    arguments: Arguments


def cures(operation: Operation, trial: Trial, found: slips.Slips) -> Iterator[Cure]:
    """Yield a change for each difficulty that the case really has."""
    case, overflowed = trial.case.arguments, trial.outcome.overflowed
    widths = spreads(case)
    if length(case, "d") and max(map(abs, anchor(case))) > 1000 * max(widths):
        centred = shifted(case, [-x for x in anchor(case)])
        yield Cure("cancellation", "moved to the origin", centred)
    if any(width and not 0.1 < width < 50 for width in widths):
        factors = unit_factors(case, 2.0)  # these change no rounding error, so no cure is luck
        cause = "overflow" if overflowed else "depends-on-units"
        shown = ", ".join(
            f"2^{log2(x):.0f}" for x in (factors if len(set(factors)) > 1 else factors[:1])
        )
        yield Cure(cause, f"multiplied by {shown}", rescaled(case, factors))
    scores = operation.logs or operation.altered
    if scores and QUERIES.intersection(case):
        least = min(leaves(scores(found, **case)))
        if overflowed or least < UNDERFLOWS_BELOW:
            change = f"with the point brought in from a log density of {least:.4g} to over -600"
            nearer = _nearer(case, lambda case: min(leaves(scores(found, **case))) > SAFE_ABOVE)
            yield Cure("overflow" if overflowed else "underflow", change, nearer)
    if T := _whitening(case):
        yield Cure("ill-conditioning", "in coordinates that are uncorrelated", transformed(case, T))


def _nearer(case: Arguments, is_near: Callable[[Arguments], bool]) -> Arguments:
    centre = anchor(case)
    for _ in range(64):
        case = changed(
            case, QUERIES, lambda x: [(a + b) / 2 for a, b in zip(x, centre, strict=True)]
        )
        if is_near(case):
            break
    return case


def _whitening(case: Arguments) -> list[Floats] | None:
    """A T with T C T' = I, if some feature is nearly determined by the others."""
    C = given_covariance(case)
    if C is None and "y" in case:
        C = ml_covariance([x for x, y in zip(case["X"], case["y"], strict=True) if y == 0])
    if C is None:
        return None

    def inner(u: Floats, v: Floats) -> float:
        return fsum(a * C[i][j] * b for i, a in enumerate(u) for j, b in enumerate(v))

    T: list[Floats] = []
    least_share = 1.0
    for i in range(len(C)):
        row = [float(i == j) for j in range(len(C))]
        for earlier in T:
            along = inner(row, earlier)
            row = [a - along * b for a, b in zip(row, earlier, strict=True)]
        if (left := inner(row, row)) <= 0:
            return None
        least_share = min(least_share, left / C[i][i])
        T.append([a / sqrt(left) for a in row])
    return T if least_share < 0.01 else None
