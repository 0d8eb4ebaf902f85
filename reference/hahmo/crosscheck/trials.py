"""Trials: a case, what the subject made of it, and the judge's rulings on that."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.cases import PLAIN, Case
from hahmo.crosscheck.judge import DOUBLE, Judge, Ruling
from hahmo.crosscheck.operations import Operation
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

    def judge(self, slips: Slips, slack: float = DOUBLE) -> Judge:
        return Judge(self.operation, self.arguments, slips, slack)

    def ruling(self, slips: Slips, slack: float = DOUBLE) -> Ruling:
        key = slack, frozenset(slips.items())
        if key not in self._rulings:
            self._rulings[key] = self.judge(slips, slack).rule(self.outcome)
        return self._rulings[key]

    def fails(self, slips: Slips, slack: float = DOUBLE) -> bool:
        return self.ruling(slips, slack) is Ruling.FAILS

    def agrees(self, slips: Slips, slack: float = DOUBLE) -> bool:
        return self.ruling(slips, slack) is Ruling.AGREES


class Bench(NamedTuple):
    """A subject, set up to be called in one way."""

    operation: Operation
    subject: Subject
    layout: Layout

    def trial(self, family: str, arguments: Arguments) -> Trial:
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
