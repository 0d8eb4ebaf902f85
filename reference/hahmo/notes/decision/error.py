"""Section 4.2: the error of a classifier, and (section 4.3) the least error that any can have.

Each integral is exact for a `DiscreteProblem`, and a `Quadrature` for a `ContinuousProblem`.
A rule may return a `Decision` or a bare label.
"""

from typing import Any

from hahmo.notes.decision.bayes import joint_densities
from hahmo.notes.decision.discriminants import index_of
from hahmo.notes.decision.kinds import Posteriors
from hahmo.notes.decision.problem import Problem
from hahmo.notes.probability import evidence
from hahmo.numeric import Classifier, Scalar, Vector, Whole, formula, maximum, require


@formula("4.1")
def conditional_error(posteriors: Posteriors, decided: Whole) -> Scalar:
    """Return the probability that the class with the index `decided` is the wrong one for x.

        E(alpha(x) | x) = 1 - P(alpha(x) | x)

    >>> conditional_error([0.25, 0.75], 1)
    0.25
    """
    c = len(posteriors)
    require(decided < c, f"decided is {decided}, but must be a class index from 0 to {c - 1}")
    return 1 - posteriors[decided]


@formula("4.2")
def classification_error(problem: Problem, rule: Classifier) -> Any:
    """Return the probability that a classifier errs: the mean of its conditional error.

        E(alpha) = integral of E(alpha(x) | x) p(x) dx

    Points with p(x) = 0 have no posteriors, and add nothing (erratum B2).

    >>> from hahmo.notes.decision import DiscreteProblem
    >>> problem = DiscreteProblem(["a", "b"], [0.5, 0.5], [[0], [1]], [[0.75, 0.25], [0.25, 0.75]])
    >>> classification_error(problem, lambda x: "b" if x[0] == 0 else "a")
    0.75
    """
    return problem._mean(lambda x, P: conditional_error(P, _decided(problem, rule, x)))


@formula("4.4")
def error_from_likelihoods(problem: Problem, rule: Classifier) -> Any:
    """Return the error of a classifier as 1 less the probability that it is right.

        E(alpha) = 1 - integral of p(x | alpha(x)) P(alpha(x)) dx

    >>> from hahmo.notes.decision import DiscreteProblem
    >>> problem = DiscreteProblem(["a", "b"], [0.25, 0.75], [[0]], [[1], [1]])
    >>> error_from_likelihoods(problem, lambda x: "a")
    0.75
    """
    return problem._one_less_integral(
        lambda x, p: joint_densities(problem.priors, p)[_decided(problem, rule, x)]
    )


@formula("4.5")
def error_by_regions(problem: Problem, rule: Classifier) -> Any:
    """Return the error of a classifier as the mass that other classes have in each region.

        E(alpha) = sum over i of the integral over R_i of (p(x) - p(x | w_i) P(w_i)) dx

    The integrand starts from p(x), not from 1 (erratum A1). The regions partition the space, so
    the sum is one integral, in which i is the region of x.

    >>> from hahmo.notes.decision import DiscreteProblem
    >>> problem = DiscreteProblem(["a", "b"], [0.5, 0.5], [[0], [1]], [[0.75, 0.25], [0.25, 0.75]])
    >>> error_by_regions(problem, problem)
    0.25
    """

    def others(x: Vector, p: Vector) -> Scalar:
        i = _decided(problem, rule, x)
        return evidence(problem.priors, p) - joint_densities(problem.priors, p)[i]

    return problem._integral(others)


@formula("4.8")
def bayes_error(problem: Problem) -> Any:
    """Return the error of the Bayes classifier, which no classifier can beat.

        E* = 1 - integral of max over i of p(x | w_i) P(w_i) dx

    >>> from hahmo.notes.decision import DiscreteProblem
    >>> bayes_error(DiscreteProblem([0, 1], [0.5, 0.5], [[0], [1]], [[0.75, 0.25], [0.25, 0.75]]))
    0.25
    """
    return problem._one_less_integral(lambda x, p: maximum(joint_densities(problem.priors, p)))


def _decided(problem: Problem, rule: Classifier, x: Vector) -> int:
    return index_of("the result of rule", rule(x).label, problem.classes)
