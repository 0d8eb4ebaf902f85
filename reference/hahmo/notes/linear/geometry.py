"""Sections 6.1 and 6.2: linear classifiers and their decision surfaces."""

from math import comb

from hahmo.notes.decision import linear_discriminant, squared_norm
from hahmo.notes.linear.kinds import Thresholds
from hahmo.numeric import (
    Classes,
    Count,
    Covariance,
    Decision,
    Matrix,
    Means,
    Model,
    Number,
    Point,
    Priors,
    Scalar,
    Vector,
    arg_max,
    dot,
    formula,
    ln,
    minus,
    require,
    require_length,
    scaled,
    solve,
    sqrt,
)


@formula("two-class-normal-weights")
def two_class_normal_weights(
    mean1: Point, mean2: Point, cov: Covariance, priors: Priors
) -> tuple[Vector, Scalar]:
    """Return w and w0 of the Bayes classifier for two normal classes with a common covariance.

        w = cov^-1 (mean1 - mean2),  w0 = -(mean1 + mean2)'w / 2 + ln P(w_1) - ln P(w_2)

    The threshold has the sum of the means, not their difference (erratum A9).

    >>> two_class_normal_weights([3], [1], [[1]], [0.5, 0.5])
    ((2.0,), -4.0)
    """
    require_length("priors", priors, 2, one_per="class")
    w = solve(cov, minus(mean1, mean2))
    return w, -(dot(mean1, w) + dot(mean2, w)) / 2 + ln(priors[0]) - ln(priors[1])


@formula("parameter-count")
def parameter_counts(d: Count) -> tuple[int, int]:
    """Return the number of parameters in that normal model, and in its linear discriminant.

        2d + (d^2 + d)/2 + 1,  against d + 1

    >>> parameter_counts(2)
    (8, 3)
    """
    return 2 * d + comb(d + 1, 2) + 1, d + 1


class LinearClassifier(Model):
    """A classifier with a weight vector w_i and a threshold weight w_i0 for each class.

    >>> classifier = LinearClassifier(["a", "b"], [[1], [-1]], [0, 2])
    >>> classifier([3])
    Decision(label='a', admissible=('a',))
    >>> classifier([1])
    Decision(label='a', admissible=('a', 'b'))
    """

    classes: Classes
    weights: Means
    thresholds: Thresholds

    @formula("linear-rule")
    def discriminants(self, x: Point) -> Vector:
        """Return the discriminant of each class.

            g_i(x) = w_i'x + w_i0

        >>> LinearClassifier(["a", "b"], [[1], [-1]], [0, 2]).discriminants([3])
        (3.0, -1.0)
        """
        pairs = zip(self.weights, self.thresholds, strict=True)
        return tuple(linear_discriminant(x, w, w0) for w, w0 in pairs)

    @formula("linear-rule")
    def __call__(self, x: Point) -> Decision:
        """Return the class with the greatest discriminant.

            arg max over i of w_i'x + w_i0

        A tie goes to the lowest index, for two classes too (erratum B22).
        """
        return arg_max(self.discriminants(x), self.classes)


def from_augmented(classes: Classes, A: Matrix) -> LinearClassifier:
    """The classifier whose weights, each with its threshold first, are the rows of A."""
    return LinearClassifier(classes, [a[1:] for a in A], [a[0] for a in A])  # type: ignore[index]


@formula("two-class-reduction")
def two_class_reduction(w1: Point, w10: Number, w2: Point, w20: Number) -> tuple[Vector, Scalar]:
    """Return w and w0 of the one discriminant g_1 - g_2 that two classes need.

        w = w1 - w2,  w0 = w10 - w20

    >>> two_class_reduction([3, 1], 5, [1, 1], 2)
    ((2.0, 0.0), 3.0)
    """
    return minus(w1, w2), w10 - w20


@formula("6.1")
def on_decision_surface(x: Point, w: Point, w0: Number) -> bool:
    """Return whether x lies on the surface between the two regions.

        R_12 = {x: w'x + w0 = 0}

    It is a hyperplane, unless w = 0: then it is empty or everything (erratum B22).

    >>> on_decision_surface([6, 1], [-1, 7], -1)
    True
    """
    return bool(linear_discriminant(x, w, w0) == 0)


@formula("signed-distance")
def signed_distance(x: Point, w: Point, w0: Number) -> Scalar:
    """Return the distance of x from the hyperplane, positive on the side of the first class.

        r = g(x) / |w|

    >>> signed_distance([0, 0], [3, 4], -10)
    -2.0
    """
    return linear_discriminant(x, w, w0) / sqrt(_squared_norm(w))


@formula("signed-distance")
def projection(x: Point, w: Point, w0: Number) -> Vector:
    """Return the point of the hyperplane that is nearest to x.

        x_p = x - r w / |w| = x - g(x) w / |w|^2

    >>> projection([0, 0], [3, 4], -25)
    (3.0, 4.0)
    """
    return minus(x, scaled(w, linear_discriminant(x, w, w0) / _squared_norm(w)))


def _squared_norm(w: Vector) -> Scalar:
    square = squared_norm(w)
    require(square != 0, "w is 0, but must not be: it is the normal of the hyperplane")
    return square
