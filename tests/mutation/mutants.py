"""Mutmut's mutants of `hahmo.notes`, and a way to put one in place without touching a file."""

import __future__

import ast
import gc
import re
from itertools import takewhile
from pathlib import Path
from types import FunctionType
from typing import NamedTuple

import libcst as cst
from mutmut.mutation.file_mutation import MutationVisitor, deep_replace
from mutmut.mutation.mutators import mutation_operators
from mutmut.mutation.pragma_handling import IgnoredCode

import hahmo.notes

NOTES = Path(hahmo.notes.__file__).parent
CONTEXT = 6  # tokens on each side of a change


class Function(NamedTuple):
    name: str  # as in decision.problem.Problem.evidence
    live: FunctionType
    tree: cst.FunctionDef

    def source(self, tree=None):
        """Without decorators, docstring, comments and line breaks within a statement."""
        [definition] = ast.parse(cst.Module([tree or self.tree]).code).body
        definition.decorator_list = []
        definition.body = definition.body[bool(ast.get_docstring(definition)) :] or [ast.Pass()]
        return ast.unparse(definition)

    def become(self, source, first_line="pass"):
        """Make every caller run this source. The decorators and annotations stay as they are."""
        [definition] = ast.parse(source).body
        cells = self.live.__code__.co_freevars  # the cell of super() must stay, even if unused
        definition.body[:0] = ast.parse("\n".join([first_line, *cells])).body
        module = ast.parse("class Holder: pass")
        module.body[0].body = [definition]
        made = {}
        code = compile(module, "<mutant>", "exec", __future__.annotations.compiler_flag)
        exec(code, self.live.__globals__, made)
        for part in ("__code__", "__defaults__", "__kwdefaults__"):
            setattr(self.live, part, getattr(vars(made["Holder"])[definition.name], part))


class Mutant(NamedTuple):
    function: Function
    old: cst.CSTNode
    new: cst.CSTNode

    def source(self):
        return self.function.source(deep_replace(self.function.tree, self.old, self.new))


class _Visitor(MutationVisitor):
    """Mutmut's own choice of places, but with decorated functions, which it would pass over."""

    def _skip_node_and_children(self, node):
        return not isinstance(node, cst.FunctionDef) and super()._skip_node_and_children(node)


def mutants(files=None):
    """Every mutant of every function and method, in the order of the source."""
    paths = {
        f"{path.parent.name}.{path.stem}": path
        for path in sorted(files or NOTES.glob("*/[!_]*.py"))
    }
    for path in paths.values():
        __import__(".".join(path.relative_to(NOTES.parents[1]).with_suffix("").parts))
    functions = [f for f in gc.get_objects() if type(f) is FunctionType]
    live = {(f.__code__.co_filename, f.__code__.co_qualname): f for f in functions}
    for module, path in paths.items():
        visitor = _Visitor(mutation_operators, IgnoredCode(set(), set(), set()))
        parsed = cst.MetadataWrapper(cst.parse_module(path.read_text("utf-8"))).visit(visitor)
        for name, tree in _definitions(parsed):
            function = Function(f"{module}.{name}", live[str(path), name], tree)
            for m in visitor.mutations:
                if m.contained_by_top_level_function is tree:
                    yield Mutant(function, m.original_node, m.mutated_node)


def _definitions(scope, prefix=""):
    for node in scope.body:
        if isinstance(node, cst.FunctionDef):
            yield prefix + node.name.value, node
        elif isinstance(node, cst.ClassDef):
            yield from _definitions(node.body, f"{node.name.value}.")


def change(before, after):
    """Show where two texts differ, as in `if a «< → <=» b:`."""
    old, new = (re.findall(r"\s*(?:\w+|[<>=!*/]+|\S)", text) for text in (before, after))
    head = _shared_start([old, new])
    old, new = old[len(head) :], new[len(head) :]
    tail = _shared_start([old[::-1], new[::-1]])[::-1]
    old, new = ("".join(x[: len(x) - len(tail)]).strip() for x in (old, new))
    left = "".join(head[-CONTEXT:]).rpartition("\n")[2]
    right = "".join(tail[:CONTEXT]).partition("\n")[0]
    return " ".join(f"{left} «{old} → {new}» {right}".split())


def _shared_start(lists):
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(*lists, strict=False))
    return [token for token, _ in pairs]
