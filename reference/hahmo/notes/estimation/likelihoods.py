"""Sections 5.2.1 to 5.2.3: parametric models and the principle of maximum likelihood.

A family is a function p(x, theta) of a point and a vector of parameters.
"""

from math import prod

from hahmo.notes.estimation.density_kinds import Candidates, ClassParameters, Families, Family
from hahmo.numeric import (
    Decision,
    Numbers,
    Point,
    Sample,
    Scalar,
    Vector,
    arg_max,
    formula,
    ln,
    require,
    total,
)

# An exact product grows with every factor.
MAX_FACTORS = 2_000


@formula("parametric-model")
def parametric_densities(x: Point, families: Families, thetas: ClassParameters) -> Vector:
    """Return the density of each class at x. The classes may belong to different families.

        p(x | w_i) = p_i(x, theta_i)

    >>> def uniform(x, theta):
    ...     return 1 / theta[0] if 0 <= x[0] <= theta[0] else 0
    >>> parametric_densities([3], [uniform, uniform], [[2], [4]])
    (0.0, 0.25)
    """
    return tuple(p(x, theta) for p, theta in zip(families, thetas, strict=True))


@formula("likelihood")
def likelihood(X: Sample, p: Family, theta: Numbers) -> Scalar:
    """Return the density of a whole sample of independent rows, of which there may be 2,000.

        p(D | theta) = product over i of p(x_i, theta)

    >>> def coin(x, theta):
    ...     return theta[0] if x[0] else 1 - theta[0]
    >>> likelihood([[1], [1], [0]], coin, [0.75])
    0.140625
    """
    require(
        len(X) <= MAX_FACTORS,
        f"X has {len(X)} rows, but a likelihood takes at most {MAX_FACTORS}: use its logarithm",
    )
    return prod(p(x, theta) for x in X)


@formula("5.2", "ml-procedure")
def ml_estimate(X: Sample, p: Family, candidates: Candidates) -> Decision:
    """Return the index of the candidate, a row of parameters, with the greatest likelihood.

        theta = arg max over the candidates of p(D | theta)

    If a maximum exists (erratum B9), it is found by listing the zeros of the gradient and the
    other critical points: jumps, corners and the boundary. For one head and one tail:

    >>> def coin(x, theta):
    ...     return theta[0] if x[0] else 1 - theta[0]
    >>> ml_estimate([[1], [0]], coin, [[0], [0.5], [1]]).label
    1
    """
    return arg_max([likelihood(X, p, theta) for theta in candidates])


@formula("5.3")
def log_likelihood(X: Sample, p: Family, theta: Numbers) -> Scalar:
    """Return the logarithm of the likelihood: minus infinity if some row is impossible.

        l(theta) = sum over i of ln p(x_i, theta)

    >>> log_likelihood([[1], [3]], lambda x, theta: 1 / theta[0], [4])  # -ln 16
    -2.772588722239781
    """
    return total(ln(p(x, theta)) for x in X)


@formula("5.3")
def ml_estimate_by_logs(X: Sample, p: Family, candidates: Candidates) -> Decision:
    """Return the index of the candidate with the greatest log-likelihood. It is that of (5.2).

        theta = arg max over the candidates of l(theta)

    >>> def coin(x, theta):
    ...     return theta[0] if x[0] else 1 - theta[0]
    >>> ml_estimate_by_logs([[1], [0]], coin, [[0], [0.25], [0.75]]).admissible
    (1, 2)
    """
    return arg_max([log_likelihood(X, p, theta) for theta in candidates])
