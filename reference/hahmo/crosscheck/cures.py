"""Naming numerical faults: a harmless change of the input that makes the failure go away."""

from array import array
from collections.abc import Callable, Iterator
from math import fsum, sqrt
from typing import Any, NamedTuple

from hahmo.crosscheck import slips
from hahmo.crosscheck.arguments import (
    AXES,
    LABELS,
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
    tidied,
    transformed,
    unit_factors,
)
from hahmo.crosscheck.matching import Trial
from hahmo.crosscheck.operations import Operation
from hahmo.crosscheck.worker import Outcome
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
        factors = unit_factors(case)
        cause = "overflow" if overflowed else "depends-on-units"
        shown = ", ".join(f"{x:g}" for x in (factors if len(set(factors)) > 1 else factors[:1]))
        yield Cure(cause, f"multiplied by {shown}", tidied(rescaled(case, factors)))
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


def single_precision_evidence(
    operation: Operation, trials: list[Trial], run: Callable[[Arguments], Outcome]
) -> str | None:
    """Return what shows that the subject computes in float32, if anything does."""
    answered = [trial for trial in trials if trial.outcome.failure is None]
    numbers = [x for trial in answered for x in leaves(trial.outcome.value) if type(x) is float]
    if numbers and not operation.decides and all(_single(x) == x or x != x for x in numbers):
        return "every number that it returns is a float32"
    for case, outcome in answered:
        coarse = run(changed(case.arguments, set(AXES) - LABELS, _single, rank=0))
        if repr(coarse.value) != repr(outcome.value):
            return None
    return "rounding the input to float32 changes none of its answers"


def _single(x: Any) -> float:
    return array("f", [x])[0]
