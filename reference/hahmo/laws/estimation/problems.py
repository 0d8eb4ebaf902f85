"""Small problems for the laws of chapter 5."""

from collections.abc import Sequence
from fractions import Fraction

from hypothesis import strategies as st

from hahmo.laws.law import Draw
from hahmo.notes.decision import DiscreteProblem
from hahmo.notes.estimation import (
    ParzenClassifier,
    TrainingSet,
    hypercube_window,
    parzen_classifier,
)
from hahmo.numeric import Scalar, Vector, divided, matrix, total, vector
from hahmo.strategies import labelled_samples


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
    row = st.lists(st.integers(0, most), min_size=points, max_size=points)
    tables = st.lists(row, min_size=classes, max_size=classes)
    weights: list[list[int]] = draw("weights", tables.map(_not_all_zero))
    return weights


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
