"""Slips in the covariances that the normal classifiers fit."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache, partial
from random import Random
from typing import Any

from hahmo.crosscheck.judging.rounding_error import nudged_covariance
from hahmo.crosscheck.slips import ROUNDED_FIT, Form, Slips, value_of
from hahmo.crosscheck.slips.normal import as_used, estimated
from hahmo.notes.estimation import TrainingSet, ml_covariance, ml_variances
from hahmo.numeric import (
    Matrix,
    Scalar,
    Vector,
    diagonal,
    divided,
    matrix_sum,
    remembered,
    require,
    require_nonsingular,
    vector,
)
from hahmo.numeric.boundary import rounded
from hahmo.numeric.reading import Reading
from hahmo.numeric.rounding import to_float

Parts = list[
    tuple[Matrix, Any]
]  # each class, and the mean to take its scatter about if not its own


def covariances(name: str, slips: Slips, D: TrainingSet, means: Matrix) -> list[Matrix]:
    widest = max(ml_variances(D.X)) if "ridge" in slips and slips["ridge"][1].unit else 1
    is_stale = value_of(slips, "stale-mean", None) == "scatter"
    parts = list(zip(D.by_class.values(), means if is_stale else [None] * len(means), strict=True))
    if name == "lda":
        return [_as_fitted(name, slips, _pooled(slips, D, parts), widest)] * len(parts)
    return _of_each(parts, _of_a_class, slips, name, widest)


def _of_each(parts: Parts, fit: Callable[..., Matrix], slips: Slips, *more: Any) -> list[Matrix]:
    """Leave-one-out remembers the classes that it leaves whole."""
    bound = _bound(fit, tuple(slips.items()), *more)
    return [bound(X, mean) if mean else remembered(bound, X) for X, mean in parts]


@lru_cache(maxsize=16)
def _bound(fit: Callable[..., Matrix], pairs: tuple[tuple[str, Form], ...], *more: Any) -> Any:
    """The same function for the same slips, since results are remembered by function."""
    return partial(fit, *more, dict(pairs))


def _of_a_class(
    name: str, widest: Scalar, slips: Slips, X: Matrix, mean: Vector | None = None
) -> Matrix:
    return _as_fitted(name, slips, estimated(slips, X, mean), widest)


def _as_fitted(name: str, slips: Slips, cov: Matrix, widest: Scalar) -> Matrix:
    if ROUNDED_FIT in slips:
        precision, seed = slips[ROUNDED_FIT][1]
        rows = list(map(list, rounded(cov, to_float)))
        nudged = nudged_covariance(rows, precision, Random(f"{seed}{rows}"))
        cov = Reading().array("cov", nudged, "dd")
    if name == "naive-bayes":
        cov = diagonal(vector([row[j] for j, row in enumerate(cov)]))
    cov = as_used(slips, cov, widest)
    require_nonsingular("a class", cov, rows=len(cov) + 1)
    return cov


def _pooled(slips: Slips, D: TrainingSet, parts: Parts) -> Matrix:
    sizes = [len(X) for X, _ in parts]
    less, n, c = value_of(slips, "n-minus-1", None), sum(sizes), len(sizes)
    if value_of(slips, "not-centred", False):
        cov = ml_covariance(D.X)
    else:
        of_class = {k: form for k, form in slips.items() if k != "n-minus-1" or less == "each"}
        divisors = [c if "unweighted-pooling" in slips else Fraction(n, size) for size in sizes]
        cov = matrix_sum(*map(divided, _of_each(parts, estimated, of_class), divisors))
    divisor = n - {"classes": c, "one": 1}.get(less, 0)
    require(divisor > 0, "there are too few rows")
    return divided(cov, Fraction(divisor, n))
