"""Section 4.4: losses, risks and the minimum-risk classifier.

loss[i][j] is the cost of action i when the class is j: rows are actions, columns are classes.
Actions default to the row numbers 0, 1, ...
"""

from typing import Annotated, Any

from hahmo.notes.decision.bayes import joint_densities
from hahmo.notes.decision.discriminants import index_of
from hahmo.notes.decision.kinds import Actions, Loss, Posteriors
from hahmo.notes.decision.problem import Problem
from hahmo.numeric import (
    Classifier,
    Decision,
    Matrix,
    Number,
    Scalar,
    Vector,
    arg_min,
    formula,
    matrix,
    maximum,
    require_length,
    scaled,
    times,
)
from hahmo.numeric.readers import WholeKind


@formula("loss-function", "zero-one-loss")
def zero_one_loss(c: Annotated[int, WholeKind(1, 1000)]) -> Matrix:
    """Return the loss under which the risk is the error, for up to 1,000 classes.

        loss[i][j] = 0 if i = j, else 1

    >>> zero_one_loss(2)
    ((0.0, 1.0), (1.0, 0.0))
    """
    return matrix([[int(i != j) for j in range(c)] for i in range(c)])


@formula("loss-function", "reject-action")
def with_rejection(loss: Loss, cost: Number) -> Matrix:
    """Return the loss with one more action, the last: to decline to classify.

        loss[a][j] = cost for every class j

    >>> with_rejection([[0, 1], [1, 0]], 0.25)
    ((0.0, 1.0), (1.0, 0.0), (0.25, 0.25))
    """
    return matrix([*loss, [cost] * len(loss[0])])


@formula("4.9")
def conditional_risks(loss: Loss, posteriors: Posteriors) -> Vector:
    """Return the expected loss of each action once x has been observed.

        R(a_i | x) = sum over j of loss[i][j] P(w_j | x)

    Rows are actions, columns are true classes; rejecting is one more row.

    >>> conditional_risks([[0, 8], [4, 0]], [0.75, 0.25])
    (2.0, 3.0)
    """
    return times(loss, posteriors)


@formula("minimum-risk-rule")
def minimum_risk_rule(
    loss: Loss, posteriors: Posteriors, actions: Actions | None = None
) -> Decision:
    """Return the action with the least conditional risk.

        alpha(x) = arg min over i of R(a_i | x)

    >>> minimum_risk_rule([[0, 1], [3, 0]], [0.375, 0.625], ["keep", "delete"]).label
    'keep'
    """
    return arg_min(conditional_risks(loss, posteriors), actions)


@formula("4.10")
def total_risk(
    problem: Problem, loss: Loss, rule: Classifier, actions: Actions | None = None
) -> Any:
    """Return the expected loss of a rule that maps points to actions.

        R(alpha) = integral of R(alpha(x) | x) p(x) dx

    It is exact for a `DiscreteProblem`, and a `Quadrature` for a `ContinuousProblem`.

    >>> from hahmo.notes.decision import DiscreteProblem
    >>> problem = DiscreteProblem(["a", "b"], [0.5, 0.5], [[0], [1]], [[0.75, 0.25], [0.25, 0.75]])
    >>> total_risk(problem, [[0, 8], [4, 0]], problem, actions=["a", "b"])
    1.5
    """
    names = range(len(loss)) if actions is None else actions

    def weighted_risk(x: Vector, p: Vector) -> Scalar:
        i = index_of("the result of rule", rule(x).label, names)
        return _weighted_risks(problem, [loss[i]], p)[0]

    return problem._integral(weighted_risk, _greatest_loss(problem, loss))


@formula("minimum-risk-optimal")
def bayes_risk(problem: Problem, loss: Loss) -> Any:
    """Return the total risk of the minimum-risk rule, which no rule can beat.

        R* = integral of min over i of R(a_i | x) p(x) dx

    It is exact for a `DiscreteProblem`, and a `Quadrature` for a `ContinuousProblem`.

    >>> from hahmo.notes.decision import DiscreteProblem
    >>> problem = DiscreteProblem(["a", "b"], [0.5, 0.5], [[0], [1]], [[0.75, 0.25], [0.25, 0.75]])
    >>> bayes_risk(problem, [[0, 1], [1, 0], [0.125, 0.125]])
    0.125
    """
    return problem._integral(
        lambda x, p: -maximum(scaled(_weighted_risks(problem, loss, p), -1)),
        _greatest_loss(problem, loss),
    )


def _weighted_risks(problem: Problem, loss: Matrix, likelihoods: Vector) -> Vector:
    """R(a_i | x) p(x), which has a value also where p(x) is 0 (erratum B2)."""
    return conditional_risks(loss, joint_densities(problem.priors, likelihoods))


def _greatest_loss(problem: Problem, loss: Matrix) -> Scalar:
    require_length("each row of loss", loss[0], len(problem.classes), one_per="class")
    return maximum(maximum(scaled(row, sign)) for row in loss for sign in (1, -1))
