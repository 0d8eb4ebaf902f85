"""The classifiers that `compute` and `evaluate` know by name."""

from collections.abc import Callable
from fractions import Fraction
from importlib import import_module
from typing import Any, NamedTuple

from hahmo.notes.estimation import TrainingSet
from hahmo.numeric import Label, Priors, Vector, divided, formula, require, require_length, total
from hahmo.numeric.boundary import rounding_to


class Family(NamedTuple):
    chapter: str
    function: str  # takes a training set, then the settings by name
    needs: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    has_posteriors: bool = True

    @property
    def fit(self) -> Callable[..., Any]:
        fit: Callable[..., Any] = getattr(
            import_module(f"hahmo.notes.{self.chapter}"), self.function
        )
        return fit

    def trainer(self, classes: tuple[Label, ...], **settings: Any) -> Callable[[TrainingSet], Any]:
        """Fit to any part of a training set. `priors` are for all its classes, or "equal"."""
        fit, priors = self.fit, settings.pop("priors", None)

        def train(D: TrainingSet) -> Any:
            if priors is None:
                return fit(D, **settings)
            if isinstance(priors, str) and priors == "equal":
                return fit(D, priors=[Fraction(1, len(D.classes))] * len(D.classes), **settings)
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
    "nearest-mean": Family("estimation", "nearest_mean_classifier", has_posteriors=False),
    "lda": Family("estimation", "pooled_classifier", options=_GAUSSIAN),
    "qda": Family("estimation", "plug_in_classifier", options=_GAUSSIAN),
    "naive-bayes": Family("estimation", "naive_bayes_classifier", options=_GAUSSIAN),
    "knn": Family("estimation", "knn_classifier", needs=("k",)),
    "parzen": Family("estimation", "parzen_classifier", needs=("h",), options=("priors",)),
}

# The operations of these names give weights, not labels, so only `evaluate` takes them.
LINEAR_CLASSIFIERS = {
    "perceptron": Family(
        "linear", "perceptron_classifier", options=("limit",), has_posteriors=False
    ),
    "least-squares": Family("linear", "least_squares_classifier", has_posteriors=False),
}
