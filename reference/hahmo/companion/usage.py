"""How to implement an operation: its signature, a worked case, the known slips, and a stub."""

import json
import shlex
from dataclasses import dataclass
from typing import Any

from hahmo.companion.meanings import Value, arguments_of, result_of
from hahmo.companion.stubs import stub
from hahmo.companion.terminal import paragraph, table
from hahmo.companion.worked_cases import worked_case
from hahmo.crosscheck.answers import compute, signature
from hahmo.crosscheck.naming.causes import CAUSES
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.numeric.boundary import rounding_to
from hahmo.text import Record, to_json


@dataclass
class Slip(Record):
    cause: str
    kind: str  # "convention" or "mistake"
    summary: str


@dataclass
class Example(Record):
    arguments: dict[str, Any]
    result: Any
    command: str


@dataclass
class Usage(Record):
    name: str
    signature: str
    arguments: list[Value]
    result: Value
    formula: str
    example: Example
    causes: list[Slip]
    language: str
    stub: str
    command: str

    def __str__(self) -> str:
        values = [*self.arguments, self.result]
        slips = [(slip.cause, slip.kind, slip.summary) for slip in self.causes]
        result = f"result: {to_json(self.example.result)}"
        # A command stays on one line, so that it can be copied.
        sections = {
            f"Operation {self.signature}": table([(v.name, v.shape, v.meaning) for v in values]),
            "Formula": [paragraph(self.formula)],
            "Worked case": [f"  $ {self.example.command}", paragraph(result, rest="    ")],
            "Conventions and mistakes that the check can name": table(slips),
            "To check your own": [f"  {self.command}"],
        }
        shown = ["\n".join([title, *lines]) for title, lines in sections.items() if lines]
        # The stub is last and not indented, so that it can be copied as it stands.
        return "\n\n".join([*shown, f"Stub ({self.language})\n{self.stub.rstrip()}"])


def usage(name: str, language: str) -> Usage:
    operation = OPERATIONS[name]
    case, skeleton = worked_case(operation), stub(name, language)
    return Usage(
        name,
        signature(name),
        arguments_of(operation),
        result_of(operation),
        operation.equation,
        _example(name, case),
        [
            Slip(x, "convention" if operation.is_convention(x) else "mistake", CAUSES[x].summary)
            for x in sorted(operation.causes, key=operation.is_convention, reverse=True)
        ],
        language,
        skeleton,
        skeleton.splitlines()[0].partition("run: ")[2],
    )


def _example(operation: str, case: dict[str, Any]) -> Example:
    words = [f"{x}={json.dumps(value, separators=(',', ':'))}" for x, value in case.items()]
    with rounding_to(None):
        result = compute(operation, **case)
    return Example(case, result, shlex.join(["hahmo", "compute", operation, *words]))
