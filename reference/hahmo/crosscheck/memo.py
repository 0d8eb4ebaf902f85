"""What one check leaves for the next: all subjects get the same cases, many the same diagnosis."""

import pickle
from collections import OrderedDict
from collections.abc import Callable, Hashable
from random import Random
from typing import Any

from hahmo.crosscheck.arguments import Arguments

MAX_BYTES = 16 * 2**20  # of the cases whose judges are kept
OVERHEAD = 4000  # bytes a judge


class Memo:
    """It forgets first the judge that has gone unasked for longest."""

    def __init__(self) -> None:
        self.plain: dict[int | str, tuple[Random, list[Any]]] = {}  # the cases so far, by seed
        self.judges: OrderedDict[tuple[Hashable, bytes], Any] = OrderedDict()
        self.bytes = 0

    def __reduce__(self) -> tuple[Any, ...]:
        """Judges cannot be pickled, so a process that is spawned starts afresh."""
        return Memo, ()

    def judge(self, question: Hashable, arguments: Arguments, make: Callable[[], Any]) -> Any:
        key = question, pickle.dumps(arguments)
        if key not in self.judges:
            self.judges[key] = make()
            self.bytes += len(key[1])
        self.judges.move_to_end(key)
        judge = self.judges[key]
        while self.bytes + OVERHEAD * len(self.judges) > MAX_BYTES:
            (_, packed), _ = self.judges.popitem(last=False)
            self.bytes -= len(packed)
        return judge
