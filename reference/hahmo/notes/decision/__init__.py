"""Chapter 4: Bayesian decision theory."""

from hahmo.notes.decision.discriminants import linear_discriminant
from hahmo.notes.decision.gaussian import (
    GaussianClassifier,
    gaussian_discriminant,
    gaussian_posteriors,
    log_normal_density,
)
from hahmo.notes.decision.spherical import MinimumDistanceClassifier

__all__ = [
    "GaussianClassifier",
    "MinimumDistanceClassifier",
    "gaussian_discriminant",
    "gaussian_posteriors",
    "linear_discriminant",
    "log_normal_density",
]
