"""What `hahmo explain OPERATION` says is true, and its stubs can be checked."""

import json
import re
import shlex
import sys

import pytest

import hahmo
from hahmo.cli import main
from hahmo.crosscheck.operations import OPERATIONS

# For each language: its interpreter, the line that a stub leaves to be written, and that line.
BODIES = {
    "python": (sys.executable, r"raise .*", "return max(abs(u - v) for u, v in zip(a, b))"),
    "octave": ("octave-cli", r"error\(.*", "result = max(abs(a - b));"),
    "r": ("Rscript", r"stop\(.*", "max(abs(a - b))"),
    "javascript": ("node", r"throw .*", "return Math.max(...a.map((u, i) => Math.abs(u - b[i])));"),
}


def lengths(value):
    return [len(value), *lengths(value[0])] if isinstance(value, list) else []


@pytest.mark.parametrize("operation", OPERATIONS)
def test_the_worked_case_is_computed_by_its_command_and_has_the_shapes_given(operation, capsys):
    found = hahmo.explain(operation)
    usage, case = found.operation, found.operation.example
    assert found.functions
    assert main(shlex.split(case.command)[1:]) == 0
    printed = json.loads(capsys.readouterr().out)["result"]
    assert printed == json.loads(json.dumps(case.result).replace("-Infinity", '"-Infinity"'))

    sizes = {"c": 1 + max(case.arguments.get("y", case.arguments.get("true", [0])))}
    for argument in usage.arguments:
        axes = re.findall(r"\b[a-w]\b", argument.shape)
        sizes |= dict(zip(axes, lengths(case.arguments[argument.name]), strict=True))
    shapes = usage.result.shape.split(", ")
    for shape, part in zip(shapes, case.result if shapes[1:] else [case.result], strict=True):
        axes = [] if shape == "number" else shape.split(" x ")
        assert lengths(part) == [eval(axis, {}, sizes) for axis in axes]


@pytest.mark.parametrize(
    ("operation", "by_hand"),
    [
        ("euclidean", 5),
        ("posterior", [0.1, 0.9]),
        ("conditional-risk", [6, 1, 1]),
        ("histogram", [1 / 4, 3 / 8]),
        ("covariance", [[2 / 3, 1 / 3], [1 / 3, 14 / 3]]),
        ("least-squares", [0.5, 2.5]),
        ("kmeans", [[1], [8]]),
        ("nearest-mean-leave-one-out", [0, 0, 0, 0, 1, 1, 1]),
    ],
)
def test_a_worked_case_can_be_done_by_hand(operation, by_hand):
    assert hahmo.explain(operation).operation.example.result == by_hand


@pytest.mark.parametrize("language", BODIES)
def test_a_stub_that_is_filled_in_passes_the_printed_check(
    language, needs, tmp_path, monkeypatch, capsys
):
    program, gap, body = BODIES[language]
    needs(program)
    monkeypatch.chdir(tmp_path)
    assert main(["explain", "chebyshev", "--language", language]) == 0
    text, stub = capsys.readouterr().out.split(f"Stub ({language})\n")
    command = shlex.split(text.strip().splitlines()[-1])
    (tmp_path / command[-1]).write_text(re.sub(gap, body, stub))
    assert main(command[1:]) == 0
    assert capsys.readouterr().out.startswith("AGREES")


def test_a_name_that_is_an_id_too_shows_both(capsys):
    assert main(["explain", "minkowski", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["id"], found["operation"]["signature"]) == ("minkowski", "minkowski(a, b, p)")
    kinds = {slip["cause"]: slip["kind"] for slip in found["operation"]["causes"]}
    assert kinds.items() >= {"squared-distance": "convention", "missing-abs": "mistake"}.items()
    text = str(hahmo.explain("minkowski"))
    assert text.index("Functions") < text.index("Operation minkowski(a, b, p)")


def test_only_an_operation_has_a_stub():
    assert hahmo.explain("5.5").operation is None
    with pytest.raises(hahmo.InvalidInput, match="only an operation has a stub"):
        hahmo.explain("5.5", "r")
    with pytest.raises(hahmo.InvalidInput, match="language"):
        hahmo.explain("mean", "fortran")
