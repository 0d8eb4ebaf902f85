"""The mistakes that the laws of chapters 2 and 3 must catch."""

from hahmo.data import layout, table
from hahmo.notes import probability as pr
from hahmo.notes.probability import normal_maps
from hahmo.numeric import solve

NOT_DIVIDED = pr.conditional_probability, " / P_F", ""
NO_PRIOR = pr.bayes_rule, "prior * likelihood", "likelihood"
NO_HALF = pr.normal_density, "minus(x, mean)) / 2", "minus(x, mean))"
NO_ROOT_OF_TWO = pr.normal_cdf, "sd * sqrt(2)", "sd"
ROOT_OF_SD = pr.univariate_normal_density, "sqrt(2 * PI) * sd", "sqrt(2 * PI * sd)"
NO_PRIORS = pr.posteriors, "products(priors, likelihoods)", "likelihoods"
PRIOR_FORGOTTEN = pr.posterior_density, "prior(u) * likelihood(y, u)", "likelihood(y, u)"

WRONG = {
    "the_digits_are_ten_classes_of_small_images": (
        table.table_of,
        " and j != target]",
        "]",
    ),
    "the_irises_are_fifty_of_each_species_in_order": (
        layout.lay_out,
        "rows.top[start:]",
        "rows.top[start + 1:]",
    ),
    "the_axioms_give_the_rules_of_probability": (
        pr.intersection,
        ".intersection(",
        ".difference(",
    ),
    "an_independent_event_tells_nothing": NOT_DIVIDED,
    "an_event_that_tells_nothing_is_independent": (pr.are_independent, "==", ">="),
    "possible_exclusive_events_are_dependent": (pr.are_independent, "P(E) * P(F)", "0"),
    "events_can_be_independent_in_pairs_only": (pr.dependent_events, "range(2, n + 1)", "[2]"),
    "bayes_rule_reverses_a_condition": NO_PRIOR,
    "bayes_rule_holds_over_a_partition": (
        pr.evidence,
        "dot(priors, likelihoods)",
        "sum(likelihoods)",
    ),
    "a_distribution_function_rises_from_zero_to_one": (pr.is_at_most, "all(", "any("),
    "the_normal_distribution_function_rises_from_zero_to_one": (
        pr.normal_cdf,
        "mean - x",
        "x - mean",
    ),
    "a_shrinking_interval_loses_all_its_probability": NO_ROOT_OF_TWO,
    "a_density_can_exceed_one": (pr.univariate_normal_density, "sqrt(2 * PI) * sd", "sqrt(2 * PI)"),
    "masses_give_a_probability_iff_they_are_a_distribution": (
        pr.broken_axiom,
        "not -slack[K] <= p[K] <= 1 + slack[K]",
        "False",
    ),
    "a_density_is_never_negative_and_has_the_integral_one": (pr.density_from_cdf, "h ** d", "h"),
    "a_function_of_integral_one_that_is_never_negative_is_a_density": (
        pr.region_probability,
        "Quadrature(inside.value,",
        "Quadrature(1 - inside.value,",
    ),
    "the_mass_function_fixes_every_probability": (
        pr.joint_law,
        "P({s})",
        "Fraction(1, len(P.outcomes))",
    ),
    "the_density_fixes_the_distribution_function": NO_ROOT_OF_TWO,
    "the_density_does_not_fix_the_variable": (
        pr.joint_law,
        "X(s) for X in variables",
        "variables[0](s) for X in variables",
    ),
    "variables_are_independent_iff_all_their_events_are": (
        pr.DiscreteLaw.are_independent,
        "all(",
        "any(",
    ),
    "variables_are_independent_iff_conditioning_changes_nothing": (
        pr.DiscreteLaw.conditional,
        " if _part(x, given) == tuple(y)",
        "",
    ),
    "bayes_rule_holds_for_mass_functions": NO_PRIOR,
    "bayes_rule_holds_for_densities": (pr.bayes_rule, " / evidence", ""),
    "a_normal_prior_and_normal_noise_give_a_normal_posterior": PRIOR_FORGOTTEN,
    "bayes_rule_holds_for_a_class_given_a_measurement": NO_PRIORS,
    "bayes_rule_holds_for_a_parameter_given_a_count": PRIOR_FORGOTTEN,
    "a_positive_definite_matrix_has_a_positive_definite_inverse": (
        solve,
        "(lifting or _nonsingular_echelon(A)).solution(b)",
        "vector([b[i] / A[i][i] for i in range(len(A))])",
    ),
    "the_parameters_of_a_normal_law_are_its_moments": (
        pr.normal_density,
        "minus(x, mean)",
        "x",
    ),
    "quadrature_finds_the_mean_and_the_variance": NO_HALF,
    "the_normal_density_is_positive_and_greatest_at_the_mean": (
        pr.normal_density,
        "-inverse_form",
        "inverse_form",
    ),
    "the_normal_density_has_the_integral_one": (pr.normal_density, "(2 * PI) ** d", "2 * PI"),
    "quadrature_finds_the_integral_one": ROOT_OF_SD,
    "the_normal_density_on_the_line_is_the_general_one": ROOT_OF_SD,
    "components_of_a_normal_vector_are_normal": (
        pr.normal_marginal,
        "mean[i] for i in components",
        "mean[i] for i in range(len(components))",
    ),
    "the_diagonal_of_a_covariance_holds_variances": ROOT_OF_SD,
    "normal_components_are_independent_iff_uncorrelated": (
        pr.are_independent_components,
        "== 0",
        "<= 0",
    ),
    "a_linear_map_of_a_normal_vector_is_normal": (
        normal_maps._cross_covariance,
        "times(cov, a)",
        "a",
    ),
    "linear_maps_are_independent_iff_uncorrelated": (
        pr.are_independent_maps,
        "_cross_covariance(cov, A, B)",
        "[times(B, a) for a in A]",
    ),
    "nonsingular_maps_are_never_independent": (pr.are_independent_maps, "entry == 0", "entry <= 0"),
    "a_sum_of_jointly_normal_vectors_is_normal": (
        pr.normal_sum,
        "normal_linear_map(mean, cov, adding)",
        "independent_normal_sum(*normal_marginal(mean, cov, range(d)),"
        " *normal_marginal(mean, cov, range(d, 2 * d)))",
    ),
    "independent_normal_vectors_add_their_means_and_covariances": (
        pr.independent_normal_sum,
        "matrix_sum(cov_x, cov_y)",
        "cov_x",
    ),
}
