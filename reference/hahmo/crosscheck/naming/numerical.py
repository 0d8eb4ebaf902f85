"""Naming a numerical fault: one kind of cure mends all its failures, and its mark is seen."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hahmo.crosscheck.naming.cures import Cure, cures
from hahmo.crosscheck.naming.marks import has_the_mark
from hahmo.crosscheck.precision import Precision
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.trials import Bench, Trial
from hahmo.numeric import InvalidInput

REPEATS = 2


class Curing(NamedTuple):
    """Tries cures on a subject that is known to have these slips, and this precision."""

    bench: Bench
    slips: Slips
    precision: Precision

    def common_cause(self, trials: list[Trial]) -> str | None:
        # Any change seems to cure a failure that comes at random.
        repeats = (self.bench.trial(trials[0].family, trials[0].arguments) for _ in range(REPEATS))
        if not all(trial.fails(self.slips) for trial in repeats):
            return None
        for cure, _ in self._working(trials[0]):
            cures_all = all(self.cure(trial, cure.cause) for trial in trials[1:])
            if cures_all and has_the_mark(cure, self.bench, trials, self.slips):
                return cure.cause
        return None

    def cure(self, trial: Trial, cause: str) -> tuple[Cure, Trial] | None:
        """A cure of this cause that works, and the trial that shows it."""
        return next((pair for pair in self._working(trial) if pair[0].cause == cause), None)

    def _working(self, trial: Trial) -> Iterator[tuple[Cure, Trial]]:
        with suppress(InvalidInput):
            for cure in cures(trial, self.slips):
                cured = self.bench.trial(trial.family, cure.arguments)
                if cured.agrees(self.slips, self.precision):
                    yield cure, cured
