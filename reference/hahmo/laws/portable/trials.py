"""Trying a subject on plain input: is it of the kind supposed, and what can it tell?"""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import cos, inf, sin
from typing import Any

from hahmo.crosscheck.subjects import Subject
from hahmo.crosscheck.worker import Layout
from hahmo.laws.claims import Unanswered
from hahmo.laws.portable import kinds
from hahmo.laws.portable.examinee import Case, Examinee, same_to_five_places, shaped
from hahmo.laws.portable.monotone import mixture_in

CORNERS = [[2.0, 2.0], [12.0, 3.0], [3.0, 11.0], [13.0, 12.0]]
X = [[u + cos(i * i + u), v + sin(2 * i + v)] for u, v in CORNERS for i in range(6)]
Q = [[float(i), float(i * i % 15)] for i in range(15)]
UNIT = [[1.0, 0.0], [0.0, 1.0]]
TWO_CLASSES = {"X": X[:12], "y": [i // 6 for i in range(12)], "Q": Q}
FOUR_CLASSES = {"X": X, "y": [i // 6 for i in range(24)], "Q": CORNERS}

# The distance comes last: a density with a default covariance also gives a number for two points.
FUNCTIONS: dict[str, Case] = {
    kinds.CLASSIFIER: TWO_CLASSES,
    kinds.K_MEANS: {"X": X, "centres": CORNERS},
    kinds.POSTERIOR: {"priors": [0.5, 0.25, 0.25], "likelihoods": [1.0, 2.0, 3.0]},
    kinds.WINDOW: {"X": X, "x": X[0], "h": 1.5},
    kinds.NORMAL: {"x": X[0], "mean": CORNERS[0], "cov": UNIT},
    kinds.EM_STEP: {"X": X, "weights": [0.25] * 4, "means": CORNERS, "covs": [UNIT] * 4},
    kinds.DISTANCE: {"a": [1.0, 2.0, 4.0], "b": [3.0, 1.0, 2.0]},
}
CENTRES = ["cluster_centers_", "centroids_", "centroids", "centers_", "centers", "centres"]
UNSUPERVISED: dict[str, tuple[list[str], tuple[int | None, ...]]] = {  # ways to ask; the shape
    "density": (["score_samples(Q)", "logpdf(Q)", "pdf(Q)", "density(Q)"], ()),
    "posteriors": (["predict_proba(Q)"], (len(Q), None)),
    "clusters": (["labels_", "predict(X)", "labels"], (len(X),)),
    "centres": (CENTRES, (None, 2)),
}
# A subject can answer only in numbers, so its class and settings come as the bytes of a text.
DESCRIBE = """(lambda m: list("\\n".join([type(m).__name__] + [
    k + "=" + " ".join(repr(v)[:200].split())
    for k, v in (m.get_params() if hasattr(m, "get_params") else vars(m)).items()
    if not k.startswith("_") and not k.endswith("_")]).encode()))(\n{}\n)"""
EACH = "{0} and [model.{0}(q) for q in Q]"  # it follows "model."
UNSET = re.compile(r".*=(None|False|0|0\.0|\[\]|\{\})")


def tried(it: Examinee) -> Examinee:
    """The examinee with all that the trial shows. It raises `Unanswered` if the kind is wrong."""
    if not it.fit:
        return _tried_function(it)
    _read_settings(it)
    return _tried_without_labels(it) or _tried_with_labels(it)


def point_by_point(expression: str, subject: Subject) -> str:
    language = subject.language
    return language.each_point.format(re.sub(r"Q(?!=)", language.point, expression))


def _tried_function(it: Examinee) -> Examinee:
    case = FUNCTIONS[it.kind]
    answer = it.ask("", case)
    if it.kind == kinds.CLASSIFIER:
        it.asks = {"labels" if _works(shaped, answer, len(Q)) else "posteriors": ""}
        is_looped = it.expression == point_by_point("f(X, y, Q)", it.subject)
        if is_looped and len(set(it.labels(case))) < 2:  # as from a window density that is 0
            raise Unanswered("point by point, every label was the same")
        return _tried_classifier(it)
    if it.kind in (kinds.WINDOW, kinds.NORMAL):
        it.asks = {"density": ""}
        _read_density(it, lambda x: it.ask("", case | {"x": x}))
    elif it.kind == kinds.POSTERIOR:
        it.asks = {"posteriors": ""}
        it.posteriors(case)
    elif it.kind == kinds.EM_STEP:
        mixture_in(answer, 4, 2)
    elif it.kind == kinds.K_MEANS:
        # On arrays, zip lets a function of two vectors answer, from the first rows alone.
        moved = case | {"X": X[:4] + [[u + 0.25, v] for u, v in X[4:]]}
        if shaped(answer, None, 2) != CORNERS and answer == it.ask("", moved):
            raise Unanswered("it gave centres that ignore most of X")
    elif abs(shaped(answer)) <= abs(shaped(it.ask("", case | {"b": case["a"]}))):
        raise Unanswered("it gave no more for two points than for one point twice")
    it.is_random = _varies(it, "", case)
    return it


def _read_settings(it: Examinee) -> None:
    told = it.subject.call(Layout(DESCRIBE.format(it.expression), False, None), {}).value
    name, *settings = bytes(told or b"f").decode().split("\n")
    it.settings = [line.partition("=")[0] for line in settings]
    it.has_set_params = not it.subject.call(
        Layout(it.expression, False, ("set_params", "get_params")), {}
    ).failure
    it.description = "\n".join([name, *(line for line in settings if not UNSET.fullmatch(line))])


def _tried_without_labels(it: Examinee) -> Examinee | None:
    alone = replace(it, fit="fit(X)", asks={})
    case: Case = {"X": X, "Q": Q}
    for what, (ways, shape) in UNSUPERVISED.items():
        for way in ways:
            with suppress(Unanswered):
                if what == "density":
                    _read_density(alone, partial(_density_at, alone, way))
                else:
                    shaped(alone.ask(way, case), *shape)
                alone.asks[what] = way
                break
    if not alone.asks and not alone.breakdown:
        return None
    alone.kind = kinds.DENSITY if "density" in alone.asks else kinds.CLUSTERER
    alone.kind = kinds.MIXTURE if "posteriors" in alone.asks else alone.kind
    alone.ask("fit", case)  # it raises after a breakdown
    alone.is_random = any(_varies(alone, what, case) for what in alone.asks)
    return alone


def _tried_with_labels(it: Examinee) -> Examinee:
    it.asks = {"labels": "predict(Q)", "posteriors": "predict_proba(Q)"}
    by_point = {"labels": EACH.format("predict"), "posteriors": EACH.format("predict_proba")}
    if not _works(it.labels, TWO_CLASSES):
        looped = replace(it, asks=by_point)  # after a breakdown, it is asked nothing either
        it.asks = by_point if _works(looped.labels, TWO_CLASSES) else it.asks
    amid_the_data = TWO_CLASSES | {"Q": TWO_CLASSES["X"]}  # further out, densities may underflow
    if not any(_works(it.posteriors, case) for case in (TWO_CLASSES, amid_the_data)):
        del it.asks["posteriors"]
    _tried_classifier(it)
    with suppress(Unanswered):  # one against one has weights too, but six rows for four classes
        case = FOUR_CLASSES if it.most_classes > 2 else TWO_CLASSES
        weights = it.ask("coef_", case)
        shapes = [(4, 2)] if it.most_classes > 2 else [(2,), (1, 2), (2, 2)]
        it.is_linear = any(_works(shaped, weights, *shape) for shape in shapes)
    return it


def _tried_classifier(it: Examinee) -> Examinee:
    it.labels(TWO_CLASSES)
    with suppress(Unanswered):
        it.most_classes = 4 if len(set(it.labels(FOUR_CLASSES))) > 2 else 2
    mixed = TWO_CLASSES | {"y": [i % 2 for i in range(12)]}
    it.is_random = any(_varies(it, what, TWO_CLASSES) for what in it.asks)
    it.is_random |= "posteriors" in it.asks and _varies(it, "posteriors", mixed)
    return it


def _read_density(it: Examinee, at: Callable[[list[float]], Any]) -> None:
    """A density fades away from the data, and its logarithm falls far below 0."""
    near = shaped(at(X[0]))
    for x in [25.0, -8.0], [250.0, -80.0]:  # the nearer first, since further out it may underflow
        far = -inf if (value := at(x)) in (-inf, [-inf]) else shaped(value)
        it.gives_logarithms = far < -5
        if far < near - 3 if it.gives_logarithms else abs(far) < near / 10:
            return
    raise Unanswered(f"it gave {near:g} amid the data and {far:g} far away, unlike a density")


def _density_at(it: Examinee, way: str, x: list[float]) -> Any:
    return it.ask(way, {"X": X, "Q": [x]})


def _varies(it: Examinee, what: str, case: Case) -> bool:
    """Whether equal calls get unequal answers."""
    answers = []
    for _ in range(3):
        with suppress(Unanswered):
            answers.append(replace(it, outcomes={}).ask(what, case))
    it.first_answer = it.first_answer or answers[:1]
    return not same_to_five_places(answers)


def _works(function: Callable[..., Any], *arguments: Any) -> bool:
    with suppress(Unanswered):
        function(*arguments)
        return True
    return False
