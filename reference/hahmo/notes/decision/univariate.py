"""Section 4.5: regions, errors and risks for normal classes on a line, in closed form.

The classes are 0, 1, ..., and there may be any number of them, with any variances.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from hahmo.notes.decision.discriminants import index_of
from hahmo.notes.decision.ellipsoidal import quadratic_weights
from hahmo.notes.decision.kinds import Choices, Cuts, Loss, NormalisedPriors, ScalarMeans, Variances
from hahmo.notes.decision.risk import zero_one_loss
from hahmo.notes.probability import normal_probability
from hahmo.numeric import (
    INFINITY,
    Decision,
    Priors,
    Scalar,
    Vector,
    arg_min,
    formula,
    matrix,
    minus,
    require_length,
    sqrt,
    total,
    vector,
)


class Partition(NamedTuple):
    """A line cut at rising boundaries, and the decision on each piece from left to right."""

    boundaries: Vector
    decisions: tuple[Decision, ...]


@formula("boundary-example", "case-3-disconnected")
def univariate_regions(means: ScalarMeans, variances: Variances, priors: Priors) -> Partition:
    """Return the decision regions of the Bayes classifier.

        a boundary is a root of g_i(x) - g_j(x) = a x^2 + b x + c at which the best class changes

    Identical classes tie on whole pieces. A point where a class only touches the best is no
    boundary.

    >>> boundaries, decisions = univariate_regions([0, 2, 6], [1, 1, 1], [1 / 3] * 3)
    >>> boundaries, [decision.label for decision in decisions]
    ((1.0, 4.0), [0, 1, 2])
    """
    laws = list(zip(means, variances, priors, strict=True))
    # Far to the left the widest class wins; of equally wide ones, the leftmost; then the likeliest.
    order = sorted(
        (i for i, prior in enumerate(priors) if prior > 0),
        key=lambda i: (-variances[i], means[i], -priors[i]),
    )
    g = {i: _coefficients(*laws[i]) for i in order}
    cuts, winners = [-INFINITY], [order[0]]
    while True:
        i = winners[-1]
        roots = {j: _rising_root(*minus(g[j], g[i])) for j in order if j != i}
        ahead = {j: x for j, x in roots.items() if x is not None and x >= cuts[-1]}
        if not ahead:
            break
        # Of classes that overtake at one point, the widest is first: it wins if they only touch.
        j = arg_min(list(ahead.values()), list(ahead)).label
        if ahead[j] == cuts[-1]:  # three classes meet, and the last winner has no room
            winners[-1] = j
        else:
            cuts.append(ahead[j])
            winners.append(j)
    tied = [tuple(j for j, law in enumerate(laws) if law == laws[i]) for i in winners]
    return Partition(cuts[1:], tuple(Decision(labels[0], labels) for labels in tied))


@formula("4.10")
def univariate_risk(
    boundaries: Cuts,
    actions: Choices,
    loss: Loss,
    means: ScalarMeans,
    variances: Variances,
    priors: NormalisedPriors,
) -> Scalar:
    """Return the total risk of a rule that takes one action on each piece of the line.

        R = sum over pieces k and classes j of loss[actions[k]][j] P(w_j) P(x in piece k | w_j)

    The boundaries must not fall. Actions are rows of the loss, one more than there are boundaries.

    >>> univariate_risk([0], [0, 1], [[0, 8], [4, 0]], [0, 0], [1, 9], [0.5, 0.5])
    3.0
    """
    require_length("actions", actions, len(boundaries) + 1, one_per="piece")
    rows = [loss[index_of("an action", action, range(len(loss)))] for action in actions]
    cuts = [-INFINITY, *boundaries, INFINITY]
    return total(
        cost * prior * normal_probability(low, high, mean, sqrt(variance))
        for j, (mean, variance, prior) in enumerate(zip(means, variances, priors, strict=True))
        for cost, low, high in _runs([row[j] for row in rows], cuts)
    )


@formula("4.5")
def univariate_error(
    boundaries: Cuts,
    labels: Choices,
    means: ScalarMeans,
    variances: Variances,
    priors: NormalisedPriors,
) -> Scalar:
    """Return the error of a rule that picks one class on each piece of the line.

        E = sum over pieces k and classes j != labels[k] of P(w_j) P(x in piece k | w_j)

    Here it is Phi(-1):

    >>> univariate_error([0], [0, 1], [-1, 1], [1, 1], [0.5, 0.5])
    0.15865525393145705
    """
    require_length("labels", labels, len(boundaries) + 1, one_per="piece")
    rows = [index_of("a label", label, range(len(means))) for label in labels]
    return univariate_risk(boundaries, rows, zero_one_loss(len(means)), means, variances, priors)


@formula("4.8")
def univariate_bayes_error(
    means: ScalarMeans, variances: Variances, priors: NormalisedPriors
) -> Scalar:
    """Return the Bayes error: the error of the Bayes regions.

        E* = 1 - sum over i of P(w_i) P(x in R_i | w_i)

    Unit normals 20 apart give Phi(-10):

    >>> univariate_bayes_error([0, 20], [1, 1], [0.5, 0.5])
    7.619853024160525e-24
    """
    boundaries, decisions = univariate_regions(means, variances, priors)
    labels = [decision.label for decision in decisions]
    return univariate_error(boundaries, labels, means, variances, priors)


def _coefficients(mean: Scalar, variance: Scalar, prior: Scalar) -> Vector:
    W, w, w0 = quadratic_weights(vector([mean]), matrix([[variance]]), prior)
    return W[0][0], w[0], w0


def _rising_root(a: Scalar, b: Scalar, c: Scalar) -> Scalar | None:
    """Where a x^2 + b x + c turns from negative to positive, if anywhere."""
    if a == 0:
        return -c / b if b > 0 else None
    discriminant = b**2 - 4 * a * c
    return (-b + sqrt(discriminant)) / (2 * a) if discriminant > 0 else None


def _runs(costs: Vector, cuts: Vector) -> Iterator[tuple[Scalar, Scalar, Scalar]]:
    """Join neighbouring pieces that cost the same: the cost and the ends of each run."""
    start = 0
    for cost, run in groupby(costs):
        end = start + len(list(run))
        yield cost, cuts[start], cuts[end]
        start = end
