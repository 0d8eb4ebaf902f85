"""Slips in the classifiers. Each is fitted to a function that gives a score for every class.

The scores are logarithms of joint densities; but minus squared distances for the nearest mean, and
logarithms of votes for k-NN.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from itertools import starmap
from random import Random
from typing import Any

from hahmo.classifiers import CLASSIFIERS, formula_at
from hahmo.crosscheck.arguments import mapped
from hahmo.crosscheck.judging.rounding_error import nudged_covariance
from hahmo.crosscheck.slips import ROUNDED_FIT, Form, Slips, Variants, plainly, value_of
from hahmo.crosscheck.slips.normal import (
    POWERS,
    RIDGES,
    SHAPE,
    as_used,
    estimated,
    log_prior,
    ridges,
    score,
    shares,
)
from hahmo.crosscheck.slips.windows import log_parzen
from hahmo.notes.estimation import (
    TrainingSet,
    class_frequencies,
    knn_classifier,
    ml_covariance,
    ml_mean,
    ml_variances,
    nearest_mean_classifier,
)
from hahmo.numeric import (
    Labels,
    Matrix,
    Points,
    Positive,
    Sample,
    Scalar,
    Vector,
    diagonal,
    divided,
    dot,
    formula,
    ln,
    matrix,
    matrix_sum,
    minus,
    remembered,
    require,
    require_nonsingular,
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
    laws = list(zip(means, _covariances(name, slips, D, means), priors, strict=True))
    return lambda x: [score(slips, x, *law) for law in laws]


def _log_votes(D: TrainingSet, k: int, skipped: int, x: Vector) -> Vector:
    require(k > 0, "no neighbour votes")
    votes = scaled(knn_classifier(D, k + skipped).posteriors(x), k + skipped)
    return list(map(ln, minus(votes, knn_classifier(D, 1).posteriors(x)) if skipped else votes))


def _of_the_notes(name: str, classifier: Any, x: Vector) -> Vector:
    discriminants: Vector = classifier.discriminants(x)
    return list(map(ln, discriminants)) if name == "parzen" else discriminants


def _covariances(name: str, slips: Slips, D: TrainingSet, means: Matrix) -> list[Matrix]:
    widest = max(ml_variances(D.X)) if "ridge" in slips and slips["ridge"][1].unit else 1
    is_stale = value_of(slips, "stale-mean", None) == "scatter"
    parts = list(zip(D.by_class.values(), means if is_stale else [None] * len(means), strict=True))
    if name == "lda":
        return [_as_fitted(name, slips, _pooled(slips, D, parts), widest)] * len(parts)
    of_class = _of_a_class(name, tuple(slips.items()))
    return [
        of_class(X, widest, m) if is_stale else remembered(of_class, X, widest) for X, m in parts
    ]


@lru_cache(maxsize=16)
def _of_a_class(name: str, pairs: tuple[tuple[str, Form], ...]) -> Callable[..., Matrix]:
    """One function for one set of slips, so that leave-one-out remembers the other classes."""
    slips = dict(pairs)
    return lambda X, widest, mean=None: _as_fitted(name, slips, estimated(slips, X, mean), widest)


def _as_fitted(name: str, slips: Slips, cov: Matrix, widest: Scalar) -> Matrix:
    if ROUNDED_FIT in slips:
        precision, seed = slips[ROUNDED_FIT][1]
        rows = [list(map(float, row)) for row in cov]
        cov = matrix(mapped(Fraction, nudged_covariance(rows, precision, Random(f"{seed}{rows}"))))
    if name == "naive-bayes":
        cov = diagonal([row[j] for j, row in enumerate(cov)])
    cov = as_used(slips, cov, widest)
    require_nonsingular("a class", cov, rows=len(cov) + 1)
    return cov


def _pooled(slips: Slips, D: TrainingSet, parts: list[tuple[Matrix, Any]]) -> Matrix:
    """Each part is a class, and the mean to take its scatter about if that is not its own."""
    less, n, c = value_of(slips, "n-minus-1", None), sum(len(X) for X, _ in parts), len(parts)
    of_class = {k: form for k, form in slips.items() if k != "n-minus-1" or less == "each"}

    def weighed(X: Matrix, mean: Vector | None) -> Matrix:
        inverse_share = c if "unweighted-pooling" in slips else Fraction(n, len(X))
        return divided(estimated(of_class, X, mean), inverse_share)

    if value_of(slips, "not-centred", False):
        cov = ml_covariance(D.X)
    else:
        cov = matrix_sum(*starmap(weighed, parts))
    divisor = n - {"classes": c, "one": 1}.get(less, 0)
    require(divisor > 0, "there are too few rows")
    return divided(cov, Fraction(divisor, n))
