"""The judge: it allows what rounding can explain, and no more. See docs/checking.md.

    allowed = slack (1 + L) max|truth| + max over tries of max|oracle(x + d) - truth| + 2^-1022

Here d moves each entry by up to `slack` times the largest entry of its argument, and a fitted
covariance likewise. L is the size of the logarithms that sound code may work in.
"""

from collections.abc import Sequence
from enum import Enum
from functools import cached_property
from math import inf, isfinite
from random import Random
from typing import Any

from hahmo.crosscheck.arguments import (
    PLACES,
    SPREADS,
    WEIGHTS,
    Arguments,
    changed,
    leaves,
    length,
    mapped,
    normalised,
    nudged,
    symmetric,
)
from hahmo.crosscheck.operations import Operation
from hahmo.crosscheck.slips import ROUNDED_FIT, Slips
from hahmo.crosscheck.worker import Outcome
from hahmo.numeric import InvalidInput

DOUBLE = 1024 * 2.0**-52
SINGLE = 32 * 2.0**-23
TRIES = 4
TINY = 2.0**-1022

# An allowance above this share of the truth would pass a wrong answer, so it shows nothing.
VAGUE = 0.01

Rows = Sequence[Sequence[float]]


class Ruling(Enum):
    AGREES = "agrees"
    UNDECIDED = "undecided"
    FAILS = "fails"


class Judge:
    """The truth of one case, under some slips. Each point to classify is judged by itself."""

    def __init__(
        self, operation: Operation, arguments: Arguments, slips: Slips, slack: float = DOUBLE
    ) -> None:
        self.operation, self.arguments, self.slips, self.slack = operation, arguments, slips, slack
        try:
            self.truth = self._oracle(arguments, slips)
        except InvalidInput:  # such as one row under n - 1: the case has no answer to compare with
            self.truth = None

    @cached_property
    def expected(self) -> Any:
        """The answer, in the form that the subject should give it."""
        if self.operation.decides:
            return [scores.index(max(scores)) for scores in self.truth]
        rows = zip(*self.truth, strict=True) if "transposed" in self.slips else None
        return mapped(float, self.truth if rows is None else list(rows))

    @cached_property
    def allowances(self) -> list[float]:
        """For each row of the truth, the error that rounding can explain."""
        rows = self._rows(self.truth)
        moves = [0.0] * len(rows)
        rng = Random(repr(self.arguments))
        for _ in range(TRIES):
            fit = {ROUNDED_FIT: ("", (self.slack, rng.random()))} if "y" in self.arguments else {}
            try:
                moved = _perturbed(self.arguments, self.slack, rng)
                nearby = self._rows(self._oracle(moved, self.slips | fit))
            except InvalidInput:
                return [inf] * len(rows)
            moves = list(map(max, moves, map(_distance, rows, nearby)))
        logs = [0.0] * len(rows)
        if self.operation.logs:
            scores = self._rows(self.operation.logs(self.slips, **self.arguments))
            logs = [abs(max(row)) for row in scores]
        return [
            self.slack * (1 + L) * size + move + TINY
            for L, size, move in zip(logs, self._sizes, moves, strict=True)
        ]

    def rule(self, outcome: Outcome) -> Ruling:
        if self.truth is None:
            return Ruling.UNDECIDED
        if self.is_within(outcome, self.slack):  # most answers need no perturbed runs
            return Ruling.AGREES
        if inf in self.allowances:  # rounding alone could make this input invalid
            return Ruling.UNDECIDED
        rows = list(zip(self._errors(outcome), self.allowances, self._sizes, strict=True))
        if not all(error <= allowed for error, allowed, _ in rows):
            return Ruling.FAILS
        vague = any(size > TINY and allowed > VAGUE * size + TINY for _, allowed, size in rows)
        return Ruling.UNDECIDED if vague else Ruling.AGREES

    def is_within(self, outcome: Outcome, share: float) -> bool:
        """Whether the answer is off by no more than this share of the truth."""
        return self.truth is not None and all(
            error <= share * size
            for error, size in zip(self._errors(outcome), self._sizes, strict=True)
        )

    def could_be_an_answer(self, outcome: Outcome) -> bool:
        """Whether it holds as many numbers as the truth, or labels that exist."""
        if self.operation.decides:
            return inf not in self._errors(outcome)
        got = list(leaves(outcome.value))
        return _shape(outcome.value) is not None and len(got) == len(list(leaves(self.truth)))

    def fits(self, outcome: Outcome) -> bool:
        """Whether the answer has the right shape. Axes of length 1 do not count."""
        return outcome.failure is None and _shape(outcome.value) == _shape(self.expected)

    def _errors(self, outcome: Outcome) -> list[float]:
        truth = self._rows(self.truth)
        if not self.fits(outcome):
            return [inf] * len(truth)
        got = list(leaves(outcome.value))
        if self.operation.decides:
            # Half the gap, since both of the scores compared may be off.
            return [
                (max(scores) - scores[int(label)]) / 2 if label in range(len(scores)) else inf
                for label, scores in zip(got, truth, strict=True)
            ]
        m, width = len(truth), len(truth[0])
        if "transposed" in self.slips:
            return [_distance(row, got[i::m]) for i, row in enumerate(truth)]
        return [_distance(row, got[i * width : (i + 1) * width]) for i, row in enumerate(truth)]

    @cached_property
    def _sizes(self) -> list[float]:
        # A logarithm is a sum of terms of order d, however near 0 the sum comes out.
        least = float(length(self.arguments, "d")) if self.operation.is_log else 0.0
        return [max([least, *map(abs, filter(isfinite, row))]) for row in self._rows(self.truth)]

    def _oracle(self, arguments: Arguments, slips: Slips) -> Any:
        if slips and self.operation.altered:
            return self.operation.altered(slips, **arguments)
        return (self.operation.scores or self.operation.formula)(**arguments)

    def _rows(self, result: Any) -> Rows:
        return result if "Q" in self.arguments else [list(leaves(result))]


def _distance(a: Sequence[float], b: Sequence[float]) -> float:
    gaps = [0.0 if x == y else abs(x - y) for x, y in zip(a, b, strict=True)]
    return max(gaps) if all(map(isfinite, gaps)) else inf


def _shape(value: Any) -> tuple[int, ...] | None:
    if not isinstance(value, list):
        return () if isinstance(value, int | float) else None
    inner = set(map(_shape, value))
    if len(inner) != 1 or (shape := inner.pop()) is None:
        return None
    return shape if len(value) == 1 else (len(value), *shape)


def _perturbed(arguments: Arguments, slack: float, rng: Random) -> Arguments:
    # A coordinate moves relative to the largest of its argument, a weight relative to itself.
    arguments = changed(arguments, WEIGHTS, lambda x: nudged(x, slack * x, rng), rank=0)
    for name, value in arguments.items():
        if name in PLACES | SPREADS:
            arguments[name] = nudged(value, slack * max(map(abs, leaves(value))), rng)
    arguments = changed(changed(arguments, SPREADS, symmetric, rank=2), {"priors"}, normalised)
    return changed(arguments, {"prior"}, lambda prior: min(prior, 1.0), rank=0)
