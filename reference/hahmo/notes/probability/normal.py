"""Section 3.8: the normal law."""

from hahmo.notes.probability.kinds import Square
from hahmo.numeric import (
    PI,
    Bound,
    Covariance,
    Number,
    Point,
    Positive,
    Scalar,
    determinant,
    elimination,
    exp,
    formula,
    inverse_form,
    minus,
    require,
    sqrt,
    vector,
)
from hahmo.numeric.special import erfc


@formula("positive-definite")
def is_positive_definite(A: Square) -> bool:
    """Return whether a matrix is symmetric and its quadratic form is positive.

        A = A', and x' A x > 0 for every x != 0 in R^d

    Both are decided exactly, with no threshold.

    >>> is_positive_definite([[2, 1], [1, 2]]), is_positive_definite([[1, 1], [1, 1]])
    (True, False)
    """
    symmetric = all(A[i][j] == A[j][i] for i in range(len(A)) for j in range(i))
    return symmetric and elimination.is_positive_definite(A)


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


@formula("normal-bounded")
def normal_peak(cov: Covariance) -> Scalar:
    """Return the greatest value of the normal density, which it takes at the mean.

        N(mean; mean, cov) = 1 / ((2 pi)^(d/2) sqrt(det cov))

    >>> normal_peak([[1, 0], [0, 1]])
    0.15915494309189535
    """
    origin = vector([0] * len(cov))
    return normal_density(origin, origin, cov)


@formula("normal-1d")
def univariate_normal_density(x: Number, mean: Number, sd: Positive) -> Scalar:
    """Return the density of a normal variable, given its standard deviation.

        p(x) = exp(-((x - mean) / sd)^2 / 2) / (sqrt(2 pi) sd)

    At the mean, with sd 1/2, it is sqrt(2 / pi):

    >>> univariate_normal_density(3, 3, 0.5)
    0.7978845608028654
    """
    return exp(-(((x - mean) / sd) ** 2) / 2) / (sqrt(2 * PI) * sd)


@formula("3.3")
def normal_cdf(x: Bound, mean: Number, sd: Positive) -> Scalar:
    """Return the probability that a normal variable is at most x, which may be infinite.

        F(x) = erfc((mean - x) / (sd sqrt 2)) / 2

    >>> normal_cdf(3, 3, 2), normal_cdf(-30, 0, 1)
    (0.5, 4.906713927148187e-198)
    """
    return erfc((mean - x) / (sd * sqrt(2))) / 2


@formula("region-probability")
def normal_probability(low: Bound, high: Bound, mean: Number, sd: Positive) -> Scalar:
    """Return the probability that a normal variable lies between two bounds, finite or not.

        P(low < X <= high) = F(high) - F(low)

    >>> normal_probability(-1, 1, 0, 1), normal_probability(30, float("inf"), 0, 1)
    (0.6826894921370859, 4.906713927148187e-198)
    """
    require(low <= high, "low must not exceed high")
    if low > mean:  # mirrored into the lower tail, which has no 1 to cancel however deep
        low, high, mean = -high, -low, -mean
    return normal_cdf(high, mean, sd) - normal_cdf(low, mean, sd)
