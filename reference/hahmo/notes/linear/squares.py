"""Section 6.6: least squares."""

from hahmo.notes.estimation import TrainingSet
from hahmo.notes.linear.geometry import LinearClassifier, from_augmented
from hahmo.notes.linear.kinds import Targets
from hahmo.numeric import (
    Label,
    Matrix,
    Point,
    Sample,
    Scalar,
    Vector,
    dot,
    formula,
    minus,
    remembered,
    sum_of_rows,
    times,
    total,
    vector,
)
from hahmo.numeric.least_squares import gram_solve, transposed
from hahmo.numeric.matrices import with_ones


@formula("6.8")
def squared_error(Y: Sample, a: Point) -> Scalar:
    """Return how far the margins of the signed samples Y are from 1.

        J_s(a) = sum over i of (a'y_i - 1)^2

    >>> squared_error([[1, 1], [1, 3]], [1, 1])
    10.0
    """
    return total((dot(a, y) - 1) ** 2 for y in Y)


@formula("6.9")
def squared_residual_norm(Y: Sample, a: Point) -> Scalar:
    """Return the same criterion in matrix form.

        J_s(a) = |Y a - 1|^2, where 1 is a column of ones

    >>> squared_residual_norm([[1, 1], [1, 3]], [1, 1])
    10.0
    """
    residual = minus(times(Y, a), _ones(Y))
    return dot(residual, residual)


@formula("6.10")
def least_squares(A: Sample, b: Targets) -> Vector:
    """Return the w that minimises |A w - b|; the shortest, if there are many.

        w = (A'A)^-1 A'b

    A may have any shape. If its columns are dependent, which is decided exactly, the inverse is
    the pseudoinverse (erratum B18).

    >>> least_squares([[1, 0], [1, 1], [1, 2]], [1, 3, 5])
    (1.0, 2.0)
    >>> least_squares([[1, 1]], [4])
    (2.0, 2.0)
    """
    At = transposed(A)
    if len(A) < len(At):  # the same vector, as A'(A A')^+ b, from the smaller system
        return times(At, gram_solve(At, b))
    return gram_solve(A, times(At, b))


@formula("6.10")
def least_squares_weights(Y: Sample) -> Vector:
    """Return the weights that minimise J_s on the signed samples Y.

        a = (Y'Y)^-1 Y'1

    The classes need not be separable; and if they are, a need not separate them.

    >>> least_squares_weights([[1, 1], [-1, -3]])
    (2.0, -1.0)
    """
    return least_squares(Y, _ones(Y))


@formula("6.10")
def least_squares_classifier(D: TrainingSet) -> LinearClassifier:
    """Fit a linear classifier by (6.10), each class against all the others.

        a_i = (Y'Y)^-1 Y'1, where Y holds the augmented samples, negated outside class i

    For two classes a_2 = -a_1, and this is the classifier of the notes.

    >>> classifier = least_squares_classifier(TrainingSet([[1], [3]], ["a", "b"]))
    >>> classifier.weights, classifier.thresholds
    (((-1.0,), (1.0,)), (2.0, -2.0))
    """
    Y = remembered(with_ones, D.X)
    if len(Y) < len(sum_of_rows(Y)):  # fewer samples than weights: `least_squares` is the quicker
        A = [least_squares(Y, _signs(D, i)) for i in D.classes]
    else:  # the signs cancel in Y'Y, so all classes share it
        A = [gram_solve(Y, _signed_sum(D, i)) for i in D.classes]
    return from_augmented(D.classes, A)


def _signs(D: TrainingSet, i: Label) -> Vector:
    return vector([1 if label == i else -1 for label in D.y])


def _signed_sum(D: TrainingSet, i: Label) -> Vector:
    """Y'1: the sum of the augmented samples of class i, less that of the others."""
    own, everything = (sum_of_rows(remembered(with_ones, X)) for X in (D.by_class[i], D.X))
    return minus(own, minus(everything, own))


def _ones(Y: Matrix) -> Vector:
    return vector([1] * len(Y))
