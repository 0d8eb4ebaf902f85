"""Inputs for subjects: small whole numbers, as floats, that can be checked by hand."""

from functools import cache
from math import cos
from random import Random
from statistics import fmean
from typing import Any

from hypothesis import strategies as st

from hahmo.laws.law import Draw
from hahmo.laws.portable import kinds
from hahmo.laws.portable.examinee import Case, Examinee, Rows
from hahmo.notes.clustering import m_step
from hahmo.strategies import as_floats, distributions, positives

POINTS = {"X", "Q", "a", "b", "mean", "means", "centres"}  # the arguments that hold points
HAIR = 1 / 8


@cache
def points(d: int, reach: int = 4) -> st.SearchStrategy[list[float]]:
    return st.lists(st.integers(-reach, reach).map(float), min_size=d, max_size=d)


@cache
@st.composite
def clouds(draw: st.DrawFn, d: int, reach: int = 4) -> Rows:
    """A corner, a step along each axis, and a few more points: no covariance is near singular."""
    corner = draw(points(d, reach))
    steps = [[draw(st.integers(1, 3)) if i == j else 0 for j in range(d)] for i in range(d)]
    others = draw(st.lists(points(d, 3), max_size=4))
    return [corner, *([a + b for a, b in zip(corner, x, strict=True)] for x in steps + others)]


def labelled(draw: Draw, groups: st.SearchStrategy[Rows], least: int, most: int) -> Case:
    drawn = draw.data.draw(st.lists(groups, min_size=least, max_size=most))
    return {
        "X": [x for group in drawn for x in group],
        "y": [label for label, group in enumerate(drawn) for _ in group],
    }


def any_case(draw: Draw, it: Examinee, d: int, most_classes: int = 3) -> Case:
    """The arguments of a subject of any kind."""
    take = draw.data.draw
    if it.kind == kinds.DISTANCE:
        return {"a": take(points(d)), "b": take(points(d))}
    if it.kind == kinds.POSTERIOR:
        priors = take(distributions(positive=True))
        likelihoods = [take(positives()) for _ in priors]
        return {"priors": as_floats(priors), "likelihoods": as_floats(likelihoods)}
    if it.kind == kinds.NORMAL:
        mean, variances = take(points(d)), [take(st.sampled_from([1.0, 4.0])) for _ in range(d)]
        covariance = take(st.sampled_from([0.0, 0.5, -0.25]))
        cov = [[v if i == j else covariance for j in range(d)] for i, v in enumerate(variances)]
        return {"mean": mean, "cov": cov, "Q": [mean, *_about(mean, 3)]}
    if it.kind == kinds.WINDOW:
        X = take(st.lists(points(d, 2), min_size=1, max_size=3))
        return {"X": X, "h": take(st.sampled_from([1.0, 2.0, 3.0])), "Q": X + _about(X[0], 2)}
    if it.kind == kinds.CLASSIFIER:
        case = labelled(draw, clouds(d), 2, min(most_classes, it.most_classes))
        return case | {"Q": case["X"] + _about([0.0] * d, 7)}
    if it.kind == kinds.MIXTURE:  # enough rows, off the lattice, that components seldom collapse
        X = labelled(draw, clouds(d, 3), 2, 3)["X"]
        X = [[a + cos(i * i + j * i + j) for j, a in enumerate(x)] for i, x in enumerate(X * 3)]
        return each_point({"X": X, "Q": X}, lambda x: [round(a, 1) for a in x])
    X, y = labelled(draw, clouds(d, 2 if it.kind == kinds.DENSITY else 6), 1, 3).values()
    if it.fit:
        return {"X": X, "Q": X}
    # A start that fits the data well leaves a wrong step little room to gain by luck.
    groups = [[x for x, label in zip(X, y, strict=True) if label == k] for k in range(y[-1] + 1)]
    if it.kind == kinds.K_MEANS:
        return {"X": X, "centres": [list(map(fmean, zip(*g, strict=True))) for g in groups]}
    start = m_step(X, [[float(label == k) for k in range(len(groups))] for label in y])
    return dict(zip(["X", "weights", "means", "covs"], [X, *_in_lists(start)], strict=True))


def each_point(case: Case, change: Any) -> Case:
    def changed(value: Any) -> Any:
        return list(map(change, value)) if isinstance(value[0], list) else change(value)

    return {name: changed(value) if name in POINTS else value for name, value in case.items()}


def shaken(case: Case, trial: int) -> Case:
    """Move every point by a hair, which undoes ties in distance and steps off boundaries."""
    rng = Random(trial)
    return each_point(case, lambda x: [a + rng.uniform(-HAIR, HAIR) for a in x])


def _about(centre: list[float], reach: int) -> Rows:
    """Some whole steps from a point, the shortest first."""
    rng = Random(0)
    steps = {tuple(rng.randint(-reach, reach) for _ in centre) for _ in range(3 * reach)}
    ordered = sorted(steps, key=lambda step: (sum(map(abs, step)), step))
    return [[a + b for a, b in zip(centre, step, strict=True)] for step in ordered]


def _in_lists(value: Any) -> Any:
    return list(map(_in_lists, value)) if isinstance(value, tuple) else value
