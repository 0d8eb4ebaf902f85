"""Section 3.8: the normal law."""

from hahmo.numeric import (
    PI,
    Covariance,
    Point,
    Scalar,
    determinant,
    exp,
    formula,
    inverse_form,
    minus,
    sqrt,
)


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
