"""Finding how a subject wants to be called, and saying it."""

import ast
import builtins
import re
from itertools import islice

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.calling.calls import Call, calls
from hahmo.crosscheck.calling.search import Search
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.precision import SINGLE
from hahmo.crosscheck.subjects import Subject
from hahmo.crosscheck.subjects.base import F
from hahmo.crosscheck.subjects.command import Command
from hahmo.crosscheck.subjects.python import PYTHON
from hahmo.crosscheck.trials import Bench
from hahmo.crosscheck.worker import Layout
from hahmo.numeric import InvalidInput, require

MAX_CALLS = 1000


def set_up(operation: Operation, subject: Subject, call: str | None, seed: int) -> Bench:
    """Find the layout. A `call` settles all of it but the containers and the order of results."""
    plain = Layout(
        call or "f",
        subject.containers[0],
        operation.estimator,
        single=operation.precision == SINGLE,
        decides=operation.decides,
    )
    if call:
        _require_usable(subject, plain)
    is_given = bool(call) or isinstance(subject, Command)
    ways = [Call(plain.expression, ())] if is_given else calls(operation, subject)
    search = Search(Bench(operation, subject, plain), seed, may_pick=not is_given)
    return search.best(islice(ways, MAX_CALLS))


def _require_usable(subject: Subject, layout: Layout) -> None:
    language, call = subject.language, layout.expression
    require(
        not isinstance(subject, Command), "a command takes named arguments, so it needs no call"
    )
    if language is PYTHON:
        has_numpy = True in subject.containers
        require(has_numpy or not layout.names_numpy, f"the call {call!r} needs NumPy, for np")
        return
    parsed = subject.call(Layout(language.unevaluated.format(call), False, None), {})
    require(
        parsed.failure is None,
        f"the call {call!r} is not an expression in {language.title}: {parsed.message}",
    )


def require_valid_call(operation: Operation, call: str, subject: Subject) -> None:
    """Refuse a `--call` that could not run, as far as can be told before the subject is loaded."""
    if subject.language is not PYTHON:
        require(re.search(F, call), f"the call {call!r} never uses f, the subject")
        return
    try:
        nodes = list(ast.walk(ast.parse(call, mode="eval")))
    except (SyntaxError, ValueError) as error:
        raise InvalidInput(
            f"the call {call!r} is not a Python expression: {error.args[0]}"
        ) from None
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    offered = ["f", *operation.arguments, "np"]
    for name in (node.id for node in names):
        require(
            name in bound or name in offered or hasattr(builtins, name),
            f"the call {call!r} uses the unknown name {name}. It can use: {', '.join(offered)}",
        )
    require(any(node.id == "f" for node in names), f"the call {call!r} never uses f, the subject")


def called_as(bench: Bench, is_estimator: bool) -> str:
    steps = bench.layout.estimator if is_estimator else None
    call = bench.subject.language.spelled(bench.layout, bench.subject.name)
    return ".".join([call, *(steps or ())])


def containers(bench: Bench) -> str:
    """What the arguments are passed in, as the report says it."""
    language, layout = bench.subject.language, bench.layout
    is_turned = any(turn.format("X") in layout.expression for turn in language.transposes)
    return language.containers[layout.arrays] + ", with one sample a COLUMN" * is_turned


def code_to_paste(bench: Bench, arguments: Arguments, is_estimator: bool) -> str:
    """Code in the subject's language that makes the same call without hahmo."""
    return bench.subject.language.program(bench.subject, bench.layout, arguments, is_estimator)
