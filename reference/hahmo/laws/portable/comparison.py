"""Comparing a subject's answers before and after a change of the input.

A difference counts only if it is firm: over many shakings of the points, each with another seed,
the answers before the change and those after it must not overlap.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import combinations
from math import dist, exp, fsum, log, sqrt
from typing import Any, NamedTuple

from hahmo.laws.claims import Broken, Excused, Unanswered
from hahmo.laws.law import Draw
from hahmo.laws.portable import kinds
from hahmo.laws.portable.examinee import Case, Examinee, shaped
from hahmo.laws.portable.inputs import shaken
from hahmo.laws.portable.monotone import criterion, likelihood

TRIALS = 16  # answers that are coin tosses stay apart with a chance of 2^-31
GAP = 1e-3  # relative
NEGLIGIBLE = 1e-6  # a density or distance below it is as good as 0


class Change(NamedTuple):
    of: Callable[[Case], Case]
    is_reordering: bool = False  # which may soundly settle a tie in another way
    factors: tuple[float, ...] = (1.0,)  # of the units
    back: Callable[[list[float]], list[float]] = list  # to the answers as they were


def compare(it: Examinee, draw: Draw, case: Case, change: Change) -> None:
    """Raise `Broken` for a firm difference, or `Excused` if a tie may explain it."""

    def both(case: Case, seed: int) -> list[tuple[float, float]]:
        after = change.back(_answers(it, change.of(case), seed, change.factors))
        return list(zip(_answers(it, case, seed), after, strict=True))

    first = both(case, 0)
    suspects = {i: [pair] for i, pair in enumerate(first) if _are_apart([pair])}
    for trial in range(1, TRIALS):
        if not suspects:
            return
        again = both(shaken(case, trial), trial)
        suspects = {i: [*pairs, again[i]] for i, pairs in suspects.items()}
        suspects = {i: pairs for i, pairs in suspects.items() if _are_apart(pairs)}

    for i in list(suspects)[:4]:
        where = _points_of(it, case, i)
        if "y" in case and change.is_reordering and _may_be_tie(it, case | where, change, first[i]):
            continue
        draw.drawn |= where
        raise Broken("{} is {:g}, but {:g} after the change".format(_in_words(it, i), *first[i]))
    if suspects:
        raise Excused


def _are_apart(pairs: list[tuple[float, float]]) -> bool:
    before, after = zip(*pairs, strict=True)
    gap = max(min(before) - max(after), min(after) - max(before))
    return bool(gap > GAP * max(map(abs, before + after)) + NEGLIGIBLE)


def _may_be_tie(it: Examinee, case: Case, change: Change, labels: tuple[float, float]) -> bool:
    """Shaking leaves ties between counts, of votes or of errors. One more row at Q tips those."""

    def with_row(trial: int, label: float) -> Case:
        moved = shaken(case, trial)
        return moved | {"X": moved["X"] + moved["Q"], "y": [*moved["y"], int(label)]}

    def label_for(case: Case, trial: int) -> list[float]:
        """The new row comes first and last by turns, since either may win a tie."""
        turned = {name: case[name][-1:] + case[name][:-1] for name in ("X", "y") if trial % 2}
        return [*it.labels(case | turned, trial)]

    before, after = labels
    with suppress(Unanswered):
        return not all(
            label_for(with_row(trial, after), trial) == [before]
            and change.back(label_for(change.of(with_row(trial, before)), trial)) == [after]
            for trial in range(1, 5)
        )
    return True


def _answers(it: Examinee, case: Case, seed: int, factors: tuple[float, ...] = (1.0,)) -> list[Any]:
    """Numbers that the changes leave alone, in the units that held before the change."""
    volume = exp(fsum(map(log, factors)))
    if it.kind == kinds.CLASSIFIER:
        return it.labels(case, seed)
    if "density" in it.asks:
        return [p * volume for p in it.densities(case, seed)]
    if it.kind == kinds.POSTERIOR:
        return it.posteriors(case)[0]
    if it.kind == kinds.DISTANCE:
        return [shaped(it.ask("", case)) / factors[0]]
    if it.kind == kinds.K_MEANS:
        return [sqrt(criterion(case["X"], it.ask("", case))) / factors[0]]
    if it.kind == kinds.EM_STEP:
        return [exp(likelihood(it, case) / len(case["X"])) * volume]
    X = case["X"]
    clusters = shaped(it.ask("clusters", case, seed), len(X))
    of_Q = [clusters[min(range(len(X)), key=lambda i: dist(X[i], x))] for x in case["Q"]]
    return [int(i == j) for i, j in combinations(of_Q, 2)]


def _points_of(it: Examinee, case: Case, answer: int) -> Case:
    """The points of Q that one answer is about."""
    if "Q" not in case:
        return {}
    count = 1 if it.kind == kinds.CLASSIFIER or "density" in it.asks else 2
    return {"Q": list(list(combinations(case["Q"], count))[answer])}


def _in_words(it: Examinee, answer: int) -> str:
    return {
        kinds.CLASSIFIER: "the label of Q (in the old numbering)",
        kinds.POSTERIOR: f"the posterior of class {answer}",
        kinds.DISTANCE: "the distance (in the old units)",
        kinds.K_MEANS: "the root of J for its centres (in the old units)",
        kinds.EM_STEP: "the geometric mean of its mixture's density over X (in the old units)",
    }.get(it.kind) or (
        "the density at Q (in the old units)"
        if "density" in it.asks
        else "whether the two rows of Q share a cluster"
    )
