"""Sections 4.2 and 4.3: no rule errs less than the Bayes rule."""

from itertools import product

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, strictly_ascending
from hahmo.laws.draws import exactly
from hahmo.laws.law import Draw, law
from hahmo.laws.problems import any_posteriors, any_problem, any_rule, rule_from, weighted_problem
from hahmo.notes.decision import (
    bayes_error,
    bayes_rule,
    classification_error,
    conditional_error,
    error_by_regions,
    error_from_likelihoods,
    joint_densities,
    univariate_bayes_error,
    univariate_error,
)
from hahmo.notes.probability import FiniteSpace, conditional_probability
from hahmo.strategies import mixtures, numbers


@law("error-as-joint")
def the_error_is_the_probability_of_a_wrong_class(draw: Draw) -> None:
    """p(x | w) P(w) = p(x, w), so (4.2), (4.4) and (4.5) all equal P(the class is not rule(X))."""
    problem = any_problem(draw)
    rule = any_rule(draw, problem, len(problem.classes))
    pairs = list(product(range(len(problem.points)), problem.classes))
    joint = [joint_densities(problem.priors, problem.likelihoods(x)) for x in problem.points]
    P = FiniteSpace(pairs, [p for row in joint for p in row])

    for j, (prior, masses) in enumerate(zip(problem.priors, problem.masses, strict=True)):
        the_class = [pair for pair in pairs if pair[1] == j]
        equal(P(the_class), prior)
        if prior > 0:
            equal([conditional_probability(P, {pair}, {*the_class}) for pair in the_class], masses)
    wrong = P({(x, w) for x, w in pairs if w != rule([x]).label})
    equal(classification_error(problem, rule), wrong)
    equal(error_from_likelihoods(problem, rule), error_by_regions(problem, rule), wrong)


@law("bayes-ties")
def any_choice_among_tied_classes_has_the_bayes_error(draw: Draw) -> None:
    """The error is E* whichever of the tied classes is chosen, and more if another one is."""
    c, k = draw.whole("classes", 2, 4), draw.whole("points", 1, 4)
    ties = st.sets(st.integers(0, c - 1), min_size=2).map(sorted)
    tied = draw("tied classes", exactly(k, ties))
    counts = [
        [6 if j in tied[x] else draw.whole(f"count of class {j} at {x}", 0, 5) for x in range(k)]
        for j in range(c)
    ]
    problem, choice = weighted_problem(counts), draw("rule", st.tuples(*map(st.sampled_from, tied)))

    equal([problem(x).admissible for x in problem.points], tied)
    equal(classification_error(problem, rule_from(choice)), bayes_error(problem))
    for other in set(range(c)) - set(tied[0]):
        strayed = rule_from([other, *choice[1:]])
        strictly_ascending(bayes_error(problem), classification_error(problem, strayed))


@law("bayes-pointwise")
def the_bayes_classes_have_the_least_conditional_error(draw: Draw) -> None:
    """At every x, a class minimises the conditional error (4.1) iff the Bayes rule admits it."""
    P = any_posteriors(draw)
    errors = [conditional_error(P, i) for i in range(len(P))]

    equal(errors[int(bayes_rule(P).label)], min(errors))
    equal(bayes_rule(P).admissible, [i for i, error in enumerate(errors) if error == min(errors)])


@law("thm-5")
def no_rule_errs_less_than_the_bayes_rule(draw: Draw) -> None:
    """E* = E(Bayes rule) <= E(rule), for every rule."""
    problem = any_problem(draw)
    rule = any_rule(draw, problem, len(problem.classes))

    equal(classification_error(problem, problem), bayes_error(problem))
    ascending(bayes_error(problem), classification_error(problem, rule))


@law("4.8")
def no_cut_of_the_line_errs_less_than_the_bayes_regions(draw: Draw) -> None:
    """Between normal classes on a line, E* <= E(rule) for every rule that is made of intervals."""
    priors, centres, covs = draw("priors, means, covariances", mixtures(st.integers(2, 3), 1))
    classes = [mean for [mean] in centres], [variance for [[variance]] in covs], priors
    cuts = draw("boundaries", st.lists(numbers(), max_size=2).map(sorted))
    labels = draw("labels", st.tuples(*[st.integers(0, len(priors) - 1)] * (len(cuts) + 1)))

    ascending(univariate_bayes_error(*classes), univariate_error(cuts, labels, *classes))
