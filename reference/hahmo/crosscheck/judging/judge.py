"""The judge: it allows what rounding can explain, and no more. See docs/checking.md.

    allowed = slack (1 + L) max|truth| + max over tries of max|oracle(x + d) - truth| + tiny

Here d is a rounding error of the input, and of a fitted covariance. L is the size of the
logarithms that sound code may work in.
"""

from enum import Enum
from functools import cached_property
from math import inf, sqrt
from operator import le
from random import Random
from typing import TYPE_CHECKING

from hahmo.crosscheck.arguments import Arguments, leaves, points
from hahmo.crosscheck.judging.rounding_error import perturbed
from hahmo.crosscheck.judging.truth import Truth, distance
from hahmo.crosscheck.precision import Precision
from hahmo.crosscheck.slips import ROUNDED_FIT, Slips
from hahmo.crosscheck.worker import Outcome
from hahmo.numeric import InvalidInput

if TYPE_CHECKING:
    from hahmo.crosscheck.operation import Operation

TRIES = 4

# An error so many times what one try explains needs no more tries.
GROSS = 10_000

# An allowance above this share of the truth would pass a wrong answer, so it shows nothing.
VAGUE = 0.01

# Labels say little: so many wrong ones must be explained, or a match could be luck.
WRONG_LABELS = 3


class Ruling(Enum):
    AGREES = "agrees"
    UNDECIDED = "undecided"
    FAILS = "fails"


class Judge(Truth):
    """The truth of one case, and the error that each of its rows allows."""

    is_smooth = True  # whether the numbers of the truth follow every small change of the input

    def __init__(
        self,
        operation: "Operation",
        arguments: Arguments,
        slips: Slips,
        precision: Precision | None = None,
    ) -> None:
        super().__init__(operation, arguments, slips)
        self.precision = precision or operation.precision
        self._moves: list[list[float]] = []

    @cached_property
    def allowances(self) -> list[float]:
        """For each row of the truth, the error that rounding can explain."""
        return self._allowed(TRIES)

    @property
    def is_decisive(self) -> bool:
        """Whether an answer within the allowances is sure to be right, and any other wrong."""
        if self.truth is None or inf in self.allowances or max(self._sizes) > self.precision.huge:
            return False
        tiny, rows = self.precision.tiny, zip(self.allowances, self._sizes, strict=True)
        return not any(size > tiny and allowed > VAGUE * size + tiny for allowed, size in rows)

    @property
    def is_open(self) -> bool:
        """Whether a tie lets numbers pass that are not near the truth."""
        return False

    @cached_property
    def admissible(self) -> list[list[int]]:
        """For each point of a decision, the labels that pass."""
        labels = range(len(self.truth[0]))
        errors = [self._errors(Outcome([label] * len(self.truth))) for label in labels]
        return [
            [label for label in labels if errors[label][i] <= allowed]
            for i, allowed in enumerate(self.allowances)
        ]

    @staticmethod
    def remark(allowed: float, scores: list[list[float]] | None) -> str:
        """What a report says beside the expected answer."""
        if scores:
            return f"the discriminants are {', '.join(map(str, scores))}"
        return f"rounding can explain an error of {allowed:.1e}"

    def hint(self, outcome: Outcome) -> str | None:
        """What can be said of a wrong answer that has no known cause."""
        return None

    def gravity(self, outcome: Outcome) -> float:
        """How plain to see an error is: its share of the truth, up to a tenth."""
        if self.truth is None or self.operation.decides:
            return 0.1
        pairs = zip(self._errors(outcome), self._sizes, strict=True)
        return max(min(0.1, error / (size or self.precision.tiny)) for error, size in pairs)

    def rule(self, outcome: Outcome) -> Ruling:
        if self.truth is None:
            return Ruling.UNDECIDED
        if self.is_within(outcome, self.precision.slack):  # most answers need no perturbed runs
            return Ruling.AGREES
        errors, first = self._errors(outcome), self._allowed(1)
        if inf in first or max(self._sizes) > self.precision.huge:
            return Ruling.UNDECIDED  # rounding could make this input invalid, or this answer
        if any(GROSS * allowed < error < inf for error, allowed in zip(errors, first, strict=True)):
            return Ruling.FAILS
        if inf in self.allowances:
            return Ruling.UNDECIDED
        if not all(map(le, errors, self.allowances)):
            return Ruling.FAILS
        return Ruling.AGREES if self.is_decisive else Ruling.UNDECIDED

    def _allowed(self, tries: int) -> list[float]:
        self._moves += [self._move(k) for k in range(len(self._moves), tries)]
        moves_by_row = zip(*self._moves[:tries], strict=True)  # whatever was asked of it before
        slack, tiny = self.precision.slack, self.precision.tiny
        return [
            slack * (size + L if self.operation.is_log or inf == L else size * (1 + L))
            + max(moves)
            + tiny
            for L, size, moves in zip(self._logs, self._sizes, moves_by_row, strict=True)
        ]

    def _move(self, attempt: int) -> list[float]:
        """How far each row of the truth moves under one rounding error of the input."""
        rng = Random(f"{attempt} {self.arguments}")
        is_fitted = {"y", "A"}.intersection(self.arguments)
        fit = {ROUNDED_FIT: ("", (self.precision, rng.random()))} if is_fitted else {}
        try:
            nearby = self._oracle(perturbed(self.arguments, self.precision, rng), self.slips | fit)
        except InvalidInput:
            return [inf] * len(self._sizes)
        return list(map(distance, self._rows, self._in_rows(nearby)))

    @cached_property
    def _logs(self) -> list[float]:
        count = len(self._sizes)
        if not self.operation.logs:
            return [0.0] * count
        try:
            scores = self.operation.logs(self.slips, **self.arguments)
        except InvalidInput:  # the truth is infinite
            return [inf] * count
        if self.operation.is_pointwise:
            return [abs(max(row)) for row in scores]
        rows = scores if self.operation.has_parts else [leaves(scores)]
        return [max(abs(max(row)) for row in rows)] * count

    @cached_property
    def _band(self) -> float:
        """By how much rounding can change a difference of two distances."""
        places = points(self.arguments)
        largest: float = max(map(abs, leaves(places)))
        return 4 * self.precision.slack * largest * sqrt(len(places[0]))
