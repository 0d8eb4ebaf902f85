"""Section 4.4: minimum risk."""

from hahmo.notes.decision import (
    bayes_risk,
    bayes_rule,
    conditional_risks,
    minimum_risk_rule,
    total_risk,
    with_rejection,
    zero_one_loss,
)
from hahmo.numeric import Decision, Vector, maximum, total
from proofs.engine import Proof, all_of, equal, iff, theorem
from proofs.theorems.common import (
    all_rules,
    finite_problem,
    inner,
    labels,
    picks_greatest,
    scaling_keeps_order,
)


@theorem(
    "4.9",
    "minimum-risk-rule",
    functions=[conditional_risks, minimum_risk_rule],
    sizes="a = 1, 2, 3; c = 2, 4",
    witness="loss = 0, 1, 3, 0, 2; P = 2, 3",
)
def minimum_conditional_risk(proof: Proof, a: int, c: int) -> None:
    """For any losses, the risk of an action is its row of losses weighted by the posteriors, and
    the minimum-risk rule admits exactly the actions of least risk."""
    loss, P = proof.matrix("loss", a, c), proof.distribution("P", c)
    risks = [inner(row, P) for row in loss]
    decision = minimum_risk_rule(loss, P, labels(a))
    proof.conclude(equal(conditional_risks(loss, P), risks))
    proof.conclude(picks_greatest(decision, [-risk for risk in risks], labels(a)))


@theorem(
    "4.10",
    "minimum-risk-optimal",
    functions=[total_risk, bayes_risk, minimum_risk_rule],
    sizes=["a = 2; c = 2; m = 1, 2", "a = 3; c = 2; m = 1", "a = 2; c = 3; m = 1"],
    witness="loss = 0, 1, 3, 0, 2; priors = 1, 2; masses = 3, 1, 1, 3, 2",
)
def minimum_total_risk(proof: Proof, a: int, c: int, m: int) -> None:
    """For any losses and every problem on m points with p(x) > 0, the total risk of a rule is its
    expected loss. That of the minimum-risk rule is `bayes_risk`, and no rule has a smaller one."""
    (problem, joint), loss = finite_problem(proof, c, m), proof.matrix("loss", a, c)
    proof.assume(*(total(row) > 0 for row in joint))
    weighted = [[inner(costs, row) for costs in loss] for row in joint]
    for k in range(m):
        risks = conditional_risks(loss, problem.posteriors([k]))
        scaling_keeps_order(proof, 1 / total(joint[k]), weighted[k], risks)

    def best(x: Vector) -> Decision:
        return minimum_risk_rule(loss, problem.posteriors(x))

    least = bayes_risk(problem, loss)
    claims = [total_risk(problem, loss, best) == least]
    for rule, table in all_rules(labels(a), m):
        risk = total_risk(problem, loss, rule, labels(a))
        claims += [risk == total(weighted[k][i] for k, i in enumerate(table)), risk >= least]
    proof.conclude(all_of(claims))


@theorem(
    "zero-one-loss",
    functions=[zero_one_loss, conditional_risks, minimum_risk_rule],
    sizes="c = 2, 3, 4",
    witness="P = 1, 3, 3, 2",
)
def zero_one_loss_gives_the_bayes_rule(proof: Proof, c: int) -> None:
    """Under zero-one loss the risk of deciding w_i is 1 - P(w_i | x), and the minimum-risk rule is
    the Bayes classifier, ties included."""
    P, loss = proof.distribution("P", c), zero_one_loss(c)
    proof.conclude(equal(conditional_risks(loss, P), [1 - p for p in P]))
    proof.conclude(minimum_risk_rule(loss, P) == bayes_rule(P))


@theorem(
    "reject-action", functions=[with_rejection], sizes="c = 2, 3", witness="P = 2, 3; cost = 1/4"
)
def when_to_reject(proof: Proof, c: int) -> None:
    """Add to zero-one loss an action of declining, at a fixed cost. It is chosen iff that cost is
    below the least conditional error."""
    P, cost = proof.distribution("P", c), proof.number("cost")
    decision = minimum_risk_rule(with_rejection(zero_one_loss(c), cost), P)
    proof.conclude(iff(decision.label == c, cost < 1 - maximum(P)))
