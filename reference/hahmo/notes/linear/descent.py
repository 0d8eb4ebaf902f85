"""Section 6.4: the perceptron criterion, and gradient descent on it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from hahmo.notes.linear.kinds import Gradient
from hahmo.notes.linear.separability import misclassified
from hahmo.numeric import (
    NonNegative,
    Point,
    Positive,
    Sample,
    Scalar,
    Step,
    Stop,
    Vector,
    Whole,
    dot,
    formula,
    iterate,
    maximum,
    minus,
    require_length,
    rows_at,
    scaled,
    sum_of_rows,
    total,
)

SEPARATED = "separated"
STATIONARY = "stationary"


@formula("6.5")
def perceptron_criterion(Y: Sample, a: Point) -> Scalar:
    """Return the perceptron criterion of the weights a on the signed samples Y.

        J_p(a) = sum over j of max(0, -a'y_j)

    It is 0 at every solution of (6.4), but also where a margin is 0 (erratum A10).

    >>> perceptron_criterion([[1, 1], [1, -1], [1, -3]], [1, 1])
    2.0
    """
    return total(maximum([Fraction(), -dot(a, y)]) for y in Y)


@formula("error-count-criterion")
def error_count(Y: Sample, a: Point) -> int:
    """Return the number of errors: a criterion that is piecewise constant, so has no slope to use.

        J(a) = #{j: a'y_j <= 0}

    >>> error_count([[1, 1], [1, -1], [1, -3]], [1, 1])
    2
    """
    return len(misclassified(Y, a))


@formula("gradient-descent")
def descent_step(a: Point, gradient: Point, rate: Positive) -> Vector:
    """Return the point one step downhill from a.

        a(t + 1) = a(t) - rate * grad f(a(t))

    >>> descent_step([1, 1], [2, -4], 0.25)
    (0.5, 2.0)
    """
    return minus(a, scaled(gradient, rate))


@formula("gradient-descent")
def gradient_descent(
    gradient: Gradient,
    start: Point,
    rate: Positive,
    tolerance: NonNegative = 0,
    limit: Whole = 1000,
) -> Iterator[Step]:
    """Yield the start and each point of the descent, given the gradient of the function.

        while |grad f(a)| > tolerance:  a <- a - rate * grad f(a)

    The last step says "stationary" or "limit reached". The points are exact between steps.

    >>> [step.state for step in gradient_descent(lambda a: [2 * a[0]], [8], 0.25, tolerance=4)]
    [(8.0,), (4.0,), (2.0,)]
    """

    def step(a: Vector) -> Vector | Stop:
        slope = gradient(a)
        require_length("the gradient", slope, len(a), one_per="weight")
        if dot(slope, slope) <= tolerance**2:
            return Stop(STATIONARY)
        return descent_step(a, slope, rate)

    yield from iterate(step, start, limit)


@formula("6.6")
def perceptron_gradient(Y: Sample, a: Point) -> Vector:
    """Return the gradient of the perceptron criterion.

        grad J_p(a) = -(sum of y_j over the j with a'y_j <= 0)

    Where a margin is 0, J_p has a corner and this is a subgradient (errata A10, B23).

    >>> perceptron_gradient([[1, 1], [1, -1], [1, -3]], [1, 1])
    (-2.0, 4.0)
    """
    M = misclassified(Y, a)
    return scaled(sum_of_rows(rows_at(Y, M)), -1) if M else scaled(a, 0)


def batch_step(Y: Sample, rate: Scalar, a: Vector) -> Vector | Stop:
    """One step of the batch rule, or the end."""
    gradient = perceptron_gradient(Y, a)
    # The errors may cancel, so a gradient of 0 alone proves nothing (erratum B23).
    if all(slope == 0 for slope in gradient) and not misclassified(Y, a):
        return Stop(SEPARATED)
    return descent_step(a, gradient, rate)


@formula("perceptron")
def perceptron_steps(
    Y: Sample, start: Point, rate: Positive = 1, limit: Whole = 1000
) -> Iterator[Step]:
    """Yield the start and each weight vector of the batch perceptron on the signed samples Y.

        while M = {j: a'y_j <= 0} is not empty:  a <- a + rate * sum over M of y_j

    The last step says "separated" or "limit reached". The notes stop once J_p is small, which
    does not ensure (6.4) (erratum A10).

    >>> [step.state for step in perceptron_steps([[1, 2], [-1, 1]], [1, 0])]
    [(1.0, 0.0), (0.0, 1.0)]
    """
    yield from iterate(partial(batch_step, Y, rate), start, limit)
