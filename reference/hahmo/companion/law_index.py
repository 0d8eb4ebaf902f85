"""The laws and their claims, read from their source: to import them would load Hypothesis."""

import ast
import re
from functools import cache
from pathlib import Path

_LAWS = Path(__file__).parents[1] / "laws"


def claims_of(id: str) -> dict[str, str]:
    """What each part of its law claims, by the part's import path."""
    declared = re.compile(rf'@(?:law|witness|simulation)\("{re.escape(id)}"\)\ndef (\w+)')
    paths = [
        f"{module}.{name}" for module, text in _sources().items() for name in declared.findall(text)
    ]
    return {path: claim_at(path) for path in paths}


def claim_at(path: str) -> str:
    """The first paragraph of a function's docstring."""
    module, _, name = path.rpartition(".")
    functions = (x for x in _statements(module) if isinstance(x, ast.FunctionDef))
    [docstring] = (ast.get_docstring(function) for function in functions if function.name == name)
    return (docstring or "").partition("\n\n")[0]


def portable_laws() -> dict[str, tuple[str, str]]:
    """The laws for other people's code: the import path of each, and what it needs."""
    table = _statements("hahmo.laws.portable.duties")[-1]
    assert isinstance(table, ast.Assign) and isinstance(table.value, ast.Dict)
    found = {}
    for id, row in zip(table.value.keys, table.value.values, strict=True):
        match id, row:
            case ast.Constant(str(name)), ast.Call(_, [body, _, ast.Constant(str(needs)), *_]):
                found[name] = f"hahmo.laws.portable.{ast.unparse(body)}", needs
    return found


@cache
def _statements(module: str) -> list[ast.stmt]:
    return ast.parse(_sources()[module]).body


@cache
def _sources() -> dict[str, str]:
    return {
        f"hahmo.laws.{path.parent.name}.{path.stem}": path.read_text("utf-8")
        for path in sorted(_LAWS.glob("*/*.py"))
    }
