"""Chapter 4: Bayesian decision theory."""

from hahmo.notes.decision.gaussian import (
    GaussianClassifier,
    gaussian_discriminant,
    gaussian_posteriors,
    log_normal_density,
)

__all__ = [
    "GaussianClassifier",
    "gaussian_discriminant",
    "gaussian_posteriors",
    "log_normal_density",
]
