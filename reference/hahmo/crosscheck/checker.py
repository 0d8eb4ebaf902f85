"""The main job: check one subject on one operation."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, fields
from typing import Any

from hahmo.crosscheck.calling.layouts import called_as, containers, require_valid_call, set_up
from hahmo.crosscheck.cases.generated import PLAIN_SHARE, Case
from hahmo.crosscheck.cases.generated import cases as generated
from hahmo.crosscheck.cases.own_data import own_cases, own_trials
from hahmo.crosscheck.memo import Memo
from hahmo.crosscheck.naming.causes import CAUSES, CONVENTIONS
from hahmo.crosscheck.naming.diagnosis import Diagnosis
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.operations import operation_named
from hahmo.crosscheck.reports.replay import as_command, as_statement
from hahmo.crosscheck.reports.results import Result
from hahmo.crosscheck.subjects import Subject, Unloadable, open_subject
from hahmo.crosscheck.trials import Bench, Trial
from hahmo.numeric import one_of, require
from hahmo.numeric.boundary import rounding_to
from hahmo.numeric.errors import require_count, require_seed

DEFAULT_CASES = 150
MAX_CASES = 100_000
DEFAULT_TIMEOUT = 10.0
MAX_TIMEOUT = 86_400

_UNSAID = ("operation", "python", "domain")  # among the options of a replay

Progress = Callable[[Iterable[Case], int], Iterable[Case]]


def check(
    operation: str,
    subject: Any,
    *,
    command: bool = False,
    progress: Progress = lambda steps, _: steps,
    **options: Any,
) -> Result:
    """Check an implementation of an operation: is it right, and if not, why?

    The subject is a function, an estimator or its class, which runs in this process; or a text
    such as "numpy:cov" or "mycov.m", which runs in a child process with a time limit.
    With `command`, the text is a program and its arguments. See docs/subjects.md.
    The options are the fields of `Checker`: call, accept, known, data, label, seed, cases,
    timeout, precision, extreme and python.

    >>> import math
    >>> check("euclidean", math.dist).verdict
    'agrees'
    >>> result = check("euclidean", lambda a, b: sum((x - y) ** 2 for x, y in zip(a, b)))
    >>> result.verdict, result.cause
    ('convention', 'squared-distance')
    """
    return Checker(operation, **options).check(subject, command=command, progress=progress)


@dataclass
class Checker:
    """The options of a check. All its subjects share the cases and the true answers."""

    operation: str
    call: str | None = None
    accept: Sequence[str] = ()
    known: Sequence[str] = ()
    data: str | os.PathLike[str] | None = None
    label: str | int | None = None
    cases: int = DEFAULT_CASES
    timeout: float = DEFAULT_TIMEOUT
    precision: str = "double"
    extreme: bool = False
    seed: int = 0
    python: str | None = None
    domain: Callable[[Operation], Operation] | None = None

    def __post_init__(self) -> None:
        self._memo, self._generated = Memo(), list[Case]()
        chosen = self._chosen()
        self.accept = _names("convention", self.accept, CONVENTIONS)
        self.known = _names("cause", self.known, CAUSES)
        for cause in self.known:
            require(cause not in self.accept, f"{cause} cannot be both accepted and a known fault")
        if self.call is not None:
            require(isinstance(self.call, str), "call must be a text, such as 'f(X, ddof=0)'")
            self.call = self.call.strip()
        require_seed(self.seed)
        require_count("cases", self.cases, MAX_CASES)
        require_timeout(self.timeout)
        require(self.data is not None or self.label is None, "a label column needs data")
        self._own = None
        if self.data is not None:
            require(not self.extreme, "data takes the place of the hard cases, extreme ones too")
            hard = max(1, round(self.cases * (1 - PLAIN_SHARE)))
            with rounding_to(None):
                self._own = own_cases(chosen, self.data, self.label, self.seed, hard)

    def opened(self, subject: Any, *, command: bool = False) -> Subject:
        """The subject, not yet loaded. A call that cannot suit it is refused."""
        runner = open_subject(subject, timeout=self.timeout, command=command, python=self.python)
        if self.call is not None:
            require_valid_call(self._chosen(), self.call, runner)
        return runner

    def unchecked(self, subject: Any, *, command: bool = False) -> Result:
        """The result of a subject that has not been loaded."""
        options = {f.name: getattr(self, f.name) for f in fields(self) if f.name not in _UNSAID}
        options |= {"data": self.data and os.fspath(self.data), "extreme": self.extreme or None}
        if isinstance(subject, str | os.PathLike):
            name = os.fspath(subject)
            python = self.python and os.fspath(self.python)
            named = {"command": name} if command else {"python": python}
            replay = as_command(self.operation, name, _given(named | options))
        else:
            name = self.opened(subject).name
            replay = as_statement(self.operation, name, _given(options))
        read = self._own.read if self._own else None
        return Result(self.operation, name, replay, known=list(self.known), data=read)

    def check(
        self, subject: Any, *, command: bool = False, progress: Progress = lambda steps, _: steps
    ) -> Result:
        runner = self.opened(subject, command=command)
        result = self.unchecked(subject, command=command)
        with closing(runner), rounding_to(None):
            try:
                runner.load()
                chosen = _as_it_names_them(self._chosen(), runner)
                bench = set_up(chosen, runner, self.call, self.seed)
                diagnosis = Diagnosis(bench, self._trials(bench, progress))
                _conclude(result, _in_its_better_containers(diagnosis), list(self.accept))
            except Unloadable as error:
                result.error = str(error)
        return result

    def _chosen(self) -> Operation:
        whole = operation_named(self.operation, self.precision, extreme=self.extreme)
        return (self.domain(whole) if self.domain else whole)._replace(memo=self._memo)

    def _trials(self, bench: Bench, progress: Progress) -> list[Trial]:
        if not self._generated:
            chosen = self._chosen()._replace(families="") if self._own else self._chosen()
            self._generated = list(progress(generated(chosen, self.seed, self.cases), self.cases))
        trials = list(bench.trials(progress(self._generated, len(self._generated))))
        if self._own and not trials[-1].is_fatal:
            trials += own_trials(bench, progress(self._own.cases, len(self._own.cases)))
        return trials


def require_timeout(timeout: float) -> None:
    require(
        isinstance(timeout, int | float) and 0 < timeout <= MAX_TIMEOUT,
        f"timeout must be over 0 seconds and at most a day, but is {timeout!r}",
    )


def _names(noun: str, given: Sequence[str], known: Collection[str]) -> list[str]:
    names = [given] if isinstance(given, str) else given or ()
    return list(dict.fromkeys(one_of(noun, name, known) for name in names))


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
    result.gone = [c for c in result.known if all(f.cause != c for f in result.findings)]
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
