"""A worked example is a script: each paragraph is a remark and the Python that it is about."""

import ast
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from textwrap import dedent
from typing import Any

from hahmo.text import Record

_PLACES = 8  # a fraction that ends within so many decimals is shown in them


@dataclass
class Step(Record):
    words: str
    code: str  # empty in a step that only remarks
    value: str  # empty if the code ends in no expression; it may have several lines


def steps_of(script: str) -> list[Step]:
    """Run a script. Its remarks are the lines that begin with #.

    >>> steps_of("# Halve it.\\nx = 3\\nx / 2")
    [Step(words='Halve it.', code='x = 3\\nx / 2', value='1.5')]
    """
    names: dict[str, Any] = {}
    steps = []
    for paragraph in dedent(script).strip().split("\n\n"):
        lines = paragraph.splitlines()
        words = " ".join(line.removeprefix("# ") for line in lines if line.startswith("# "))
        code = "\n".join(line for line in lines if not line.startswith("# "))
        value = value_of(code, names)
        steps.append(Step(words, code, "" if value is None else _lines(value)))
    return steps


def value_of(code: str, names: dict[str, Any]) -> Any:
    """Run code as a notebook runs a cell: the value is that of a last expression, or None."""
    body = ast.parse(code).body
    last = body.pop() if body and isinstance(body[-1], ast.Expr) else None
    exec(compile(ast.Module(body, []), "<example>", "exec"), names)
    return last and eval(ast.unparse(last), names)


def _lines(value: Any) -> str:
    """A dict has a line for each item, and a matrix for each row."""
    if isinstance(value, dict):
        return "\n".join(f"{key}: {_text(item)}" for key, item in value.items())
    if isinstance(value, tuple | list) and all(isinstance(row, tuple | list) for row in value):
        return "\n".join(map(_text, value))
    return _text(value)


def _text(value: Any) -> str:
    if isinstance(value, tuple | list):
        return f"({', '.join(map(_text, value))})"
    if isinstance(value, Fraction) and 10**_PLACES % value.denominator == 0:
        return f"{Decimal(f'{value * 10**_PLACES}e-{_PLACES}'):f}".rstrip("0").rstrip(".")
    return str(value)
