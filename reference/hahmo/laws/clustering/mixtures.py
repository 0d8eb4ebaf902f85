"""Section 8.5: the likelihood of a normal mixture."""

from fractions import Fraction

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, strictly_ascending
from hahmo.laws.draws import HALVES, spherical
from hahmo.laws.law import Draw, law, witness
from hahmo.notes.clustering import e_step, mixture_log_likelihood, normal_mixture_density
from hahmo.notes.probability import normal_density
from hahmo.numeric import ln, matrix, rows_at, total, vector
from hahmo.strategies import mixtures, points, samples

MIXTURES = mixtures(st.integers(2, 3), st.integers(1, 2))


@law("mixture-label-switching")
def the_order_of_the_components_does_not_matter(draw: Draw) -> None:
    """Permuting the components leaves the density as it is, and permutes the responsibilities."""
    mixture = draw("mixture", MIXTURES)
    x = draw("x", points(len(mixture.means[0])))
    order = draw("order", st.permutations(range(len(mixture.weights))))
    permuted = [rows_at(parameter, order) for parameter in mixture]

    equal(normal_mixture_density(x, *permuted), normal_mixture_density(x, *mixture))
    equal(e_step([x], *permuted)[0], rows_at(e_step([x], *mixture)[0], order))


@law("mixture-unbounded")
def a_component_that_shrinks_onto_a_row_raises_the_likelihood_without_bound(draw: Draw) -> None:
    """With two or more components of positive weight, put mean_1 = x_1 and cov_1 = s^2 I. Then
    l >= C + d ln(1/s) for a C that is free of s, so l has no upper bound.

    C keeps the first component's term for x_1, at s = 1, and the second's for the other rows.
    """
    weights, means, covs = draw("mixture", MIXTURES)
    d = len(means[0])
    X = draw("X", samples(st.integers(1, 4), d))
    s = Fraction(1, 10 ** draw.whole("decimals of s", 0, 30))
    first, *others = X
    C = ln(weights[0] * normal_density(first, first, spherical(1, d)))
    C += total(ln(weights[1] * normal_density(x, means[1], covs[1])) for x in others)

    spiked = [first, *means[1:]], [spherical(s**2, d), *covs[1:]]

    ascending(C + d * ln(1 / s), mixture_log_likelihood(X, weights, *spiked))


@witness("mixture-unbounded")
def one_component_cannot_shrink_onto_a_row() -> None:
    """Two components are needed. On the rows 0 and 1, a variance of 1e-100 about 0 gives l > 100
    beside a standard normal component, but l < -1e99 alone.
    """
    X = matrix([[0], [1]])
    means, covs = matrix([[0], [0]]), [matrix([[Fraction(1, 10**100)]]), matrix([[1]])]

    strictly_ascending(100, mixture_log_likelihood(X, HALVES, means, covs))
    alone = mixture_log_likelihood(X, vector([1]), rows_at(means, [0]), covs[:1])
    strictly_ascending(alone, -(10**99))
