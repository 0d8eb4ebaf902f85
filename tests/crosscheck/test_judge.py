from math import nan

import pytest

from hahmo.crosscheck.arguments import leaves
from hahmo.crosscheck.cases import cases, families_of
from hahmo.crosscheck.judge import Judge, Ruling
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.crosscheck.worker import Outcome

MIRRORED = {"X": [[-3.0], [-1.0], [1.0], [3.0]], "y": [0, 0, 1, 1]}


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
    ],
)
def test_rulings(operation, arguments, value, ruling):
    assert Judge(OPERATIONS[operation], arguments, {}).rule(Outcome(value)) is Ruling(ruling)


@pytest.mark.parametrize("name", OPERATIONS)
def test_cases_are_valid_repeatable_and_of_every_family(name):
    operation = OPERATIONS[name]
    drawn = list(cases(operation, 3, 30))
    assert len(drawn) == 30
    assert drawn == list(cases(operation, 3, 30)) != list(cases(operation, 4, 30))
    assert {case.family for case in drawn} == {"plain", *families_of(operation)}
    for _, arguments in drawn:
        truth = operation.formula(**arguments)
        if operation.decides:
            assert Judge(operation, arguments, {}).expected == [d.label for d in truth]
        elif operation.altered:  # with no slips, an altered formula is the formula
            assert list(leaves(operation.altered({}, **arguments))) == list(leaves(truth))
