"""The judge: it allows what rounding can explain, and no more. See docs/checking.md.

    allowed = slack (1 + L) max|truth| + max over tries of max|oracle(x + d) - truth| + tiny

Here d is a rounding error of the input, and of a fitted covariance. L is the size of the
logarithms that sound code may work in.
"""

from collections.abc import Sequence
from enum import Enum
from functools import cached_property, partial
from math import inf, isfinite, sqrt
from operator import le
from random import Random
from typing import TYPE_CHECKING, Any

from hahmo.crosscheck.arguments import Arguments, leaves, length, mapped, points
from hahmo.crosscheck.judging.rounding_error import perturbed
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

Rows = Sequence[Sequence[float]]


class Ruling(Enum):
    AGREES = "agrees"
    UNDECIDED = "undecided"
    FAILS = "fails"


class Judge:
    """The truth of one case, under some slips, in rows that are each judged by themselves.

    A row is a point to classify, one of EM's three results, or else the whole result.
    """

    is_smooth = True  # whether the numbers of the truth follow every small change of the input

    def __init__(
        self,
        operation: "Operation",
        arguments: Arguments,
        slips: Slips,
        precision: Precision | None = None,
    ) -> None:
        self.operation, self.arguments, self.slips = operation, arguments, slips
        self.precision = precision or operation.precision
        self._moves: list[list[float]] = []
        try:
            self.truth = self._oracle(arguments, slips)
        except InvalidInput:  # such as one row under n - 1: the case has no answer to compare with
            self.truth = None

    @cached_property
    def expected(self) -> Any:
        """The answer, in the form that the subject should give it."""
        if self.operation.decides:
            return [scores.index(max(scores)) for scores in self.truth]
        rows = list(zip(*self.truth, strict=True)) if self._is_transposed else self.truth
        return mapped(lambda x: x, rows)

    @property
    def scores(self) -> list[list[float]] | None:
        """What the true labels are the arg max of."""
        return list(map(list, self.truth)) if self.operation.decides else None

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

    @property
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

    def is_within(self, outcome: Outcome, share: float) -> bool:
        """Whether the answer is off by no more than this share of the truth."""
        return self.truth is not None and all(
            error <= share * size
            for error, size in zip(self._errors(outcome), self._sizes, strict=True)
        )

    def could_be_an_answer(self, outcome: Outcome) -> bool:
        """Whether it holds as many numbers as the truth, or labels that exist."""
        got = list(leaves(outcome.value))
        if self.operation.decides:
            return self.fits(outcome) and all(label in range(len(self.truth[0])) for label in got)
        are_numbers = all(isinstance(x, int | float) for x in got)
        return are_numbers and len(got) == len(list(leaves(self.truth)))

    def fits(self, outcome: Outcome) -> bool:
        """Whether the answer has the right shape. Axes of length 1 do not count."""
        return outcome.failure is None and _shape(outcome.value) == _shape(self.expected)

    def _errors(self, outcome: Outcome) -> list[float]:
        truth = self._rows(self.truth)
        if not self.fits(outcome):
            return [inf] * len(truth)
        if self.operation.decides:
            # Half the gap, since both of the scores compared may be off.
            return [
                (max(scores) - scores[int(label)]) / 2 if label in range(len(scores)) else inf
                for label, scores in zip(leaves(outcome.value), truth, strict=True)
            ]
        return list(map(distance, truth, self._got(outcome)))

    def _got(self, outcome: Outcome) -> Rows:
        """An answer of the right shape, in the rows of the truth."""
        got = list(leaves(outcome.value))
        if self._is_transposed:
            got = [x for i in range(len(self.truth)) for x in got[i :: len(self.truth)]]
        numbers = iter(got)
        return [[next(numbers) for _ in row] for row in self._rows(self.truth)]

    def _allowed(self, tries: int) -> list[float]:
        self._moves += [self._move(k) for k in range(len(self._moves), tries)]
        slack, tiny = self.precision.slack, self.precision.tiny
        return [
            slack * (size + L if self.operation.is_log or inf == L else size * (1 + L))
            + max(moves)
            + tiny
            for L, size, *moves in zip(self._logs, self._sizes, *self._moves, strict=True)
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
        return list(map(distance, self._rows(self.truth), self._rows(nearby)))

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
        rows = scores if self.operation.has_parts else [list(leaves(scores))]
        return [max(abs(max(row)) for row in rows)] * count

    @cached_property
    def _sizes(self) -> list[float]:
        # A logarithm is a sum of terms of order d, however near 0 the sum comes out.
        least = float(length(self.arguments, "d")) if self.operation.is_log else 0.0
        return [max([least, *map(abs, filter(isfinite, row))]) for row in self._rows(self.truth)]

    @cached_property
    def _band(self) -> float:
        """By how much rounding can change a difference of two distances."""
        places = points(self.arguments)
        largest: float = max(map(abs, leaves(places)))
        return 4 * self.precision.slack * largest * sqrt(len(places[0]))

    @property
    def _is_transposed(self) -> bool:
        """A result that is no matrix was transposed on the way in, by its altered formula."""
        return "transposed" in self.slips and isinstance(self.truth[0], list | tuple)

    def _oracle(self, arguments: Arguments, slips: Slips) -> Any:
        work, memo = partial(self._worked_out, arguments, slips), self.operation.memo
        return memo.answer(frozenset(slips.items()), arguments, work) if memo else work()

    def _worked_out(self, arguments: Arguments, slips: Slips) -> Any:
        if self.operation.altered and (slips or self.operation.decides):
            return self.operation.altered(slips, **arguments)
        return self.operation.formula(**arguments)

    def _rows(self, result: Any) -> Rows:
        is_split = self.operation.is_pointwise or self.operation.has_parts
        return [list(leaves(part)) for part in (result if is_split else [result])]


def distance(a: Sequence[float], b: Sequence[float]) -> float:
    gaps = [0.0 if x == y else abs(x - y) for x, y in zip(a, b, strict=True)]
    return max(gaps) if all(map(isfinite, gaps)) else inf


def _shape(value: Any) -> Any:
    """Nested lengths, less those of 1. What is no number has a shape that no truth has."""
    if not isinstance(value, list):
        return () if isinstance(value, int | float) else None
    inner = tuple(map(_shape, value))
    return inner[0] if len(inner) == 1 else inner or None
