"""Sections 3.1 to 3.3: events and their probabilities.

An outcome is an integer, a text or a tuple of these. An event is any collection of outcomes.
"""

from collections.abc import Collection
from fractions import Fraction

from hahmo.notes.probability.kinds import Event, Events, Outcome, Outcomes, SampleSpace
from hahmo.numeric import (
    Distribution,
    InvalidInput,
    Model,
    Scalar,
    derived,
    formula,
    total,
)
from hahmo.numeric.entrywise import proportions


@formula("classical-probability")
def classical_probability(E: Event, S: SampleSpace) -> Scalar:
    """Return the probability of an event when all outcomes are equally likely.

        P(E) = #E / #S

    >>> classical_probability({2, 4, 6}, range(1, 7))
    0.5
    """
    _require_within(E, frozenset(S))
    return Fraction(len(E), len(S))


@formula("mutually-exclusive")
def are_exclusive(events: Events) -> bool:
    """Return whether no two of the events can happen together.

        E_i and E_j have no outcome in common, for all i != j

    >>> are_exclusive([{1, 2}, {3}]), are_exclusive([{1, 2}, {3}, {2}])
    (True, False)
    """
    return len(union(events)) == sum(len(E) for E in events)


class FiniteSpace(Model):
    """A finite sample space and the probability of each outcome. Call it on an event.

    Floats that sum to 1 only nearly are divided by their sum, so that the axioms hold exactly.

    >>> P = FiniteSpace(["rain", "snow", "sun"], [0.25, 0.125, 0.625])
    >>> P({"rain", "snow"})
    0.375
    """

    outcomes: Outcomes
    probabilities: Distribution

    @derived
    def _weights(self) -> dict[Outcome, Scalar]:
        return dict(zip(self.outcomes, proportions(self.probabilities), strict=True))

    @derived
    def _whole(self) -> Scalar:
        return total(self._weights.values())

    @formula("kolmogorov-axioms")
    def __call__(self, E: Event) -> Scalar:
        """Return the probability of an event.

        P(E) = sum over s in E of P({s})
        """
        weights = self._weights
        _require_within(E, weights)
        return total(weights[s] for s in E) / self._whole


@formula("classical-probability")
def equally_likely(S: SampleSpace) -> FiniteSpace:
    """Return the space in which every outcome has the same probability.

        P({s}) = 1 / #S

    >>> equally_likely(["heads", "tails"])({"heads"})
    0.5
    """
    return FiniteSpace(tuple(S), [Fraction(1, len(S))] * len(S))


@formula("event-algebra")
def complement(E: Event, S: SampleSpace) -> frozenset[Outcome]:
    """Return the event that E does not happen.

        not E = {s in S: s is not in E}

    >>> complement({1, 2}, [1, 2, 3])
    frozenset({3})
    """
    _require_within(E, frozenset(S))
    return frozenset(S).difference(E)


@formula("event-algebra")
def union(events: Events) -> frozenset[Outcome]:
    """Return the event that at least one of the events happens.

        E or F = {s: s is in E or in F}

    >>> union([{1, 2}, {2, 3}])
    frozenset({1, 2, 3})
    """
    return frozenset().union(*events)


@formula("event-algebra")
def intersection(events: Events) -> frozenset[Outcome]:
    """Return the event that all of the events happen.

        E and F = {s: s is in E and in F}

    >>> intersection([{1, 2}, {2, 3}])
    frozenset({2})
    """
    return frozenset(events[0]).intersection(*events[1:])


@formula("event-algebra")
def joint_probability(P: FiniteSpace, events: Events) -> Scalar:
    """Return the probability that all of the events happen.

        P(E, F) = P(E and F)

    >>> joint_probability(equally_likely([1, 2, 3, 4]), [{1, 2}, {2, 3}])
    0.25
    """
    for E in events:
        _require_within(E, P._weights)
    return P(intersection(events))


@formula("partition")
def is_partition(events: Events, S: SampleSpace) -> bool:
    """Return whether exactly one of the events happens, whatever the outcome.

        the F_i are exclusive, and their union is S

    An empty event may be among them.

    >>> is_partition([{1}, {2, 3}], [1, 2, 3]), is_partition([{1}, {2}], [1, 2, 3])
    (True, False)
    """
    return are_exclusive(events) and union(events) == frozenset(S)


def _require_within(E: Collection[Outcome], S: Collection[Outcome]) -> None:
    if strangers := [s for s in E if s not in S]:
        stranger = min(map(repr, strangers))
        raise InvalidInput(f"an event holds {stranger}, which is not in the sample space")
