"""Section 3.8: parts, linear maps and sums of normal vectors, judged by their densities."""

from fractions import Fraction

from hypothesis import strategies as st

from hahmo.laws.claims import differ, equal, holds
from hahmo.laws.draws import exactly, spherical
from hahmo.laws.integrals import LINE, bell_integral, estimates
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.probability.normal import any_normal
from hahmo.notes.probability import (
    Normal,
    are_independent_components,
    are_independent_maps,
    independent_normal_sum,
    marginal_density,
    normal_density,
    normal_linear_map,
    normal_marginal,
    normal_sum,
    univariate_normal_density,
)
from hahmo.numeric import (
    Matrix,
    Scalar,
    Vector,
    determinant,
    matrix,
    minus,
    scaled,
    solve,
    times,
    vector,
)
from hahmo.strategies import points, positive_definite


def nonsingular(d: int) -> st.SearchStrategy[list[list[Fraction]]]:
    """Positive definite matrices, with their rows in any order and of either sign."""
    return st.builds(
        lambda rows, signs: [[s * a for a in row] for s, row in zip(signs, rows, strict=True)],
        positive_definite(d).flatmap(st.permutations),
        exactly(d, st.sampled_from([1, -1])),
    )


def uncorrelated_with(A: Matrix, b: Vector, cov: Matrix) -> Vector:
    """What is left of b'X once its best linear prediction from A X is taken away."""
    images = matrix([times(cov, a) for a in A])
    weights = solve([times(images, a) for a in A], times(images, b))
    for a, weight in zip(A, weights, strict=True):
        b = minus(b, scaled(a, weight))
    return b


def factorises_iff(independent: bool, joint: Normal, k: int, z: Vector) -> None:
    """Claim that the density is that of the first k components times that of the rest, or is not.

    If it is not, then by Fischer's inequality for determinants the two differ at the mean.
    """
    first, rest = (normal_marginal(*joint, part) for part in (range(k), range(k, len(z))))

    def product(z: Vector) -> Scalar:
        x, y = vector(list(z)[:k]), vector(list(z)[k:])
        return normal_density(x, *first) * normal_density(y, *rest)

    if independent:
        equal(normal_density(z, *joint), product(z))
    else:
        differ(normal_density(joint.mean, *joint), product(joint.mean))


@law("normal-marginals")
def components_of_a_normal_vector_are_normal(draw: Draw) -> None:
    """Integrating out the other components leaves X_i ~ N(mean_i, cov_ii), and so for several."""
    d = draw.whole("d", 2, 4)
    X, order = any_normal(draw, d), draw("order", st.permutations(range(d)))
    k = draw.whole("components kept", max(1, d - 2), d - 1)
    x = draw("x", points(k))

    def joint(others: Vector) -> Scalar:
        return normal_density(vector([[*x, *others][order.index(j)] for j in range(d)]), *X)

    equal(normal_density(x, *normal_marginal(*X, order[:k])), bell_integral(joint, d - k))


@witness("normal-marginals")
def the_diagonal_of_a_covariance_holds_variances() -> None:
    """A component with cov_ii = 9 has the standard deviation 3."""
    X, x = Normal(vector([1, 2]), matrix([[4, 5], [5, 9]])), Fraction(4)

    found = marginal_density(lambda z: normal_density(z, *X), [1], [x], [LINE, LINE])

    estimates(found, univariate_normal_density(x, 2, 3))


@law("normal-uncorrelated")
def normal_components_are_independent_iff_uncorrelated(draw: Draw) -> None:
    """Components X_i and X_j of a normal vector are independent iff cov_ij = 0."""
    d = draw.whole("d", 2, 4)
    X, (i, j, *_) = any_normal(draw, d), draw("i, j, others", st.permutations(range(d)))
    if draw("X_j made uncorrelated with X_i", st.booleans()):
        A = list(spherical(1, d))
        A[j] = uncorrelated_with([A[i]], A[j], X.cov)
        X = normal_linear_map(*X, A)

    independent = are_independent_components(X.cov, i, j)

    factorises_iff(independent, normal_marginal(*X, [i, j]), 1, draw("x", points(2)))


@law("normal-linear-map")
def a_linear_map_of_a_normal_vector_is_normal(draw: Draw) -> None:
    """If the rows of A are linearly independent, A X ~ N(A mean, A cov A').

    For a nonsingular C, the density of C X at y is p(C^-1 y) / |det C|. A is the first rows of C,
    and the other components of y are integrated out.
    """
    d = draw.whole("d", 1, 3)
    X, C = any_normal(draw, d), draw("C", nonsingular(d))
    k = draw.whole("rows of A", 1, d)
    y = draw("y", points(k))

    def mapped(others: Vector) -> Scalar:
        return normal_density(solve(C, [*y, *others]), *X) / abs(determinant(C))

    equal(normal_density(y, *normal_linear_map(*X, C[:k])), bell_integral(mapped, d - k))


@law("normal-independent-maps")
def linear_maps_are_independent_iff_uncorrelated(draw: Draw) -> None:
    """For a normal X, A X and B X are independent iff A cov B' = 0."""
    d = draw.whole("d", 2, 4)
    X, C = any_normal(draw, d), draw("rows of A, then of B", nonsingular(d))
    k = draw.whole("rows of A", 1, d - 1)
    m = draw.whole("rows of B", 1, d - k)
    cleared = draw.whole("rows of B made uncorrelated with A X", 0, m)
    A, B = list(C[:k]), list(C[k : k + m])
    B[:cleared] = [uncorrelated_with(A, b, X.cov) for b in B[:cleared]]

    independent = are_independent_maps(X.cov, A, B)

    factorises_iff(independent, normal_linear_map(*X, A + B), k, draw("z", points(k + m)))


@law("normal-independent-maps")
def nonsingular_maps_are_never_independent(draw: Draw) -> None:
    """If A and B are nonsingular, A X and B X are dependent: each determines the other."""
    d = draw.whole("d", 1, 3)
    cov = draw("cov", positive_definite(d))
    A, B = draw("A", nonsingular(d)), draw("B", nonsingular(d))

    holds(not are_independent_maps(cov, A, B))


@law("normal-sum")
def a_sum_of_jointly_normal_vectors_is_normal(draw: Draw) -> None:
    """If the vector that stacks X and Y has a normal density, then so has X + Y.

    The density of the sum at s is the integral of p(s - y, y) over y.
    """
    d = draw.whole("d", 1, 2)
    XY, s = any_normal(draw, 2 * d), draw("s", points(d))

    density = bell_integral(lambda y: normal_density(vector([*minus(s, y), *y]), *XY), d)

    equal(normal_density(s, *normal_sum(*XY)), density)


@law("normal-sum")
def independent_normal_vectors_add_their_means_and_covariances(draw: Draw) -> None:
    """For independent normal X and Y, X + Y ~ N(mean_X + mean_Y, cov_X + cov_Y)."""
    d = draw.whole("d", 1, 2)
    X, Y, s = any_normal(draw, d, " of X"), any_normal(draw, d, " of Y"), draw("s", points(d))

    density = bell_integral(lambda y: normal_density(minus(s, y), *X) * normal_density(y, *Y), d)

    equal(normal_density(s, *independent_normal_sum(*X, *Y)), density)
