"""Section 3.8: the normal law."""

from hahmo.numeric import (
    PI,
    Covariance,
    Number,
    Point,
    Positive,
    Scalar,
    determinant,
    exp,
    formula,
    inverse_form,
    minus,
    sqrt,
)
from hahmo.numeric.quadrature import Bound
from hahmo.numeric.special import erfc


@formula("3.10", "4.12")
def normal_density(x: Point, mean: Point, cov: Covariance) -> Scalar:
    """Return the density of the normal law at x.

        N(x; mean, cov) = exp(-(x - mean)' cov^-1 (x - mean) / 2) / ((2 pi)^(d/2) sqrt(det cov))

    At the mean of the standard law in the plane it is 1 / (2 pi):

    >>> normal_density([0, 0], [0, 0], [[1, 0], [0, 1]])
    0.15915494309189535
    """
    d = len(x)
    return exp(-inverse_form(cov, minus(x, mean)) / 2) / sqrt((2 * PI) ** d * determinant(cov))


@formula("3.3")
def normal_cdf(x: Bound, mean: Number, sd: Positive) -> Scalar:
    """Return the probability that a normal variable is at most x, which may be infinite.

        F(x) = erfc((mean - x) / (sd sqrt 2)) / 2

    >>> normal_cdf(3, 3, 2), normal_cdf(-30, 0, 1)
    (0.5, 4.906713927148187e-198)
    """
    return erfc((mean - x) / (sd * sqrt(2))) / 2
