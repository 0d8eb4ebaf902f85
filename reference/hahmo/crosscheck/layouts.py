"""Finding how a subject wants to be called, and saying it."""

import ast
import builtins
from importlib.util import find_spec
from itertools import permutations
from textwrap import fill

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.cases import plain_cases
from hahmo.crosscheck.causes import MISTAKES
from hahmo.crosscheck.matching import matching_slips
from hahmo.crosscheck.operations import Operation
from hahmo.crosscheck.subjects import Subject
from hahmo.crosscheck.trials import Bench
from hahmo.crosscheck.worker import Layout
from hahmo.numeric import InvalidInput, require

PROBES = 3


def set_up(operation: Operation, subject: Subject, call: str | None, seed: int) -> Bench:
    """Take the first layout whose answers are right, or wrong in a known way.

    A mistake counts only in the first layout to give the right shape: with its arguments swapped,
    one mistake can look like another. Failing that, take the layout that got furthest.
    """
    first_case, *other_cases = plain_cases(operation, seed, PROBES)
    ranked, seen, fitting = [], [], None
    for expression in [call] if call else _expressions(operation, subject):
        for arrays in subject.containers:
            bench = Bench(operation, subject, Layout(expression, arrays, operation.estimator))
            first = bench.trial(*first_case)
            if first.is_fatal:
                return bench
            fits = first.judge({}).fits(first.outcome)
            fitting = fitting or (expression if fits else None)
            if first.is_answered and first.outcome.value not in seen:
                seen.append(first.outcome.value)
                slips = matching_slips([first, *bench.trials(other_cases)])
                is_first = fitting in (None, expression)
                if slips is not None and (is_first or MISTAKES.keys().isdisjoint(slips)):
                    return bench
            taken = not first.outcome.message.startswith("TypeError")
            ranked.append(((fits, first.is_answered, first.outcome.fitted, taken), bench))
    return max(ranked, key=lambda pair: pair[0])[1]


def _expressions(operation: Operation, subject: Subject) -> list[str]:
    names = operation.arguments
    usual, *reordered = [f"f({', '.join(order)})" for order in permutations(names)]
    if set(names).issubset(subject.keywords):  # it says itself which argument is which
        reordered = []
        if subject.keywords[: len(names)] != names:
            usual = f"f({', '.join(f'{name}={name}' for name in names)})"
    return [usual, *(["f()", "f"] if operation.estimator else []), *operation.layouts, *reordered]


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


def called_as(bench: Bench, is_estimator: bool) -> str:
    steps = bench.layout.estimator if is_estimator else None
    return ".".join([_spelled(bench.layout, bench.subject.name), *(steps or ())])


def code_to_paste(bench: Bench, arguments: Arguments, is_estimator: bool) -> str:
    """Python that makes the same call without hahmo."""
    layout, name = bench.layout, bench.subject.name
    lines = ["import numpy as np"] if layout.arrays or layout.names_numpy else []
    lines += bench.subject.imports
    if name.partition(".")[0] in (*arguments, "np", "model"):
        lines, name = [*lines, f"f = {name}"], "f"
    for key, value in arguments.items():
        is_array = layout.arrays and isinstance(value, list)
        line = f"{key} = np.array({value})" if is_array else f"{key} = {value}"
        lines.append(fill(line, 96, subsequent_indent="    ", break_on_hyphens=False))
    if is_estimator and layout.estimator:
        lines += [f"model = {_spelled(layout, name)}", *(f"model.{s}" for s in layout.estimator)]
    else:
        lines.append(_spelled(layout, name))
    return "\n".join(lines)


def _spelled(layout: Layout, name: str) -> str:
    """The expression, with the subject's own name for f."""
    tree = ast.parse(layout.expression, mode="eval")
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id == "f":
            node.id = name
    return ast.unparse(tree)
