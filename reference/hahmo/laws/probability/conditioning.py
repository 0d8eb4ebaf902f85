"""Sections 3.6.2 and 3.7: independent variables, and Bayes' rule for densities."""

from fractions import Fraction
from functools import partial
from itertools import combinations, product
from math import comb

from hypothesis import strategies as st

from hahmo.laws.claims import equal
from hahmo.laws.integrals import LINE, bell_integral, estimates
from hahmo.laws.law import Draw, law, witness
from hahmo.notes.probability import (
    DiscreteLaw,
    bayes_rule,
    normal_density,
    posterior_density,
    posteriors,
    univariate_normal_density,
)
from hahmo.numeric import Scalar, Vector
from hahmo.strategies import distributions, numbers, positives, probabilities

VALUES = range(3)
PAIRS = list(product(VALUES, VALUES))


def any_pair(draw: Draw) -> DiscreteLaw:
    """The joint law of X and Y: any at all, or a product, or a product but for four masses."""
    kind = draw("kind", st.sampled_from(["product", "nearly a product", "any"]))
    if kind == "any":
        return DiscreteLaw(PAIRS, draw("masses", distributions(len(PAIRS))))
    p, q = (draw(name, distributions(3, positive=kind != "product")) for name in ("p(x)", "p(y)"))
    masses = {(x, y): p[x] * q[y] for x, y in PAIRS}
    if kind == "nearly a product":  # moving mass round a rectangle keeps the marginals
        moved = min(masses[1, 2], masses[2, 1])
        for x, y in product((1, 2), repeat=2):
            masses[x, y] += moved if x == y else -moved
    return DiscreteLaw(PAIRS, list(masses.values()))


def possible_values(pair: DiscreteLaw, component: int) -> list[int]:
    return [value for value in VALUES if pair.marginal([component]).mass([value]) > 0]


@law("independent-variables-events")
def variables_are_independent_iff_all_their_events_are(draw: Draw) -> None:
    """X and Y are independent iff P(X in A, Y in B) = P(X in A) P(Y in B) for all A and B."""
    pair = any_pair(draw)
    sets = [A for size in range(len(VALUES) + 1) for A in combinations(VALUES, size)]

    def P(A: Vector, B: Vector) -> Scalar:
        return pair.probability(lambda z: z[0] in A and z[1] in B)

    equal(
        pair.are_independent([[0], [1]]),
        all(P(A, B) == P(A, VALUES) * P(VALUES, B) for A, B in product(sets, sets)),
    )


@law("independent-conditional-density")
def variables_are_independent_iff_conditioning_changes_nothing(draw: Draw) -> None:
    """X and Y are independent iff p(x | y) = p(x) for all x, and all y with p(y) > 0."""
    pair = any_pair(draw)
    X = pair.marginal([0])
    conditionals = [pair.conditional([1], [y]) for y in possible_values(pair, 1)]

    equal(
        pair.are_independent([[0], [1]]),
        all(given_y.mass([x]) == X.mass([x]) for given_y in conditionals for x in VALUES),
    )


@law("thm-4")
def bayes_rule_holds_for_mass_functions(draw: Draw) -> None:
    """For p(x) > 0 and p(y) > 0, p(x | y) = p(x) p(y | x) / p(y), and p(y) is the sum of
    p(u) p(y | u) over u.
    """
    pair = any_pair(draw)
    xs, y = possible_values(pair, 0), draw("y", st.sampled_from(possible_values(pair, 1)))
    priors = [pair.marginal([0]).mass([x]) for x in xs]
    likelihoods = [pair.conditional([0], [x]).mass([y]) for x in xs]
    p_y = pair.marginal([1]).mass([y])

    equal(
        [pair.conditional([1], [y]).mass([x]) for x in xs],
        [bayes_rule(P, p, p_y) for P, p in zip(priors, likelihoods, strict=True)],
        posteriors(priors, likelihoods),
    )


@law("thm-4")
def bayes_rule_holds_for_densities(draw: Draw) -> None:
    """p(x | y) = p(x) p(y | x) / p(y), and p(y) is the integral of p(u) p(y | u).

    X is N(0, v), and Y is X plus independent noise N(0, w). Then Y is N(0, v + w), and X given y
    is N(k y, k w) for k = v / (v + w).
    """
    x, y = draw("x", numbers()), draw("y", numbers())
    v, w = draw("v", positives()), draw("w", positives())
    k = v / (v + w)

    def N(value: Scalar, mean: Scalar, variance: Scalar) -> Scalar:
        return normal_density([value], [mean], [[variance]])

    equal(N(y, 0, v + w), bell_integral(lambda u: N(u[0], 0, v) * N(y, u[0], w), 1))
    equal(N(x, k * y, k * w), bayes_rule(N(x, 0, v), N(y, x, w), N(y, 0, v + w)))


@witness("thm-4")
def a_normal_prior_and_normal_noise_give_a_normal_posterior() -> None:
    """p(x | y) = p(x) p(y | x) / integral of p(u) p(y | u) du. If X is N(0, 9) and Y is X plus
    independent noise N(0, 16), then X given Y = 25/9 is N(1, (12/5)^2).
    """
    N = univariate_normal_density
    x, y = [Fraction(2)], [Fraction(25, 9)]

    found = posterior_density(lambda x: N(x[0], 0, 3), lambda y, x: N(y[0], x[0], 4), x, y, [LINE])

    estimates(found, N(x[0], 1, Fraction(12, 5)))


@law("bayes-rule-mixed")
def bayes_rule_holds_for_a_class_given_a_measurement(draw: Draw) -> None:
    """For a discrete class and a continuous x, Bayes' rule gives the limit of the probability of
    the class, given that X lies in a shrinking interval round x.

    The densities 1 + a (2 x - 1) on [0, 1] are straight, so every such interval gives the limit.
    """
    priors, x = draw("priors", distributions(3)), draw("x", probabilities(inner=True))
    tilts = [2 * draw(f"(1 + a_{i}) / 2", probabilities()) - 1 for i in VALUES]
    h = min(x, 1 - x) / draw.whole("narrowing", 1, 1000)

    def F(a: Scalar, t: Scalar) -> Scalar:
        return t + a * (t * t - t)

    inside = [F(a, x + h) - F(a, x - h) for a in tilts]
    class_and_is_inside = DiscreteLaw(
        list(product(VALUES, (0, 1))),
        [P * share for P, p in zip(priors, inside, strict=True) for share in (1 - p, p)],
    )

    equal(
        posteriors(priors, [1 + a * (2 * x - 1) for a in tilts]),
        [class_and_is_inside.conditional([1], [1]).mass([i]) for i in VALUES],
    )


@law("bayes-rule-mixed")
def bayes_rule_holds_for_a_parameter_given_a_count(draw: Draw) -> None:
    """For a continuous x and a discrete y, p(x | y) = p(x) P(y | x) / integral of p(u) P(y | u) du.

    A coin's bias has a beta density. Tosses add their heads and tails to its two exponents.
    """
    a, b = draw.whole("a", 0, 3), draw.whole("b", 0, 3)
    heads, tails = draw.whole("heads", 0, 4), draw.whole("tails", 0, 4)
    x = [draw("x", probabilities())]

    def binomial(y: Vector, x: Vector) -> Scalar:
        return comb(y[0] + y[1], y[0]) * x[0] ** y[0] * (1 - x[0]) ** y[1]

    def beta(a: int, b: int, x: Vector) -> Scalar:
        return (a + b + 1) * binomial([a, b], x)

    found = posterior_density(partial(beta, a, b), binomial, x, [heads, tails], [(0, 1)])

    estimates(found, beta(a + heads, b + tails, x))
