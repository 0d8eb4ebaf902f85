from fractions import Fraction
from itertools import product
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.notes import probability as pr
from hahmo.numeric import InvalidInput

CARDS = list(product(range(1, 14), "CDHS"))
DICE = list(product(range(1, 7), repeat=2))
DIE = pr.equally_likely(range(1, 7))

events = st.sets(st.integers(0, 5))
urns = st.lists(st.integers(0, 5), min_size=1, max_size=12)


def space_of(urn):
    return pr.FiniteSpace(range(6), [Fraction(urn.count(s), len(urn)) for s in range(6)])


def share(urn, E):
    return Fraction(sum(s in E for s in urn), len(urn))


def test_example_cards_example():
    assert pr.classical_probability([(1, "S")], CARDS) == 1 / 52
    assert pr.equally_likely(CARDS)([(1, suit) for suit in "CDHS"]) == 1 / 13


def test_example_dice_example():
    assert pr.classical_probability([s for s in DICE if sum(s) == 5], DICE) == 1 / 9
    assert pr.law_of(pr.equally_likely(DICE), sum).mass([5]) == 1 / 9


def test_example_cards_cdf_example():
    ace = pr.law_of(pr.equally_likely(CARDS), lambda card: card[0] == 1)
    found = [ace.cdf([x]) for x in (-inf, -1e-300, 0, 0.999, 1, inf)]
    assert found == [0, 0, 48 / 52, 48 / 52, 1, 1]


@given(urns, events, events)
def test_probabilities_are_shares_of_an_urn(urn, E, F):
    P, parts = space_of(urn), [F, pr.complement(F, range(6))]
    assert pr.is_partition(parts, range(6))
    assert pr.are_exclusive([E, F]) == E.isdisjoint(F)
    assert P(pr.union([E, F])) == share(urn, E | F)
    assert pr.total_probability(P, E, parts) == share(urn, E)
    if given_F := [s for s in urn if s in F]:
        assert pr.conditional_probability(P, E, F) == share(given_F, E)
        assert pr.product_rule(P, E, F) == pr.joint_probability(P, [E, F]) == share(urn, E & F)
        assert pr.are_independent(P, E, F) == (share(given_F, E) == share(urn, E))
    if given_E := [s for s in urn if s in E]:
        assert pr.partition_posteriors(P, parts, E) == tuple(share(given_E, G) for G in parts)
        if given_F:
            assert pr.event_posterior(P, F, E) == share(given_E, F)


def test_a_probability_breaks_no_axiom():
    tenths = pr.FiniteSpace(range(10), [0.1] * 10)
    assert pr.broken_axiom(tenths, range(10)) is None
    assert pr.broken_axiom(lambda E: len(E) / 7, set("abcdefg")) is None


@pytest.mark.parametrize(
    ("P", "axiom", "witness"),
    [
        (lambda E: sum((-1, 1, 1)[s] for s in E), "range", [{0}]),
        (lambda E: len(E) / 4, "certainty", [{0, 1, 2}]),
        (lambda E: 1, "additivity", [set(), set(), set()]),
        (
            lambda E: Fraction(len(E), 3) + Fraction({0, 2} == E, 10**30),
            "additivity",
            [{0}, {2}, {0, 2}],
        ),
    ],
)
def test_the_broken_axiom_is_named_with_a_witness(P, axiom, witness):
    assert pr.broken_axiom(P, range(3)) == (
        axiom,
        tuple(witness),
        tuple(float(P(E)) for E in witness),
    )


def test_erratum_b1():
    assert pr.are_independent(DIE, [], [1])
    assert not pr.are_independent(DIE, [2], [1])


def test_erratum_b2_leaves_out_an_empty_part():
    assert pr.partition_posteriors(DIE, [range(1, 7), []], [1]) == (1, 0)
    with pytest.raises(InvalidInput, match="evidence is 0"):
        pr.posteriors([0.5, 0.5], [0, 0])


def test_pairwise_independence_is_not_mutual():
    coins = pr.equally_likely(["HH", "HT", "TH", "TT"])
    three = [{"HH", "HT"}, {"HH", "TH"}, {"HH", "TT"}]
    assert pr.are_pairwise_independent(coins, three)
    assert pr.dependent_events(coins, three) == (0, 1, 2)
    law = pr.joint_law(coins, [E.__contains__ for E in three])
    assert law.are_independent([[0], [2]])
    assert not law.are_independent([[0], [1], [2]])
    assert not law.are_independent([[0, 1], [2]])


def test_one_product_does_not_make_independence():
    P, three = pr.equally_likely(range(8)), [{0, 1, 2, 3}, {0, 1, 2, 4}, {0, 5, 6, 7}]
    assert pr.joint_probability(P, three) == 1 / 8
    assert pr.dependent_events(P, three) == (0, 1)
    bits = [{s for s in range(8) if s >> j & 1} for j in range(3)]
    assert pr.are_mutually_independent(P, bits)


@given(st.lists(st.tuples(*[st.integers(0, 1)] * 3), min_size=1, max_size=8))
def test_a_discrete_law_counts_rows(rows):
    law = pr.DiscreteLaw(rows, [Fraction(1, len(rows))] * len(rows))
    cube, y = list(product((0, 1), repeat=3)), rows[0][1]
    marginal, conditional = law.marginal([2, 0]), law.conditional([1], [y])
    for a, b, c in cube:
        lower = [r for r in rows if r[0] <= a and r[1] <= b and r[2] <= c]
        assert law.cdf([a, b, c]) == share(rows, lower)
        assert marginal.mass([c, a]) == share(rows, [(a, 0, c), (a, 1, c)])
        assert conditional.mass([a, c]) == share([r for r in rows if r[1] == y], [(a, y, c)])
    n = [[sum(r[:2] == (a, b) for r in rows) for b in (0, 1)] for a in (0, 1)]
    assert law.are_independent([[0], [1]]) == (n[0][0] * n[1][1] == n[0][1] * n[1][0])


def test_a_variable_in_fractions_keeps_its_range():
    law = pr.law_of(DIE, lambda s: Fraction(s, 3))
    assert [law.mass(x) for x in law.points] == [Fraction(1, 6)] * 6


PAIR = pr.DiscreteLaw([[0, 0], [1, 1]], [0.5, 0.5])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: DIE([7]), "holds 7, which is not in the sample space"),
        (lambda: DIE(1), "E must be a collection"),
        (lambda: DIE([0.5]), "an outcome in E"),
        (lambda: pr.joint_probability(DIE, [[1], [7]]), "holds 7"),
        (lambda: pr.equally_likely([]), "S is empty"),
        (lambda: pr.equally_likely([1, 1]), "more than once"),
        (lambda: pr.FiniteSpace({1, 2}, [0.25, 0.75]), "must be a list of outcomes"),
        (lambda: pr.FiniteSpace([1, 2], [1]), "1 value"),
        (lambda: pr.broken_axiom(len, range(17)), "16 at most"),
        (lambda: pr.dependent_events(DIE, [[1]] * 13), "limit is 12"),
        (lambda: pr.conditional_probability(DIE, [1], []), "probability 0"),
        (lambda: pr.total_probability(DIE, [1], [[1], [2]]), "every outcome"),
        (lambda: pr.law_of(DIE, lambda s: [0] * s), "same number of values"),
        (lambda: pr.law_of(DIE, lambda s: None), "must be a number"),
        (lambda: PAIR.cdf([0]), "1 feature"),
        (lambda: PAIR.marginal([2]), "has 2 components"),
        (lambda: PAIR.marginal([0, 0]), "must not repeat"),
        (lambda: PAIR.conditional([0], [2]), "probability 0"),
        (lambda: PAIR.conditional([0, 1], [0, 0]), "must leave a component"),
        (lambda: PAIR.probability(lambda x: "yes"), "true or false"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


def test_equally_likely_outcomes_keep_their_order_and_a_set_gets_one():
    space = pr.equally_likely([3, 1, 2, 0])
    assert (space.outcomes, space.probabilities) == ((3, 1, 2, 0), (0.25,) * 4)
    assert pr.equally_likely({8, 1, "a"}).outcomes == ("a", 1, 8)
    assert pr.equally_likely({8, 1}).outcomes == (1, 8)


def test_masses_that_are_floats_are_scaled_to_sum_to_one():
    law = pr.DiscreteLaw([[0], [1]], [0.5, 0.5 + 2**-42])
    assert law.cdf([1]) == 1


def test_a_probability_above_one_breaks_the_range():
    assert pr.broken_axiom(lambda E: 1.5 * len(E), [1]).axiom == "range"


@pytest.mark.parametrize("exact", [set(), {1}, {2}, {1, 2}])
def test_each_float_brings_its_own_slack(exact):
    """The floats err by 3/4 of the slack, and all against additivity."""

    def P(E):
        off = 0.75 * 2**-40 * (1 if len(E) == 2 else -1)
        return Fraction(len(E), 2) if E in (set(), exact) else len(E) / 2 + off

    assert pr.broken_axiom(P, [1, 2]) is None


def test_a_float_that_is_whole_is_the_same_outcome():
    assert pr.equally_likely([1.0, 2.0, 3.0, 4.0])({1}) == 0.25
