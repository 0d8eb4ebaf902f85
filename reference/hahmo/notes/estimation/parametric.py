"""Section 5.2.4: maximum-likelihood estimates of a normal law."""

from hahmo.notes.decision import log_normal_densities
from hahmo.notes.estimation.training import TrainingSet
from hahmo.numeric import (
    Covariance,
    Matrix,
    Point,
    Sample,
    Scalar,
    Vector,
    divided,
    formula,
    matrix_sum,
    minus,
    remembered,
    scatter,
    solve,
    squared_deviations,
    sum_of_rows,
    total,
)


@formula("normal-log-likelihood")
def normal_log_likelihood(X: Sample, mean: Point, cov: Covariance) -> Scalar:
    """Return the log-likelihood of a normal law.

        l = -(1/2) sum over i of (ln((2 pi)^d det cov) + (x_i - mean)' cov^-1 (x_i - mean))

    The power of 2 pi is d, not d/2 (erratum A6). Here l = -ln 2pi - 1:

    >>> normal_log_likelihood([[-1], [1]], [0], [[1]])
    -2.8378770664093453
    """
    return total(log_normal_densities(X, mean, cov))


@formula("normal-score")
def normal_score(X: Sample, mean: Point, cov: Covariance) -> Vector:
    """Return the gradient of the normal log-likelihood in the mean. Its one zero is (5.4).

        grad l = cov^-1 sum over i of (x_i - mean)

    >>> normal_score([[1], [5]], [0], [[4]])
    (1.5,)
    """
    return solve(cov, sum_of_rows([minus(x, mean) for x in X]))


@formula("5.4")
def ml_mean(X: Sample) -> Vector:
    """Return the maximum-likelihood estimate of the mean.

        mean = (1/n) sum over i of x_i

    >>> ml_mean([[1, 10], [2, 30]])
    (1.5, 20.0)
    """
    return divided(sum_of_rows(X), len(X))


@formula("5.5")
def ml_covariance(X: Sample) -> Matrix:
    """Return the maximum-likelihood estimate of the covariance.

        cov = (1/n) sum over i of (x_i - mean)(x_i - mean)'

    The divisor is n, not n - 1 (erratum A13). The result may be singular (erratum B9).

    >>> ml_covariance([[0, 0], [2, 4]])
    ((1.0, 2.0), (2.0, 4.0))
    """
    return divided(scatter(X, ml_mean(X)), len(X))


@formula("5.5")
def ml_variances(X: Sample) -> Vector:
    """Return the maximum-likelihood estimate of each variance: the diagonal of the covariance.

        variance_j = (1/n) sum over i of (x_ij - mean_j)^2

    >>> ml_variances([[0, 0], [2, 4]])
    (1.0, 4.0)
    """
    return divided(squared_deviations(X, ml_mean(X)), len(X))


@formula()
def pooled_covariance(D: TrainingSet) -> Matrix:
    """Return the maximum-likelihood estimate of a covariance that all classes share.

        cov = (1/n) sum over i and j of (x_ij - mean_i)(x_ij - mean_i)'

    A shared parameter cannot be estimated class by class (erratum B8). Classes weigh by their
    sizes, and the divisor is n, not n - c.

    >>> pooled_covariance(TrainingSet([[0], [2], [0], [4]], ["a", "a", "b", "b"]))
    ((2.5,),)
    """
    parts = D.by_class.values()
    return divided(matrix_sum(*(remembered(_scatter, X) for X in parts)), sum(map(len, parts)))


def _scatter(X: Matrix) -> Matrix:
    return scatter(X, ml_mean(X))
