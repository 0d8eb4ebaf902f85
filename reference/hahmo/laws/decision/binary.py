"""Section 4.7: every form of the discriminant for binary features gives the Bayes rule."""

from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import strategies as st

from hahmo.laws.claims import equal
from hahmo.laws.draws import exactly
from hahmo.laws.law import Draw, law
from hahmo.notes.decision import (
    BernoulliClassifier,
    bernoulli_discriminant,
    bernoulli_likelihood,
    bernoulli_log_discriminant,
    bernoulli_problem,
    bernoulli_two_class_weights,
    bernoulli_weights,
    linear_discriminant,
)
from hahmo.notes.probability import FiniteSpace
from hahmo.numeric import ln
from hahmo.strategies import distributions, probabilities

_BITS = st.lists(st.integers(0, 1), min_size=1, max_size=5)


def chances(d: int, *, inner: bool = False) -> st.SearchStrategy[list[Fraction]]:
    """For each of d features, the probability of a 1."""
    return exactly(d, probabilities(inner=inner))


@law("4.19")
def bernoulli_features_are_independent_with_their_own_chances(draw: Draw) -> None:
    """(4.19) is the law on {0, 1}^d of independent features with P(x_j = 1) = q_j."""
    q = draw("q", chances(draw.whole("features", 1, 4)))
    ones = draw("features that are 1", st.sets(st.integers(0, len(q) - 1)))
    vectors = list(product((0, 1), repeat=len(q)))
    masses = [bernoulli_likelihood(x, q) for x in vectors]

    equal(sum(masses), 1)
    event = {x for x in vectors if all(x[j] for j in ones)}
    equal(FiniteSpace(vectors, masses)(event), prod(q[j] for j in ones))


@law("4.20")
def bernoulli_discriminants_give_the_bayes_rule(draw: Draw) -> None:
    """(4.20) gives the Bayes rule for the masses (4.19), also where some q is 0 or 1."""
    priors, d = draw("priors", distributions()), draw.whole("features", 1, 3)
    q = draw("q", st.tuples(*[chances(d)] * len(priors)))
    problem, rule = bernoulli_problem(q, priors), BernoulliClassifier(range(len(q)), q, priors)

    for x in problem.points:
        equal(rule(x), problem(x))


@law("4.21")
def the_bernoulli_sum_is_the_logarithm_of_the_product(draw: Draw) -> None:
    """(4.21) is the logarithm of (4.20), if every q_j is strictly between 0 and 1 (erratum B7)."""
    x = draw("x", _BITS)
    given = x, draw("q", chances(len(x), inner=True)), draw("prior", probabilities())

    equal(bernoulli_log_discriminant(*given), ln(bernoulli_discriminant(*given)))


@law("bernoulli-weights")
def the_bernoulli_weights_give_the_linear_discriminant(draw: Draw) -> None:
    """w'x + w0 equals (4.21), if w0 holds the class's own prior, once (erratum A3)."""
    x = draw("x", _BITS)
    given = draw("q", chances(len(x), inner=True)), draw("prior", probabilities())

    equal(linear_discriminant(x, *bernoulli_weights(*given)), bernoulli_log_discriminant(x, *given))


@law("bernoulli-two-class")
def the_two_class_bernoulli_weights_give_the_log_odds(draw: Draw) -> None:
    """w'x + w0 = ln(g_1(x) / g_2(x)) for the g of (4.20), and w_j > 0 iff q_1j > q_2j."""
    x, priors = draw("x", _BITS), draw("priors", distributions(2, positive=True))
    q = draw("q", st.tuples(*[chances(len(x), inner=True)] * 2))
    w, w0 = bernoulli_two_class_weights(q, priors)
    g1, g2 = BernoulliClassifier([0, 1], q, priors).discriminants(x)

    equal(linear_discriminant(x, w, w0), ln(g1 / g2))
    equal([weight > 0 for weight in w], [q1 > q2 for q1, q2 in zip(*q, strict=True)])
