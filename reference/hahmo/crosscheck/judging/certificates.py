"""Judges for results that jump, or that are not unique: nudging the input says little of those."""

from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice, pairwise, product
from math import dist, exp, fsum, inf, isfinite
from operator import mul
from typing import Any

from hahmo.crosscheck.arguments import Floats, leaves, mapped
from hahmo.crosscheck.judging.judge import Judge, distance
from hahmo.crosscheck.slips import value_of
from hahmo.crosscheck.worker import Outcome
from hahmo.notes.clustering import k_means_steps
from hahmo.notes.estimation import TrainingSet, knn_classifier, ml_mean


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
        leader = next((winners for winners in more if len(winners) == 1), set())
        return label in leader or any(label in self._winners(i, k) for k in range(1, self._k))

    def _winners(self, i: int, k: int) -> set[int]:
        sure, tied = self._voters(i, k)
        X = [[0]] * sure.total() + [[1]] * tied.total()
        D = TrainingSet(X, [*sure.elements(), *tied.elements()])
        seats = min(k, len(X)), len(X)  # some let every tied row vote
        return {label for k in seats for label in knn_classifier(D, k)([0]).admissible}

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


class Separating(Stepwise):
    """A perceptron: any weights pass that put every row strictly on its own side."""

    def leeway(self, x: Floats) -> float:
        """How far below 0 rounding can put the margin of a row, as a share of the top weight."""
        return self.precision.slack * (1 + sum(map(abs, x)))

    @staticmethod
    def remark(allowed: float, scores: list[list[float]] | None) -> str:
        return "or any weights that put every row strictly on its own side"

    @cached_property
    def expected(self) -> Any:
        def written(a: Floats) -> Floats:
            a = [-w for w in a] if "positive-on-second" in self.slips else list(a)
            return [*a[1:], a[0]] if "constant-last" in self.slips else a

        A = mapped(written, self.truth, depth=int(self.operation.name != "perceptron"))
        return list(map(list, zip(*A, strict=True))) if self._is_transposed else A

    def fits(self, outcome: Outcome) -> bool:
        """One vector may come in two pieces, as (w0, w)."""
        if self.operation.name == "perceptron":
            outcome = outcome._replace(value=list(leaves(outcome.value)))
        return super().fits(outcome)

    def is_within(self, outcome: Outcome, share: float) -> bool:
        return self.truth is not None and self._errors(outcome) == [0.0]

    def hint(self, outcome: Outcome) -> str | None:
        if not (wrong := self._misplaced(outcome)):
            return None
        row, margin = wrong[0]
        where = "on the wrong side" if margin else "on the boundary, which the notes count as wrong"
        return f"row {row + 1} lies {where}"

    def _errors(self, outcome: Outcome) -> list[float]:
        return [0.0 if self._misplaced(outcome) == [] else inf]

    def _misplaced(self, outcome: Outcome) -> list[tuple[int, Fraction]] | None:
        """Rows and their margins. None if the answer is no weights at all."""
        if not self.fits(outcome) or not all(map(isfinite, leaves(outcome.value))):
            return None
        X, [got] = self.arguments["X"], self._got(outcome)
        width, sign = len(X[0]) + 1, -1 if "positive-on-second" in self.slips else 1
        A = [[sign * Fraction(w) for w in got[i : i + width]] for i in range(0, len(got), width)]
        A += [[Fraction()] * width] * (len(A) == 1)
        wrong = []
        for row, (x, label) in enumerate(zip(X, self.arguments["y"], strict=True)):
            augmented = [*x, 1] if "constant-last" in self.slips else [1, *x]
            g = [sum(map(mul, a, map(Fraction, augmented)), Fraction()) for a in A]
            margin = g.pop(label) - max(g)
            rounding = Fraction(self.leeway(x)) * max(map(abs, leaves(A)))
            if margin == 0 or margin < -rounding:  # a margin of exactly 0 is no accident
                wrong.append((row, margin))
        return wrong


class Clustering(Stepwise):
    """k-means. After a tie or an empty cluster the notes fix no path, so any fixed point passes."""

    def hint(self, outcome: Outcome) -> str | None:
        for rounds, centres in enumerate(self._path if self.fits(outcome) else ()):
            if distance(list(leaves(centres)), self._got(outcome)[0]) <= self._band:
                return f"it stops early, after {rounds} of the {len(self._path) - 1} rounds needed"
        return None

    def _move(self, attempt: int) -> list[float]:
        return [self._band]  # a mean moves no more than its rows, and the jumps are allowed for

    def _errors(self, outcome: Outcome) -> list[float]:
        [error] = super()._errors(outcome)
        if not self.precision.slack * self._sizes[0] < error < inf or not self.is_open:
            return [error]
        [got], d = self._got(outcome), len(self.truth[0])
        centres = [list(got[i : i + d]) for i in range(0, len(got), d)]
        assignments = product(*(self._nearest(x, centres) for x in self.arguments["X"]))
        return [min(error, *(self._unrest(centres, a) for a in islice(assignments, 256)))]

    @cached_property
    def _path(self) -> list[list[Floats]]:
        return [step.state.centres for step in k_means_steps(**self.arguments)]

    @cached_property
    def is_open(self) -> bool:
        for centres in self._path:
            choices = [self._nearest(x, centres) for x in self.arguments["X"]]
            if max(map(len, choices)) > 1 or len(set(leaves(choices))) < len(centres):
                return True
        return False

    def _nearest(self, x: Floats, centres: list[Floats]) -> list[int]:
        distances = [dist(x, centre) for centre in centres]
        return [j for j, r in enumerate(distances) if r <= min(distances) + self._band]

    def _unrest(self, centres: list[Floats], assignment: tuple[int, ...]) -> float:
        """How far a centre is from its cluster's mean or, with no cluster, from where it was."""
        gaps = []
        for j, centre in enumerate(centres):
            cluster = [x for x, i in zip(self.arguments["X"], assignment, strict=True) if i == j]
            homes = [list(ml_mean(cluster))] if cluster else [earlier[j] for earlier in self._path]
            gaps.append(min(distance(centre, home) for home in homes))
        return max(gaps)
