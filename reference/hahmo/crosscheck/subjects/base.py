"""What subjects and their languages have in common."""

import re
from textwrap import fill
from typing import Any, ClassVar, Protocol

from hahmo.crosscheck.arguments import AXES, LABELS, Arguments, mapped
from hahmo.crosscheck.worker import Layout, Outcome

# The name f, where it is no field, keyword or part of a text.
F = r"""(?<![\w.$@%'"])f(?![\w.'"]|\s*=[^=])"""


class Unloadable(Exception):
    """The subject could not be loaded."""


class Language:
    """How a language spells a call. In the templates, {0} is an argument or an expression."""

    title: str
    first_label = 0
    has_true = False
    containers: tuple[str, ...]  # what the report calls them, by `Layout.arrays`
    forms: ClassVar[dict[str, tuple[str, ...]]] = {}  # other ways to pass each kind of argument
    transposes: tuple[str, ...] = ()  # those of them that turn a table
    keyword = ""  # passing {1} by the name {0}
    point = "q"  # one row of Q, within `each_point`
    each_point = ""
    field = ""  # the field {1} of a record
    item = "{0}[{1}]"  # the item {1} of a list, counted like labels
    unevaluated = ""  # an expression that only needs {0} to parse
    assignment = "{0} = {1}"
    reference = "{0}"  # a function as a value
    continuation = ""  # what ends a line that goes on

    def literal(self, name: str, arguments: Arguments, layout: Layout) -> str:
        raise NotImplementedError

    def variable(self, name: str) -> str:
        """What an argument is called here, where `true` may be taken."""
        return "truth" if name == "true" and self.has_true else name

    def spelled(self, layout: Layout, name: str) -> str:
        """The expression, with the subject's own name for f."""
        called = re.sub(F + r"(?=\()", lambda _: "\0", layout.expression)
        return re.sub(F, lambda _: self.reference.format(name), called).replace("\0", name)

    def assignments(self, arguments: Arguments, layout: Layout) -> list[str]:
        shown = {k: self.labelled(v) if k in LABELS else v for k, v in arguments.items()}
        return [
            self.assignment.format(self.variable(name), self.literal(name, shown, layout))
            for name in shown
        ]

    def labelled(self, labels: Any) -> Any:
        """Labels that count from 0, as this language counts them."""
        return mapped(lambda x: x + self.first_label if isinstance(x, int | float) else x, labels)

    def program(self, subject: "Subject", layout: Layout, arguments: Arguments, fits: bool) -> str:
        """Code that makes the call. With `fits`, the call gives an estimator."""
        lines, name = list(subject.imports), subject.name
        if name.partition(".")[0] in (*arguments, "np", "model"):
            lines, name = [*lines, self.assignment.format("f", self.reference.format(name))], "f"
        lines += map(self._wrapped, self.assignments(arguments, layout))
        call = self.spelled(layout, name)
        if fits and layout.estimator:
            return "\n".join([*lines, f"model = {call}", *(f"model.{s}" for s in layout.estimator)])
        return "\n".join([*lines, call])

    def _wrapped(self, line: str) -> str:
        text = fill(line, 96, subsequent_indent="    ", break_on_hyphens=False)
        return text.replace("\n", f"{self.continuation}\n")


class Subject(Protocol):
    name: str  # what code calls it
    language: Language
    imports: list[str]  # the lines that bring that name in
    containers: list[bool]  # the values of `Layout.arrays` to try
    keywords: list[str]  # its parameters
    calls: list[str]  # the ways to call it on the arguments {0}

    def load(self) -> None: ...
    def call(self, layout: Layout, arguments: Arguments) -> Outcome: ...
    def close(self) -> None: ...


def kind(name: str) -> str:
    """Arguments of one kind are laid out alike."""
    axes = AXES.get(name, "")
    if name in LABELS:
        return "labels"
    if len(axes) == 1:
        return "point" if axes == "d" else "series" if axes == "n" else "weights"
    if name in ("X", "Q", "A"):
        return "samples"
    return "centres" if name in ("means", "centres", "q") else "covs" if name == "covs" else ""


def shape(value: Any) -> tuple[int, ...]:
    return (len(value), *shape(value[0])) if isinstance(value, list | tuple) and value else ()


def read(outcome: Outcome, layout: Layout) -> Outcome:
    """Put a result into the form of the operation's: lists, in its order, with points in rows."""
    record = outcome.value[0] if shape(outcome.value) == (1,) else outcome.value
    if isinstance(record, dict):
        outcome = outcome._replace(value=record, fields=tuple(_keys(record)))
    value = _in_lists(outcome.value)
    if layout.parts and isinstance(value, list) and len(value) > max(layout.parts):
        weights, means, covs = (value[i] for i in layout.parts)
        value = [weights, transposed(means) if layout.turned else means, covs]
    elif layout.turned:
        value = transposed(value)
    return outcome._replace(value=value)


def transposed(value: Any) -> Any:
    if len(shape(value)) != 2 or len(set(map(shape, value))) != 1:
        return value
    return [list(column) for column in zip(*value, strict=True)]


def _keys(record: dict[str, Any]) -> list[str]:
    """A record whose keys are labels is in their order, whichever it met first."""
    return sorted(record, key=int) if all(map(str.isdecimal, record)) else list(record)


def _in_lists(value: Any) -> Any:
    if isinstance(value, dict):
        return [_in_lists(value[key]) for key in _keys(value)]
    return list(map(_in_lists, value)) if isinstance(value, list) else value
