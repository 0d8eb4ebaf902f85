"""Changes of the input that must leave the answers as they are.

A difference counts only if it is firm: over many shakings of the points, each with another seed,
the answers before the change and those after it must not overlap.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import combinations
from math import dist, exp, fsum, log, sqrt
from typing import Any, NamedTuple

from hypothesis import strategies as st

from hahmo.laws.claims import Broken, Unanswered
from hahmo.laws.law import Draw
from hahmo.laws.portable import examinee as kinds
from hahmo.laws.portable.examinee import Case, Examinee, shaped
from hahmo.laws.portable.inputs import any_case, each_point, points, shaken
from hahmo.laws.portable.monotone import criterion, likelihood
from hahmo.laws.running import Excused

TRIALS = 16  # answers that are coin tosses stay apart with a chance of 2^-31
GAP = 1e-3  # relative
NEGLIGIBLE = 1e-6  # a density or distance below it is as good as 0
FACTORS = st.sampled_from([4.0, 16.0, 1.0, 0.5])  # powers of 2 round nothing
CLASSWISE = {"priors", "likelihoods", "weights", "means", "covs", "centres"}
# The classes alternate along the first feature and lie apart along the second: no splits tie.
UNTIED: Case = {
    "X": [[float(i), 8.0 * (i % 2) + i % 3] for i in range(16)],
    "y": [i % 2 for i in range(16)],
    "Q": [[6.0, 9.0], [9.0, 1.0]],
}


class Change(NamedTuple):
    of: Callable[[Case], Case]
    is_reordering: bool = False  # which may soundly settle a tie in another way
    factors: tuple[float, ...] = (1.0,)  # of the units
    back: Callable[[list[float]], list[float]] = list  # to the answers as they were


def shift_changes_nothing(it: Examinee, draw: Draw) -> None:
    """Adding one vector to every point changes no answer."""
    case, d = _case(it, draw)
    shift = draw("shift", points(d).map(lambda x: [(8 * a or 8.0) for a in x]))

    def moved(x: list[float]) -> list[float]:
        return [a + b for a, b in zip(x, shift, strict=True)]

    _compare(it, draw, case, Change(lambda case: each_point(case, moved)))


def common_unit_changes_nothing(it: Examinee, draw: Draw) -> None:
    """Multiplying all features by one factor changes no answer, but for its unit."""
    case, d = _case(it, draw)
    _compare(it, draw, case, _rescaling([draw("factor", FACTORS.filter(lambda f: f != 1))] * d))


def units_change_nothing(it: Examinee, draw: Draw) -> None:
    """Multiplying each feature by its own factor changes no answer, but for its unit."""
    case, d = _case(it, draw)
    factors = draw("factors", st.lists(FACTORS, min_size=d, max_size=d))
    _compare(it, draw, case, _rescaling(factors))


def row_order_changes_nothing(it: Examinee, draw: Draw) -> None:
    """Putting the rows of X, with their labels, in another order changes no answer."""
    case, _ = _case(it, draw)
    order = draw("order", st.permutations(range(len(case["X"]))[::-1]))

    def reordered(case: Case) -> Case:
        rows = {name: case[name] for name in ("X", "y") if name in case}
        return case | {k: [v[i] for i in order] + v[len(order) :] for k, v in rows.items()}

    _compare(it, draw, case, Change(reordered, is_reordering=True))


def feature_order_changes_nothing(it: Examinee, draw: Draw) -> None:
    """Moving the first feature to the end, in every point, changes no answer."""
    case, _ = _case(it, draw, least_features=2)

    def rotated(case: Case) -> Case:
        return _each_covariance(each_point(case, _rotated), lambda C: _rotated(map(_rotated, C)))

    try:
        _compare(it, draw, case, Change(rotated, is_reordering=True))
    except Excused:  # only a tie between features is an excuse here
        draw.drawn |= UNTIED
        with suppress(Unanswered):
            _compare(it, draw, UNTIED, Change(rotated))
        raise


def label_order_changes_nothing(it: Examinee, draw: Draw) -> None:
    """Numbering the classes in reverse order changes no answer, but for its number."""
    case, _ = _case(it, draw, most_classes=2)  # among more, sound votes can tie over wide regions

    def renumbered(case: Case) -> Case:
        swapped = {"y": [1 - label for label in case["y"]]} if "y" in case else {}
        return {k: v[::-1] if k in CLASSWISE else v for k, v in case.items()} | swapped

    def back(answers: list[float]) -> list[float]:
        return [1 - label for label in answers] if "y" in case else answers[::-1]

    _compare(it, draw, case, Change(renumbered, is_reordering=True, back=back))


def _case(
    it: Examinee, draw: Draw, least_features: int = 1, most_classes: int = 3
) -> tuple[Case, int]:
    d = draw.data.draw(st.integers(least_features, 3))
    draw.drawn |= (case := any_case(draw, it, d, most_classes))
    return case, d


def _compare(it: Examinee, draw: Draw, case: Case, change: Change) -> None:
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
        raise Broken("{} is {:g}, but {:g} after the change".format(_subject_of(it, i), *first[i]))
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


def _subject_of(it: Examinee, answer: int) -> str:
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


def _rescaling(factors: list[float]) -> Change:
    def scaled(x: list[float]) -> list[float]:
        return [a * f for a, f in zip(x, factors, strict=True)]

    def of_covariance(C: Any) -> Any:
        return [[a * f for a in scaled(row)] for row, f in zip(C, factors, strict=True)]

    def rescaled(case: Case) -> Case:
        case = _each_covariance(each_point(case, scaled), of_covariance)
        if "likelihoods" in case:
            return case | {"likelihoods": [p / factors[0] for p in case["likelihoods"]]}
        return case | ({"h": case["h"] * factors[0]} if "h" in case else {})

    return Change(rescaled, factors=tuple(factors))


def _each_covariance(case: Case, change: Callable[[Any], Any]) -> Case:
    if "covs" in case:
        return case | {"covs": list(map(change, case["covs"]))}
    return case | ({"cov": change(case["cov"])} if "cov" in case else {})


def _rotated(items: Any) -> list[Any]:
    first, *rest = items
    return [*rest, first]
