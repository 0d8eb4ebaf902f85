"""Mutate the proved functions, and run only the proofs on symbols. New survivors are an error."""

import ast
import inspect
import re
import sys
from functools import cache
from pathlib import Path

from mutants import mutants
from run import ROOT, main

sys.path.append(str(ROOT))

from proofs.engine import Theorem, loops
from proofs.theorems import THEOREMS

FAST_ROUTE = re.compile(r"Rational|AllButOne|Many|FINITE|_definite")


class _OnSymbols(ast.NodeTransformer):
    """Drops what no theorem speaks of: the words of a refusal, and the kernels' fast routes."""

    def visit_Call(self, node):
        if ast.unparse(node.func) in ("require", "InvalidInput"):
            node.args = node.args[:-1]
        return self.generic_visit(node)

    def visit_If(self, node):
        return ast.Pass() if FAST_ROUTE.search(ast.unparse(node.test)) else self.generic_visit(node)


def _on_symbols(source):
    return ast.dump(_OnSymbols().visit(ast.parse(source)))


def candidates():
    proved = {inspect.unwrap(f) for theorem in THEOREMS for f in theorem.functions}
    shipped = cache(lambda function: _on_symbols(function.source()))
    for mutant in mutants({Path(f.__code__.co_filename) for f in proved}):
        function = mutant.function
        if function.live in proved and _on_symbols(mutant.source()) != shipped(function):
            yield mutant


if __name__ == "__main__":
    Theorem.check = Theorem.prove  # a kill by a witness would be that of an ordinary test
    loops.require_running = lambda *_: None  # it would kill a loop's every mutant, however harmless
    unlisted = main(
        candidates, [ROOT / "proofs/tests/test_proofs.py"], ROOT / "proofs/survivors.txt"
    )
    raise SystemExit(bool(unlisted))
