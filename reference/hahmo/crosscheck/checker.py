"""The main job: check one subject on one operation."""

import os
import re
import shlex
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import Any

from hahmo.crosscheck.cases import Case
from hahmo.crosscheck.cases import cases as generated
from hahmo.crosscheck.causes import CONVENTIONS
from hahmo.crosscheck.diagnosis import Diagnosis
from hahmo.crosscheck.layouts import called_as, containers, require_valid_call, set_up
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.operations import operation_named
from hahmo.crosscheck.results import Result
from hahmo.crosscheck.subjects import Subject, Unloadable, open_subject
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
    precision: str = "double",
    extreme: bool = False,
    command: bool = False,
    python: str | None = None,
    domain: Callable[[Operation], Operation] = lambda whole: whole,
    progress: Callable[[Iterable[Case], int], Iterable[Case]] = lambda steps, _: steps,
) -> Result:
    """Check an implementation of an operation: is it right, and if not, why?

    The subject is a function, an estimator or its class, which runs in this process; or a text
    such as "numpy:cov" or "mycov.m", which runs in a child process with a time limit.
    With `command`, the text is a program and its arguments. See docs/subjects.md.

    >>> import math
    >>> check("euclidean", math.dist).verdict
    'agrees'
    >>> result = check("euclidean", lambda a, b: sum((x - y) ** 2 for x, y in zip(a, b)))
    >>> result.verdict, result.cause
    ('convention', 'squared-distance')
    """
    chosen = domain(operation_named(operation, precision, extreme=extreme))
    accepted = [accept] if isinstance(accept, str) else list(accept or ())
    for convention in accepted:
        one_of("convention", convention, CONVENTIONS)
    runner = open_subject(subject, timeout=timeout, command=command, python=python)
    if call is not None:
        require(isinstance(call, str), "call must be a text, such as 'f(X, ddof=0)'")
        require_valid_call(chosen, call := call.strip(), runner)
    require(
        type(cases) is int and 1 <= cases <= MAX_CASES,
        f"cases must be a whole number from 1 to {MAX_CASES}, but is {cases!r}",
    )
    require(
        isinstance(timeout, int | float) and 0 < timeout <= MAX_TIMEOUT,
        f"timeout must be over 0 seconds and at most a day, but is {timeout!r}",
    )

    options = {"call": call, "accept": accepted, "cases": cases, "timeout": timeout}
    options |= {"precision": precision, "extreme": extreme or None, "seed": seed}
    if isinstance(subject, str | os.PathLike):
        text = os.fspath(subject)
        named = {"command": text} if command else {"python": python and os.fspath(python)}
        result = Result(operation, text, _command(operation, text, named | options))
    else:
        result = Result(operation, runner.name, _statement(operation, runner.name, options))
    with closing(runner), rounding_to(None):
        try:
            runner.load()
            bench = set_up(_as_it_names_them(chosen, runner), runner, call, seed)
            trials = list(bench.trials(progress(generated(chosen, seed, cases), cases)))
            _conclude(result, _in_its_better_containers(Diagnosis(bench, trials)), accepted)
        except Unloadable as error:
            result.error = str(error)
    return result


def _as_it_names_them(operation: Operation, subject: Subject) -> Operation:
    """A distance that takes the inverse, and one that forgets to invert, give the same numbers."""
    covariance = re.compile(r"c|s|sigma|cov(ariance)?_?(mat|matrix)?", re.IGNORECASE)
    if operation.name != "mahalanobis" or not any(map(covariance.fullmatch, subject.keywords)):
        return operation
    causes = {k.replace("takes-", "missing-"): forms for k, forms in operation.causes.items()}
    return operation._replace(causes=causes)


def _in_its_better_containers(diagnosis: Diagnosis) -> Diagnosis:
    """Code for lists can go wrong on arrays, as in swapping two rows, and the other way round."""
    bench, failures = diagnosis.bench, diagnosis.unexplained()
    if len(bench.subject.containers) == 1 or any(trial.is_fatal for trial in failures):
        return diagnosis
    other = bench._replace(layout=bench.layout._replace(arrays=not bench.layout.arrays))
    for trial in failures[:: 1 + len(failures) // 10]:
        again = other.trial(trial.family, trial.arguments)
        if again.is_fatal:
            break
        if again.is_answered and repr(again.outcome.value) != repr(trial.outcome.value):
            cases = [Case(trial.family, trial.arguments) for trial in diagnosis.trials]
            second = Diagnosis(other, list(other.trials(cases)))
            is_whole = len(second.trials) == len(cases)
            return second if is_whole and len(second.unexplained()) < len(failures) else diagnosis
    return diagnosis


def _conclude(result: Result, diagnosis: Diagnosis, accepted: list[str]) -> None:
    result.findings = diagnosis.findings(accepted)
    result.called_as = called_as(diagnosis.bench, diagnosis.is_estimator)
    result.containers = containers(diagnosis.bench)
    result.conventions = list(diagnosis.conventions)
    result.verdict = "agrees"
    if result.findings:
        gravest = result.findings[0]
        result.verdict, result.cause = gravest.verdict, gravest.cause
        result.counterexample = gravest.counterexample
    for trial in diagnosis.trials:
        tally = result.cases["plain" if trial.is_plain else "hard"]
        tally.run += 1
        if trial.fails(diagnosis.conventions):
            tally.failed += 1
            tally.failed_by_family[trial.family] = tally.failed_by_family.get(trial.family, 0) + 1
        elif not trial.agrees(diagnosis.conventions):
            tally.undecided += 1


def _given(options: dict[str, Any]) -> dict[str, Any]:
    defaults = {"cases": DEFAULT_CASES, "timeout": DEFAULT_TIMEOUT, "precision": "double"}
    return {k: value for k, value in options.items() if value not in (None, [], defaults.get(k))}


def _command(operation: str, subject: str, options: dict[str, Any]) -> str:
    words = ["hahmo", "check", operation]
    if "command" not in options:
        words.append(f"./{subject}" if subject.startswith("-") else subject)
    for name, value in _given(options).items():
        words += [f"--{name}"] * (value is True)
        for text in map(str, value if name == "accept" else [value] * (value is not True)):
            words += [f"--{name}={text}"] if text.startswith("-") else [f"--{name}", text]
    return shlex.join(words)


def _statement(operation: str, name: str, options: dict[str, Any]) -> str:
    keywords = "".join(f", {key}={value!r}" for key, value in _given(options).items())
    return f"hahmo.check({operation!r}, {name}{keywords})"
