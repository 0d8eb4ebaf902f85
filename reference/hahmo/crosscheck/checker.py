"""The main job: check one subject on one operation."""

import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from textwrap import fill
from typing import Any

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.cases import PLAIN, Case
from hahmo.crosscheck.cases import cases as generated
from hahmo.crosscheck.causes import CONVENTIONS
from hahmo.crosscheck.diagnosis import Diagnosis
from hahmo.crosscheck.judge import Ruling
from hahmo.crosscheck.layouts import find_layout, require_valid_call, spelled
from hahmo.crosscheck.matching import Trial
from hahmo.crosscheck.operations import Operation, operation_named
from hahmo.crosscheck.results import Result
from hahmo.crosscheck.subjects import InChild, InProcess, Subject, Unloadable
from hahmo.crosscheck.worker import Layout, Outcome
from hahmo.numeric import one_of, require
from hahmo.numeric.boundary import rounding_to

DEFAULT_CASES = 150
MAX_CASES = 100_000
DEFAULT_TIMEOUT = 10.0
MAX_TIMEOUT = 86_400


def check(
    operation: str,
    subject: Any,
    *,
    call: str | None = None,
    accept: Sequence[str] = (),
    seed: int = 0,
    cases: int = DEFAULT_CASES,
    timeout: float = DEFAULT_TIMEOUT,
    progress: Callable[[Iterable[Case], int], Iterable[Case]] = lambda steps, _: steps,
) -> Result:
    """Check an implementation of an operation: is it right, and if not, why?

    The subject is a function, an estimator or its class, which runs in this process; or a text
    such as "numpy:cov" or "mine.py:cov", which runs in a child process with a time limit.

    >>> import math
    >>> check("euclidean", math.dist).verdict
    'agrees'
    >>> result = check("euclidean", lambda a, b: sum((x - y) ** 2 for x, y in zip(a, b)))
    >>> result.verdict, result.cause
    ('convention', 'squared-distance')
    """
    chosen = operation_named(operation)
    accepted = [accept] if isinstance(accept, str) else list(accept)
    for convention in accepted:
        one_of("convention", convention, CONVENTIONS)
    if call is not None:
        require_valid_call(chosen, call := call.strip())
    require(
        type(cases) is int and 1 <= cases <= MAX_CASES,
        f"cases must be a whole number from 1 to {MAX_CASES}, but is {cases!r}",
    )
    require(0 < timeout <= MAX_TIMEOUT, f"timeout must be over 0 and at most a day, not {timeout}")

    options = {"call": call, "accept": accepted, "cases": cases, "timeout": timeout, "seed": seed}
    runner: Subject
    if isinstance(subject, str | os.PathLike):
        text = os.fspath(subject)
        runner, result = (
            InChild(text, timeout),
            Result(operation, text, _command(operation, text, options)),
        )
    else:
        runner = InProcess(subject)
        result = Result(operation, runner.name, _statement(operation, runner.name, options))
    with closing(runner), rounding_to(None):
        try:
            runner.load()
            layout = find_layout(chosen, runner, call, seed)
            trials = _tried(
                partial(runner.call, layout), progress(generated(chosen, seed, cases), cases)
            )
            _conclude(result, chosen, runner, layout, trials, accepted)
        except Unloadable as error:
            result.error = str(error)
    return result


def _tried(run: Callable[[Arguments], Outcome], cases: Iterable[Case]) -> list[Trial]:
    """Run the cases. A hang or a crash ends its family; a plain one, or a third, ends all."""
    trials, ended = [], set()
    for case in cases:
        if case.family not in ended:
            trials.append(Trial(case, outcome := run(case.arguments)))
            if outcome.failure in ("hangs", "crashes"):
                ended.add(case.family)
                if PLAIN in ended or len(ended) == 3:
                    break
    return trials


def _conclude(
    result: Result,
    operation: Operation,
    subject: Subject,
    layout: Layout,
    trials: list[Trial],
    accepted: list[str],
) -> None:
    name = subject.name
    clashes = name.partition(".")[0] in (*operation.arguments, "np", "model")
    steps = layout.estimator if any(trial.outcome.fitted for trial in trials) else None

    def code(arguments: Arguments) -> str:
        numpy = ["import numpy as np"] if layout.arrays or "np." in layout.expression else []
        lines = [*numpy, *subject.imports, *([f"f = {name}"] if clashes else [])]
        for key, value in arguments.items():
            is_array = layout.arrays and isinstance(value, list)
            line = f"{key} = np.array({value})" if is_array else f"{key} = {value}"
            lines.append(fill(line, 96, subsequent_indent="    ", break_on_hyphens=False))
        call = spelled(layout, "f" if clashes else name)
        last = [f"model = {call}", *(f"model.{step}" for step in steps)] if steps else [call]
        return "\n".join(lines + last)

    diagnosis = Diagnosis(operation, trials, partial(subject.call, layout), code)
    result.findings = diagnosis.findings(accepted)
    result.called_as = ".".join([spelled(layout, name), *(steps or ())])
    result.containers = "NumPy arrays" if layout.arrays else "lists"
    result.conventions = list(diagnosis.conventions)
    result.verdict = "agrees"
    if result.findings:
        gravest = result.findings[0]
        result.verdict, result.cause = gravest.verdict, gravest.cause
        result.counterexample = gravest.counterexample
    for (case, _), ruling in zip(trials, diagnosis.rulings(diagnosis.conventions), strict=True):
        tally = result.cases[PLAIN if case.family == PLAIN else "hard"]
        tally.run += 1
        tally.undecided += ruling is Ruling.UNDECIDED
        if ruling is Ruling.FAILS:
            tally.failed += 1
            tally.failed_by_family[case.family] = tally.failed_by_family.get(case.family, 0) + 1


def _given(options: dict[str, Any]) -> dict[str, Any]:
    defaults = {"cases": DEFAULT_CASES, "timeout": DEFAULT_TIMEOUT}
    return {k: value for k, value in options.items() if value not in (None, [], defaults.get(k))}


def _command(operation: str, subject: str, options: dict[str, Any]) -> str:
    words = ["hahmo", "check", operation, f"./{subject}" if subject.startswith("-") else subject]
    for name, value in _given(options).items():
        for text in map(str, value if name == "accept" else [value]):
            words += [f"--{name}={text}"] if text.startswith("-") else [f"--{name}", text]
    return shlex.join(words)


def _statement(operation: str, name: str, options: dict[str, Any]) -> str:
    keywords = "".join(f", {key}={value!r}" for key, value in _given(options).items())
    return f"hahmo.check({operation!r}, {name}{keywords})"
