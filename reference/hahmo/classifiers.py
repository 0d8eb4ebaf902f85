"""The classifiers that `compute` and `evaluate` know by name."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from hahmo.notes.estimation import TrainingSet
from hahmo.numeric import Label, Priors, Vector, divided, formula, require, require_length, total
from hahmo.numeric.boundary import rounding_to


@cache
def formula_at(path: str) -> Callable[..., Any]:
    """Look up "chapter.name" late, so that a command loads only the chapters that it needs."""
    chapter, name = path.split(".")
    found: Callable[..., Any] = getattr(import_module(f"hahmo.notes.{chapter}"), name)
    return found


class Family(NamedTuple):
    path: str  # of the formula that takes a training set, then the settings by name
    needs: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    has_posteriors: bool = True

    def trainer(self, classes: tuple[Label, ...], **settings: Any) -> Callable[[TrainingSet], Any]:
        """Fit to any part of a training set. `priors` are for all its classes, or "equal"."""
        fit, priors = formula_at(self.path), settings.pop("priors", None)

        def train(D: TrainingSet) -> Any:
            if priors is None:
                return fit(D, **settings)
            if isinstance(priors, str) and priors == "equal":
                c = len(D.classes)  # as text, since Fractions would turn the results into Fractions
                return fit(D, priors=[f"1/{c}"] * c, **settings)
            if len(D.classes) == len(classes):
                return fit(D, priors=priors, **settings)
            with rounding_to(Fraction):
                rest = _renormalised(priors, [label in D.classes for label in classes])
            return fit(D, priors=rest, **settings)

        return train


@formula()
def _renormalised(priors: Priors, kept: list[bool]) -> Vector:
    require_length("priors", priors, len(kept), one_per="class")
    rest = [P for P, is_kept in zip(priors, kept, strict=True) if is_kept]
    require(total(rest) > 0, "no class that is left has a positive prior")
    return divided(rest, total(rest))


_GAUSSIAN = ("priors", "ridge")

CLASSIFIERS = {
    "nearest-mean": Family("estimation.nearest_mean_classifier", has_posteriors=False),
    "lda": Family("estimation.pooled_classifier", options=_GAUSSIAN),
    "qda": Family("estimation.plug_in_classifier", options=_GAUSSIAN),
    "naive-bayes": Family("estimation.naive_bayes_classifier", options=_GAUSSIAN),
    "knn": Family("estimation.knn_classifier", needs=("k",)),
    "parzen": Family("estimation.parzen_classifier", needs=("h",), options=("priors",)),
}

# The operations of these names give weights, not labels, so only `evaluate` takes them.
LINEAR_CLASSIFIERS = {
    "perceptron": Family("linear.perceptron_classifier", options=("limit",), has_posteriors=False),
    "least-squares": Family("linear.least_squares_classifier", has_posteriors=False),
}
