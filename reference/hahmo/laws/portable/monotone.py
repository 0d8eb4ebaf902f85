"""k-means never raises its criterion, and EM never lowers the likelihood."""

from itertools import pairwise
from math import dist, fsum, log
from typing import Any

from hypothesis import strategies as st

from hahmo.laws.claims import Unanswered, holds, shown
from hahmo.laws.law import Draw
from hahmo.laws.portable.examinee import Case, Examinee, Rows, shaped
from hahmo.laws.portable.inputs import any_case
from hahmo.notes.clustering import mixture_log_likelihood
from hahmo.notes.probability import is_positive_definite
from hahmo.numeric.errors import brief

ROUND_LIMITS = ["max_iter", "max_iters", "max_iterations", "n_iter", "n_iters", "iterations"]
ROUNDS = range(1, 5)
SLACK = 1e-3  # for each row: rounding, and a small ridge that the subject does not tell of
LEAST_VARIANCE = 0.05  # a ridge of 0.001 then costs a row less than SLACK
GREATEST_DENSITY = 5  # beyond it a component is collapsing, and rounding takes over


def k_means_never_rises(it: Examinee, draw: Draw) -> None:
    """J, the sum of squared distances from each row to its nearest centre, never rises."""
    case = any_case(draw, it, draw.data.draw(st.integers(1, 2)))
    X = draw.drawn["X"] = case["X"]
    if it.fit:
        settings = _setting(draw, it, "n_clusters")
        found = [it.ask("centres", {"X": X}, **settings, **_limit(n)) for n in ROUNDS]
        stages = {f"after round {n}": c for n, c in zip(ROUNDS, found, strict=True)}
    else:
        draw.drawn |= case
        stages = {"at the start": case["centres"], "at the end": it.ask("", case)}

    for (first, before), (then, after) in pairwise(stages.items()):
        old, new = criterion(X, before), criterion(X, after)
        holds(
            new <= old + SLACK * len(X),
            f"J is {old:g} {first}, for {shown(before)}, but {new:g} {then}, for {shown(after)}",
        )


def em_never_falls(it: Examinee, draw: Draw) -> None:
    """No round lowers the log-likelihood, while no covariance collapses or is regularised."""
    case = any_case(draw, it, draw.data.draw(st.integers(1, 2)))
    X = draw.drawn["X"] = case["X"]
    if it.fit:
        settings = _setting(draw, it, "n_components") | {"reg_covar": 0.0, "tol": 0.0}
        found = [it.densities(case, 0, **settings, **_limit(n)) for n in ROUNDS]
        if not all(0 < p < GREATEST_DENSITY for densities in found for p in densities):
            raise Unanswered("a component collapsed")
        stages = {f"after round {n}": fsum(map(log, p)) for n, p in zip(ROUNDS, found, strict=True)}
    else:
        draw.drawn |= case
        start = mixture_log_likelihood(**case)
        stages = {"at the start": start, f"for {shown(it.ask('', case))}": likelihood(it, case)}

    for (first, old), (then, new) in pairwise(stages.items()):
        holds(new >= old - SLACK * len(X), f"it is {old:g} {first}, but {new:g} {then}")


def criterion(X: Rows, centres: Any) -> float:
    centres = shaped(centres, None, len(X[0]))
    return fsum(min(dist(x, centre) for centre in centres) ** 2 for x in X)


def likelihood(it: Examinee, case: Case) -> Any:
    """The log-likelihood of the mixture that an EM step gives."""
    d = len(case["X"][0])
    weights, means, covs = mixture_in(it.ask("", case), len(case["weights"]), d)
    if min(weights) < 0 or abs(fsum(weights) - 1) > SLACK:
        raise Unanswered(f"it gave the weights {shown(weights)}, which are no distribution")

    def symmetric(C: Rows, less: float = 0) -> Rows:
        return [[C[max(i, j)][min(i, j)] - less * (i == j) for j in range(d)] for i in range(d)]

    if not all(is_positive_definite(symmetric(C, LEAST_VARIANCE)) for C in covs):
        raise Unanswered("a component collapsed")
    shares = [weight / fsum(weights) for weight in weights]
    return mixture_log_likelihood(case["X"], shares, means, list(map(symmetric, covs)))


def mixture_in(answer: Any, c: int, d: int) -> tuple[list[float], Rows, list[Rows]]:
    if not isinstance(answer, list) or len(answer) != 3:
        raise Unanswered(f"it gave {brief(answer)} for (weights, means, covs)")
    return shaped(answer[0], c), shaped(answer[1], c, d), shaped(answer[2], c, d, d)


def _setting(draw: Draw, it: Examinee, name: str) -> dict[str, Any]:
    return {name: draw.whole(name, 2, 3)} if name in it.settings else {}


def _limit(rounds: int) -> dict[str, Any]:
    return dict.fromkeys(ROUND_LIMITS, rounds)
