"""Chapter 5: supervised learning of class densities."""

from hahmo.notes.estimation.metrics import euclidean_distance
from hahmo.notes.estimation.parametric import ml_covariance, ml_mean, plug_in_classifier
from hahmo.notes.estimation.training import TrainingSet, class_frequencies

__all__ = [
    "TrainingSet",
    "class_frequencies",
    "euclidean_distance",
    "ml_covariance",
    "ml_mean",
    "plug_in_classifier",
]
