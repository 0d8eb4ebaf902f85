"""Chapter 3: probability."""

from hahmo.notes.probability.bayes import evidence, posteriors
from hahmo.notes.probability.normal import normal_cdf, normal_density

__all__ = ["evidence", "normal_cdf", "normal_density", "posteriors"]
