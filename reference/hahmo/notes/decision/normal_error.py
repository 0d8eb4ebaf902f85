"""Section 4.6: the errors of classifiers between normal classes in any dimension."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from hahmo.notes.decision.discriminants import linear_discriminant
from hahmo.notes.decision.ellipsoidal import quadratic_weights
from hahmo.notes.decision.kinds import NormalisedPriors
from hahmo.notes.decision.problem import ContinuousProblem
from hahmo.notes.probability import normal_cdf, normal_density
from hahmo.numeric import (
    INFINITY,
    Covariance,
    Covariances,
    Means,
    Number,
    Point,
    Positive,
    Scalar,
    Vector,
    divided,
    dot,
    formula,
    inverse_form,
    ln,
    matrix,
    minus,
    require,
    sqrt,
    times,
)
from hahmo.numeric.least_squares import gram_solve
from hahmo.numeric.quadrature import DIMENSIONS


@formula("4.5")
def linear_rule_error(
    w: Point, w0: Number, means: Means, covs: Covariances, priors: NormalisedPriors
) -> Scalar:
    """Return the error, between two normal classes, of the rule "the first if w'x + w0 > 0".

        E = P(w_1) Phi(-m_1 / s_1) + P(w_2) Phi(m_2 / s_2), m_i = w'mean_i + w0, s_i^2 = w' cov_i w

    The covariances may differ. Here the error is Phi(-1):

    >>> linear_rule_error([1], 0, [[1], [-1]], [[[1]], [[1]]], [0.5, 0.5])
    0.15865525393145705
    """
    _require_two(means)
    if dot(w, w) == 0:
        return priors[1] if w0 > 0 else priors[0]
    m1, m2 = (linear_discriminant(mean, w, w0) for mean in means)
    s1, s2 = (sqrt(dot(w, times(cov, w))) for cov in covs)
    return dot(priors, [normal_cdf(0, m1, s1), normal_cdf(0, -m2, s2)])


@formula("4.8")
def shared_covariance_error(means: Means, cov: Covariance, priors: NormalisedPriors) -> Scalar:
    """Return the Bayes error between two normal classes with one covariance.

        E* = P(w_1) Phi(-r/2 - L/r) + P(w_2) Phi(-r/2 + L/r), L = ln(P(w_1) / P(w_2))

    r is the Mahalanobis distance between the means. If it or a prior is 0, the error is the
    lesser prior. Here r is 2, and the error is Phi(-1):

    >>> shared_covariance_error([[0, 0], [4, 0]], [[4, 0], [0, 1]], [0.5, 0.5])
    0.15865525393145705
    """
    _require_two(means)
    r = sqrt(inverse_form(cov, minus(*means)))
    P1, P2 = priors
    if r * P1 * P2 == 0:
        return min(P1, P2)
    L = ln(P1 / P2)
    return P1 * normal_cdf(-r / 2 - L / r, 0, 1) + P2 * normal_cdf(-r / 2 + L / r, 0, 1)


@formula("4.12")
def normal_problem(
    means: Means, covs: Covariances, priors: NormalisedPriors, tolerance: Positive | None = None
) -> ContinuousProblem:
    """Return the problem with normal classes 0, 1, ..., for integrals that have no closed form.

        F = R^d, p(x | w_i) = N(x; mean_i, cov_i)

    >>> from hahmo.notes.decision import bayes_error
    >>> value, error = bayes_error(normal_problem([[-1], [1]], [[[1]], [[1]]], [0.5, 0.5]))
    >>> abs(value - 0.15865525393145705) <= error < 1e-10
    True
    """
    laws = zip(means, covs, strict=True)
    densities = [partial(normal_density, mean=mean, cov=cov) for mean, cov in laws]
    space = [(-INFINITY, INFINITY)] * len(means[0])
    landmarks = [*means, *_islands(means, covs)] if len(space) in DIMENSIONS else means
    classes = tuple(range(len(means)))
    return ContinuousProblem(classes, priors, densities, space, landmarks, tolerance)


def _islands(means: Means, covs: Covariances) -> Iterator[Vector]:
    """A region can be too small for quadrature to meet. It then lies where g_i - g_j is level."""
    weights = [quadratic_weights(mean, cov, 1) for mean, cov in zip(means, covs, strict=True)]
    for i, j in combinations(range(len(means)), 2):
        (W_i, w_i, _), (W_j, w_j, _) = weights[i], weights[j]
        A, b = matrix(list(map(minus, W_i, W_j))), divided(minus(w_j, w_i), 2)
        x = gram_solve(A, times(A, b))  # A is symmetric, and may be singular
        if inverse_form(covs[i], minus(x, means[i])) < 1500:  # farther out, densities underflow
            yield x


def _require_two(means: Means) -> None:
    require(len(means) == 2, f"means must have 2 rows, one a class, but has {len(means)}")
