"""Section 3.5: distribution functions and densities."""

from fractions import Fraction
from functools import partial
from itertools import product

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, holds, strictly_ascending
from hahmo.laws.draws import exactly
from hahmo.laws.integrals import LINE, estimates
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.probability.events import any_space
from hahmo.notes.probability import (
    DiscreteLaw,
    broken_axiom,
    cdf_from_density,
    density_from_cdf,
    equally_likely,
    is_at_most,
    joint_law,
    law_of,
    normal_cdf,
    normal_density,
    normal_probability,
    region_probability,
    univariate_normal_density,
)
from hahmo.numeric import INFINITY, Scalar, Vector, exp, total
from hahmo.strategies import distributions, matrices, numbers, points, positives, probabilities


def any_discrete_law(draw: Draw, d: int) -> DiscreteLaw:
    masses = draw("masses", distributions())
    return DiscreteLaw(draw("values", matrices(len(masses), d)), masses)


@law("thm-2")
def a_distribution_function_rises_from_zero_to_one(draw: Draw) -> None:
    """If x <= y, then F(x) <= F(y). F tends to 0 as any one component falls without bound, and
    to 1 as all of them rise.

    With finitely many values, the limits are reached just below the least and at the greatest.
    """
    d = draw.whole("d", 1, 3)
    X = any_discrete_law(draw, d)
    x = draw("x", st.sampled_from([list(value) for value in X.points]) | points(d))
    y = [a + abs(b) for a, b in zip(x, draw("step", points(d)), strict=True)]
    columns = list(zip(*X.points, strict=True))

    holds(is_at_most(x, y))
    ascending(0, X.cdf(x), X.cdf(y), 1)
    for j, column in enumerate(columns):
        for low in (min(column) - 1, -INFINITY):
            equal(X.cdf([*y[:j], low, *y[j + 1 :]]), 0)
    equal(X.cdf([max(column) for column in columns]), X.cdf([INFINITY] * d), 1)


@law("thm-2")
def the_normal_distribution_function_rises_from_zero_to_one(draw: Draw) -> None:
    """A normal F rises. At t standard deviations from the mean it is within exp(-t^2 / 2) / 2 of
    its limit: 0 below the mean, and 1 above.
    """
    mean, sd, t = draw("mean", numbers()), draw("sd", positives()), draw("t", positives())
    F, tail = partial(normal_cdf, mean=mean, sd=sd), exp(-t * t / 2) / 2

    equal([F(-INFINITY), F(INFINITY)], [0, 1])
    strictly_ascending(0, F(mean - t * sd), tail, F(mean), 1 - tail, F(mean + t * sd), 1)


@law("point-probability-zero")
def a_shrinking_interval_loses_all_its_probability(draw: Draw) -> None:
    """A continuous X has P(X = x) = 0 even where its density is positive: the probability of an
    interval of length h round x is at most h times the greatest density.
    """
    x, mean, sd = draw("x", numbers()), draw("mean", numbers()), draw("sd", positives())
    h = Fraction(1, 10 ** draw.whole("decimals of h", 0, 12))
    p = partial(univariate_normal_density, mean=mean, sd=sd)
    low, high = x - h / 2, x + h / 2

    strictly_ascending(
        0, h * min(p(low), p(high)), normal_probability(low, high, mean, sd), h * p(mean)
    )
    equal(normal_probability(x, x, mean, sd), 0)


@witness("point-probability-zero")
def a_density_can_exceed_one() -> None:
    """The value of a density is no probability: with sd 1/10 a normal density passes 3."""
    strictly_ascending(3, univariate_normal_density(Fraction(), Fraction(), Fraction(1, 10)), 4)


@law("thm-3")
def masses_give_a_probability_iff_they_are_a_distribution(draw: Draw) -> None:
    """Summing p over events gives a probability iff p >= 0 and the sum of all p is 1."""
    p = list(draw("masses", distributions()))
    moved, added = (draw(name, st.just(0) | numbers()) for name in ("moved", "added"))
    p[0], p[1] = p[0] - moved / Fraction(8), p[1] + (moved + added) / Fraction(8)

    # Inside the boundary, a function of events also returns its rounding error.
    broken = broken_axiom(lambda E: (total(p[s] for s in E), 0), range(len(p)))

    equal(broken is None, min(p) >= 0 and total(p) == 1)


@law("thm-3")
def a_density_is_never_negative_and_has_the_integral_one(draw: Draw) -> None:
    """The density that comes from a distribution function is >= 0, and its integral is 1.

    Cubes of side h tile a box that holds all the values, and each has its mean density.
    """
    d, cells = draw.whole("d", 1, 2), draw.whole("cells a side", 1, 4)
    X, h = any_discrete_law(draw, d), Fraction(18, cells)
    centres = product([-9 + h * i + h / 2 for i in range(cells)], repeat=d)

    densities = [density_from_cdf(X.cdf, x, h) for x in centres]

    ascending(0, min(densities))
    equal(total(densities) * h**d, 1)


@law("thm-3")
def a_function_of_integral_one_that_is_never_negative_is_a_density(draw: Draw) -> None:
    """If p >= 0 and its integral is 1, then its integrals over regions are probabilities.

    Here p is a mixture of the densities (k + 1) x^k on [0, 1], which is cut in two.
    """
    weights, cut = draw("weights", distributions()), draw("cut", probabilities())
    below = total(w * cut ** (k + 1) for k, w in enumerate(weights))

    def p(x: Vector) -> Scalar:
        return total(w * (k + 1) * x[0] ** k for k, w in enumerate(weights))

    estimates(region_probability(p, [(-INFINITY, cut)], support=[(0, 1)]), below)
    estimates(region_probability(p, [(cut, INFINITY)], support=[(0, 1)]), 1 - below)


@law("density-fixes-law")
def the_mass_function_fixes_every_probability(draw: Draw) -> None:
    """P(X in B) is the sum of the mass function over B, whatever the sample space and X."""
    P = any_space(draw)
    k = len(P.outcomes)
    X = draw("value at each outcome", exactly(k, st.integers(0, 3)))
    B = draw("B", st.frozensets(st.integers(0, 4)))
    of_X = law_of(P, lambda s: [X[s]])

    equal(
        P({s for s in P.outcomes if X[s] in B}),
        total(of_X.mass([x]) for x in B),
        of_X.probability(lambda x: x[0] in B),
    )


@witness("density-fixes-law")
def the_density_fixes_the_distribution_function() -> None:
    """The integrals of the density N(1, 4) are the probabilities of that law."""
    p = partial(normal_density, mean=[Fraction(1)], cov=[[Fraction(4)]])

    estimates(cdf_from_density(p, [2], [LINE]), normal_cdf(Fraction(2), 1, 2))
    estimates(region_probability(p, [(-3, 0)]), normal_probability(Fraction(-3), 0, 1, 2))


@witness("density-fixes-law")
def the_density_does_not_fix_the_variable() -> None:
    """A fair sign X and its negative have one mass function, but are never equal."""
    P = equally_likely([-1, 1])
    both = joint_law(P, [lambda s: [s], lambda s: [-s]])

    for x in P.outcomes:
        equal(both.marginal([0]).mass([x]), both.marginal([1]).mass([x]), Fraction(1, 2))
    equal(both.probability(lambda z: z[0] == z[1]), 0)
