"""Judges for results that jump, as counts and votes do: nudging the input says little of those."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, product
from math import dist, exp, fsum, inf

from hahmo.crosscheck.arguments import leaves, mapped
from hahmo.crosscheck.judging.judge import Judge
from hahmo.crosscheck.slips import value_of
from hahmo.crosscheck.worker import Outcome
from hahmo.notes.estimation import TrainingSet, knn_classifier


class Stepwise(Judge):
    """The truth stays put, or jumps, when the input is nudged."""

    is_smooth = False

    def _move(self, attempt: int) -> list[float]:
        return [0.0] * len(self._sizes)


class Counting(Stepwise):
    """Samples in cells. One within rounding of an edge may fall either way; one on it may not."""

    def _move(self, attempt: int) -> list[float]:
        if any(0 < gap <= self._band for gap in self._gaps):
            return [inf]
        widths = [b - a for a, b in pairwise(self.arguments.get("edges", ()))]
        share = (
            self._band / min(widths) if widths else self.precision.slack * len(self.arguments["x"])
        )
        return [share * self._sizes[0]]

    @cached_property
    def _gaps(self) -> list[float]:
        """From each sample to each edge. `fsum` rounds once, so only a true 0 comes out as 0."""
        case = self.arguments
        if "edges" in case:
            return [abs(value - edge) for value, edge in product(case["values"], case["edges"])]
        half = case["h"] / (1 if "half-width" in self.slips else 2)
        pairs = (pair for row in case["X"] for pair in zip(row, case["x"], strict=True))
        return [abs(fsum([a, -b, side])) for a, b in pairs for side in (half, -half)]


class Voting(Stepwise):
    """k-NN. Rows as far as the k-th, within rounding, may take the last seats in any way."""

    @property
    def scores(self) -> list[list[float]] | None:
        return mapped(lambda log: round(exp(log)), self.truth) if self.operation.decides else None

    @property
    def is_open(self) -> bool:
        voters = map(self._voters, range(len(self.truth)))
        return not self.operation.decides and any((a + b).total() > self._k for a, b in voters)

    @staticmethod
    def remark(allowed: float, scores: list[list[float]] | None) -> str:
        return f"the votes are {', '.join(map(str, scores))}" if scores else "any tie rule passes"

    @cached_property
    def _logs(self) -> list[float]:
        return [0.0] * len(self._sizes)

    def _errors(self, outcome: Outcome) -> list[float]:
        errors = super()._errors(outcome)
        if not self.fits(outcome):
            return errors
        answers = leaves(outcome.value) if self.operation.decides else self._got(outcome)
        allows: Callable[..., bool] = (
            self._can_win if self.operation.decides else self._can_be_shares
        )
        return [
            0.0 if error > self.precision.slack and allows(answer, i) else error
            for i, (error, answer) in enumerate(zip(errors, answers, strict=True))
        ]

    @property
    def _k(self) -> int:
        return int(self.arguments["k"] + value_of(self.slips, "k-off-by-one", (0, 0))[0])

    def _voters(self, i: int, k: int | None = None) -> tuple[Counter[int], Counter[int]]:
        """The labels of the rows that surely vote on point i, and of those that may."""
        case = self.arguments
        x = case["Q" if "Q" in case else "X"][i]
        left_out = None if "Q" in case or "not-left-out" in self.slips else i
        rows = enumerate(zip(case["X"], case["y"], strict=True))
        others = sorted((dist(x, row), label) for j, (row, label) in rows if j != left_out)
        others = others[value_of(self.slips, "k-off-by-one", (0, 0))[1] :]
        last = others[min(k or self._k, len(others)) - 1][0]
        sure = Counter(label for r, label in others if r < last - self._band)
        return sure, Counter(label for r, label in others if abs(r - last) <= self._band)

    def _can_win(self, label: float, i: int) -> bool:
        """Some settle a tied vote by asking fewer neighbours, or more until one class leads."""
        winners = self._winners(i, self._k)
        if label in winners or len(winners) == 1 or self._k == 1:
            return label in winners
        more = (self._winners(i, k) for k in range(self._k + 1, len(self.arguments["y"]) + 1))
        leader = next((winners for winners in more if len(winners) == 1), ())
        return label in leader or any(label in self._winners(i, k) for k in range(1, self._k))

    def _winners(self, i: int, k: int) -> frozenset[int]:
        sure, tied = self._voters(i, k)
        return _winners(tuple(sorted(sure.elements())), tuple(sorted(tied.elements())), k)

    def _can_be_shares(self, got: Sequence[float], i: int) -> bool:
        sure, tied = self._voters(i)
        if sure.total() + tied.total() == self._k:  # there is no choice
            return False
        shares = [exp(min(x, 99)) for x in got] if self.operation.is_log else got
        for seats in (self._k, sure.total() + tied.total()):
            votes = [share * (1 if "not-normalised" in self.slips else seats) for share in shares]
            room = self.precision.slack * seats * len(votes)
            if abs(sum(votes) - seats) <= room and all(
                sure[j] - room * (v > 0) <= v <= (sure[j] + tied[j]) * (1 + room)
                for j, v in enumerate(votes)
            ):
                return True
        return False


@lru_cache(maxsize=4096)
def _winners(sure: tuple[int, ...], tied: tuple[int, ...], k: int) -> frozenset[int]:
    D = TrainingSet([[0]] * len(sure) + [[1]] * len(tied), sure + tied)
    seats = min(k, len(sure + tied)), len(sure + tied)  # some let every tied row vote
    return frozenset(label for k in seats for label in knn_classifier(D, k)([0]).admissible)
