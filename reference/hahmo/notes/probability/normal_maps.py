"""Section 3.8: parts, linear maps and sums of normal vectors. Components are numbered from 0."""

from typing import NamedTuple

from hahmo.notes.probability.kinds import Components, LinearMap, require_components
from hahmo.notes.probability.normal import is_positive_definite
from hahmo.numeric import (
    Covariance,
    Matrix,
    Point,
    Vector,
    Whole,
    formula,
    matrix,
    matrix_sum,
    require,
    times,
    vector,
)
from hahmo.numeric.entrywise import plus


class Normal(NamedTuple):
    """The parameters of a normal law. Its density at x is `normal_density(x, *law)`."""

    mean: Vector
    cov: Matrix


@formula("normal-marginals")
def normal_marginal(mean: Point, cov: Covariance, components: Components) -> Normal:
    """Return the law of these components of a normal vector, in this order.

        X_i ~ N(mean_i, cov_ii)

    cov_ii is a variance, not a standard deviation.

    >>> normal_marginal([1, 2], [[4, 1], [1, 9]], [1])
    Normal(mean=(2.0,), cov=((9.0,),))
    """
    require_components("components", components, len(mean))
    return Normal(
        vector([mean[i] for i in components]),
        matrix([[cov[i][j] for j in components] for i in components]),
    )


@formula("normal-uncorrelated")
def are_independent_components(cov: Covariance, i: Whole, j: Whole) -> bool:
    """Return whether two components of a normal vector are independent.

        X_i and X_j are independent iff cov_ij = 0

    >>> are_independent_components([[4, 0, 1], [0, 9, 1], [1, 1, 2]], 0, 1)
    True
    """
    require_components("[i, j]", [i, j], len(cov))
    return bool(cov[i][j] == 0)


@formula("normal-linear-map")
def normal_linear_map(mean: Point, cov: Covariance, A: LinearMap) -> Normal:
    """Return the law of a linear map of a normal vector.

        A X ~ N(A mean, A cov A')

    The rows of A must be linearly independent, or else A X has no density (erratum B3).

    >>> normal_linear_map([1, 2], [[4, 1], [1, 9]], [[1, -1]])
    Normal(mean=(-1.0,), cov=((11.0,),))
    """
    no_density = "the rows of A are linearly dependent, so A X has no density"
    require(len(A) <= len(mean), no_density)
    mapped = _cross_covariance(cov, A, A)
    require(is_positive_definite(mapped), no_density)
    return Normal(times(A, mean), mapped)


@formula("normal-independent-maps")
def are_independent_maps(cov: Covariance, A: LinearMap, B: LinearMap) -> bool:
    """Return whether two linear maps of one normal vector are independent.

        A X and B X are independent iff A cov B' = 0

    A and B may have any number of rows; nonsingular ones are never independent (erratum B3).

    >>> are_independent_maps([[1, 0], [0, 1]], [[1, 1]], [[1, -1]])
    True
    """
    return all(entry == 0 for row in _cross_covariance(cov, A, B) for entry in row)


@formula("normal-sum")
def normal_sum(mean: Point, cov: Covariance) -> Normal:
    """Return the law of X + Y, from the normal law of the vector that stacks X and Y.

        X + Y ~ N(mean_X + mean_Y, cov_XX + cov_XY + cov_YX + cov_YY)

    That X and Y are each normal is not enough (erratum B4).

    >>> normal_sum([1, 2], [[4, 1], [1, 9]])
    Normal(mean=(3.0,), cov=((15.0,),))
    """
    d, odd = divmod(len(mean), 2)
    require(not odd, f"mean has length {len(mean)}, but must stack two vectors of one length")
    adding = matrix([[int(j % d == i) for j in range(2 * d)] for i in range(d)])
    return normal_linear_map(mean, cov, adding)


@formula("normal-sum")
def independent_normal_sum(
    mean_x: Point, cov_x: Covariance, mean_y: Point, cov_y: Covariance
) -> Normal:
    """Return the law of the sum of two independent normal vectors.

        X + Y ~ N(mean_x + mean_y, cov_x + cov_y)

    >>> independent_normal_sum([1], [[4]], [2], [[9]])
    Normal(mean=(3.0,), cov=((13.0,),))
    """
    return Normal(plus(mean_x, mean_y), matrix_sum(cov_x, cov_y))


def _cross_covariance(cov: Matrix, A: Matrix, B: Matrix) -> Matrix:
    """A cov B', for a symmetric cov."""
    return matrix([times(B, times(cov, a)) for a in A])
