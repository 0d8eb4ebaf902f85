"""Section 3.8: positive definite matrices, and the normal density."""

from fractions import Fraction
from functools import partial

from hahmo.laws.claims import ascending, equal, holds, strictly_ascending
from hahmo.laws.draws import spherical
from hahmo.laws.integrals import LINE, bell_integral, estimates
from hahmo.laws.law import Draw, law, witness
from hahmo.notes.probability import (
    Normal,
    is_positive_definite,
    normal_density,
    normal_peak,
    univariate_normal_density,
)
from hahmo.numeric import (
    PI,
    Scalar,
    Vector,
    determinant,
    dot,
    exp,
    inverse_form,
    matrix,
    minus,
    solve,
    sqrt,
    times,
)
from hahmo.numeric.quadrature import integral
from hahmo.strategies import numbers, points, positive_definite, positives


def any_normal(draw: Draw, d: int, of: str = "") -> Normal:
    return Normal(draw(f"mean{of}", points(d)), draw(f"cov{of}", positive_definite(d)))


@law("positive-definite-properties")
def a_positive_definite_matrix_has_a_positive_definite_inverse(draw: Draw) -> None:
    """A positive definite A is invertible, its inverse is positive definite, and det A > 0."""
    d = draw.whole("d", 1, 4)
    A, x = draw("A", positive_definite(d)), draw("x", points(d))
    identity = spherical(1, d)

    holds(is_positive_definite(A))
    strictly_ascending(0, determinant(A))
    inverse = matrix([solve(A, column) for column in identity])
    equal([times(A, column) for column in inverse], identity)
    holds(is_positive_definite(inverse))
    equal(dot(x, times(inverse, x)) > 0, any(x))


@law("normal-moments")
def the_parameters_of_a_normal_law_are_its_moments(draw: Draw) -> None:
    """X ~ N(mean, cov) has that mean and that covariance.

    They are the first and second derivatives at 0 of ln E exp(t'X) = t' mean + t' cov t / 2.
    """
    d = draw.whole("d", 1, 3)
    X, t = any_normal(draw, d), draw("t", points(d))

    expectation = bell_integral(lambda x: exp(dot(t, x)) * normal_density(x, *X), d)

    equal(expectation, exp(dot(t, X.mean) + dot(t, times(X.cov, t)) / 2))


@witness("normal-moments")
def quadrature_finds_the_mean_and_the_variance() -> None:
    """With the density N(3, 4), the integral of x p(x) is 3, and that of (x - 3)^2 p(x) is 4."""
    p = partial(normal_density, mean=[Fraction(3)], cov=[[Fraction(4)]])

    estimates(integral(lambda x: x[0] * p(x), [LINE]), 3)
    estimates(integral(lambda x: (x[0] - 3) ** 2 * p(x), [LINE]), 4)


@law("normal-bounded")
def the_normal_density_is_positive_and_greatest_at_the_mean(draw: Draw) -> None:
    """(x - mean)' cov^-1 (x - mean) >= 0, and it is 0 only at the mean. So the density is positive,
    and below its peak 1 / ((2 pi)^(d/2) sqrt(det cov)) everywhere but there.
    """
    d = draw.whole("d", 1, 4)
    X, offset = any_normal(draw, d), draw("mean - x", points(d))
    form, p = inverse_form(X.cov, offset), normal_density(minus(X.mean, offset), *X)
    peak = 1 / (sqrt(2 * PI) ** d * sqrt(determinant(X.cov)))

    ascending(0, form)
    equal(form > 0, any(offset))
    equal(normal_density(X.mean, *X), normal_peak(X.cov), peak)
    if any(offset):
        strictly_ascending(0, p, peak)


@law("normal-integrates-to-one")
def the_normal_density_has_the_integral_one(draw: Draw) -> None:
    """The integral of N(x; mean, cov) over all x is 1."""
    d = draw.whole("d", 1, 3)
    X = any_normal(draw, d)

    equal(bell_integral(lambda x: normal_density(x, *X), d), 1)


@witness("normal-integrates-to-one")
def quadrature_finds_the_integral_one() -> None:
    """The normal density on the line has the integral 1, be it narrow or wide."""

    def p(sd: Scalar, x: Vector) -> Scalar:
        return univariate_normal_density(x[0], 1, sd)

    for sd in (Fraction(1, 10), Fraction(30)):
        estimates(integral(partial(p, sd), [LINE], landmarks=[[1]]), 1)


@law("normal-1d")
def the_normal_density_on_the_line_is_the_general_one(draw: Draw) -> None:
    """With d = 1 and cov = sd^2, (3.10) is the density of a normal variable."""
    x, mean, sd = draw("x", numbers()), draw("mean", numbers()), draw("sd", positives())

    equal(univariate_normal_density(x, mean, sd), normal_density([x], [mean], [[sd * sd]]))
