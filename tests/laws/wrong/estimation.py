"""For each part of a law: a function, a piece of its text, and a mistake to put there."""

from hahmo.notes import estimation as e
from hahmo.notes.estimation import plug_in, training
from hahmo.numeric.entrywise import cells

N_MINUS_1 = (e.ml_covariance, "len(X)", "max(1, len(X) - 1)")
MIDDLE_ROW = (e.ml_mean, "divided(sum_of_rows(X), len(X))", "X[len(X) // 2]")
IGNORES_PRIORS = (training.class_priors, "priors is None", "True")
HALF_WIDTH = (e.hypercube_density, "(x_j - h / 2, x_j + h / 2)", "(x_j - h, x_j + h)")
WIDTH_NOT_POWERED = (e.hypercube_density, "power(h, len(x))", "h")
WIDTH_FOR_VARIANCE = (e.parzen_density, "/ h ** 2", "/ h")
WIDTH_IGNORED = (e.parzen_density, "Fraction(-1, 2) / h ** 2", "Fraction(-1, 2)")
LOWEST_TIED_CLASS = (
    e.KnnClassifier.__call__,
    "Decision(decision.label,",
    "Decision(min({*sure, *open_to}),",
)
VOTES_IGNORED = (e.KnnClassifier.__call__, "votes[label] for", "1 for")
TWO_NEIGHBOURS = (e.nearest_neighbour_classifier, "D, 1,", "D, min(2, len(D.y)),")
BAYES_FOR_NN = (e.nn_conditional_error, "dot(posteriors, posteriors)", "max(posteriors)")

WRONG = {
    "mixture_sampling_reveals_the_priors": (
        e.class_frequencies,
        "len(part) for",
        "len(part) + 1 for",
    ),
    "separate_sampling_needs_the_priors_given": IGNORES_PRIORS,
    "estimates_class_by_class_maximise_the_joint_likelihood": N_MINUS_1,
    "a_shared_variance_needs_all_classes": (
        e.pooled_covariance,
        "sum(map(len, parts))",
        "sum(map(len, parts)) - len(parts)",
    ),
    "logarithms_keep_the_maximisers": (e.log_likelihood, "ln(p(x, theta))", "p(x, theta)"),
    "the_normal_likelihood_of_a_flat_sample_is_unbounded": (
        e.ml_covariance,
        "ml_mean(X)",
        "minus(X[0], X[0])",
    ),
    "the_bias_of_an_ml_estimate_vanishes": (e.likelihood, "prod(", "total("),
    "the_ml_covariance_falls_short_by_one_nth": N_MINUS_1,
    "no_unbiased_estimate_of_a_coin_varies_less": MIDDLE_ROW,
    "a_biased_ml_estimate_nears_the_cramer_rao_bound": MIDDLE_ROW,
    "large_errors_of_an_ml_estimate_die_out": MIDDLE_ROW,
    "normal_estimates_close_in_on_the_truth": (e.ml_covariance, "len(X)", "len(X) ** 2"),
    "a_histogram_integrates_to_the_share_that_it_covers": (
        e.histogram,
        "b - a",
        "1",
    ),
    "a_histogram_jumps_at_an_edge": (cells, "-(-p * n // q)", "p * n // q + 1"),
    "the_expected_count_is_n_times_the_probability": (
        e.expected_count_by_sum,
        "range(n + 1)",
        "range(n)",
    ),
    "a_small_cell_holds_density_times_volume": (e.cell_probability, "p, cell,", "p, support,"),
    "a_shrinking_cell_ends_up_empty_except_at_a_sample": HALF_WIDTH,
    "cells_that_shrink_slowly_give_the_density": (e.cell_density, "/ volume", "* volume"),
    "cubes_and_histograms_are_biased_at_a_peak": HALF_WIDTH,
    "the_general_estimate_covers_the_cube_and_the_normal_window": WIDTH_FOR_VARIANCE,
    "a_parzen_estimate_is_a_density": (e.parzen_estimate, "power(h, len(x))", "h"),
    "the_estimate_with_normal_windows_integrates_to_one": WIDTH_FOR_VARIANCE,
    "the_mean_square_error_of_a_parzen_estimate_vanishes": (e.parzen_width, "2 * d", "2"),
    "normal_windows_close_in_on_a_normal_density": WIDTH_FOR_VARIANCE,
    "the_width_sets_the_number_of_peaks": WIDTH_IGNORED,
    "the_excess_error_is_at_most_the_error_of_the_densities": (
        e.ParzenClassifier.discriminants,
        "joint_densities(self.priors, self.densities(x))",
        "self.densities(x)",
    ),
    "the_plug_in_classifier_nears_the_bayes_error": (
        plug_in._plugged_in,
        "class_priors(D, priors)",
        "class_priors(D, None)",
    ),
    "the_width_sets_the_number_of_regions": WIDTH_IGNORED,
    "class_sizes_cancel_in_the_parzen_rule": (
        e.pooled_parzen_decision,
        "n * h_i",
        "len(D_i) * h_i",
    ),
    "a_parzen_decision_costs_n_windows": (
        e.ParzenClassifier.__call__,
        "self.discriminants(x)",
        "[self.discriminants(x)[i] for i in range(len(self.classes))]",
    ),
    "a_pattern_unit_is_a_normal_window": (e.pattern_activation, "h ** 2", "(2 * h ** 2)"),
    "the_network_is_the_parzen_classifier_of_the_directions": (
        e.ProbabilisticNetwork.class_sums,
        "cosine(y, x)",
        "dot(y, x) / sqrt(dot(y, y))",
    ),
    "the_knn_estimate_closes_in_on_the_density": (e.knn_density, "power(r, d)", "r"),
    "the_knn_estimate_is_continuous_where_it_is_finite": (
        e.knn_density,
        "nearest_neighbours(X, x, k, metric).rows[-1]",
        "max(nearest_neighbours(X, x, k, metric).rows)",
    ),
    "the_knn_estimate_has_corners_and_poles": (e.knn_density, "rows[-1]", "rows[0]"),
    "nearest_neighbour_regions_are_unions_of_voronoi_cells": (
        e.nearest_neighbour_classifier,
        "D, 1, metric",
        "D, 1, lambda a, b: sum(abs(s - t) for s, t in zip(a, b))",
    ),
    "a_plain_search_costs_n_distances": (
        e.KnnClassifier.__call__,
        "for i in rows)",
        "for i in nearest_neighbours(self.X, x, self.k, self.metric).rows)",
    ),
    "the_nn_rule_is_optimal_only_on_level_posteriors": BAYES_FOR_NN,
    "the_limiting_nn_error_is_at_most_twice_the_bayes_error": (
        e.cover_hart_bound,
        "c * bayes_error / (c - 1)",
        "2 * bayes_error",
    ),
    "the_nn_classifier_errs_by_the_limit_once_it_has_seen_each_point": LOWEST_TIED_CLASS,
    "the_cover_hart_bound_can_fail_at_every_finite_n": TWO_NEIGHBOURS,
    "the_nn_classifier_nears_its_limit_on_a_line": (
        e.nearest_neighbour_classifier,
        "D, 1, metric",
        "D, 1, lambda a, b: a[0] - b[0]",
    ),
    "equal_densities_attain_the_bound_iff_the_lesser_priors_are_equal": (
        e.cover_hart_bound,
        "c * bayes_error / (c - 1)",
        "bayes_error",
    ),
    "the_limiting_knn_error_keeps_its_bound": (e.knn_error_bound, "bayes_error + ", ""),
    "the_knn_classifier_errs_by_the_limit_once_k_samples_are_at_x": LOWEST_TIED_CLASS,
    "the_limiting_knn_error_tends_to_the_bayes_error": (e.limiting_knn_error, "(P, k)", "(P, 1)"),
    "the_knn_classifier_becomes_the_bayes_classifier": VOTES_IGNORED,
    "the_euclidean_distance_is_a_metric": (e.euclidean_distance, "sqrt(", "("),
    "a_minkowski_distance_from_order_one_is_a_metric": (
        e.minkowski_distance,
        "root_of_power_sum(magnitudes(minus(a, b)), p)",
        "sum(power(gap, p) for gap in magnitudes(minus(a, b)))",
    ),
    "the_chebyshev_distance_is_a_metric": (e.chebyshev_distance, "magnitudes(", "("),
    "the_mahalanobis_distance_is_a_metric": (e.mahalanobis_distance, "sqrt(", "("),
    "minkowski_distances_tend_to_the_chebyshev_distance": (
        e.chebyshev_distance,
        "maximum(",
        "sum(",
    ),
    "the_test_error_has_three_sources": (
        e.parzen_estimate,
        "offsets(X, x, h)",
        "offsets(X, x, 1)",
    ),
    "idle_features_raise_the_error_at_a_fixed_n": TWO_NEIGHBOURS,
    "a_cube_needs_exponentially_many_samples": WIDTH_NOT_POWERED,
}
