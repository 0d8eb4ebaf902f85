"""A progress bar on standard error, for work that takes over a second."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def progress(steps: Iterable[T], total: int) -> Iterable[T]:
    if not sys.stderr.isatty():
        return steps
    from tqdm import tqdm

    return tqdm(steps, total=total, delay=1, leave=False)
