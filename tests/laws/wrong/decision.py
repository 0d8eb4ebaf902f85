"""For each part of a law: a function, a piece of its text, and a mistake to put there."""

from hahmo.notes import decision

WRONG = {
    "no_rule_errs_less_than_the_bayes_rule": (
        decision.bayes_rule_from_likelihoods,
        "joint_densities(priors, likelihoods)",
        "likelihoods",
    ),
}
