"""Finding how a subject wants to be called."""

import ast
import builtins
from collections.abc import Iterator
from importlib.util import find_spec
from itertools import permutations

from hahmo.crosscheck.cases import plain_cases
from hahmo.crosscheck.judge import Judge
from hahmo.crosscheck.matching import Trial, matching_slips
from hahmo.crosscheck.operations import Operation
from hahmo.crosscheck.subjects import Subject
from hahmo.crosscheck.worker import Layout
from hahmo.numeric import InvalidInput, require

PROBES = 3


def find_layout(operation: Operation, subject: Subject, call: str | None, seed: int) -> Layout:
    """Return the first layout whose answers are right, or wrong in a known way.

    Failing that: the first whose answers have the right shape, the first that answers at all, or
    the first that the subject's signature takes.
    """
    probes = plain_cases(operation, seed, PROBES)
    judge = Judge(operation, probes[0].arguments, {})
    ranked, seen = [], []
    for layout in _layouts(operation, subject, call):
        first = subject.call(layout, probes[0].arguments)
        if first.failure in ("hangs", "crashes"):
            return layout
        if first.failure is None and first.value not in seen:
            seen.append(first.value)
            trials = [Trial(probes[0], first)]
            trials += [Trial(case, subject.call(layout, case.arguments)) for case in probes[1:]]
            if matching_slips(operation, trials) is not None:
                return layout
        taken = not first.message.startswith("TypeError")
        ranked.append(((judge.fits(first), first.failure is None, first.fitted, taken), layout))
    return max(ranked, key=lambda pair: pair[0])[1]


def _layouts(operation: Operation, subject: Subject, call: str | None) -> Iterator[Layout]:
    usual, *reordered = [f"f({', '.join(order)})" for order in permutations(operation.arguments)]
    estimators = ["f()", "f"] if operation.estimator else []
    expressions = [usual, *estimators, *operation.layouts, *reordered]
    for expression in [call] if call else expressions:
        for arrays in subject.containers:
            yield Layout(expression, arrays, operation.estimator)


def require_valid_call(operation: Operation, call: str) -> None:
    """Refuse a `--call` that could not run whatever the subject."""
    try:
        nodes = list(ast.walk(ast.parse(call, mode="eval")))
    except (SyntaxError, ValueError) as error:
        raise InvalidInput(
            f"the call {call!r} is not a Python expression: {error.args[0]}"
        ) from None
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    offered = ["f", *operation.arguments, *(["np"] if find_spec("numpy") else [])]
    for name in (node.id for node in names):
        require(
            name in bound or name in offered or hasattr(builtins, name),
            f"the call {call!r} uses the unknown name {name}. It can use: {', '.join(offered)}",
        )
    require(any(node.id == "f" for node in names), f"the call {call!r} never uses f, the subject")


def spelled(layout: Layout, name: str) -> str:
    """The expression, with the subject's own name for f."""
    tree = ast.parse(layout.expression, mode="eval")
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id == "f":
            node.id = name
    return ast.unparse(tree)
