"""Convex regions, and the axioms of a metric."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, permutations

from hypothesis import strategies as st

from hahmo.laws.claims import Broken, Unanswered, holds
from hahmo.laws.law import Draw
from hahmo.laws.portable.examinee import Case, Examinee, Rows, shaped
from hahmo.laws.portable.inputs import clouds, labelled, points, shaken

STEPS = 8
MIDDLE_FIRST = [4, 2, 6, 1, 3, 5, 7]
ROUNDING = 1e-4  # of a distance: single precision, with room for a square root or an arc cosine


def regions_are_convex(it: Examinee, draw: Draw) -> None:
    """If two points get one label, so does every point on the segment between them."""
    d = draw.data.draw(st.integers(1, 2))
    groups = st.lists(points(d), min_size=1, max_size=5) | clouds(d)
    training = labelled(draw, groups, 2, it.most_classes)
    corners = [*training["X"], *draw.data.draw(st.lists(points(d, 8), max_size=4))]

    for a, between, b in islice(_dents(it, training, corners), 5):
        case = training | {"Q": [a, between, b]}
        with suppress(Unanswered):
            ends, middle, other_end = labels = it.labels(case)
            if ends == other_end != middle and _dent_is_firm(it, case, labels):
                draw.drawn |= training | {"a": a, "b": b, "between": between}
                raise Broken(f"a and b get the label {ends}, but between them it gives {middle}")


def _dents(it: Examinee, training: Case, corners: Rows) -> Iterator[Rows]:
    labels = it.labels(training | {"Q": corners})
    pairs = combinations(zip(corners, labels, strict=True), 2)
    segments = [(a, b, i) for (a, i), (b, j) in pairs if i == j and a != b]
    inner = [
        (a, [u + (v - u) * k / STEPS for u, v in zip(a, b, strict=True)], b, label)
        for k in MIDDLE_FIRST
        for a, b, label in segments[:: 1 + len(segments) // 30]
    ]
    found = it.labels(training | {"Q": [x for _, x, _, _ in inner]}) if inner else []
    return ([a, x, b] for (a, x, b, due), got in zip(inner, found, strict=True) if got != due)


def _dent_is_firm(it: Examinee, case: Case, labels: list[int]) -> bool:
    """It must outlast shaking the training set, and moving the segment as a whole."""
    for trial in range(8):
        moved = shaken(case, trial)
        step = [u - v for u, v in zip(moved["Q"][0], case["Q"][0], strict=True)]
        moved["Q"] = [[u + v for u, v in zip(x, step, strict=True)] for x in case["Q"]]
        if it.labels(moved) != labels:
            return False
    return True


def distance_is_a_metric(it: Examinee, draw: Draw) -> None:
    """d(a, a) = 0, and otherwise d(a, b) > 0; d(a, b) = d(b, a); d(a, c) <= d(a, b) + d(b, c)."""
    features = draw.data.draw(st.integers(1, 4))
    at = {name: draw(name, points(features, 8)) for name in "abc"}
    d = {i + j: shaped(it.ask("", {"a": at[i], "b": at[j]})) for i in at for j in at}
    slack = ROUNDING * max(1, *map(abs, d.values()))

    def claim(condition: bool, *pairs: str) -> None:
        if not condition:
            for name in at.keys() - set("".join(pairs)):
                del draw.drawn[name]
        holds(condition, ", ".join(f"d({i}, {j}) = {d[i + j]:g}" for i, j in map(list, pairs)))

    for i, j, k in permutations(at):
        claim(abs(d[i + i]) <= slack, i + i)
        claim(d[i + j] > 0 or at[i] == at[j], i + j)
        claim(abs(d[i + j] - d[j + i]) <= slack, i + j, j + i)
        claim(d[i + k] <= d[i + j] + d[j + k] + slack, i + k, i + j, j + k)
