"""Section 4.4: the minimum-risk rule, and the losses that make it classify or decline."""

from fractions import Fraction

from hahmo.laws.claims import ascending, equal
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.problems import any_posteriors, any_problem, any_rule, rule_from, weighted_problem
from hahmo.notes.decision import (
    bayes_error,
    bayes_risk,
    bayes_rule,
    classification_error,
    conditional_error,
    conditional_risks,
    minimum_risk_rule,
    total_risk,
    with_rejection,
    zero_one_loss,
)
from hahmo.numeric import Decision, Vector
from hahmo.strategies import loss_tables, probabilities


@law("minimum-risk-optimal")
def no_rule_risks_less_than_the_minimum_risk_rule(draw: Draw) -> None:
    """R* = R(minimum-risk rule) <= R(rule), for every loss and every rule."""
    problem = any_problem(draw)
    loss = draw("loss", loss_tables(classes=len(problem.classes)))
    rule = any_rule(draw, problem, len(loss))

    def least_risk(x: Vector) -> Decision:
        return minimum_risk_rule(loss, problem.posteriors(x)) if problem.evidence(x) else rule(x)

    equal(total_risk(problem, loss, least_risk), bayes_risk(problem, loss))
    ascending(bayes_risk(problem, loss), total_risk(problem, loss, rule))


@law("zero-one-loss")
def under_zero_one_loss_the_least_risk_is_the_bayes_class(draw: Draw) -> None:
    """Under the zero-one loss R(a_i | x) = 1 - P(w_i | x), and the two rules agree, ties too."""
    P = any_posteriors(draw)
    loss = zero_one_loss(len(P))

    equal(conditional_risks(loss, P), [conditional_error(P, i) for i in range(len(P))])
    equal(minimum_risk_rule(loss, P), bayes_rule(P))


@law("zero-one-loss")
def under_zero_one_loss_the_total_risk_is_the_error(draw: Draw) -> None:
    """Under the zero-one loss R(rule) = E(rule) for every rule, and R* = E*."""
    problem = any_problem(draw)
    loss, rule = zero_one_loss(len(problem.classes)), any_rule(draw, problem, len(problem.classes))

    equal(total_risk(problem, loss, rule), classification_error(problem, rule))
    equal(bayes_risk(problem, loss), bayes_error(problem))


@law("reject-action")
def declining_is_best_iff_it_costs_no_more_than_the_error(draw: Draw) -> None:
    """If a mistake costs 1 and declining r, declining is best iff r <= 1 - max P(w_i | x).

    The Bayes classes are best iff r is at least that. Each case tries the r at which both are.
    """
    P = any_posteriors(draw)
    decline, error = len(P), 1 - max(P)

    for r in (draw("r", probabilities()), error):
        best = minimum_risk_rule(with_rejection(zero_one_loss(len(P)), r), P).admissible
        equal(decline in best, r <= error)
        equal([a for a in best if a != decline], bayes_rule(P).admissible if r >= error else [])


@witness("reject-action")
def declining_doubtful_points_can_lower_the_risk() -> None:
    """With three actions for two classes, declining one point takes the risk from 1/4 to 1/8."""
    problem = weighted_problem([[1, 1, 0], [0, 1, 1]])
    loss = with_rejection(zero_one_loss(2), Fraction(1, 4))

    equal(bayes_risk(problem, zero_one_loss(2)), Fraction(1, 4))
    equal(bayes_risk(problem, loss), Fraction(1, 8))
    equal(total_risk(problem, loss, rule_from([0, 2, 1])), Fraction(1, 8))
