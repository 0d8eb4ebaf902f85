"""Mistakes for the laws of chapter 8."""

from hahmo.notes import clustering

SIMILARITY_IS_MINIMISED = clustering.k_means_criterion, "-total(", "total("
ONE_DEGREE_OF_FREEDOM_MORE = clustering.m_step, "r), n_j)", "r), n_j + 1)"
SCATTER_FOR_COVARIANCE = clustering.m_step, "r), n_j)", "r), 1)"
A_FLOOR_UNDER_THE_VARIANCE = (
    clustering.normal_mixture_density,
    "normal_density(x, *law)",
    "normal_density(x, law[0], [[max(a, 1) if i == j else a for j, a in enumerate(row)]"
    " for i, row in enumerate(law[1])])",
)

WRONG = {
    "neither_step_of_k_means_raises_the_sum_of_squares": (
        clustering.k_means_update,
        "ml_mean(D_i)",
        "D_i[len(D_i) // 2]",
    ),
    "no_round_of_k_means_raises_the_criterion": SIMILARITY_IS_MINIMISED,
    "k_means_never_returns_to_an_assignment_and_so_stops": (
        clustering.k_means_steps,
        "if all(",
        "if any(",
    ),
    "k_means_can_settle_far_from_the_least_criterion": (
        clustering.cluster_similarity,
        "ml_mean(X)))",
        "ml_mean(X))) / len(X)",
    ),
    "the_assignment_step_is_the_minimum_distance_classifier": (
        clustering.k_means_assignment,
        "squared_distances(X, centre)",
        "[-sum(a * b for a, b in zip(x, centre)) for x in X]",
    ),
    "unlike_sizes_spreads_or_scales_can_each_mislead_k_means": SIMILARITY_IS_MINIMISED,
    "k_means_finds_tight_classes_that_are_far_apart": SIMILARITY_IS_MINIMISED,
    "the_order_of_the_components_does_not_matter": (
        clustering.normal_mixture_density,
        "zip(means, covs, strict=True)",
        "zip(means, [covs[0]] * len(covs))",
    ),
    "a_component_that_shrinks_onto_a_row_raises_the_likelihood_without_bound": (
        A_FLOOR_UNDER_THE_VARIANCE
    ),
    "one_component_cannot_shrink_onto_a_row": A_FLOOR_UNDER_THE_VARIANCE,
    "no_round_of_em_lowers_the_likelihood": (
        clustering.m_step,
        "weighted_mean(X, r)",
        "[a * n_j / len(X) for a in weighted_mean(X, r)]",
    ),
    "a_regularised_round_of_em_can_lower_the_likelihood": ONE_DEGREE_OF_FREEDOM_MORE,
    "the_slope_of_the_likelihood_vanishes_with_the_step_of_em": (
        clustering.e_step,
        "covs, weights)",
        "covs, [sum(weights) / len(weights)] * len(weights))",
    ),
    "identical_components_stay_identical": SCATTER_FOR_COVARIANCE,
    "em_can_rest_at_a_point_that_is_no_maximum": ONE_DEGREE_OF_FREEDOM_MORE,
    "an_m_step_gives_the_mixture_the_moments_of_the_sample": (
        clustering.m_step,
        "n_j / len(X)",
        "n_j / n_j / len(responsibilities[0])",
    ),
    "one_round_fits_one_component": ONE_DEGREE_OF_FREEDOM_MORE,
    "the_means_of_em_tend_to_those_of_k_means": (
        clustering.e_step,
        "means, covs, weights)",
        "means, [divided(cov, cov[0][0]) for cov in covs], weights)",
    ),
}
