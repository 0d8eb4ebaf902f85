"""The laws of an id, read from their source: to import them would load Hypothesis."""

import ast
import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def claims_of(id: str) -> dict[str, str]:
    """What each part of its law claims, by the part's import path."""
    declarations = {f"{kind}({id!r})" for kind in ("law", "witness", "simulation")}
    return {
        f"{module}.{node.name}": (ast.get_docstring(node) or "").partition("\n\n")[0]
        for module, source in _sources().items()
        if f'("{id}")\n' in source
        for node in ast.parse(source).body
        if isinstance(node, ast.FunctionDef)
        and declarations.intersection(map(ast.unparse, node.decorator_list))
    }


def portable_ids() -> list[str]:
    """The laws for other people's code."""
    return re.findall(r'"(\S+)": Portable\(', _sources()["hahmo.laws.portable.duties"])


@cache
def _sources() -> dict[str, str]:
    return {
        ".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts): path.read_text("utf-8")
        for path in sorted(_PACKAGE.glob("laws/*/*.py"))
    }
