"""Section 4.6, case 1: normal classes that share the covariance variance * I.

In each form a prior of 0 gives minus infinity.
"""

from hahmo.notes.decision.discriminants import Weights
from hahmo.numeric import (
    Classes,
    Decision,
    Means,
    Model,
    Point,
    Positive,
    Probability,
    Scalar,
    arg_min,
    divided,
    dot,
    formula,
    ln,
    minus,
    squared_distances,
)


@formula("euclidean-norm")
def squared_norm(v: Point) -> Scalar:
    """Return the square of the Euclidean norm.

        |v|^2 = v'v

    >>> squared_norm([3, 4])
    25.0
    """
    return dot(v, v)


@formula("4.15")
def spherical_discriminant(x: Point, mean: Point, variance: Positive, prior: Probability) -> Scalar:
    """Return (4.14) less the terms that all classes share in case 1.

        g(x) = -|x - mean|^2 / (2 variance) + ln prior

    >>> spherical_discriminant([3, 4], [1, 0], 2, 1)
    -5.0
    """
    return -squared_norm(minus(x, mean)) / (2 * variance) + ln(prior)


@formula("4.16")
def expanded_spherical_discriminant(
    x: Point, mean: Point, variance: Positive, prior: Probability
) -> Scalar:
    """Return (4.15) with its square multiplied out.

        g(x) = -(x'x - 2 mean'x + mean'mean) / (2 variance) + ln prior

    >>> expanded_spherical_discriminant([3, 4], [1, 0], 2, 1)
    -5.0
    """
    return -(dot(x, x) - 2 * dot(mean, x) + dot(mean, mean)) / (2 * variance) + ln(prior)


@formula("4.17")
def linear_spherical_discriminant(
    x: Point, mean: Point, variance: Positive, prior: Probability
) -> Scalar:
    """Return (4.16) less the term in x'x, which all classes share.

        g(x) = (mean'x - mean'mean / 2) / variance + ln prior

    >>> linear_spherical_discriminant([3, 4], [1, 0], 2, 1)
    1.25
    """
    return (dot(mean, x) - dot(mean, mean) / 2) / variance + ln(prior)


@formula("case-1-weights")
def spherical_weights(mean: Point, variance: Positive, prior: Probability) -> Weights:
    """Return the weights of (4.17) as a linear discriminant.

        w = mean / variance, w0 = -mean'mean / (2 variance) + ln prior

    The last term is the logarithm of the prior, not the prior (erratum A2).

    >>> spherical_weights([1, 0], 2, 1)
    Weights(w=(0.5, 0.0), w0=-0.25)
    """
    return Weights(divided(mean, variance), -dot(mean, mean) / (2 * variance) + ln(prior))


class MinimumDistanceClassifier(Model):
    """The Bayes classifier of case 1 when the priors are equal. Call it on a point.

    >>> classifier = MinimumDistanceClassifier(["a", "b"], [[0, 0], [2, 0]])
    >>> classifier([1.5, 7])
    Decision(label='b', admissible=('b',))
    >>> classifier([1, 7])
    Decision(label='a', admissible=('a', 'b'))
    """

    classes: Classes
    means: Means

    @formula("minimum-distance")
    def __call__(self, x: Point) -> Decision:
        """Return the class with the nearest mean.

            alpha(x) = arg min over i of |x - mean_i|

        Squaring the distances keeps their order.
        """
        return arg_min(squared_distances(self.means, x), self.classes)
