"""Section 5.3.2: estimating a density from the samples that fall in a cell."""

from fractions import Fraction
from math import prod

from hahmo.notes.estimation.density_kinds import FewSamples, FiniteBox, Samples
from hahmo.notes.probability import region_probability
from hahmo.numeric import (
    Count,
    Density,
    Points,
    Positive,
    Probability,
    Scalar,
    Whole,
    formula,
    require,
    total,
)
from hahmo.numeric.binomial import binomial_mass
from hahmo.numeric.quadrature import Box, Quadrature


@formula("5.7")
def cell_probability(
    p: Density, cell: Box, support: Box | None = None, landmarks: Points | None = None
) -> Quadrature:
    """Return the probability that a sample falls in a cell [(low, high), ...], with its error.

        P = integral over B of p(x) dx

    This is `region_probability`: a quadrature, whose error includes any mass that it did not see.

    >>> round(cell_probability(lambda x: 2 * x[0], [(0, 0.5)], support=[(0, 1)]).value, 12)
    0.25
    """
    return region_probability(p, cell, None, support, landmarks)


@formula("5.8")
def cell_count_probability(k: Whole, n: Samples, P: Probability) -> Scalar:
    """Return the probability that just k of n samples fall in a cell of probability P.

        P_k = C(n, k) P^k (1 - P)^(n - k)

    >>> cell_count_probability(1, 2, 0.25)
    0.375
    """
    _require_part(k, n)
    return binomial_mass(k, n, P)


@formula("5.9")
def expected_count_by_sum(n: FewSamples, P: Probability) -> Scalar:
    """Return the expected number of samples in the cell, from its definition, for n up to 200.

        E[k] = sum over k from 0 to n of k P_k

    >>> expected_count_by_sum(2, 0.25)
    0.5
    """
    return total(k * cell_count_probability(k, n, P) for k in range(n + 1))


@formula("5.9")
def expected_count(n: Count, P: Probability) -> Scalar:
    """Return the expected number of samples in the cell.

        E[k] = n P

    >>> expected_count(2, 0.25)
    0.5
    """
    return n * P


@formula("5.10")
def cell_frequency(k: Whole, n: Count) -> Scalar:
    """Return the estimated probability of a cell that holds k of the n samples.

        P = k / n

    >>> cell_frequency(1, 4)
    0.25
    """
    _require_part(k, n)
    return Fraction(k, n)


@formula("5.11", "density-estimation")
def cell_density(k: Whole, n: Count, volume: Positive) -> Scalar:
    """Return the estimated density in a cell of volume V that holds k of the n samples.

        p(x) = k / (n V)

    >>> cell_density(1, 4, 2)
    0.125
    """
    return cell_frequency(k, n) / volume


@formula("5.11")
def cell_average(
    p: Density, cell: FiniteBox, support: Box | None = None, landmarks: Points | None = None
) -> Quadrature:
    """Return the average of the density over a cell, with its error. It is the mean of k / (n V).

        integral over B of p(x) dx / integral over B of dx

    >>> round(cell_average(lambda x: 2 * x[0], [(0, 0.5)], support=[(0, 1)]).value, 12)
    0.5
    """
    P, error = cell_probability(p, cell, support, landmarks)
    volume = prod(high - low for low, high in cell)
    return Quadrature(P / volume, error / volume)


def _require_part(k: int, n: int) -> None:
    require(k <= n, f"k is {k}, but must not exceed n, which is {n}")
