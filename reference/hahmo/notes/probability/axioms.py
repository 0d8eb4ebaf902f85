"""Section 3.2: Kolmogorov's axioms, checked on every event of a small sample space."""

from itertools import combinations
from typing import NamedTuple

from hahmo.notes.probability.kinds import Assignment, Outcome, SampleSpace
from hahmo.numeric import Scalar, formula, require

MAX_OUTCOMES_CHECKED = 16  # the axioms speak of all 2^n events


class BrokenAxiom(NamedTuple):
    """An axiom, the events that break it, and their probabilities."""

    axiom: str
    events: tuple[frozenset[Outcome], ...]
    probabilities: tuple[Scalar, ...]


@formula("kolmogorov-axioms")
def broken_axiom(P: Assignment, S: SampleSpace) -> BrokenAxiom | None:
    """Return the first axiom that a function of events breaks, or None if it is a probability.

        range: 0 <= P(E) <= 1;  certainty: P(S) = 1;
        additivity: P(E or F) = P(E) + P(F) for exclusive E and F

    P is called on every event, as a frozenset, so S may have 16 outcomes at most. The witness is a
    smallest one; for additivity it is E, F and their union. A float from P may be off by 2^-40.

    >>> broken_axiom(lambda E: len(E) / 3, [1, 2, 3]) is None
    True
    >>> axiom, events, probabilities = broken_axiom(lambda E: (len(E) / 2) ** 2, [1, 2])
    >>> axiom, [sorted(E) for E in events], probabilities
    ('additivity', [[1], [2], [1, 2]], (0.25, 0.25, 1.0))
    """
    require(
        len(S) <= MAX_OUTCOMES_CHECKED,
        f"S has {len(S)} outcomes, but the axioms are checked on {MAX_OUTCOMES_CHECKED} at most",
    )
    subsets = [K for size in range(len(S) + 1) for K in combinations(S, size)]
    p, slack = {}, {}
    for K in subsets:
        p[K], slack[K] = P(frozenset(K))

    def broken(axiom: str, *witness: tuple[Outcome, ...]) -> BrokenAxiom:
        return BrokenAxiom(axiom, tuple(map(frozenset, witness)), tuple(p[K] for K in witness))

    for K in subsets:
        if not -slack[K] <= p[K] <= 1 + slack[K]:
            return broken("range", K)
    if abs(p[tuple(S)] - 1) > slack[tuple(S)]:
        return broken("certainty", tuple(S))
    for K in subsets:  # by induction it is enough to split off one outcome
        E, F = K[:-1], K[-1:]
        if abs(p[K] - p[E] - p[F]) > slack[K] + slack[E] + slack[F]:
            return broken("additivity", E, F, K)
    return None
