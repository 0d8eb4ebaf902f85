"""Chapter 6: linear discriminant functions."""

from typing import TYPE_CHECKING

from hahmo.notes import on_first_use

if TYPE_CHECKING:
    from hahmo.notes.linear.convexity import (
        convex_combination,
        convexity_counterexample,
        in_one_region,
    )
    from hahmo.notes.linear.descent import (
        descent_step,
        error_count,
        gradient_descent,
        perceptron_criterion,
        perceptron_gradient,
        perceptron_steps,
    )
    from hahmo.notes.linear.geometry import (
        LinearClassifier,
        on_decision_surface,
        parameter_counts,
        projection,
        signed_distance,
        two_class_normal_weights,
        two_class_reduction,
    )
    from hahmo.notes.linear.multiclass import (
        kesler_vectors,
        multiclass_perceptron_steps,
        multiclass_separability,
        multiclass_update,
        separates_classes,
    )
    from hahmo.notes.linear.separability import (
        augmented,
        augmented_weights,
        linear_separability,
        misclassified,
        separates,
        signed_samples,
        signed_separability,
    )
    from hahmo.notes.linear.squares import (
        least_squares,
        least_squares_classifier,
        least_squares_weights,
        squared_error,
        squared_residual_norm,
    )
    from hahmo.notes.linear.training import multiclass_perceptron, perceptron, perceptron_classifier
    from hahmo.numeric.feasibility import Separability, Undecided
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "LinearClassifier",
    "Separability",
    "Undecided",
    "augmented",
    "augmented_weights",
    "convex_combination",
    "convexity_counterexample",
    "descent_step",
    "error_count",
    "gradient_descent",
    "in_one_region",
    "kesler_vectors",
    "least_squares",
    "least_squares_classifier",
    "least_squares_weights",
    "linear_separability",
    "misclassified",
    "multiclass_perceptron",
    "multiclass_perceptron_steps",
    "multiclass_separability",
    "multiclass_update",
    "on_decision_surface",
    "parameter_counts",
    "perceptron",
    "perceptron_classifier",
    "perceptron_criterion",
    "perceptron_gradient",
    "perceptron_steps",
    "projection",
    "separates",
    "separates_classes",
    "signed_distance",
    "signed_samples",
    "signed_separability",
    "squared_error",
    "squared_residual_norm",
    "two_class_normal_weights",
    "two_class_reduction",
]
