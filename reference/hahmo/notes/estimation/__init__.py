"""Chapter 5: supervised learning of class densities."""

from hahmo.notes.estimation.cells import (
    cell_average,
    cell_count_probability,
    cell_density,
    cell_frequency,
    cell_probability,
    expected_count,
    expected_count_by_sum,
)
from hahmo.notes.estimation.histograms import histogram, histogram_density
from hahmo.notes.estimation.likelihoods import (
    likelihood,
    log_likelihood,
    ml_estimate,
    ml_estimate_by_logs,
    parametric_densities,
)
from hahmo.notes.estimation.metrics import euclidean_distance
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

__all__ = [
    "ParzenClassifier",
    "ProbabilisticNetwork",
    "TrainingSet",
    "cell_average",
    "cell_count_probability",
    "cell_density",
    "cell_frequency",
    "cell_probability",
    "class_frequencies",
    "cube_count",
    "euclidean_distance",
    "expanded_response",
    "expected_count",
    "expected_count_by_sum",
    "histogram",
    "histogram_density",
    "hypercube_density",
    "hypercube_window",
    "likelihood",
    "log_likelihood",
    "ml_covariance",
    "ml_estimate",
    "ml_estimate_by_logs",
    "ml_mean",
    "ml_variances",
    "naive_bayes_classifier",
    "nearest_mean_classifier",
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
    "unit_vector",
    "window_response",
]
