"""Section 5.5.4: the distances are metrics."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from hahmo.notes.estimation import (
    chebyshev_distance,
    euclidean_distance,
    mahalanobis_distance,
    minkowski_distance,
)
from hahmo.numeric import INFINITY, Scalar, Vector, maximum, minus, sqrt, total
from proofs.engine import Proof, implies, theorem
from proofs.theorems.common import positive_definite, square, squared_distance

POINTS = "a = 1, 1, 0; b = 4, 5, 0; c = -2, 1/2, 3"


def conclude_the_axioms(proof: Proof, d: Callable[..., Scalar], a: Any, b: Any, c: Any) -> None:
    proof.conclude(
        d(a, b) >= 0,
        d(a, a) == 0,
        implies(d(a, b) == 0, proof.each(lambda x, y: x == y, a, b)),
        d(a, b) == d(b, a),
        d(a, b) + d(b, c) >= d(a, c),
    )


def triangle(proof: Proof, u: Any, v: Any, w: Any) -> None:
    """|w| <= |u| + |v| for w = u + v, by way of Cauchy and Schwarz's u'v <= |u| |v|."""
    s, t, r = (sqrt(square(proof, x)) for x in (u, v, w))
    if s * t == 0:  # then u or v is zero
        uv = -proof.rising_sum(lambda x, y: -proof.product(x, y), u, v)
    else:
        uv = proof.sum(lambda x, y: x * y, u, v)
        gap = proof.rising_sum(lambda x, y: proof.product(t * x - s * y, t * x - s * y), u, v)
        proof.show(gap == proof.product(2 * s * t, s * t - uv))
    proof.show(proof.product(s + t - r, s + t + r) == 2 * (s * t - uv), r <= s + t)


@theorem(
    "euclidean-metric",
    "metric-axioms",
    functions=[euclidean_distance],
    sizes="d = every",
    witness=POINTS,
)
def the_euclidean_distance_is_a_metric(proof: Proof, d: int) -> None:
    """The Euclidean distance is the root of the sum of squared differences. It is not negative, is
    0 just between equal points, is symmetric, and obeys the triangle inequality."""
    a, b, c = (proof.vector(name, d) for name in "abc")
    triangle(proof, minus(a, b), minus(b, c), minus(a, c))
    proof.conclude(euclidean_distance(a, b) ** 2 == squared_distance(proof, a, b))
    conclude_the_axioms(proof, euclidean_distance, a, b, c)


@theorem(
    "l-infinity",
    "metric-axioms",
    functions=[chebyshev_distance],
    sizes="d = 1, 2, 3, 4",
    witness=POINTS,
)
def the_greatest_difference_is_a_metric(proof: Proof, d: int) -> None:
    """L_inf is the greatest difference in any feature, and meets the axioms of a metric."""
    a, b, c = (proof.vector(name, d) for name in "abc")
    proof.conclude(chebyshev_distance(a, b) == maximum([*minus(a, b), *minus(b, a)]))
    conclude_the_axioms(proof, chebyshev_distance, a, b, c)


@theorem(
    "minkowski",
    "metric-axioms",
    functions=[minkowski_distance],
    sizes="d = 1, 2, 3",
    witness=POINTS,
)
def three_minkowski_distances_are_metrics(proof: Proof, d: int) -> None:
    """L_1 is the sum of absolute differences, and meets the axioms of a metric. The orders 2 and
    infinity give the Euclidean distance and L_inf. Other orders are not covered."""
    a, b, c = (proof.vector(name, d) for name in "abc")
    proof.conclude(minkowski_distance(a, b, Fraction(1)) == total(map(abs, minus(a, b))))
    conclude_the_axioms(proof, lambda x, y: minkowski_distance(x, y, Fraction(1)), a, b, c)
    square(proof, minus(a, b))
    proof.conclude(minkowski_distance(a, b, Fraction(2)) == euclidean_distance(a, b))
    proof.conclude(minkowski_distance(a, b, INFINITY) == chebyshev_distance(a, b))


@theorem(
    "mahalanobis",
    "metric-axioms",
    functions=[mahalanobis_distance],
    sizes="d = 1, 2",
    witness=f"{POINTS}; L = 2; D = 4, 1/9",
    axioms=["ldl"],
)
def the_mahalanobis_distance_is_a_metric(proof: Proof, d: int) -> None:
    """For a positive definite covariance, the root of (a - b)' cov^-1 (a - b) meets the axioms of a
    metric.

    It is the Euclidean length of a - b in whitened coordinates.
    """
    (a, b, c), A = (proof.vector(name, d) for name in "abc"), positive_definite(proof, d)

    def whitened(v: Vector) -> Vector:
        return [proof.product(sqrt(weight), z) for weight, z in A.inverse_squares(v)]

    differences = minus(a, b), minus(b, c), minus(a, c)
    triangle(proof, *map(whitened, differences))
    proof.show(*(A.inverse_form(v) == square(proof, whitened(v)) for v in differences))
    A.show_coordinates(proof, minus(a, b))
    proof.conclude(mahalanobis_distance(a, b, A.cov) ** 2 == A.inverse_form(minus(a, b)))
    conclude_the_axioms(proof, lambda x, y: mahalanobis_distance(x, y, A.cov), a, b, c)
