"""Changes of the input that must leave the answers as they are."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from hypothesis import strategies as st

from hahmo.laws.claims import Excused, Unanswered
from hahmo.laws.law import Draw
from hahmo.laws.portable.comparison import Change, compare
from hahmo.laws.portable.examinee import Case, Examinee
from hahmo.laws.portable.inputs import any_case, each_point, points

FACTORS = st.sampled_from([4.0, 16.0, 1.0, 0.5])  # powers of 2 round nothing
CLASSWISE = {"priors", "likelihoods", "weights", "means", "covs", "centres"}
# The classes alternate along the first feature and lie apart along the second: no splits tie.
UNTIED: Case = {
    "X": [[float(i), 8.0 * (i % 2) + i % 3] for i in range(16)],
    "y": [i % 2 for i in range(16)],
    "Q": [[6.0, 9.0], [9.0, 1.0]],
}


def shift_changes_nothing(it: Examinee, draw: Draw) -> None:
    """Adding one vector to every point changes no answer."""
    case, d = _case(it, draw)
    shift = draw("shift", points(d).map(lambda x: [(8 * a or 8.0) for a in x]))

    def moved(x: list[float]) -> list[float]:
        return [a + b for a, b in zip(x, shift, strict=True)]

    compare(it, draw, case, Change(lambda case: each_point(case, moved)))


def common_unit_changes_nothing(it: Examinee, draw: Draw) -> None:
    """Multiplying all features by one factor changes no answer, but for its unit."""
    case, d = _case(it, draw)
    compare(it, draw, case, _rescaling([draw("factor", FACTORS.filter(lambda f: f != 1))] * d))


def units_change_nothing(it: Examinee, draw: Draw) -> None:
    """Multiplying each feature by its own factor changes no answer, but for its unit."""
    case, d = _case(it, draw)
    factors = draw("factors", st.lists(FACTORS, min_size=d, max_size=d))
    compare(it, draw, case, _rescaling(factors))


def row_order_changes_nothing(it: Examinee, draw: Draw) -> None:
    """Putting the rows of X, with their labels, in another order changes no answer."""
    case, _ = _case(it, draw)
    order = draw("order", st.permutations(range(len(case["X"]))[::-1]))

    def reordered(case: Case) -> Case:
        rows = {name: case[name] for name in ("X", "y") if name in case}
        return case | {k: [v[i] for i in order] + v[len(order) :] for k, v in rows.items()}

    compare(it, draw, case, Change(reordered, is_reordering=True))


def feature_order_changes_nothing(it: Examinee, draw: Draw) -> None:
    """Moving the first feature to the end, in every point, changes no answer."""
    case, _ = _case(it, draw, least_features=2)

    def rotated(case: Case) -> Case:
        return _each_covariance(each_point(case, _rotated), lambda C: _rotated(map(_rotated, C)))

    try:
        compare(it, draw, case, Change(rotated, is_reordering=True))
    except Excused:  # only a tie between features is an excuse here
        draw.drawn |= UNTIED
        with suppress(Unanswered):
            compare(it, draw, UNTIED, Change(rotated))
        raise


def label_order_changes_nothing(it: Examinee, draw: Draw) -> None:
    """Numbering the classes in reverse order changes no answer, but for its number."""
    case, _ = _case(it, draw, most_classes=2)  # among more, sound votes can tie over wide regions

    def renumbered(case: Case) -> Case:
        swapped = {"y": [1 - label for label in case["y"]]} if "y" in case else {}
        return {k: v[::-1] if k in CLASSWISE else v for k, v in case.items()} | swapped

    def back(answers: list[float]) -> list[float]:
        return [1 - label for label in answers] if "y" in case else answers[::-1]

    compare(it, draw, case, Change(renumbered, is_reordering=True, back=back))


def _case(
    it: Examinee, draw: Draw, least_features: int = 1, most_classes: int = 3
) -> tuple[Case, int]:
    d = draw.data.draw(st.integers(least_features, 3))
    draw.drawn |= (case := any_case(draw, it, d, most_classes))
    return case, d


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
