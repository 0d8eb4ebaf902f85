"""Section 4.6, cases 2 and 3: normal classes with one covariance, or each with its own.

In each form a prior of 0 gives minus infinity.
"""

from fractions import Fraction
from typing import NamedTuple

from hahmo.notes.decision.discriminants import Weights, linear_discriminant
from hahmo.numeric import (
    Covariance,
    Matrix,
    Point,
    Probability,
    Scalar,
    Vector,
    determinant,
    dot,
    formula,
    inverse_form,
    ln,
    minus,
    scaled,
    solve,
)
from hahmo.numeric.elimination import inverse_columns


class QuadraticWeights(NamedTuple):
    """The quadratic discriminant x'Wx + w'x + w0."""

    W: Matrix
    w: Vector
    w0: Scalar


@formula("4.18")
def shared_covariance_weights(mean: Point, cov: Covariance, prior: Probability) -> Weights:
    """Return the weights of a class in case 2, where all classes have the covariance cov.

        w = cov^-1 mean, w0 = -mean' cov^-1 mean / 2 + ln prior

    >>> shared_covariance_weights([2, 4], [[2, 0], [0, 1]], 1)
    Weights(w=(1.0, 4.0), w0=-9.0)
    """
    w = solve(cov, mean)
    return Weights(w, -dot(mean, w) / 2 + ln(prior))


@formula("4.18")
def shared_covariance_discriminant(
    x: Point, mean: Point, cov: Covariance, prior: Probability
) -> Scalar:
    """Return (4.14) less the terms that all classes share in case 2.

        g(x) = (cov^-1 mean)'x - mean' cov^-1 mean / 2 + ln prior

    >>> shared_covariance_discriminant([1, 3], [2, 4], [[2, 0], [0, 1]], 1)
    4.0
    """
    return linear_discriminant(x, *shared_covariance_weights(mean, cov, prior))


@formula("case-3-quadratic")
def quadratic_discriminant(x: Point, mean: Point, cov: Covariance, prior: Probability) -> Scalar:
    """Return (4.14) less the term in ln 2pi, the only one that all classes share in case 3.

        g(x) = -(x - mean)' cov^-1 (x - mean) / 2 - (ln det cov) / 2 + ln prior

    >>> quadratic_discriminant([2, 1], [0, 0], [[2, 0], [0, 0.5]], 1)
    -2.0
    """
    return -inverse_form(cov, minus(x, mean)) / 2 - ln(determinant(cov)) / 2 + ln(prior)


@formula("case-3-quadratic")
def quadratic_weights(mean: Point, cov: Covariance, prior: Probability) -> QuadraticWeights:
    """Return the discriminant of case 3 as a polynomial in x.

        W = -cov^-1 / 2, w = cov^-1 mean, w0 = -mean' cov^-1 mean / 2 - (ln det cov) / 2 + ln prior

    >>> quadratic_weights([2, 0], [[2, 0], [0, 0.5]], 1)
    QuadraticWeights(W=((-0.25, 0.0), (0.0, -1.0)), w=(1.0, 0.0), w0=-1.0)
    """
    w, w0 = shared_covariance_weights(mean, cov, prior)
    W = [scaled(column, Fraction(-1, 2)) for column in inverse_columns(cov)]
    return QuadraticWeights(W, w, w0 - ln(determinant(cov)) / 2)
