"""Section 3.6.1: independent events and conditional probability.

Independence is an equality, and is decided exactly. The float 0.06 is not 0.2 times 0.3, so give
such probabilities as Fractions or as text: "0.06".
"""

from itertools import combinations
from math import prod

from hahmo.notes.probability.kinds import Event, Events
from hahmo.notes.probability.spaces import FiniteSpace, intersection, joint_probability
from hahmo.numeric import Scalar, formula, require

MAX_EVENTS = 12  # mutual independence is a condition on all 2^n choices of them


@formula("3.4")
def are_independent(P: FiniteSpace, E: Event, F: Event) -> bool:
    """Return whether two events are independent.

        P(E and F) = P(E) P(F)

    An event of probability 0 is independent of every event, exclusive or not (erratum B1).

    >>> from hahmo.notes.probability import equally_likely
    >>> are_independent(equally_likely([1, 2, 3, 4]), {1, 2}, {2, 3})
    True
    """
    return bool(joint_probability(P, [E, F]) == P(E) * P(F))


@formula("3.5")
def conditional_probability(P: FiniteSpace, E: Event, F: Event) -> Scalar:
    """Return the probability of E once F is known to have happened.

        P(E | F) = P(E and F) / P(F)

    P(F) must be positive.

    >>> from hahmo.notes.probability import equally_likely
    >>> conditional_probability(equally_likely(range(1, 7)), {1, 6}, {3, 4, 5, 6})
    0.25
    """
    P_F = P(F)
    require(P_F > 0, "the event that is conditioned on has probability 0")
    return joint_probability(P, [E, F]) / P_F


@formula("3.4", "pairwise-not-mutual")
def are_pairwise_independent(P: FiniteSpace, events: Events) -> bool:
    """Return whether every two of the events are independent.

        P(E_i and E_j) = P(E_i) P(E_j) for all i != j

    >>> from hahmo.notes.probability import equally_likely
    >>> are_pairwise_independent(equally_likely([1, 2, 3, 4]), [{1, 2}, {1, 3}, {1, 4}])
    True
    """
    joint_probability(P, events)  # refuses foreign outcomes, even if there is no pair
    return all(are_independent(P, E, F) for E, F in combinations(events, 2))


@formula("3.7")
def dependent_events(P: FiniteSpace, events: Events) -> tuple[int, ...] | None:
    """Return the indices of a smallest choice of events that is dependent, or None if none is.

        a K with P(all E_i for i in K) != product over i in K of P(E_i)

    There may be 12 events at most.

    >>> from hahmo.notes.probability import equally_likely
    >>> dependent_events(equally_likely([1, 2, 3, 4]), [{1, 2}, {1, 3}, {1, 4}])
    (0, 1, 2)
    """
    n = len(events)
    require(n <= MAX_EVENTS, f"events has {n} events, but the limit is {MAX_EVENTS}")
    p = [P(E) for E in events]
    for size in range(2, n + 1):
        for K in combinations(range(n), size):
            if P(intersection([events[i] for i in K])) != prod(p[i] for i in K):
                return K
    return None


@formula("3.7")
def are_mutually_independent(P: FiniteSpace, events: Events) -> bool:
    """Return whether the events, 12 at most, are independent as a whole.

        P(all E_i for i in K) = product over i in K of P(E_i), for every non-empty K

    >>> from hahmo.notes.probability import equally_likely
    >>> are_mutually_independent(equally_likely([1, 2, 3, 4]), [{1, 2}, {1, 3}, {1, 4}])
    False
    """
    return dependent_events(P, events) is None
