"""Tasks side by side, each in a process. One that is killed costs only its own task."""

import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import suppress
from multiprocessing import Pipe, Process, parent_process
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import Any, TypeVar

from hahmo.numeric import require

MAX_JOBS = 60  # Windows can wait for no more processes at once
GRACE = 5  # seconds for a worker to end its subject

Task = TypeVar("Task")
T = TypeVar("T")


def require_jobs(jobs: int) -> None:
    require(1 <= jobs <= MAX_JOBS, f"jobs must be from 1 to {MAX_JOBS}")


def as_they_finish(
    work: Callable[[Task], T], tasks: Sequence[Task], jobs: int, if_lost: Callable[[Task], T]
) -> Generator[tuple[int, T], None, None]:
    """Yield the place and the result of each task. Closing this ends the work under way."""
    if jobs == 1:
        yield from enumerate(map(work, tasks))
        return
    waiting = list(reversed(range(len(tasks))))
    workers: dict[Connection, Process] = {}
    busy: dict[Connection, int] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                line = next((x for x in workers if x not in busy), None) or _hired(workers, work)
                busy[line] = waiting.pop()
                with suppress(OSError):  # reading will tell that it has ended
                    line.send(tasks[busy[line]])
            for line in filter(wait(busy).__contains__, list(busy)):
                place = busy.pop(line)
                try:
                    result = line.recv()
                except (EOFError, OSError):
                    workers.pop(line).join()
                    result = if_lost(tasks[place])
                yield place, result
    finally:
        for worker in workers.values():
            worker.terminate()
        for worker in workers.values():
            worker.join(GRACE)
            worker.kill()


def in_order(arrivals: Iterable[tuple[int, T]], finished: dict[int, T]) -> Iterator[T]:
    """Keep each result in `finished` as it comes, and yield it after those before it."""
    due = 0
    for place, result in arrivals:
        finished[place] = result
        while due in finished:
            yield finished[due]
            due += 1


def _hired(workers: dict[Connection, Process], work: Callable[[Any], Any]) -> Connection:
    ours, theirs = Pipe()
    worker = Process(target=_serve, args=(theirs, work), daemon=True)
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)  # so that it starts deaf to Ctrl-C
    try:
        worker.start()
    finally:
        signal.signal(signal.SIGINT, handler)
    workers[ours] = worker
    theirs.close()
    return ours


def _serve(line: Connection, work: Callable[[Any], Any]) -> None:
    # Ctrl-C is the parent's to act on. When that ends this process, it unwinds first, so that no
    # subject outlives it; and by an interrupt, since Hypothesis would take an exit for a failure.
    signal.signal(signal.SIGINT, lambda *_: None)
    with suppress(EOFError, ConnectionError, KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        Thread(target=_end_with_the_parent, daemon=True).start()
        while True:
            line.send(work(line.recv()))


def _end_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)
