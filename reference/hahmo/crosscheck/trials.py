"""Trials: a case, what the subject made of it, and the judge's rulings on that."""

from collections.abc import Iterable, Iterator
from math import isfinite
from typing import NamedTuple

from hahmo.crosscheck.arguments import Arguments, leaves
from hahmo.crosscheck.cases.generated import PLAIN, Case, representable
from hahmo.crosscheck.judging.judge import Judge, Ruling
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.precision import Precision
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.subjects import Subject
from hahmo.crosscheck.worker import Layout, Outcome


class Trial:
    def __init__(self, operation: Operation, case: Case, outcome: Outcome) -> None:
        self.operation, self.outcome = operation, outcome
        self.family, self.arguments = case
        self.is_plain = case.family == PLAIN
        self.is_answered = outcome.failure is None
        self.is_fatal = outcome.failure in ("hangs", "crashes")
        self._rulings: dict[object, Ruling] = {}

    @property
    def is_finite(self) -> bool:
        return all(isfinite(x) for x in leaves(self.outcome.value) if type(x) is float)

    def judge(self, slips: Slips, precision: Precision | None = None) -> Judge:
        return self.operation.judge_of(self.arguments, slips, precision)

    def ruling(self, slips: Slips, precision: Precision | None = None) -> Ruling:
        key = precision or self.operation.precision, frozenset(slips.items())
        if key not in self._rulings:
            self._rulings[key] = self.judge(slips, precision).rule(self.outcome)
        return self._rulings[key]

    def fails(self, slips: Slips, precision: Precision | None = None) -> bool:
        return self.ruling(slips, precision) is Ruling.FAILS

    def agrees(self, slips: Slips, precision: Precision | None = None) -> bool:
        return self.ruling(slips, precision) is Ruling.AGREES


class Bench(NamedTuple):
    """A subject, set up to be called in one way."""

    operation: Operation
    subject: Subject
    layout: Layout

    def trial(self, family: str, arguments: Arguments) -> Trial:
        arguments = representable(self.operation, arguments)
        outcome = self.subject.call(self.layout, arguments)
        return Trial(self.operation, Case(family, arguments), outcome)

    def trials(self, cases: Iterable[Case]) -> Iterator[Trial]:
        """Run the cases. A hang or a crash ends its family; a plain one, or a third, ends all."""
        ended: set[str] = set()
        for case in cases:
            if case.family not in ended:
                yield (trial := self.trial(*case))
                if trial.is_fatal:
                    ended.add(case.family)
                    if trial.is_plain or len(ended) == 3:
                        return
