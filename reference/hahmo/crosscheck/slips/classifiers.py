"""Slips in the classifiers. Each is fitted to a function that gives a score for every class.

The scores are logarithms of joint densities; but minus squared distances for the nearest mean, and
logarithms of votes for k-NN.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from hahmo.classifiers import CLASSIFIERS, formula_at
from hahmo.crosscheck.slips import Slips, Variants, plainly, value_of
from hahmo.crosscheck.slips.fitting import covariances
from hahmo.crosscheck.slips.normal import (
    POWERS,
    RIDGES,
    SHAPE,
    log_prior,
    ridges,
    scorer,
    shares,
)
from hahmo.crosscheck.slips.windows import log_parzen
from hahmo.notes.estimation import (
    TrainingSet,
    class_frequencies,
    knn_classifier,
    ml_mean,
    nearest_mean_classifier,
)
from hahmo.numeric import (
    Labels,
    Matrix,
    Points,
    Positive,
    Sample,
    Vector,
    dot,
    formula,
    ln,
    matrix,
    minus,
    remembered,
    require,
    scaled,
    squared_distances,
)

Scorer = Callable[[Vector], Vector]


_PRIORS = plainly("equal-priors prior-not-logged")
_QDA = plainly("n-minus-1") | _PRIORS | SHAPE | plainly("not-centred")
VARIANTS: dict[str, Variants] = {
    "nearest-mean": {"missing-half": [("x'm - m'm for x'm - m'm / 2", None)]},
    "qda": _QDA,
    "naive-bayes": {cause: forms for cause, forms in _QDA.items() if cause != "diagonal-only"}
    | {"ridge": RIDGES + ridges("(greatest variance of the sample)", POWERS[2:12])},
    "lda": {cause: forms for cause, forms in _QDA.items() if cause != "missing-log-det"}
    | plainly("unweighted-pooling")
    | {
        "missing-half": SHAPE["missing-half"][:1],
        "n-minus-1": [
            ("the pooled scatter over n - c", "classes"),
            ("the pooled scatter over n - 1", "one"),
            ("each class's scatter over n_i - 1", "each"),
        ],
        "not-centred": [("about the origin", False), ("about the mean of all classes", True)],
    },
    "knn": {
        "k-off-by-one": [
            ("k + 1 neighbours vote", (1, 0)),
            ("k - 1 neighbours vote", (-1, 0)),
            ("the nearest is skipped", (0, 1)),
            ("the nearest is skipped, and k - 1 vote", (-1, 1)),
        ]
    },
    "parzen": _PRIORS
    | plainly("half-width missing-half")
    | {"not-normalised": [("a class's density is not divided by n_i", "n")]},
}
_STALE = [
    ("the row left out is still in its class's mean", "mean"),
    ("the row left out is still in its class's mean, which the scatter is about", "scatter"),
]


def of_posteriors(name: str) -> Variants:
    joint = [("the joint densities", "")]
    constant = plainly("drops-constant") if name != "knn" else {}
    forms = {"knn": [("the votes", "")], "parzen": [*joint, *VARIANTS["parzen"]["not-normalised"]]}
    return (
        VARIANTS[name]
        | plainly("transposed")
        | {"not-normalised": forms.get(name, joint)}
        | constant
    )


def of_leave_one_out(name: str) -> Variants:
    stale = {} if name in ("knn", "parzen") else {"stale-mean": _STALE}
    priors = plainly("whole-sample-priors") if "equal-priors" in VARIANTS[name] else {}
    return VARIANTS[name] | stale | priors | plainly("not-left-out")


@formula()
def scores(
    name: str,
    slips: Slips,
    X: Sample,
    y: Labels,
    Q: Points | None = None,
    h: Positive | None = None,
    k: int | None = None,
    given_as: Callable[[Slips, Vector], Vector] = lambda slips, row: row,
) -> Matrix:
    """A row for each point of Q or, with no Q, for each row of X when it is left out."""
    D, own = TrainingSet(X, y), [setting for setting in (h, k) if setting is not None]
    if Q is not None:
        return [given_as(slips, row) for row in map(_fitted(name, slips, D, D, *own), Q)]
    require(min(map(len, D.by_class.values())) > 1, "a class of one row cannot be left out")
    if "not-left-out" in slips:
        return list(map(_fitted(name, slips, D, D, *own), X))
    return [_fitted(name, slips, D.without(i), D, *own)(x) for i, x in enumerate(X)]


def posteriors(slips: Slips, row: Vector) -> Vector:
    return shares(slips if value_of(slips, "not-normalised", None) == "" else {}, row)


def log_posteriors(slips: Slips, row: Vector) -> Vector:
    return list(map(ln, posteriors(slips, row)))


def _fitted(name: str, slips: Slips, D: TrainingSet, whole: TrainingSet, *own: Any) -> Scorer:
    """Fit to D, which is the whole training set or all of it but a row."""
    with_means = whole if "stale-mean" in slips else D
    if name == "nearest-mean":
        means = matrix(nearest_mean_classifier(with_means).means)
        if "missing-half" in slips:
            return lambda x: [dot(x, mean) - dot(mean, mean) for mean in means]
        return lambda x: [-square for square in squared_distances(means, x)]
    if name == "knn":
        more, skipped = value_of(slips, "k-off-by-one", (0, 0))
        return partial(_log_votes, D, own[0] + more, skipped)
    if not slips:
        return partial(_of_the_notes, name, formula_at(CLASSIFIERS[name].path)(D, *own))
    priors = class_frequencies(whole if "whole-sample-priors" in slips else D)
    if "equal-priors" in slips:
        priors = [Fraction(1, len(priors))] * len(priors)
    if name == "parzen":
        classes = list(zip(D.by_class.values(), priors, strict=True))
        return lambda x: [log_parzen(slips, X, x, *own) + log_prior(slips, P) for X, P in classes]
    means = [remembered(ml_mean, X) for X in with_means.by_class.values()]
    laws = zip(means, covariances(name, slips, D, means), priors, strict=True)
    scorers = [scorer(slips, *law) for law in laws]
    return lambda x: [score(x) for score in scorers]


def _log_votes(D: TrainingSet, k: int, skipped: int, x: Vector) -> Vector:
    require(k > 0, "no neighbour votes")
    votes = scaled(knn_classifier(D, k + skipped).posteriors(x), k + skipped)
    return list(map(ln, minus(votes, knn_classifier(D, 1).posteriors(x)) if skipped else votes))


def _of_the_notes(name: str, classifier: Any, x: Vector) -> Vector:
    discriminants: Vector = classifier.discriminants(x)
    return list(map(ln, discriminants)) if name == "parzen" else discriminants
