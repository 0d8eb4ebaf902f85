"""A function of the notes, taken apart for the page."""

import ast
import inspect
import sys
from collections.abc import Callable
from doctest import DocTestParser
from functools import cache
from pkgutil import resolve_name
from textwrap import dedent
from typing import Any, NamedTuple

from hahmo.companion.inventory import carriers, formulas, ids_of

# The function to stand beside a formula, where the first in the source reads less like it.
LEADS = {
    "thm-4": "bayes_rule",
    "normal-sum": "independent_normal_sum",
    "discriminant-rule": "DiscriminantClassifier.__call__",
    "4.12": "normal_density",
    "minimum-distance": "MinimumDistanceClassifier.__call__",
    "5.3": "ml_estimate_by_logs",
    "5.11": "cell_density",
    "5.14": "parzen_estimate",
    "5.15": "ParzenClassifier.discriminants",
    "pnn": "ProbabilisticNetwork.class_sums",
    "knn-rule": "KnnClassifier.__call__",
}


class Listing(NamedTuple):
    name: str  # a method's has its class
    summary: str
    code: str  # as it runs, less the docstring
    remarks: list[str]  # the rest of the docstring, but for its examples
    session: str  # those examples, after the imports that they need


def listings(id: str) -> list[Listing]:
    """The functions that carry an id, in the order of their source after the one that leads."""

    def rank(path: str) -> tuple[int, bool, str, int]:
        function = formulas()[path]
        line = inspect.unwrap(function).__code__.co_firstlineno
        return path.count("."), ids_of(function) != (id,), function.__module__, line

    found = map(listing, sorted(carriers(id), key=rank))
    return sorted(found, key=lambda function: function.name != LEADS.get(id))


@cache
def listing(path: str) -> Listing:
    *package, name = path.split(".", 3)
    function = formulas()[path]
    summary, *rest = paragraphs(function)
    if not any(map(_is_session, rest)):
        owner = resolve_name(".".join([*package, name.partition(".")[0]]))
        rest += filter(_is_session, paragraphs(owner))
    session = "\n".join(filter(_is_session, rest))
    imports = _imports(session, function.__module__, ".".join(package))
    remarks = [text for text in rest if not _is_session(text)]
    return Listing(name, summary, bare_source(function), remarks, imports + session)


def bare_source(function: Callable[..., Any]) -> str:
    """The source without its docstring, which the page shows as text."""
    lines = dedent(inspect.getsource(function)).splitlines()
    [definition] = ast.parse("\n".join(lines)).body
    assert isinstance(definition, ast.FunctionDef)
    docstring = definition.body[0]
    del lines[docstring.lineno - 1 : docstring.end_lineno]
    return "\n".join(lines)


def paragraphs(thing: Any) -> list[str]:
    return inspect.cleandoc(thing.__doc__).split("\n\n")


def _is_session(paragraph: str) -> bool:
    return paragraph.startswith(">>> ")


def _imports(session: str, module: str, package: str) -> str:
    """A doctest sees the names of its module, which a reader has to import."""
    source = "".join(example.source for example in DocTestParser().get_examples(session))
    used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    names_from: dict[str, list[str]] = {}
    for name in sorted(used & vars(sys.modules[module]).keys()):
        home = package if name in sys.modules[package].__all__ else module
        names_from.setdefault(home, []).append(name)
    return "".join(
        f">>> from {home} import {', '.join(names)}\n" for home, names in names_from.items()
    )
