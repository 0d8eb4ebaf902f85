"""Checking many subjects, side by side if asked. None can stop the others."""

import os
import signal
import sys
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import replace
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Protocol

from hahmo.crosscheck.reports.results import Result
from hahmo.numeric import InvalidInput, require

MAX_JOBS = 60  # Windows can wait for no more processes at once

Subjects = Sequence[tuple[str, bool]]  # each text, and whether it is a command


class Checks(Protocol):
    """A `Checker`, or an audit."""

    def check(self, subject: str, *, command: bool) -> Result: ...
    def unchecked(self, subject: str, *, command: bool) -> Result: ...


def require_jobs(jobs: int) -> None:
    require(1 <= jobs <= MAX_JOBS, f"jobs must be from 1 to {MAX_JOBS}")


def as_they_finish(
    checker: Checks, subjects: Subjects, jobs: int
) -> Generator[tuple[int, Result], None, None]:
    """Yield the place and the result of each subject. Closing this ends the work under way."""
    if jobs == 1:
        yield from enumerate(_guarded(checker, *subject) for subject in subjects)
        return
    waiting = list(reversed(range(len(subjects))))
    workers: dict[Connection, Process] = {}
    busy: dict[Connection, int] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                line = next((x for x in workers if x not in busy), None)
                line = line or _hired(workers, checker)
                busy[line] = waiting.pop()
                with suppress(OSError):  # reading will tell that it has ended
                    line.send(subjects[busy[line]])
            for line in filter(wait(busy).__contains__, list(busy)):
                place = busy.pop(line)
                try:
                    result = line.recv()
                except (EOFError, OSError):
                    workers.pop(line).join()
                    result = _lost(checker, *subjects[place], "the process that checked it ended")
                yield place, result
    finally:
        for worker in workers.values():
            worker.terminate()
        for worker in workers.values():
            worker.join()


def _guarded(checker: Checks, subject: str, is_command: bool) -> Result:
    try:
        return checker.check(subject, command=is_command)
    except InvalidInput as error:
        reason = str(error)
    except Exception as error:
        reason = f"hahmo could not check it: {type(error).__name__}: {error}"
    return _lost(checker, subject, is_command, reason)


def _lost(checker: Checks, subject: str, is_command: bool, reason: str) -> Result:
    return replace(checker.unchecked(subject, command=is_command), error=reason)


def _hired(workers: dict[Connection, Process], checker: Checks) -> Connection:
    ours, theirs = Pipe()
    worker = Process(target=_serve, args=(theirs, checker), daemon=True)
    worker.start()
    workers[ours] = worker
    theirs.close()
    return ours


def _serve(line: Connection, checker: Checks) -> None:
    # Ctrl-C is the parent's to act on. An exit, unlike a kill, waits for the subject to be gone.
    signal.signal(signal.SIGINT, lambda *_: None)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    Thread(target=_end_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            line.send(_guarded(checker, *line.recv()))


def _end_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
