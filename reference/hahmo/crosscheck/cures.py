"""Naming numerical faults: a harmless change of the input that makes the failure go away."""

from collections.abc import Callable, Iterator
from itertools import product
from math import fsum, log2, sqrt
from typing import NamedTuple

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
from hahmo.crosscheck.cases import PLAIN
from hahmo.crosscheck.operations import Operation
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.trials import Bench, Trial
from hahmo.notes.estimation import ml_covariance

UNDERFLOWS_BELOW = -690.0  # ln 1e-300
SAFE_ABOVE = -600.0
JUST_PAST_UNDERFLOW = -800.0


class Cure(NamedTuple):
    cause: str
    change: str  # in words
    arguments: Arguments


def cures(trial: Trial, found: Slips) -> Iterator[Cure]:
    """Yield a change for each difficulty that the case really has."""
    case, overflowed = trial.arguments, trial.outcome.overflowed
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
    if QUERIES.intersection(case):
        least = min(_logs(trial.operation, found, case))
        if overflowed or least < UNDERFLOWS_BELOW:
            change = f"with the point brought in from a log density of {least:.4g} to over -600"
            nearer = _brought_in(
                case, lambda moved: min(_logs(trial.operation, found, moved)) > SAFE_ABOVE
            )
            yield Cure("overflow" if overflowed else "underflow", change, nearer)
    if T := _whitening(case):
        yield Cure("ill-conditioning", "in coordinates that are uncorrelated", transformed(case, T))


def has_the_mark_of(cause: str, bench: Bench, trials: list[Trial], found: Slips) -> bool:
    """Any bug that large numbers set off has the same cures. These tell the real thing."""
    if cause == "cancellation":  # nearer the origin it is still off, by about eps * offset^2
        family = "near ties" if bench.operation.decides else PLAIN
        samples = [trial.arguments for trial in trials if trial.family == family][:20]
        marks = 0
        for case, offset in product(samples, (3e4, 1e5, 3e5)):
            moved = bench.trial(family, shifted(case, [offset] * length(case, "d")))
            is_slight = moved.judge(found).is_within(moved.outcome, 1e-14 * offset**2)
            marks += is_slight and moved.fails(found)
        return marks >= max(1, len(samples) // (3 if bench.operation.decides else 2))
    if cause == "underflow":  # it fails as soon as the densities leave the range of floats

        def is_near(case: Arguments) -> bool:
            return max(_logs(bench.operation, found, case)) > JUST_PAST_UNDERFLOW

        failing = (trial.arguments for trial in trials if trial.fails(found))
        return any(bench.trial(PLAIN, _brought_in(case, is_near)).fails(found) for case in failing)
    return True


def _logs(operation: Operation, found: Slips, case: Arguments) -> Iterator[float]:
    scores = operation.logs or operation.altered
    assert scores
    return leaves(scores(found, **case))


def _brought_in(case: Arguments, is_near: Callable[[Arguments], bool]) -> Arguments:
    """Move each point towards the data, in long strides and then short ones, until it is near."""
    centre = anchor(case)

    def moved(x: Floats) -> Floats:
        def at(share: float) -> Floats:
            return [c + share * (a - c) for a, c in zip(x, centre, strict=True)]

        def is_far(share: float) -> bool:
            return not is_near(case | ({"Q": [at(share)]} if "Q" in case else {"x": at(share)}))

        share = 1.0
        if not is_far(share):
            return x
        for stride in (1 / 16, 1 / 2, 7 / 8, 63 / 64):
            while share > 1e-20 and is_far(share * stride):
                share *= stride
        return at(share * stride)

    return changed(case, QUERIES, moved)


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
