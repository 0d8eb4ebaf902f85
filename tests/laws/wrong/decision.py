"""For each part of a law: a function, a piece of its text, and a mistake to put there."""

from hahmo import numeric
from hahmo.notes import decision
from hahmo.notes.decision import binomial, discriminants

FIRST_OF_TIED = numeric.arg_max, "best.append(i)", "pass"
SIGN_IGNORED = (
    decision.DiscriminantClassifier.__call__,
    "self.discriminants(x)",
    "[abs(g) for g in self.discriminants(x)]",
)
PRIORS_IGNORED = (
    decision.bayes_rule_from_likelihoods,
    "joint_densities(priors, likelihoods)",
    "likelihoods",
)
TRIPLE_TIES_ALLOWED = discriminants._are_the_best, "len(best) == len(labels) and ", ""
REJECTION_IS_FREE_FOR_ONE_CLASS = (
    decision.with_rejection,
    "[cost] * len(loss[0])",
    "[0] + [cost] * (len(loss[0]) - 1)",
)
MAJORITY_THRESHOLD = binomial._bayes_errors, "_thresholds(ds, q1, q2)", "[d // 2 for d in ds]"

WRONG = {
    "the_error_is_the_probability_of_a_wrong_class": (  # erratum A1
        decision.error_by_regions,
        "evidence(problem.priors, p)",
        "1",
    ),
    "any_choice_among_tied_classes_has_the_bayes_error": (
        decision.bayes_error,
        "maximum(joint_densities(problem.priors, p))",
        "sum(g for g in joint_densities(problem.priors, p)"
        " if g == maximum(joint_densities(problem.priors, p)))",
    ),
    "the_bayes_classes_have_the_least_conditional_error": FIRST_OF_TIED,
    "no_rule_errs_less_than_the_bayes_rule": PRIORS_IGNORED,
    "no_cut_of_the_line_errs_less_than_the_bayes_regions": (
        decision.univariate_bayes_error,
        "univariate_regions(means, variances, priors)",
        "univariate_regions(means, variances, priors[::-1])",
    ),
    "no_rule_risks_less_than_the_minimum_risk_rule": (
        decision.minimum_risk_rule,
        "conditional_risks(loss, posteriors)",
        "[sum(row) for row in loss]",
    ),
    "under_zero_one_loss_the_least_risk_is_the_bayes_class": (
        decision.zero_one_loss,
        "int(i != j)",
        "abs(i - j)",
    ),
    "under_zero_one_loss_the_total_risk_is_the_error": (decision.zero_one_loss, "!=", "=="),
    "declining_is_best_iff_it_costs_no_more_than_the_error": REJECTION_IS_FREE_FOR_ONE_CLASS,
    "declining_doubtful_points_can_lower_the_risk": REJECTION_IS_FREE_FOR_ONE_CLASS,
    "posteriors_and_joint_densities_both_give_the_bayes_rule": PRIORS_IGNORED,
    "unlike_discriminants_can_give_one_classifier": SIGN_IGNORED,
    "a_strictly_increasing_function_changes_no_decision": SIGN_IGNORED,
    "a_linear_surface_is_a_convex_part_of_a_hyperplane": (
        decision.linear_discriminant,
        "+ w0",
        "- w0",
    ),
    "a_surface_in_the_plane_can_be_a_line_a_ray_a_segment_or_empty": TRIPLE_TIES_ALLOWED,
    "normal_discriminants_pick_the_most_probable_class": (
        decision.gaussian_discriminant,
        " - ln(determinant(cov)) / 2",
        "",
    ),
    "the_normal_discriminant_is_the_logarithm_of_the_joint_density": (
        decision.gaussian_discriminant,
        "d * ln(2 * PI)",
        "ln(2 * PI)",
    ),
    "the_spherical_discriminant_drops_only_shared_terms": (
        decision.spherical_discriminant,
        "2 * variance",
        "2 * variance ** 2",
    ),
    "multiplying_out_the_square_changes_no_discriminant": (
        decision.expanded_spherical_discriminant,
        "2 * dot(mean, x)",
        "dot(mean, x)",
    ),
    "the_linear_spherical_discriminant_drops_only_a_shared_term": (
        decision.linear_spherical_discriminant,
        "dot(mean, mean) / 2",
        "dot(mean, mean)",
    ),
    "the_spherical_weights_give_the_linear_discriminant": (  # erratum A2
        decision.spherical_weights,
        "ln(prior)",
        "prior",
    ),
    "with_equal_priors_the_nearest_mean_is_the_bayes_class": (
        decision.MinimumDistanceClassifier.__call__,
        "squared_distances(self.means, x)",
        "[-dot(mean, x) for mean in self.means]",
    ),
    "the_shared_covariance_discriminant_drops_only_shared_terms": (
        decision.shared_covariance_weights,
        "solve(cov, mean)",
        "[dot(row, mean) for row in cov]",
    ),
    "the_quadratic_discriminant_drops_only_a_constant": (
        decision.quadratic_weights,
        "Fraction(-1, 2)",
        "Fraction(-1)",
    ),
    "the_wider_class_can_win_on_both_sides": (
        decision.quadratic_weights,
        " - ln(determinant(cov)) / 2",
        "",
    ),
    "bernoulli_features_are_independent_with_their_own_chances": (
        decision.bernoulli_likelihood,
        "_bits(x)",
        "[1 - bit for bit in _bits(x)]",
    ),
    "bernoulli_discriminants_give_the_bayes_rule": (
        decision.bernoulli_discriminant,
        "prior * ",
        "",
    ),
    "the_bernoulli_sum_is_the_logarithm_of_the_product": (
        decision.bernoulli_log_discriminant,
        " - b * ln(1 - p)",
        "",
    ),
    "the_bernoulli_weights_give_the_linear_discriminant": (
        decision.bernoulli_weights,
        "+ ln(prior)",
        "+ len(q) * ln(prior)",
    ),
    "the_two_class_bernoulli_weights_give_the_log_odds": (
        decision.bernoulli_two_class_weights,
        "q1 * (1 - q2) / ((1 - q1) * q2)",
        "q1 / q2",
    ),
    "a_further_feature_never_raises_the_bayes_error": (
        decision.bayes_error,
        "maximum(joint_densities(problem.priors, p))",
        "joint_densities(problem.priors, p)[p.index(maximum(p))]",
    ),
    "a_feature_that_tells_nothing_new_leaves_the_bayes_error": (  # a mean in place of the sum
        decision.DiscreteProblem._integral,
        "masses)))",
        "masses))) / len(self.points)",
    ),
    "a_further_normal_feature_never_raises_the_bayes_error": (
        decision.shared_covariance_error,
        "inverse_form(cov, minus(*means))",
        "inverse_form(cov, minus(*means)) / len(cov)",
    ),
    "the_binomial_curve_never_rises_and_tends_to_zero": MAJORITY_THRESHOLD,
    "the_curve_of_the_notes_falls_at_every_step": MAJORITY_THRESHOLD,
    "an_informative_feature_can_leave_the_bayes_error": (
        binomial._errors,
        "d - t - 1",
        "d - t",
    ),
    "features_that_are_useless_alone_can_be_perfect_together": (
        decision.bayes_error,
        "maximum(",
        "min(",
    ),
}
