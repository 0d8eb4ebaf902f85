"""Mistakes for the laws of chapter 6."""

from hahmo.notes import decision, linear
from hahmo.notes.linear import descent, multiclass
from hahmo.numeric.entrywise import not_positive

DISCRIMINANTS = linear.LinearClassifier.discriminants
UNSIGNED_SCORES = (
    DISCRIMINANTS,
    "linear_discriminant(x, w, w0)",
    "abs(linear_discriminant(x, w, w0))",
)
NO_THRESHOLDS = DISCRIMINANTS, "(x, w, w0)", "(x, w, 0)"
A_ZERO_MARGIN_IS_RIGHT = not_positive, "entry <= 0", "entry < 0"
THE_ONE_IS_NOT_NEGATED = (
    linear.signed_samples,
    "signed_rows(with_ones(X), _signs(y))",
    "with_ones(signed_rows(X, _signs(y)))",
)
A_TIE_IS_NO_RIVAL = multiclass._rivals, "score >= scores[i]", "score > scores[i]"

WRONG = {
    "two_normal_classes_with_one_covariance_need_one_linear_discriminant": (
        linear.two_class_normal_weights,
        "dot(mean1, w) + dot(mean2, w)",
        "dot(mean1, w) - dot(mean2, w)",
    ),
    "the_weight_vector_is_normal_to_the_decision_surface": (
        linear.projection,
        "_squared_norm(w)",
        "sqrt(_squared_norm(w))",
    ),
    "a_point_is_its_signed_distance_along_the_normal_from_its_projection": (
        linear.signed_distance,
        "sqrt(_squared_norm(w))",
        "_squared_norm(w)",
    ),
    "two_regions_meet_on_the_hyperplane_of_their_difference": (
        linear.two_class_reduction,
        "w10 - w20",
        "w20 - w10",
    ),
    "the_surface_between_two_regions_can_be_only_part_of_their_hyperplane": NO_THRESHOLDS,
    "a_strict_lead_at_both_ends_holds_all_the_way_between": UNSIGNED_SCORES,
    "a_point_between_two_of_a_region_is_in_that_region": UNSIGNED_SCORES,
    "a_line_that_leaves_a_region_never_returns": UNSIGNED_SCORES,
    "a_loop_in_a_region_shrinks_to_a_point_within_it": UNSIGNED_SCORES,
    "the_trained_linear_classifiers_have_convex_regions": UNSIGNED_SCORES,
    "a_region_of_a_linear_classifier_can_be_empty": NO_THRESHOLDS,
    "a_region_of_a_quadratic_classifier_need_not_be_convex": (
        linear.convexity_counterexample,
        "range(1, parts)",
        "range(1, parts - 1)",
    ),
    "just_the_positive_multiples_of_a_solution_are_solutions": A_ZERO_MARGIN_IS_RIGHT,
    "other_hyperplanes_separate_the_classes_too": (
        decision.linear_discriminant,
        "+ w0",
        "- w0",
    ),
    "weights_separate_the_classes_iff_they_solve_keslers_problem": A_TIE_IS_NO_RIVAL,
    "the_perceptron_criterion_is_continuous": (
        linear.perceptron_criterion,
        "maximum([Fraction(), -dot(a, y)])",
        "Fraction(dot(a, y) < 0)",
    ),
    "the_perceptron_criterion_is_zero_iff_no_margin_is_negative": (
        linear.perceptron_criterion,
        "-dot(a, y)",
        "1 - dot(a, y)",
    ),
    "the_perceptron_gradient_is_a_subgradient": (linear.perceptron_gradient, ", -1)", ", 1)"),
    "each_batch_step_counts_down_to_a_solution": (
        descent.batch_step,
        "descent_step(a, gradient, rate)",
        "descent_step(a, gradient, -rate)",
    ),
    "the_batch_perceptron_stops_at_a_solution": A_ZERO_MARGIN_IS_RIGHT,
    "the_batch_perceptron_never_stops_on_overlapping_classes": (
        descent.batch_step,
        "all((slope == 0 for slope in gradient)) and (not misclassified(Y, a))",
        "perceptron_criterion(Y, a) == 0",
    ),
    "each_balanced_sweep_counts_down_to_a_solution": (
        linear.multiclass_update,
        "(A, j, scaled",
        "(A, i, scaled",
    ),
    "the_balanced_perceptron_stops_on_separable_classes": A_TIE_IS_NO_RIVAL,
    "the_balanced_perceptron_never_stops_on_overlapping_classes": A_TIE_IS_NO_RIVAL,
    "the_printed_rule_cycles_where_the_balanced_rule_stops": (
        linear.multiclass_update,
        "plus_in_row(A, i, y)",
        "plus_in_row(A, i, scaled(y, int(not all_rivals or j == min(rivals))))",
    ),
    "no_weights_have_a_smaller_squared_error": (linear.squared_error, "- 1)", "+ 1)"),
    "least_squares_is_the_best_linear_fit_to_the_bayes_discriminant": THE_ONE_IS_NOT_NEGATED,
    "least_squares_on_a_large_sample_nears_the_best_linear_fit": THE_ONE_IS_NOT_NEGATED,
}
