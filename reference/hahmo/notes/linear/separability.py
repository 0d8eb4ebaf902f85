"""Section 6.3: augmented samples, and linear separability."""

from hahmo.notes.decision import linear_discriminant
from hahmo.numeric import (
    Count,
    Labels,
    Matrix,
    Number,
    Point,
    Sample,
    Vector,
    counted,
    formula,
    require,
    times,
    vector,
)
from hahmo.numeric.entrywise import not_positive
from hahmo.numeric.feasibility import Budget, Separability, alternative
from hahmo.numeric.matrices import signed_rows, with_ones


def _signs(y: Labels) -> list[int]:
    """1 for each row of the first class in sorted order, and -1 for each of the second."""
    c, first = len(set(y)), min(y)
    require(c == 2, f"y has {counted(c, 'class')}, but must have two")
    return [1 if label == first else -1 for label in y]


@formula("linear-separability")
def separates(X: Sample, y: Labels, w: Point, w0: Number) -> bool:
    """Return whether a linear discriminant separates two classes, taken in sorted order.

        w'x + w0 > 0 on D_1, and w'x + w0 < 0 on D_2

    >>> separates([[1], [3]], ["a", "b"], [-1], 2), separates([[1], [3]], ["a", "b"], [-1], 3)
    (True, False)
    """
    return all(s * linear_discriminant(x, w, w0) > 0 for x, s in zip(X, _signs(y), strict=True))


@formula("augmentation")
def augmented(x: Point) -> Vector:
    """Return the augmented feature vector, with the constant first.

        y = (1, x_1, ..., x_d)

    >>> augmented([5, 7])
    (1.0, 5.0, 7.0)
    """
    return with_ones([x])[0]


@formula("augmentation")
def augmented_weights(w: Point, w0: Number) -> Vector:
    """Return the augmented weight vector, with the threshold first.

        a = (w0, w_1, ..., w_d), so that g(x) = a'y

    >>> augmented_weights([3, 4], -10)
    (-10.0, 3.0, 4.0)
    """
    return vector([w0, *w])


@formula("sign-normalisation")
def signed_samples(X: Sample, y: Labels) -> Matrix:
    """Return the samples of two classes pooled into one matrix Y, in the order of their rows.

        y_j = (1, x_j) in the first class, and -(1, x_j) in the second

    >>> signed_samples([[5], [7]], ["a", "b"])
    ((1.0, 5.0), (-1.0, -7.0))
    """
    return signed_rows(with_ones(X), _signs(y))


@formula("6.4")
def misclassified(Y: Sample, a: Point) -> tuple[int, ...]:
    """Return the rows of the signed samples Y, counted from 0, that a gets wrong.

        M = {j: a'y_j <= 0}

    The solutions of (6.4) are the a that leave M empty. A margin of 0 is an error (erratum A10).

    >>> misclassified([[1, 1], [1, -1], [1, -2]], [1, 1])
    (1, 2)
    """
    return not_positive(times(Y, a))


@formula("6.4")
def signed_separability(Y: Sample, effort: Count = 30) -> Separability:
    """Decide exactly whether signed samples are separable, with a certificate either way.

        either some a has a'y_j > 0 for all j, or some k >= 0, k != 0 has sum of k_j y_j = 0

    The method, which is not in the notes, is linear programming. `weights` is a and `witness` is
    k, in whole numbers. Each unit of `effort` allows about a second; past it, `Undecided` is
    raised.

    >>> signed_separability([[1], [-2]])
    Separability(separable=False, weights=None, witness=(2, 1))
    """
    return alternative(Y, Budget(effort))


@formula("linear-separability")
def linear_separability(X: Sample, y: Labels, effort: Count = 30) -> Separability:
    """Decide exactly whether two classes are linearly separable, with a certificate either way.

        D_1 and D_2 are separable iff some linear g is > 0 on D_1 and < 0 on D_2

    `weights` is (w0, w_1, ..., w_d). Or else `witness` weighs the rows so that the two classes
    have the same mean, which no hyperplane can then have on both of its sides.

    >>> linear_separability([[-1], [1]], ["a", "b"])
    Separability(separable=True, weights=(0, -1), witness=None)
    >>> linear_separability([[0], [1], [3]], ["a", "b", "a"]).witness
    (2, 3, 1)
    """
    return signed_separability(signed_samples(X, y), effort)
