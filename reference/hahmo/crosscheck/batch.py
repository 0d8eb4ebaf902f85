"""Checking many subjects, side by side if asked. None can stop the others."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import partial
from typing import Protocol

from hahmo.crosscheck.pool import as_they_finish
from hahmo.crosscheck.reports.results import Result
from hahmo.crosscheck.worker import described
from hahmo.numeric import InvalidInput

Subjects = Sequence[tuple[str, bool]]  # each text, and whether it is a command


class Checks(Protocol):
    """A `Checker`, or an audit."""

    def check(self, subject: str, *, command: bool) -> Result: ...
    def unchecked(self, subject: str, *, command: bool) -> Result: ...


def check_each(
    checker: Checks, subjects: Subjects, jobs: int
) -> Generator[tuple[int, Result], None, None]:
    """Yield the place and the result of each subject, as they finish."""
    if_lost = partial(_lost, checker, "the process that checked it ended")
    return as_they_finish(partial(_guarded, checker), subjects, jobs, if_lost)


def _guarded(checker: Checks, subject: tuple[str, bool]) -> Result:
    try:
        return checker.check(subject[0], command=subject[1])
    except InvalidInput as error:
        return _lost(checker, str(error), subject)
    except Exception as error:
        return _lost(checker, f"hahmo could not check it: {described(error)}", subject)


def _lost(checker: Checks, reason: str, subject: tuple[str, bool]) -> Result:
    return replace(checker.unchecked(subject[0], command=subject[1]), error=reason)
