"""Progress on standard error, for work that takes over a second."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from threading import Event, Thread
from time import monotonic
from typing import TypeVar

T = TypeVar("T")


def progress(steps: Iterable[T], total: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return steps
    from tqdm import tqdm

    return tqdm(steps, total=total, delay=1, leave=False)


@contextmanager
def ticking() -> Iterator[None]:
    """Show the time so far, for work that has no steps to count."""
    if not sys.stderr.isatty():
        yield
        return
    done, start = Event(), monotonic()

    def tick() -> None:
        text = ""
        while not done.wait(1):
            text = f"working: {monotonic() - start:.0f} s"
            print(f"\r{text}", end="", file=sys.stderr, flush=True)
        if text:
            print(f"\r{' ' * len(text)}\r", end="", file=sys.stderr, flush=True)

    (clock := Thread(target=tick, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        clock.join()


def print_over_bar(text: str) -> None:
    """Print at once, where the progress bar was. Its next step draws it again."""
    if sys.stderr.isatty():
        print("\r\x1b[K", end="", file=sys.stderr, flush=True)
    print(text, flush=True)
