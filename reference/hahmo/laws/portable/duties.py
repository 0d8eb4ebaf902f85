"""Which laws apply to a subject, and which it owes.

A sound subject may break a law by design. So it owes one only where its kind, or what it shows of
itself in its name and settings, promises the law. A law that applies can still be asked for.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from hahmo.laws.law import Draw
from hahmo.laws.portable import geometry, invariance, kinds, monotone, totals
from hahmo.laws.portable.examinee import Examinee
from hahmo.laws.portable.trials import TWO_CLASSES

# Each is searched for in a description: the name on the first line, then a setting a line.
NORMAL = r"\A.*((?<![a-z])[lq]da|[LQ]DA|(?i:discriminant_?analysis|gaussian_?(nb|naive)))"
NEAREST = r"(?i)\A.*(knn|neighbo|nearest|centroid|minimum_?distance)"
NORM = r"(?i)\A.*(euclid|manhattan|cityblock|taxicab|chebyshev|minkowski|\Adist$)"
WINDOW = r"(?i)\A.*(parzen|kernel_?density|kde)"
TREE = r"(?i)\A.*(decision_?tree|forest|stump)"
K_MEANS = r"(?i)\A.*(k_?means|lloyd)"
OTHER_METRIC = r"(?i)\A.*(cos|hamming|jaccard)|(metric|distance)=(?!.(minkowski|euclidean|l2)\b)"
REGULARISED = (
    r"(?i)reg(ul|_|=)|ridge|shrink|\A.*radius|lam(bda)?_?=|alpha=|eps\w*=|smoothing=(?!1e-09)"
)
ONLINE = r"(?i)perceptron|sgd|passive|online|epoch|batch|rng=|boot|bag"
ITEMISED = r"[\[{]|=\(|\bpriors?=(?!')|costs?=|loss(es)?=$"
NOT_PLAIN_STEPS = r"(?i)batch|bisect|fuzzy|soft|spher\w*_?k|bayesian|variational|prior"
SCORES_OUTLIERS = r"(?i)contamination|\bnu=|bayesian|variational"


class Portable(NamedTuple):
    body: Callable[[Examinee, Draw], None]
    applies: Callable[[Examinee], bool]
    needs: str
    excuse: Callable[[Examinee], str | None] = lambda it: None  # why it is not owed

    def obstacle(self, it: Examinee) -> str | None:
        return _unless(self.applies(it), f"it needs {self.needs}")


def _shows(it: Examinee, *patterns: str) -> bool:
    return any(re.search(pattern, it.description, re.MULTILINE) for pattern in patterns)


def _unless(is_owed: bool, excuse: str) -> str | None:
    return None if is_owed else excuse


def _searches(it: Examinee) -> str | None:
    is_search = it.kind in (kinds.CLUSTERER, kinds.MIXTURE, kinds.K_MEANS)
    return _unless(not is_search, "where a clustering starts, or restarts, may depend on this")


def _shift(it: Examinee) -> str | None:
    is_centred = _shows(it, NORMAL, NEAREST, NORM, WINDOW, TREE) and not _shows(it, OTHER_METRIC)
    return _searches(it) or _unless(
        is_centred or it.kind in (kinds.WINDOW, kinds.NORMAL, kinds.EM_STEP),
        "it may have an origin, as an uncentred model or a penalised intercept has",
    )


def _scale(it: Examinee, *families: str) -> str | None:
    is_free = _shows(it, *families) or it.kind in (kinds.NORMAL, kinds.POSTERIOR)
    return _searches(it) or _unless(
        is_free and not _shows(it, REGULARISED, OTHER_METRIC),
        "a penalty, a width or a distance may depend on the units",
    )


def _rows(it: Examinee) -> str | None:
    if it.kind == kinds.CLASSIFIER and _shows(it, OTHER_METRIC):
        return "in its metric, many rows may tie however they are shaken"
    return _searches(it) or _unless(
        not _shows(it, ONLINE), "it may learn from the rows in turn, or sample them"
    )


def _items(it: Examinee) -> str | None:
    is_uniform = not _shows(it, ITEMISED) and (it.kind != kinds.DISTANCE or _shows(it, NORM))
    return _rows(it) or _unless(is_uniform, "it may weigh each feature or class in its own way")


def _probabilities(it: Examinee) -> str | None:
    is_matrix = it.kind == kinds.CLASSIFIER and not it.fit
    gives_scores = is_matrix and min(map(min, it.posteriors(TWO_CLASSES))) < 0
    return _unless(not gives_scores, "it gives negative values: scores, or logarithms")


def _iterates(it: Examinee, what: str) -> bool:
    return what in it.asks and not set(it.settings).isdisjoint(monotone.ROUND_LIMITS)


def _has_points(it: Examinee) -> bool:
    return it.kind != kinds.POSTERIOR and not (it.fit and it.asks.keys() <= _UNCOMPARED)


_UNCOMPARED = {"centres", "posteriors"}
_FIXED_SHAPE = (kinds.DISTANCE, kinds.WINDOW, kinds.K_MEANS)

# `hahmo explain` reads this table from the source, and expects it to come last.
LAWS = {
    "linear-regions-convex": Portable(
        geometry.regions_are_convex,
        lambda it: it.kind == kinds.CLASSIFIER,
        "a classifier",
        lambda it: _unless(
            it.is_linear, "it does not show itself linear, by a row of coef_ a class"
        ),
    ),
    "posteriors-sum-to-one": Portable(
        totals.posteriors_sum_to_one,
        lambda it: "posteriors" in it.asks,
        "posteriors",
        _probabilities,
    ),
    "density-integrates-to-one": Portable(
        totals.density_integrates_to_one,
        lambda it: "density" in it.asks,
        "a density",
        lambda it: _unless(
            not _shows(it, SCORES_OUTLIERS, OTHER_METRIC), "its scores need not be normalised"
        ),
    ),
    "metric-axioms": Portable(
        geometry.distance_is_a_metric, lambda it: it.kind == kinds.DISTANCE, "a distance"
    ),
    "shift-invariance": Portable(
        invariance.shift_changes_nothing, _has_points, "answers about points", _shift
    ),
    "scale-invariance": Portable(
        invariance.common_unit_changes_nothing,
        lambda it: _has_points(it) or it.kind == kinds.POSTERIOR,
        "answers about points",
        lambda it: _scale(it, NORMAL, TREE, NEAREST, NORM),
    ),
    "unit-invariance": Portable(
        invariance.units_change_nothing,
        lambda it: _has_points(it) and it.kind not in _FIXED_SHAPE,
        "a subject that can give each feature its own scale",
        lambda it: _scale(it, NORMAL, TREE),
    ),
    "row-order-invariance": Portable(
        invariance.row_order_changes_nothing,
        lambda it: _has_points(it) and it.kind not in (kinds.DISTANCE, kinds.NORMAL),
        "rows of data",
        _rows,
    ),
    "feature-order-invariance": Portable(
        invariance.feature_order_changes_nothing, _has_points, "answers about points", _items
    ),
    "label-order-invariance": Portable(
        invariance.label_order_changes_nothing,
        lambda it: it.kind in (kinds.CLASSIFIER, kinds.POSTERIOR, kinds.K_MEANS, kinds.EM_STEP),
        "numbered classes",
        _items,
    ),
    "k-means-monotone": Portable(
        monotone.k_means_never_rises,
        lambda it: it.kind == kinds.K_MEANS or _iterates(it, "centres"),
        "f(X, centres), or an estimator with cluster_centers_ and max_iter",
        lambda it: _unless(
            (not it.fit or _shows(it, K_MEANS)) and not _shows(it, NOT_PLAIN_STEPS, OTHER_METRIC),
            "it does not show itself to be plain k-means",
        ),
    ),
    "em-monotone": Portable(
        monotone.em_never_falls,
        lambda it: it.kind == kinds.EM_STEP or _iterates(it, "density"),
        "an EM step, or a mixture with score_samples and max_iter",
        lambda it: _unless(
            it.kind != kinds.DENSITY
            and not _shows(it, NOT_PLAIN_STEPS)
            and (bool(it.fit) or not _shows(it, REGULARISED)),
            "it does not show itself to be plain EM",
        ),
    ),
}
