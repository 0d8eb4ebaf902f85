"""Sections 3.3, 3.6.1 and 3.7: events, their independence, and Bayes' rule for them."""

from fractions import Fraction
from itertools import product

from hypothesis import strategies as st

from hahmo.laws.claims import equal, holds
from hahmo.laws.draws import exactly
from hahmo.laws.law import Draw, law, witness
from hahmo.notes.probability import (
    FiniteSpace,
    are_exclusive,
    are_independent,
    are_mutually_independent,
    are_pairwise_independent,
    complement,
    conditional_probability,
    equally_likely,
    event_posterior,
    intersection,
    is_partition,
    joint_probability,
    partition_posteriors,
    product_rule,
    total_probability,
    union,
)
from hahmo.numeric import total
from hahmo.strategies import distributions

Event = frozenset[int]


def any_space(draw: Draw, name: str = "probabilities") -> FiniteSpace:
    """The outcomes are 0, 1, 2 ..., and some may have probability 0."""
    probabilities = draw(name, distributions(st.integers(2, 6)))
    return FiniteSpace(range(len(probabilities)), probabilities)


def any_event(draw: Draw, name: str, P: FiniteSpace, *, possible: bool = False) -> Event:
    events = st.frozensets(st.sampled_from(P.outcomes))
    if possible:
        outcomes = st.sampled_from([s for s in P.outcomes if P({s}) > 0])
        events = st.builds(lambda E, s: E | {s}, events, outcomes)
    return frozenset(draw(name, events))


def any_partition(draw: Draw, P: FiniteSpace) -> list[Event]:
    """Three parts, of which some may be empty."""
    k = len(P.outcomes)
    part_of = draw("part of each outcome", exactly(k, st.integers(0, 2)))
    return [frozenset(s for s in P.outcomes if part_of[s] == i) for i in range(3)]


def events_of_separate_trials(draw: Draw) -> tuple[FiniteSpace, Event, Event]:
    """E speaks of the first trial only. F speaks of the second, and is possible."""
    first, second = any_space(draw, "first trial"), any_space(draw, "second trial")
    A, B = any_event(draw, "E", first), any_event(draw, "F", second, possible=True)
    pairs = list(product(first.outcomes, second.outcomes))
    P = FiniteSpace(range(len(pairs)), [first({a}) * second({b}) for a, b in pairs])
    E = frozenset(s for s, (a, _) in enumerate(pairs) if a in A)
    F = frozenset(s for s, (_, b) in enumerate(pairs) if b in B)
    return P, E, F


@law("thm-1")
def the_axioms_give_the_rules_of_probability(draw: Draw) -> None:
    """P(not E) = 1 - P(E), and P({}) = 0. If G lies in F, P(F but not G) = P(F) - P(G).
    P(E or F) = P(E) + P(F) - P(E and F). Over a partition, P(E) = sum of P(E and F_i).
    """
    P = any_space(draw)
    E, F, parts = any_event(draw, "E", P), any_event(draw, "F", P), any_partition(draw, P)
    G = intersection([E, F])

    equal(P(complement(E, P.outcomes)), 1 - P(E))
    equal(P(frozenset()), 0)
    equal(P(intersection([F, complement(G, P.outcomes)])), P(F) - P(G))
    equal(P(union([E, F])), P(E) + P(F) - joint_probability(P, [E, F]))
    holds(is_partition(parts, P.outcomes))
    equal(P(E), total(joint_probability(P, [E, part]) for part in parts))


@law("independent-conditional")
def an_independent_event_tells_nothing(draw: Draw) -> None:
    """If E and F are independent and P(F) > 0, then P(E | F) = P(E)."""
    P, E, F = events_of_separate_trials(draw)

    holds(are_independent(P, E, F))
    equal(conditional_probability(P, E, F), P(E))


@law("3.6")
def an_event_that_tells_nothing_is_independent(draw: Draw) -> None:
    """For P(F) > 0: if P(E | F) = P(E), then P(E and F) = P(E) P(F), and otherwise not."""
    if draw("separate trials", st.booleans()):
        P, E, F = events_of_separate_trials(draw)
    else:
        P = any_space(draw)
        E, F = any_event(draw, "E", P, possible=True), any_event(draw, "F", P, possible=True)

    equal(conditional_probability(P, E, F) == P(E), are_independent(P, E, F))


@law("exclusive-dependent")
def possible_exclusive_events_are_dependent(draw: Draw) -> None:
    """Exclusive events of positive probability have P(E | F) = P(F | E) = 0, and are dependent."""
    P = FiniteSpace(range(5), draw("probabilities", distributions(5, positive=True)))
    E = draw("E", st.frozensets(st.sampled_from(P.outcomes), min_size=1, max_size=4))
    F = draw("F", st.frozensets(st.sampled_from(sorted(complement(E, P.outcomes))), min_size=1))

    holds(are_exclusive([E, F]))
    equal(conditional_probability(P, E, F), conditional_probability(P, F, E), 0)
    holds(not are_independent(P, E, F))


@witness("pairwise-not-mutual")
def events_can_be_independent_in_pairs_only() -> None:
    """Of two fair coins, "first heads", "second heads" and "both alike" are independent in pairs.
    But all three happen with probability 1/4, not 1/8.
    """
    P = equally_likely(["HH", "HT", "TH", "TT"])
    events = [{"HH", "HT"}, {"HH", "TH"}, {"HH", "TT"}]

    holds(are_pairwise_independent(P, events))
    equal(joint_probability(P, events), Fraction(1, 4))
    holds(not are_mutually_independent(P, events))


@law("thm-4")
def bayes_rule_reverses_a_condition(draw: Draw) -> None:
    """For P(E) > 0 and P(F) > 0, P(F | E) = P(F) P(E | F) / P(E)."""
    P = any_space(draw)
    E, F = any_event(draw, "E", P, possible=True), any_event(draw, "F", P, possible=True)

    equal(product_rule(P, E, F), product_rule(P, F, E), joint_probability(P, [E, F]))
    equal(event_posterior(P, F, E), conditional_probability(P, F, E))


@law("thm-4")
def bayes_rule_holds_over_a_partition(draw: Draw) -> None:
    """For P(E) > 0, P(F_k | E) = P(F_k) P(E | F_k) / sum over i of P(F_i) P(E | F_i), if the F_i
    are a partition and those of probability 0 are left out.
    """
    P = any_space(draw)
    E, parts = any_event(draw, "E", P, possible=True), any_partition(draw, P)

    equal(total_probability(P, E, parts), P(E))
    equal(partition_posteriors(P, parts, E), [conditional_probability(P, F, E) for F in parts])
