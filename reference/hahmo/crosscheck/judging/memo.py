"""True answers, kept for the next subject: all get the same cases, and many the same diagnosis."""

import pickle
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

from hahmo.crosscheck.arguments import Arguments

MAX_BYTES = 16 * 2**20  # of the cases whose answers are kept
OVERHEAD = 1000  # bytes an answer


class Memo:
    """It forgets first what has gone unasked for longest."""

    def __init__(self) -> None:
        self.answers: OrderedDict[tuple[Hashable, bytes], Any] = OrderedDict()
        self.bytes = 0

    def answer(self, question: Hashable, arguments: Arguments, work: Callable[[], Any]) -> Any:
        key = question, pickle.dumps(arguments)
        if key not in self.answers:
            self.answers[key] = work()
            self.bytes += len(key[1])
        self.answers.move_to_end(key)
        answer = self.answers[key]
        while self.bytes + OVERHEAD * len(self.answers) > MAX_BYTES:
            (_, packed), _ = self.answers.popitem(last=False)
            self.bytes -= len(packed)
        return answer
