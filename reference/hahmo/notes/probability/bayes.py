"""Section 3.7: Bayes' rule."""

from hahmo.notes.probability.independence import conditional_probability
from hahmo.notes.probability.kinds import Event, Events
from hahmo.notes.probability.spaces import FiniteSpace, is_partition
from hahmo.numeric import (
    Density,
    Likelihoods,
    NonNegative,
    Numbers,
    Point,
    Points,
    Positive,
    Priors,
    Scalar,
    Vector,
    divided,
    dot,
    formula,
    require,
)
from hahmo.numeric.entrywise import products
from hahmo.numeric.quadrature import Box, Quadrature, integral, is_within, quotient


@formula("product-rule")
def product_rule(P: FiniteSpace, E: Event, F: Event) -> Scalar:
    """Return the probability that both events happen, by way of F.

        P(E and F) = P(F) P(E | F)

    P(F) must be positive. Exchanging E and F gives the other form.

    >>> from hahmo.notes.probability import equally_likely
    >>> product_rule(equally_likely([1, 2, 3, 4]), {1, 2}, {2, 3})
    0.25
    """
    return P(F) * conditional_probability(P, E, F)


@formula("total-probability")
def evidence(priors: Priors, likelihoods: Likelihoods) -> Scalar:
    """Return the probability, or density, of x whatever its class.

        p(x) = sum over i of P(w_i) p(x | w_i)

    >>> evidence([0.25, 0.75], [2, 4])
    3.5
    """
    return dot(priors, likelihoods)


@formula("total-probability")
def total_probability(P: FiniteSpace, E: Event, partition: Events) -> Scalar:
    """Return the probability of E, by way of a partition of the sample space.

        P(E) = sum over i of P(F_i) P(E | F_i)

    A part of probability 0 is left out (erratum B2).

    >>> from hahmo.notes.probability import equally_likely
    >>> total_probability(equally_likely([1, 2, 3, 4]), {1, 2}, [{1}, {2, 3, 4}])
    0.5
    """
    return evidence(*_priors_and_likelihoods(P, E, partition))


@formula("thm-4")
def event_posterior(P: FiniteSpace, F: Event, E: Event) -> Scalar:
    """Return the probability of F once E has happened: the first form of Bayes' rule.

        P(F | E) = P(F) P(E | F) / P(E)

    P(E) and P(F) must be positive.

    >>> from hahmo.notes.probability import equally_likely
    >>> event_posterior(equally_likely(range(1, 7)), {1, 6}, {3, 4, 5, 6})
    0.25
    """
    require(P(E) > 0, "E has probability 0, so nothing can be conditioned on it")
    return bayes_rule(P(F), conditional_probability(P, E, F), P(E))


@formula("thm-4")
def partition_posteriors(P: FiniteSpace, partition: Events, E: Event) -> Vector:
    """Return the probability of each part once E has happened: the second form of Bayes' rule.

        P(F_k | E) = P(F_k) P(E | F_k) / sum over i of P(F_i) P(E | F_i)

    P(E) must be positive. A part of probability 0 gets 0 (erratum B2).

    >>> from hahmo.notes.probability import equally_likely
    >>> partition_posteriors(equally_likely(range(1, 7)), [{1, 2, 3}, {4, 5, 6}], {3, 4, 5, 6})
    (0.25, 0.75)
    """
    require(P(E) > 0, "E has probability 0, so nothing can be conditioned on it")
    return posteriors(*_priors_and_likelihoods(P, E, partition))


@formula("thm-4", "bayes-rule-mixed")
def bayes_rule(prior: NonNegative, likelihood: NonNegative, evidence: Positive) -> Scalar:
    """Return the density, or mass, of x once y has been observed: the third form of Bayes' rule.

        p(x | y) = p(x) p(y | x) / p(y)

    This is the theorem. The decision rule (4.6) is `hahmo.notes.decision.bayes_rule`.

    >>> bayes_rule(0.5, 3, 2)
    0.75
    """
    return prior * likelihood / evidence


@formula("thm-4", "bayes-rule-mixed")
def posterior_density(
    prior: Density,
    likelihood: Density,
    x: Point,
    y: Numbers,
    support: Box,
    landmarks: Points | None = None,
) -> Quadrature:
    """Return the density of x once y has been observed: the fourth form of Bayes' rule.

        p(x | y) = p(x) p(y | x) / integral of p(u) p(y | u) du

    `likelihood(y, x)` is a density or a mass. The integral is over the box `support`, by
    quadrature, and must exceed its error. For a discrete x it is a sum: see `posteriors`.

    A coin of unknown bias x has shown heads once:

    >>> value, error = posterior_density(lambda x: 1, lambda y, x: x[0], [0.75], [1], [(0, 1)])
    >>> abs(value - 1.5) <= error < 1e-12
    True
    """

    def joint(u: Vector) -> Scalar:
        return prior(u) * likelihood(y, u)

    p_y = integral(joint, support, [x, *(landmarks or ())])
    return quotient(joint(x) if is_within(x, support) else 0, p_y, "the evidence")


@formula("thm-4", "4.3", "bayes-rule-mixed")
def posteriors(priors: Priors, likelihoods: Likelihoods) -> Vector:
    """Return the probability of each class once x has been observed.

        P(w_i | x) = P(w_i) p(x | w_i) / p(x)

    The evidence p(x) must be positive (erratum B2).

    >>> from fractions import Fraction
    >>> posteriors([Fraction(1, 4), Fraction(3, 4)], [2, 4])
    (Fraction(1, 7), Fraction(6, 7))
    """
    p_x = evidence(priors, likelihoods)
    require(p_x > 0, "the evidence is 0: no class has both a positive prior and likelihood")
    return divided(products(priors, likelihoods), p_x)


def _priors_and_likelihoods(P: FiniteSpace, E: Event, partition: Events) -> tuple[Vector, Vector]:
    require(
        is_partition(partition, P.outcomes),
        "partition must hold every outcome of the sample space once, and nothing else",
    )
    likelihoods = [conditional_probability(P, E, F) if P(F) > 0 else 0 for F in partition]
    return [P(F) for F in partition], likelihoods
