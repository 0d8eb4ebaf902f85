"""Section 5.5.2 and 5.5.3: the errors of the nearest-neighbour rules as n grows without limit.

Nothing here holds for a finite sample. Samples are drawn from the mixture, and equal distances
are resolved without a look at the labels (erratum B16). An integral is exact for a
`DiscreteProblem`, and a `Quadrature` for a `ContinuousProblem`.
"""

from typing import Any

from hahmo.notes.decision import Problem
from hahmo.notes.decision.kinds import NormalisedPriors
from hahmo.numeric import Count, Probability, Scalar, dot, formula, require, sqrt
from hahmo.numeric.conditions import FLOAT_SLACK, shown_number
from hahmo.numeric.votes import winning_chances


@formula("nn-not-optimal")
def nn_conditional_error(posteriors: NormalisedPriors) -> Scalar:
    """Return the limiting error at x: the chance that two labels drawn there differ.

        E_nn(x) = 1 - sum over i of P(w_i | x)^2

    >>> nn_conditional_error([0.25, 0.75])
    0.375
    """
    return 1 - dot(posteriors, posteriors)


@formula("nn-not-optimal")
def limiting_nn_error(problem: Problem) -> Any:
    """Return the error that the nearest-neighbour rule tends to. It can exceed the Bayes error.

        E_nn = integral of (1 - sum over i of P(w_i | x)^2) p(x) dx

    >>> from hahmo.notes.decision import DiscreteProblem
    >>> masses = [[0.75, 0.25], [0.25, 0.75]]
    >>> limiting_nn_error(DiscreteProblem(["a", "b"], [0.5, 0.5], [[0], [1]], masses))
    0.375
    """
    return problem._mean(lambda x, P: nn_conditional_error(P))


@formula("cover-hart")
def cover_hart_bound(bayes_error: Probability, c: Count) -> Scalar:
    """Return the most that the limiting nearest-neighbour error can be, among c classes.

        E* <= E_nn <= E* (2 - c E* / (c - 1)) <= 2 E*

    It needs c >= 2, and no Bayes error exceeds (c - 1) / c. Equal class densities attain it only
    if all priors but the largest are equal (erratum B15).

    >>> cover_hart_bound(0.25, 2)
    0.375
    """
    require(c >= 2, f"c is {c}, but the bound needs at least 2 classes")
    _require_bayes_error(bayes_error, c)
    return bayes_error * (2 - c * bayes_error / (c - 1))


@formula("knn-optimal")
def knn_conditional_error(posteriors: NormalisedPriors, k: Count) -> Scalar:
    """Return the limiting error at x: the chance that k labels drawn there outvote one more.

        E_knn(x) = 1 - sum over i of P(w_i | x) P(w_i wins a vote of k)

    A tied vote goes to the first class. The sum is over all votes, so k is limited: for floats,
    to about 1000 with two classes, 150 with three and 25 with ten.

    >>> knn_conditional_error([0.25, 0.75], 3)  # the first class wins with chance 10/64
    0.328125
    """
    return 1 - dot(posteriors, winning_chances(posteriors, k))


@formula("knn-optimal")
def limiting_knn_error(problem: Problem, k: Count) -> Any:
    """Return the error that the k-nearest-neighbour rule tends to. As k grows, that tends to E*.

        E_knn = integral of E_knn(x) p(x) dx

    >>> from hahmo.notes.decision import DiscreteProblem
    >>> masses = [[0.75, 0.25], [0.25, 0.75]]
    >>> limiting_knn_error(DiscreteProblem(["a", "b"], [0.5, 0.5], [[0], [1]], masses), 3)
    0.328125
    """
    return problem._mean(lambda x, P: knn_conditional_error(P, k))


@formula("knn-bound")
def knn_error_bound(bayes_error: Probability, nn_error: Probability, k: Count) -> Scalar:
    """Return the most that the limiting k-nearest-neighbour error can be, between two classes.

        E* <= E_knn <= E* + sqrt(2 E_nn / k)

    k may be even. Without the root the bound is false (erratum C3).

    >>> knn_error_bound(0.25, 0.375, 12)
    0.5
    """
    _require_bayes_error(bayes_error, 2)
    return bayes_error + sqrt(2 * nn_error / k)


def _require_bayes_error(error: Scalar, c: int) -> None:
    require(
        c * (error - FLOAT_SLACK) <= c - 1,
        f"bayes_error is {shown_number(error)}, but with {c} classes it is at most {c - 1}/{c}",
    )
