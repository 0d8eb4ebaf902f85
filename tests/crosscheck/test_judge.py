from array import array
from math import inf, log, nan

import pytest

from hahmo.crosscheck.answers import ANSWERS, compute
from hahmo.crosscheck.arguments import leaves
from hahmo.crosscheck.cases.generated import cases, families_of
from hahmo.crosscheck.judging.judge import Ruling
from hahmo.crosscheck.operations import OPERATIONS, operation_named
from hahmo.crosscheck.worker import Outcome

MIRRORED = {"X": [[-3.0], [-1.0], [1.0], [3.0]], "y": [0, 0, 1, 1]}
LINE = {"X": [[0.0], [1.0]], "y": [0, 1]}
# One sure voter of class 0; rows of classes 1, 1 and 2 tie for the other seats.
VOTERS = {"X": [[0.0], [1.0], [-1.0], [1.0], [5.0]], "y": [0, 1, 1, 2, 3], "Q": [[0.0]]}
CUBE = {"x": [0.0], "h": 2.0}
ROWS = [[0.0], [1.0], [2.0]]
EM = {"X": [[0.0], [2.0]], "weights": [0.5, 0.5], "means": [[1.0], [1.0]], "covs": [[[1.0]]] * 2}


@pytest.mark.parametrize(
    ("operation", "arguments", "value", "ruling"),
    [
        ("euclidean", {"a": [0.0], "b": [1.0]}, 1 + 1e-13, "agrees"),
        ("euclidean", {"a": [0.0], "b": [1.0]}, [[1]], "agrees"),
        ("euclidean", {"a": [0.0], "b": [1.0]}, 1 + 1e-11, "fails"),
        ("euclidean", {"a": [0.0], "b": [1.0]}, nan, "fails"),
        ("euclidean", {"a": [0.0], "b": [1.0]}, "None", "fails"),
        ("euclidean", {"a": [0.0], "b": [1.0]}, [1.0, 1.0], "fails"),
        ("euclidean", {"a": [0.0], "b": [1.0]}, [], "fails"),
        ("euclidean", {"a": [1e8], "b": [1e8 + 1]}, 1 + 1e-6, "agrees"),
        ("euclidean", {"a": [1e8], "b": [1e8 + 1]}, 1.001, "fails"),
        ("euclidean", {"a": [1e15], "b": [1e15 + 1]}, 0.0, "undecided"),
        ("mean", {"X": [[1.0, 2.0]]}, [1.0, nan], "fails"),
        ("qda", MIRRORED | {"Q": [[0.0], [1e-14]]}, [1, 0], "agrees"),
        ("qda", MIRRORED | {"Q": [[1e-9]]}, [0], "fails"),
        ("qda", MIRRORED | {"Q": [[1.0]]}, [-1], "fails"),
        ("qda", MIRRORED | {"Q": [[1.0]]}, [2], "fails"),
        ("knn", VOTERS | {"k": 1}, [1], "fails"),
        ("knn", VOTERS | {"k": 2}, [2], "agrees"),
        ("knn", VOTERS | {"k": 2}, [3], "fails"),
        ("knn", VOTERS | {"k": 4}, [0], "fails"),
        ("knn-posterior", VOTERS | {"k": 2}, [0.5, 0, 0.5, 0], "agrees"),
        ("knn-posterior", VOTERS | {"k": 2}, [0.25, 0.5, 0.25, 0], "agrees"),
        ("knn-posterior", VOTERS | {"k": 2}, [0, 1, 0, 0], "fails"),
        ("knn-posterior", VOTERS | {"k": 2}, [0.5, 0.5, 0.5, 0], "fails"),
        ("knn-posterior", VOTERS | {"k": 2}, [0.5, nan, 0.5, 0], "fails"),
        ("knn-log-posterior", VOTERS | {"k": 2}, [log(0.5), -inf, log(0.5), -inf], "agrees"),
        ("knn-log-posterior", VOTERS | {"k": 2}, [log(0.5), -inf, log(0.5), -99], "fails"),
        ("hypercube-density", CUBE | {"X": [[1.0]]}, 0.0, "fails"),
        ("hypercube-density", CUBE | {"X": [[1 - 2**-53]]}, 0.0, "undecided"),
        ("hypercube-density", CUBE | {"X": [[1 + 1e-9]]}, 0.5, "fails"),
        ("histogram", {"values": [1.0], "edges": [0.0, 1.0, 2.0]}, [1, 0], "fails"),
        ("histogram", {"values": [0.3], "edges": [0.0, 0.1 * 3, 0.6]}, [0, 1 / 0.3], "undecided"),
        ("perceptron", LINE, [1e-3, -7], "agrees"),
        ("perceptron", LINE, [1 + 1e-14, -1], "agrees"),
        ("perceptron", LINE, [1 + 1e-11, -1], "fails"),
        ("perceptron", LINE, [0, -1], "fails"),
        ("perceptron", LINE, [0, 0], "fails"),
        ("perceptron", LINE, [-1, 2], "fails"),
        ("perceptron", LINE, [inf, -inf], "fails"),
        ("multiclass-perceptron", LINE, [[6, 0], [5, 2]], "agrees"),
        ("multiclass-perceptron", LINE, [[6, 0], [5, 1]], "fails"),
        ("kmeans", {"X": ROWS, "centres": [[0.0], [2.0]]}, [0, 1.5], "agrees"),
        ("kmeans", {"X": ROWS, "centres": [[0.0], [2.0]]}, [0, 2], "fails"),
        ("kmeans", {"X": ROWS, "centres": [[0.1], [2.0]]}, [0, 1.5], "fails"),
        ("kmeans", {"X": ROWS, "centres": [[1.0], [9.0]]}, [0.5, 2], "agrees"),
        ("kmeans", {"X": ROWS, "centres": [[1.0], [9.0]]}, [1, -20], "fails"),
        ("kmeans", {"X": ROWS, "centres": [[1.0], [9.0]]}, [1, nan], "fails"),
        ("em-step", EM, [[0.5, 0.5], [1, 1], [1, 1]], "agrees"),
        ("em-step", EM, [[0.5, 0.5], [1, 1], [1, 1 + 1e-9]], "fails"),
        ("em-step", EM, [[0.5, 0.5], [1, 1]], "fails"),
    ],
)
def test_rulings(operation, arguments, value, ruling):
    chosen = OPERATIONS[operation]
    assert chosen.judge(chosen, arguments, {}).rule(Outcome(value)) is Ruling(ruling)


def test_a_fitted_covariance_past_the_range_of_floats_cannot_be_judged():
    vast = {"X": [[-3e200], [-1e200], [1e200], [3e200]], "y": [0, 0, 1, 1], "Q": [[1e200]]}
    assert OPERATIONS["qda"].judge_of(vast, {}).rule(Outcome([0])) is Ruling.UNDECIDED


def test_whatever_can_be_computed_can_be_checked():
    assert OPERATIONS.keys() == ANSWERS.keys()


@pytest.mark.parametrize("precision", ["double", "single"])
@pytest.mark.parametrize("name", OPERATIONS)
def test_cases_are_valid_repeatable_and_of_every_family(name, precision):
    operation = operation_named(name, precision, extreme=precision == "double")
    count = 2 * len(families_of(operation))
    drawn = list(cases(operation, 3, count))
    assert len(drawn) == count
    assert drawn[:3] == list(cases(operation, 3, 8))[:3] != list(cases(operation, 4, 8))[:3]
    assert {case.family for case in drawn} == {"plain", *families_of(operation)}
    for _, arguments in dict(drawn).items():
        truth = compute(name, **arguments)
        assert operation.judge(operation, arguments, {}).rule(Outcome(truth)) is Ruling.AGREES
        if precision == "single":
            assert all(array("f", [x])[0] == x for x in leaves(list(arguments.values())))
        elif operation.altered:  # with a slip that changes nothing, it is the formula
            same = operation.judge(operation, arguments, {"none": ("", None)}).expected
            assert list(leaves(same)) == list(leaves(truth))
