"""Problems on the points 0, 1, 2 ..., rules for them, and small training sets."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import strategies as st

from hahmo.laws.draws import exactly
from hahmo.laws.law import Draw
from hahmo.notes.decision import DiscreteProblem
from hahmo.notes.estimation import (
    ParzenClassifier,
    TrainingSet,
    hypercube_window,
    parzen_classifier,
)
from hahmo.numeric import Array, Decision, Scalar, Vector, divided, matrix, total, vector
from hahmo.strategies import distributions, labelled_samples


def any_problem(draw: Draw) -> DiscreteProblem:
    """Two to four classes on the points 0, 1, 2 ..."""
    priors, k = draw("priors", distributions()), draw.whole("points", 1, 5)
    masses = draw("masses", exactly(len(priors), distributions(k)))
    return DiscreteProblem(range(len(priors)), priors, [[x] for x in range(k)], masses)


def any_rule(draw: Draw, problem: DiscreteProblem, answers: int) -> Callable[[Vector], Decision]:
    k = len(problem.points)
    return rule_from(draw("rule", exactly(k, st.integers(0, answers - 1))))


def rule_from(answer_at: Array[int]) -> Callable[[Vector], Decision]:
    decisions = [Decision(answer, (answer,)) for answer in answer_at]
    return lambda x: decisions[int(x[0])]


def any_posteriors(draw: Draw) -> Vector:
    """Small counts make ties and zeros common."""
    counts = st.lists(st.integers(0, 4), min_size=2, max_size=5)
    odds = draw("posterior odds", counts.map(lambda ks: ks if any(ks) else [1] * len(ks)))
    return divided(vector(odds), sum(odds))


def weighted_problem(weights: Sequence[Sequence[Scalar]]) -> DiscreteProblem:
    """The problem on the points 0, 1, 2 ... with P(w_i, x) in proportion to weights[i][x]."""
    sums = list(map(total, weights))
    rows = [row if any(row) else [1] * len(row) for row in weights]  # a prior of 0 takes any masses
    return DiscreteProblem(
        range(len(weights)),
        divided(vector(sums), total(sums)),
        matrix([[x] for x in range(len(weights[0]))]),
        [divided(vector(row), total(row)) for row in rows],
    )


def any_weights(draw: Draw, classes: int, points: int, most: int = 9) -> list[list[int]]:
    """Many are 0 or equal, but not all are 0."""
    tables = exactly(classes, exactly(points, st.integers(0, most)))
    weights: list[list[int]] = draw("weights", tables.map(_not_all_zero))
    return weights


def joint_masses(problem: DiscreteProblem) -> dict[tuple[int, int], Scalar]:
    """P(x, w_i) by (x, i), where it is not 0."""
    rows = enumerate(zip(problem.priors, problem.masses, strict=True))
    return {(x, i): P * p for i, (P, masses) in rows for x, p in enumerate(masses) if P * p}


def every_training_set(problem: DiscreteProblem, n: int) -> Iterator[tuple[TrainingSet, Scalar]]:
    """Each sample of n rows that can occur, in each order, with its chance."""
    masses = joint_masses(problem)
    for rows in product(masses, repeat=n):
        places, labels = zip(*rows, strict=True)
        yield TrainingSet(matrix([[x] for x in places]), labels), prod(masses[row] for row in rows)


def any_training_set(draw: Draw, *, spanning: bool = False) -> TrainingSet:
    small = labelled_samples(st.integers(2, 3), rows=st.integers(1, 4), spanning=spanning)
    return TrainingSet(*draw("D", small))


def separately_sampled(*parts: Sequence[int]) -> TrainingSet:
    """The classes 0, 1, 2 ... with these values of one feature."""
    return TrainingSet(
        matrix([[x] for part in parts for x in part]),
        [label for label, part in enumerate(parts) for _ in part],
    )


def counting_classifier(D: TrainingSet, priors: Vector | None) -> ParzenClassifier:
    """On whole numbers, cubes of side 1 estimate each mass by its frequency."""
    return parzen_classifier(D, Fraction(1), priors, hypercube_window)


def _not_all_zero(weights: list[list[int]]) -> list[list[int]]:
    return weights if any(map(any, weights)) else [[1] * len(row) for row in weights]
