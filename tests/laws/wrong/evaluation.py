"""For each part of a law: a function, a piece of its text, and a mistake to put there."""

from hahmo.notes import estimation, evaluation

WRONG = {
    "on_average_resubstitution_is_below_the_test_error": (
        evaluation.resubstitution,
        "holdout(train, D, D.X)",
        "leave_one_out(train, D) if len(D.y) > 1 else holdout(train, D, D.X)",
    ),
    "resubstitution_shows_no_mistake_that_leaving_out_does_not": (
        evaluation.leave_one_out,
        "D.without(i)",
        "D.without(i - 1 if i else 0)",
    ),
    "resubstitution_can_average_below_the_bayes_error": (
        estimation.generalisation_error,
        "(problem, classifier)",
        "(problem, problem)",
    ),
    "one_unlucky_sample_can_make_resubstitution_too_high": (
        estimation.training_error,
        "len(decided)",
        "len(decided) - 1",
    ),
    "the_nearest_neighbour_rule_errs_in_training_only_on_clashing_rows": (
        estimation.nearest_neighbour_classifier,
        "(D, 1, metric)",
        "(D, min(2, len(D.y)), metric)",
    ),
    "leaving_one_out_trains_a_classifier_for_each_row": (
        evaluation.leave_one_out,
        "D.without(i)",
        "D",
    ),
}
