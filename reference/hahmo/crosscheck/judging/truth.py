"""The true answer of a case, and how far from it a subject's answer is."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import inf, isfinite
from typing import TYPE_CHECKING, Any

from hahmo.crosscheck.arguments import Arguments, is_flat, leaves, length, mapped
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.worker import Outcome
from hahmo.numeric import InvalidInput

if TYPE_CHECKING:
    from hahmo.crosscheck.operation import Operation

Rows = Sequence[Sequence[float]]


class Truth:
    """The truth of one case, under some slips, in rows that are each compared by themselves.

    A row is a point to classify, one of EM's three results, or else the whole result.
    """

    def __init__(self, operation: "Operation", arguments: Arguments, slips: Slips) -> None:
        self.operation, self.arguments, self.slips = operation, arguments, slips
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

    def fits(self, outcome: Outcome) -> bool:
        """Whether the answer has the right shape. Axes of length 1 do not count."""
        return outcome.failure is None and _shape(outcome.value) == _shape(self.expected)

    def could_be_an_answer(self, outcome: Outcome) -> bool:
        """Whether it holds as many numbers as the truth, or labels that exist."""
        got = leaves(outcome.value)
        if self.operation.decides:
            return self.fits(outcome) and all(label in range(len(self.truth[0])) for label in got)
        are_numbers = all(isinstance(x, int | float) for x in got)
        return are_numbers and len(got) == len(leaves(self.truth))

    def is_within(self, outcome: Outcome, share: float) -> bool:
        """Whether the answer is off by no more than this share of the truth."""
        return self.truth is not None and all(
            error <= share * size
            for error, size in zip(self._errors(outcome), self._sizes, strict=True)
        )

    def is_finitely_off(self, outcome: Outcome) -> bool:
        return inf not in self._errors(outcome)

    def _errors(self, outcome: Outcome) -> list[float]:
        if not self.fits(outcome):
            return [inf] * len(self._rows)
        if self.operation.decides:
            # Half the gap, since both of the scores compared may be off.
            return [
                (max(scores) - scores[int(label)]) / 2 if label in range(len(scores)) else inf
                for label, scores in zip(leaves(outcome.value), self._rows, strict=True)
            ]
        return list(map(distance, self._rows, self._got(outcome)))

    def _got(self, outcome: Outcome) -> Rows:
        """An answer of the right shape, in the rows of the truth."""
        got = leaves(outcome.value)
        if self._is_transposed:
            got = [x for i in range(len(self.truth)) for x in got[i :: len(self.truth)]]
        numbers = iter(got)
        return [list(islice(numbers, len(row))) for row in self._rows]

    @cached_property
    def _rows(self) -> Rows:
        return self._in_rows(self.truth)

    @cached_property
    def _sizes(self) -> list[float]:
        # A logarithm is a sum of terms of order d, however near 0 the sum comes out.
        least = float(length(self.arguments, "d")) if self.operation.is_log else 0.0
        return [max([least, *map(abs, filter(isfinite, row))]) for row in self._rows]

    @property
    def _is_transposed(self) -> bool:
        """A result that is no matrix was transposed on the way in, by its altered formula."""
        return "transposed" in self.slips and isinstance(self.truth[0], list | tuple)

    def _oracle(self, arguments: Arguments, slips: Slips) -> Any:
        if self.operation.altered and (slips or self.operation.decides):
            return self.operation.altered(slips, **arguments)
        return self.operation.formula(**arguments)

    def _in_rows(self, result: Any) -> Rows:
        is_split = self.operation.is_pointwise or self.operation.has_parts
        return list(map(leaves, result if is_split else [result]))


def distance(a: Sequence[float], b: Sequence[float]) -> float:
    gaps = [0.0 if x == y else abs(x - y) for x, y in zip(a, b, strict=True)]
    return max(gaps) if all(map(isfinite, gaps)) else inf


def _shape(value: Any) -> Any:
    """Nested lengths, less those of 1. What is no number has a shape that no truth has."""
    if not isinstance(value, list):
        return () if isinstance(value, int | float) else None
    inner = ((),) * len(value) if is_flat(value) else tuple(map(_shape, value))
    return inner[0] if len(inner) == 1 else inner or None
