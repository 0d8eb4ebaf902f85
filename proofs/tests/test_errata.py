"""With the printed form in place of the shipped one, a proof fails and has a counterexample."""

import pytest

from hahmo.notes.decision import bernoulli_weights, error_by_regions, spherical_weights
from hahmo.notes.linear import two_class_normal_weights
from mistakes import mistaken
from proofs.engine.proof import Refuted
from proofs.engine.solver import Unproved
from proofs.theorems import bayes, binary, normal

ERRATA = {
    # The printed form gives 5/4 for the Bayes rule, whose error is 1/4.
    "A1": (
        (error_by_regions, "evidence(problem.priors, p)", "1"),
        bayes.three_forms_of_the_error,
        {"c": 2, "m": 2},
        "priors = 1; masses = 3, 1, 1, 3",
    ),
    # x = 4/5 lies between the printed boundary, 7/10, and the true one, 1/2 + ln(3/2).
    "A2": (
        (spherical_weights, "ln(prior)", "prior"),
        normal.case_1,
        {"c": 2, "d": 1},
        "x = 4/5; variance = 1; means = 0, 1; priors = 3, 2",
    ),
    # The printed prior is not that of the class, so it drops out. The joints are 3/25 and 8/25.
    "A3": (
        (bernoulli_weights, " + ln(prior)", ""),
        binary.the_bayes_rule_is_linear,
        {"c": 2, "d": 1},
        "x = 1; q = 3/5, 2/5; priors = 1, 4",
    ),
    # x = 3/2 lies between the printed boundary, 1, and the true one, 2.
    "A9": (
        (two_class_normal_weights, "+ dot(mean2, w)", "- dot(mean2, w)"),
        normal.weights_of_two_normal_classes,
        {"d": 1},
        "x = 3/2; means = 3, 1; D = 1; priors = 1",
    ),
}


@pytest.mark.parametrize(("printed", "theorem", "size", "numbers"), ERRATA.values(), ids=ERRATA)
def test_the_printed_form_is_refuted(printed, theorem, size, numbers):
    theorem.prove(size)
    theorem.run_on(numbers, size)
    with mistaken(*printed):
        with pytest.raises(Unproved, match="the claim does not follow"):
            theorem.prove(size)
        with pytest.raises(Refuted):
            theorem.run_on(numbers, size)
