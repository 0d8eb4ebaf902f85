"""Chapter 5: supervised learning of class densities."""

from typing import TYPE_CHECKING

from hahmo.notes import on_first_use

if TYPE_CHECKING:
    from hahmo.notes.estimation.cells import (
        cell_average,
        cell_count_probability,
        cell_density,
        cell_frequency,
        cell_probability,
        expected_count,
        expected_count_by_sum,
    )
    from hahmo.notes.estimation.generalisation import generalisation_error, training_error
    from hahmo.notes.estimation.histograms import histogram, histogram_density
    from hahmo.notes.estimation.likelihoods import (
        likelihood,
        log_likelihood,
        ml_estimate,
        ml_estimate_by_logs,
        parametric_densities,
    )
    from hahmo.notes.estimation.metric_axioms import BrokenAxiom, broken_metric_axioms
    from hahmo.notes.estimation.metrics import (
        Mahalanobis,
        Minkowski,
        chebyshev_distance,
        euclidean_distance,
        mahalanobis_distance,
        minkowski_distance,
    )
    from hahmo.notes.estimation.neighbour_limits import (
        cover_hart_bound,
        knn_conditional_error,
        knn_error_bound,
        limiting_knn_error,
        limiting_nn_error,
        nn_conditional_error,
    )
    from hahmo.notes.estimation.neighbours import (
        KnnClassifier,
        knn_classifier,
        knn_density,
        nearest_neighbour_classifier,
        nearest_neighbours,
    )
    from hahmo.notes.estimation.network import (
        ProbabilisticNetwork,
        expanded_response,
        pattern_activation,
        probabilistic_network,
        unit_vector,
        window_response,
    )
    from hahmo.notes.estimation.parametric import (
        ml_covariance,
        ml_mean,
        ml_variances,
        normal_log_likelihood,
        normal_score,
        pooled_covariance,
    )
    from hahmo.notes.estimation.parzen import (
        cube_count,
        hypercube_density,
        hypercube_window,
        normal_window,
        parzen_density,
        parzen_estimate,
        parzen_log_density,
        parzen_width,
    )
    from hahmo.notes.estimation.parzen_rule import (
        ParzenClassifier,
        parzen_classifier,
        pooled_parzen_decision,
    )
    from hahmo.notes.estimation.plug_in import (
        naive_bayes_classifier,
        nearest_mean_classifier,
        plug_in_classifier,
        pooled_classifier,
    )
    from hahmo.notes.estimation.training import TrainingSet, class_frequencies
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = [
    "BrokenAxiom",
    "KnnClassifier",
    "Mahalanobis",
    "Minkowski",
    "ParzenClassifier",
    "ProbabilisticNetwork",
    "TrainingSet",
    "broken_metric_axioms",
    "cell_average",
    "cell_count_probability",
    "cell_density",
    "cell_frequency",
    "cell_probability",
    "chebyshev_distance",
    "class_frequencies",
    "cover_hart_bound",
    "cube_count",
    "euclidean_distance",
    "expanded_response",
    "expected_count",
    "expected_count_by_sum",
    "generalisation_error",
    "histogram",
    "histogram_density",
    "hypercube_density",
    "hypercube_window",
    "knn_classifier",
    "knn_conditional_error",
    "knn_density",
    "knn_error_bound",
    "likelihood",
    "limiting_knn_error",
    "limiting_nn_error",
    "log_likelihood",
    "mahalanobis_distance",
    "minkowski_distance",
    "ml_covariance",
    "ml_estimate",
    "ml_estimate_by_logs",
    "ml_mean",
    "ml_variances",
    "naive_bayes_classifier",
    "nearest_mean_classifier",
    "nearest_neighbour_classifier",
    "nearest_neighbours",
    "nn_conditional_error",
    "normal_log_likelihood",
    "normal_score",
    "normal_window",
    "parametric_densities",
    "parzen_classifier",
    "parzen_density",
    "parzen_estimate",
    "parzen_log_density",
    "parzen_width",
    "pattern_activation",
    "plug_in_classifier",
    "pooled_classifier",
    "pooled_covariance",
    "pooled_parzen_decision",
    "probabilistic_network",
    "training_error",
    "unit_vector",
    "window_response",
]
