"""Section 5.5.4: the axioms of a metric, checked on given points."""

from itertools import combinations, product
from typing import NamedTuple

from hahmo.notes.estimation.metric_kinds import Distance
from hahmo.numeric import NonNegative, Points, Vector, formula, require
from hahmo.numeric.conditions import FLOAT_SLACK

MAX_POINTS = 100


class BrokenAxiom(NamedTuple):
    """An axiom, the points a, b and perhaps c at which it fails, and the distances in it."""

    axiom: str
    witness: tuple[Vector, ...]
    distances: Vector


@formula("metric-axioms")
def broken_metric_axioms(
    metric: Distance, points: Points, slack: NonNegative = FLOAT_SLACK
) -> tuple[BrokenAxiom, ...]:
    """Return each axiom of a metric that fails among these points, with its first witness.

        non-negativity   d(a, b) >= 0
        reflexivity      d(a, a) = 0
        definiteness     d(a, b) = 0 only if a = b
        symmetry         d(a, b) = d(b, a)
        triangle         d(a, b) + d(b, c) >= d(a, c)

    The notes' second axiom is split in two; a pseudometric breaks definiteness alone. Symmetry
    and the triangle may be missed by the share `slack` of a distance, so that a metric is not
    blamed for its rounding; 0 makes them exact. There may be up to 100 points.

    >>> broken_metric_axioms(lambda a, b: abs(a[0] - b[0]), [[0], [1], [2]])
    ()
    >>> broken_metric_axioms(lambda a, b: (a[0] - b[0]) ** 2, [[0], [1], [2]])
    (BrokenAxiom(axiom='triangle', witness=((0.0,), (1.0,), (2.0,)), distances=(1.0, 1.0, 4.0)),)
    """
    n = len(points)
    require(n <= MAX_POINTS, f"points has {n} rows, past the limit of {MAX_POINTS}")
    pairs = list(product(range(n), repeat=2))
    d = {(a, b): metric(points[a], points[b]) for a, b in pairs}
    at_least = {pair: distance - slack * abs(distance) for pair, distance in d.items()}
    same = {(a, b): tuple(points[a]) == tuple(points[b]) for a, b in pairs}
    failures = {
        "non-negativity": (([a, b], [d[a, b]]) for a, b in pairs if d[a, b] < 0),
        "reflexivity": (([a, b], [d[a, b]]) for a, b in pairs if same[a, b] and d[a, b] != 0),
        "definiteness": (([a, b], [d[a, b]]) for a, b in pairs if not same[a, b] and d[a, b] == 0),
        "symmetry": (
            ([a, b], [d[a, b], d[b, a]])
            for a, b in combinations(range(n), 2)
            if d[a, b] < at_least[b, a] or d[b, a] < at_least[a, b]
        ),
        "triangle": (
            ([a, b, c], [d[a, b], d[b, c], d[a, c]])
            for a, b, c in product(range(n), repeat=3)
            if d[a, b] + d[b, c] < at_least[a, c]
        ),
    }
    return tuple(
        BrokenAxiom(axiom, tuple(points[i] for i in first[0]), tuple(first[1]))
        for axiom, found in failures.items()
        if (first := next(found, None))
    )
