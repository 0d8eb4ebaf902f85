"""Section 5.5.4: metrics."""

from collections.abc import Callable
from fractions import Fraction

from hahmo.notes.estimation.metric_kinds import Order
from hahmo.numeric import (
    INFINITY,
    Count,
    Covariance,
    Matrix,
    Model,
    Point,
    Scalar,
    Vector,
    determinant,
    dot,
    formula,
    inverse_form,
    maximum,
    minus,
    require,
    sqrt,
    vector,
)
from hahmo.numeric.distances import Neighbours, least, nearest
from hahmo.numeric.entrywise import magnitudes
from hahmo.numeric.powers import gamma, power, root_of_power_sum


@formula("euclidean-metric")
def euclidean_distance(a: Point, b: Point) -> Scalar:
    """Return the length of the straight line from a to b.

        d(a, b) = sqrt(sum over i of (a_i - b_i)^2)

    >>> euclidean_distance([1, 1], [4, 5])
    5.0
    """
    difference = minus(a, b)
    return sqrt(dot(difference, difference))


@formula("minkowski")
def minkowski_distance(a: Point, b: Point, p: Order) -> Scalar:
    """Return the Minkowski distance of order p, which the notes call m.

        L_p(a, b) = (sum over i of |a_i - b_i|^p)^(1/p)

    It is a metric for p >= 1; a smaller positive p is computed, but is none (erratum B17). An
    infinite p gives the limit, `chebyshev_distance`.

    >>> [minkowski_distance([1, 1], [4, 5], p) for p in (1, 2, float("inf"))]
    [7.0, 5.0, 4.0]
    """
    if p == INFINITY:
        return chebyshev_distance(a, b)
    return root_of_power_sum(magnitudes(minus(a, b)), p)


@formula("l-infinity")
def chebyshev_distance(a: Point, b: Point) -> Scalar:
    """Return the greatest difference in any one feature.

        L_inf(a, b) = max over i of |a_i - b_i|

    >>> chebyshev_distance([1, 1], [4, 5])
    4.0
    """
    return maximum(magnitudes(minus(a, b)))


@formula("mahalanobis")
def mahalanobis_distance(a: Point, b: Point, cov: Covariance) -> Scalar:
    """Return the distance in units of the spread that a covariance describes.

        d(a, b) = sqrt((a - b)' cov^-1 (a - b))

    It takes the covariance, not its inverse. Without the root it is no metric (erratum C2).

    >>> mahalanobis_distance([6, 12], [0, 0], [[4, 0], [0, 9]])
    5.0
    """
    return sqrt(inverse_form(cov, minus(a, b)))


class Minkowski(Model):
    """The Minkowski distance of one order, to be passed as a `metric`.

    A lambda would do too, but it hands back rounded distances, and those may tie falsely.

    >>> Minkowski(1)([1, 1], [4, 5])
    7.0
    """

    p: Order

    @formula("minkowski")
    def __call__(self, a: Point, b: Point) -> Scalar:
        """Return L_p(a, b)."""
        return minkowski_distance(a, b, self.p)

    def _nearest(self, X: Matrix, x: Vector, k: int) -> Neighbours:
        return nearest(X, x, k, self.p)

    @formula("5.19")
    def unit_volume(self, d: Count) -> Scalar:
        """Return the volume of a ball of radius 1 in d dimensions.

            V = (2 gamma(1 + 1/p))^d / gamma(1 + d/p)

        For p = 2 that is pi^(d/2) / gamma(1 + d/2).

        >>> [Minkowski(p).unit_volume(2) for p in (1, 2, float("inf"))]
        [2.0, 3.141592653589793, 4.0]
        """
        q = Fraction() if self.p == INFINITY else Fraction(1) / self.p
        return power(2 * gamma(1 + q), d) / gamma(1 + d * q)


class Mahalanobis(Model):
    """The Mahalanobis distance for one covariance, to be passed as a `metric`.

    >>> Mahalanobis([[4]])([1], [7])
    3.0
    """

    cov: Covariance

    @formula("mahalanobis")
    def __call__(self, a: Point, b: Point) -> Scalar:
        """Return the distance from a to b."""
        return mahalanobis_distance(a, b, self.cov)

    def _nearest(self, X: Matrix, x: Vector, k: int) -> Neighbours:
        return least([inverse_form(self.cov, minus(x, row)) for row in X], k)

    @formula("5.19")
    def unit_volume(self, d: Count) -> Scalar:
        """Return the volume of a ball of radius 1, which is an ellipsoid.

            V = sqrt(det cov) pi^(d/2) / gamma(1 + d/2)

        >>> Mahalanobis([[9]]).unit_volume(1)
        6.0
        """
        require(d == len(self.cov), f"d is {d}, but cov is for {len(self.cov)} features")
        return sqrt(determinant(self.cov)) * Minkowski(2).unit_volume(d)


def as_model(metric: Callable[..., Scalar]) -> Minkowski | Mahalanobis | None:
    """Return the model of a metric of this module; None for a caller's own."""
    if metric is euclidean_distance or metric is chebyshev_distance:
        return Minkowski(2 if metric is euclidean_distance else INFINITY)
    return metric if isinstance(metric, Minkowski | Mahalanobis) else None


def search(metric: Callable[..., Scalar], X: Matrix, x: Vector, k: int) -> Neighbours:
    """Return the k rows of X nearest to x. The metrics of this module need no roots for that."""
    model = as_model(metric)
    return model._nearest(X, x, k) if model else least(vector([metric(x, row) for row in X]), k)
