"""Chapter 3: events, conditioning and Bayes' rule."""

from itertools import combinations, product
from typing import Any

from hahmo.notes.probability import (
    FiniteSpace,
    are_independent,
    bayes_rule,
    complement,
    conditional_probability,
    event_posterior,
    evidence,
    intersection,
    joint_probability,
    partition_posteriors,
    posteriors,
    product_rule,
    total_probability,
    union,
)
from hahmo.numeric import Vector, total
from proofs.engine import Proof, equal, iff, implies, theorem


def space(proof: Proof, n: int) -> tuple[FiniteSpace, Vector]:
    p = proof.distribution("p", n)
    return FiniteSpace(tuple(range(n)), p), p


def events(n: int) -> list[set[int]]:
    return [set(E) for size in range(n + 1) for E in combinations(range(n), size)]


def partitions(n: int) -> Any:
    """Into n numbered parts, of which some may be empty."""
    for part_of in product(range(n), repeat=n):
        yield [{s for s in range(n) if part_of[s] == i} for i in range(n)]


@theorem(
    "kolmogorov-axioms",
    functions=[FiniteSpace.__call__],
    sizes="n = 1, 2, 3, 4",
    witness="p = 1, 2, 0, 4",
)
def kolmogorov_axioms(proof: Proof, n: int) -> None:
    """A finite space gives each outcome its probability, each event a number from 0 to 1, the
    whole space 1, and the union of two exclusive events the sum of their numbers."""
    P, p = space(proof, n)
    proof.conclude(equal([P({s}) for s in range(n)], p), P(range(n)) == 1)
    for E in events(n):
        proof.conclude(P(E) >= 0, P(E) <= 1)
        proof.conclude(*(P(E | F) == P(E) + P(F) for F in events(n) if not E & F))


@theorem(
    "thm-1",
    "event-algebra",
    functions=[FiniteSpace.__call__, complement, union, intersection, joint_probability],
    sizes="n = 1, 2, 3, 4",
    witness="p = 1, 2, 3, 4",
)
def theorem_1(proof: Proof, n: int) -> None:
    """For all events of a finite space: P(not E) = 1 - P(E); the empty event has probability 0;
    P(F but not E) = P(F) - P(E) if E implies F; P(E or F) = P(E) + P(F) - P(E and F); and P(E) is
    the sum of P(E and F_i) over any partition."""
    (P, _), S = space(proof, n), range(n)
    proof.conclude(P(set()) == 0)
    for E in events(n):
        proof.conclude(P(complement(E, S)) == 1 - P(E))
        both = {frozenset(F): joint_probability(P, [E, F]) for F in events(n)}
        for F, P_both in both.items():
            proof.conclude(P(union([E, F])) == P(E) + P(F) - P_both)
            if F.issuperset(E):
                proof.conclude(P(intersection([F, complement(E, S)])) == P(F) - P(E))
        for parts in partitions(n):
            proof.conclude(P(E) == total(both[frozenset(F)] for F in parts))


# Any two events cut a space into four cells, so these two stand for all pairs.
E, F = {0, 1}, {1, 2}


@theorem(
    "3.4",
    "3.5",
    "3.6",
    "independent-conditional",
    "product-rule",
    functions=[conditional_probability, product_rule, are_independent],
    witness="p = 1, 2, 6, 3",
)
def conditioning(proof: Proof) -> None:
    """Let two events E and F cut a space into four outcomes, and P(F) > 0. Then P(F) P(E | F) =
    P(E and F), and the events are independent iff P(E | F) = P(E)."""
    P, _ = space(proof, 4)
    proof.assume(P(F) > 0)
    given = conditional_probability(P, E, F)
    proof.show(P(E & F) - P(E) * P(F) == proof.product(P(F), given - P(E)))
    proof.conclude(P(F) * given == P(E & F), product_rule(P, E, F) == P(E & F))
    proof.conclude(iff(are_independent(P, E, F), given == P(E)))


@theorem("exclusive-dependent", functions=[are_independent], witness="p = 1, 2, 3")
def exclusive_events_are_dependent(proof: Proof) -> None:
    """Let two exclusive events cut a space into three outcomes. They are independent iff one of
    them has probability 0."""
    P, p = space(proof, 3)
    proof.conclude(iff(are_independent(P, {0}, {1}), implies(p[0] > 0, p[1] == 0)))


@theorem("thm-4", functions=[event_posterior], witness="p = 1, 2, 3, 4")
def theorem_4_for_two_events(proof: Proof) -> None:
    """Let two events of positive probability cut a space into four outcomes. Then
    P(F) P(E | F) / P(E) is P(F | E)."""
    P, _ = space(proof, 4)
    proof.assume(P(E) > 0, P(F) > 0)
    proof.conclude(event_posterior(P, F, E) == P(E & F) / P(E))


@theorem(
    "thm-4",
    "total-probability",
    functions=[partition_posteriors, total_probability],
    sizes="c = 1, 2, 3, 4",
    witness="p = 1, 2, 3, 4, 5",
)
def theorem_4_for_a_partition(proof: Proof, c: int) -> None:
    """Let an event E and a partition into c events F_i cut a space into 2c outcomes, all
    P(F_i) > 0, and P(E) > 0. Then P(E) is the sum of P(F_i) P(E | F_i), and each term over that
    sum is P(F_i | E)."""
    P, _ = space(proof, 2 * c)
    E, parts = set(range(c)), [{i, c + i} for i in range(c)]
    proof.assume(P(E) > 0, *(P(F) > 0 for F in parts))
    proof.show(total_probability(P, E, parts) == P(E))
    proof.conclude(total_probability(P, E, parts) == P(E))
    proof.conclude(equal(partition_posteriors(P, parts, E), [P(E & F) / P(E) for F in parts]))


@theorem(
    "thm-4",
    "4.3",
    "bayes-rule-mixed",
    functions=[bayes_rule, posteriors, evidence],
    sizes="c = 1, 2, 3, 6",
    witness="priors = 1, 2, 5; p = 3, 1/2, 0",
)
def theorem_4_for_densities(proof: Proof, c: int) -> None:
    """For c classes with any densities at x, the evidence is the sum of the joint densities
    P(w_i) p(x | w_i). If it is positive, each posterior is the joint density over it, and the
    posteriors are probabilities that sum to 1."""
    priors, p = proof.distribution("priors", c), proof.vector("p", c)
    proof.assume(*(density >= 0 for density in p))
    joint = list(map(proof.product, priors, p))
    proof.assume((p_x := total(joint)) > 0)
    P = posteriors(priors, p)
    proof.conclude(evidence(priors, p) == p_x, total(P) == 1)
    for i in range(c):
        proof.conclude(P[i] == proof.product(joint[i], 1 / p_x), P[i] >= 0)
        proof.conclude(bayes_rule(priors[i], p[i], p_x) == P[i])
