"""Deliberately wrong implementations: a shipped function with one piece of its text replaced."""

import ast
import inspect
from contextlib import contextmanager
from textwrap import dedent
from types import CodeType


@contextmanager
def mistaken(function, right, wrong):
    """Make every caller of the function get the mistake."""
    body = inspect.unwrap(getattr(function, "function", function))
    [definition] = ast.parse(dedent(inspect.getsource(body))).body
    definition.body = definition.body[bool(ast.get_docstring(definition)) :]
    text = ast.unparse(definition)  # on one line a statement, whatever the layout of the source
    assert text.count(right) == 1, f"{right!r} occurs {text.count(right)} times in\n{text}"
    module = compile(text.replace(right, wrong), "<mistake>", "exec")
    [code] = [c for c in module.co_consts if type(c) is CodeType and c.co_name == body.__name__]
    shipped, body.__code__ = body.__code__, code
    try:
        yield
    finally:
        body.__code__ = shipped
