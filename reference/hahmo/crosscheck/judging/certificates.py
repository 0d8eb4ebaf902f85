"""Judges for results that are not unique: the answer itself must show that it is right."""

from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from math import dist, inf, isfinite
from operator import mul
from typing import Any

from hahmo.crosscheck.arguments import Floats, leaves, mapped
from hahmo.crosscheck.judging.jumps import Stepwise
from hahmo.crosscheck.judging.truth import distance
from hahmo.crosscheck.worker import Outcome
from hahmo.notes.clustering import k_means_steps
from hahmo.notes.estimation import ml_mean
from hahmo.numeric.arrays import over_one_denominator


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
            outcome = outcome._replace(value=leaves(outcome.value))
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

    def _misplaced(self, outcome: Outcome) -> list[tuple[int, int]] | None:
        """Rows, and multiples of their margins. None if the answer is no weights at all."""
        if not self.fits(outcome) or not all(map(isfinite, leaves(outcome.value))):
            return None
        X, [got] = self.arguments["X"], self._got(outcome)
        width, sign = len(X[0]) + 1, -1 if "positive-on-second" in self.slips else 1
        weights, _ = over_one_denominator([sign * w for w in got])  # any positive factor will do
        A = [weights[i : i + width] for i in range(0, len(got), width)]
        A += [[0] * width] * (len(A) == 1)
        wrong, top = [], max(map(abs, weights))
        for row, (x, label) in enumerate(zip(X, self.arguments["y"], strict=True)):
            z, unit = over_one_denominator([*x, 1] if "constant-last" in self.slips else [1, *x])
            g = [sum(map(mul, a, z)) for a in A]
            margin = g.pop(label) - max(g)
            # A margin of exactly 0 is no accident.
            if margin == 0 or (margin < 0 and Fraction(-margin, top * unit) > self.leeway(x)):
                wrong.append((row, margin))
        return wrong


class Clustering(Stepwise):
    """k-means. After a tie or an empty cluster the notes fix no path, so any fixed point passes."""

    def hint(self, outcome: Outcome) -> str | None:
        for rounds, centres in enumerate(self._path if self.fits(outcome) else ()):
            if distance(leaves(centres), self._got(outcome)[0]) <= self._band:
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
