"""Vectors of every length, and the shipped loops that may run over them.

Such a vector is known by one entry, at an arbitrary index k, and facts about it hold for all k.
It has no length, items or iterator, so code can reach it only through the functions in `LOOPS`.
Their source is checked to be one pass that treats every entry alike, and to be the code that runs.
By induction on the length, the result is then the body's value at k, or the sum of that over k.
"""

import ast
import inspect
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from hahmo.notes.linear import convex_combination
from hahmo.numeric import dot, minus, scaled, total
from proofs.engine import ring
from proofs.engine.solver import Unproved
from proofs.engine.terms import Term, lift

LOOPS = dot, minus, scaled, convex_combination

_ARITHMETIC = ast.BinOp, ast.UnaryOp, ast.operator, ast.USub, ast.Constant, ast.Name, ast.Load
_TOTAL = """if type(terms) is RationalVector:
    return Fraction(sum(terms.numerators), terms.denominator)
terms = tuple(terms)
types = set(map(type, terms))
if types == {int}:
    return Fraction(sum(terms))
if Real in types and types.issubset(FINITE):
    return Real(interval.add, *terms)
return sum(terms, Fraction())"""


class AnyLength:
    def __init__(self, entry: Term, length: Term) -> None:
        self.entry, self.length = entry, length

    def __eq__(self, other: object) -> bool:
        raise TypeError("compare such vectors entry by entry")

    def __bool__(self) -> bool:
        raise TypeError("such a vector has no truth value")


def at_entries(function: Callable[..., Any], vectors: Sequence[Any]) -> list[Any]:
    """Its value at each index; for vectors of any length, at k."""
    if not isinstance(vectors[0], AnyLength):
        return [function(*entries) for entries in zip(*vectors, strict=True)]
    path = vectors[0].length.path
    if path.is_at_an_entry:
        raise Unproved("a loop within a loop needs a second index, but there is only k")
    path.is_at_an_entry = True
    result = function(*(v.entry for v in vectors))
    path.is_at_an_entry = False
    return [result]


def summed(entry: Any, length: Term) -> Term:
    """The sum over k. It is linear, so only the sums of monomials in the entries are atoms."""
    path, result = length.path, length * 0
    for monomial, a in lift(path, entry).p.items():
        varying = tuple(factor for factor in monomial if factor[0] in path.indexed)
        fixed = tuple(factor for factor in monomial if factor[0] not in path.indexed)
        whole = Term(path, ring.of_atom(path.atom("sum", {varying: 1})[0])) if varying else length
        result += Term(path, {fixed: a}) * whole
    return result


def shape(function: FunctionType) -> tuple[bool, set[str]]:
    """Whether a loop sums, and the arguments that it runs over. Any other code is refused."""
    *routes, last = _statements(function)
    match last:
        case ast.Return(ast.Call(ast.Name(outer), [ast.GeneratorExp(body, [loop])], [])):
            over = re.fullmatch(
                r"(\w+)|zip\((\w+(?:, \w+)*), strict=True\)", ast.unparse(loop.iter)
            )
        case _:
            raise Unproved(f"{function.__name__} does not end in one plain loop")
    vectors = set((over[1] or over[2]).split(", ")) if over else set()
    parameters = set(inspect.signature(function).parameters)
    if not (
        {"total": total, "tuple": tuple}.get(outer) is function.__globals__.get(outer, tuple)
        and set() < vectors <= parameters
        and not loop.ifs
        and all(isinstance(node, _ARITHMETIC) for node in ast.walk(body))
        and _names(body) <= _names(loop.target) | (parameters - vectors)
        and all(_is_fast_route(statement, vectors) for statement in routes)
        and "\n".join(map(ast.unparse, _statements(total))) == _TOTAL
    ):
        raise Unproved(f"{function.__name__} may not treat all entries alike")
    return outer == "total", vectors


@contextmanager
def over_any_length(*functions: Any) -> Iterator[None]:
    """Let these loops take vectors of any length, whoever calls them."""
    with ExitStack() as stack:
        for function in map(inspect.unwrap, functions):
            for part in ("__code__", "__kwdefaults__"):
                stack.callback(setattr, function, part, getattr(function, part))
            function.__kwdefaults__ = {"_target": _extended(function)}
            function.__code__ = (lambda *args, _target: _target(*args)).__code__
        yield


def _extended(function: FunctionType) -> Callable[..., Any]:
    sums, vectors = shape(function)
    names = list(inspect.signature(function).parameters)
    shipped = FunctionType(function.__code__, function.__globals__)

    def call(*args: Any) -> Any:
        long = {name: x for name, x in zip(names, args, strict=True) if isinstance(x, AnyLength)}
        if not long:
            return shipped(*args)
        if long.keys() != vectors:
            raise Unproved(f"{function.__name__} mixes vectors of any length with others")
        first, *_ = long.values()
        at_k = [(x.entry,) if isinstance(x, AnyLength) else x for x in args]
        [result] = at_entries(lambda _: shipped(*at_k), [first])
        return summed(result, first.length) if sums else AnyLength(result[0], first.length)

    return call


def _is_fast_route(statement: ast.stmt, vectors: set[str]) -> bool:
    """A branch that only rational arrays take."""
    if not isinstance(statement, ast.If) or statement.orelse:
        return False
    test = statement.test
    first = test.values[0] if isinstance(test, ast.BoolOp) and type(test.op) is ast.And else test
    arrays = "RationalVector", "ManyPoints"
    return ast.unparse(first) in {
        f"type({name}) is {array}" for name in vectors for array in arrays
    }


def _names(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _statements(function: Any) -> list[ast.stmt]:
    found, code = _definition(function.__globals__["__file__"], function.__name__)
    require_running(function, code)
    return found.body[bool(ast.get_docstring(found)) :]


def require_running(function: FunctionType, code: CodeType) -> None:
    if function.__code__ != code:
        raise Unproved(f"{function.__name__} runs other code than its file holds")


@cache
def _definition(file: str, name: str) -> tuple[ast.FunctionDef, CodeType]:
    """A function as its file has it, and what that compiles to."""
    module = ast.parse(Path(file).read_text("utf-8"))
    [found] = [x for x in module.body if isinstance(x, ast.FunctionDef) and x.name == name]
    constants = compile(module, file, "exec", dont_inherit=True).co_consts
    [code] = [x for x in constants if isinstance(x, CodeType) and x.co_name == name]
    return found, code
