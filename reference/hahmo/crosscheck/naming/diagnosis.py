"""From a subject's answers to findings: each distinct fault, its cause and its smallest case."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from hahmo.crosscheck.arguments import Arguments, size
from hahmo.crosscheck.calling.layouts import code_to_paste
from hahmo.crosscheck.cases.generated import PLAIN, plain_cases
from hahmo.crosscheck.judging.excuses import with_dwarfed_features_excused
from hahmo.crosscheck.naming.causes import CAUSES
from hahmo.crosscheck.naming.cures import difficulties
from hahmo.crosscheck.naming.matching import matching_slips
from hahmo.crosscheck.naming.numerical import Curing
from hahmo.crosscheck.naming.shrink import shrink
from hahmo.crosscheck.naming.single import single_precision_evidence
from hahmo.crosscheck.precision import DOUBLE, SINGLE
from hahmo.crosscheck.reports.results import VERDICTS, Counterexample, Finding
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.trials import Bench, Trial

# After a hang or a crash the subject must be started again, so shrinking allows few of them.
MAX_RESTARTS = 3
MORE_CASES = 300


class Diagnosis:
    """Conventions and mistakes are found first, and the rest is judged under them."""

    def __init__(self, bench: Bench, trials: list[Trial]) -> None:
        self.bench = bench
        self.is_estimator = any(trial.outcome.fitted for trial in trials)
        self.extra: list[Trial] = []
        self.slips = matching_slips(trials, more=self._more_trials) or {}
        self.trials = with_dwarfed_features_excused(trials, self.slips)
        self.operation, self.single_precision = bench.operation, None
        self.precision = self.operation.precision
        if self.precision == DOUBLE and any(trial.is_answered for trial in self.unexplained()):
            evidence = single_precision_evidence(bench, trials)
            plain = [trial for trial in trials if trial.is_plain]
            if evidence and (slips := matching_slips(plain, SINGLE)) is not None:
                self.slips, self.precision, self.single_precision = slips, SINGLE, evidence
        self.curing = Curing(bench, self.slips, self.precision)
        self.conventions = {
            k: form for k, form in self.slips.items() if self.operation.is_convention(k)
        }

    def _more_trials(self) -> list[Trial]:
        """Further plain cases. They help to name a fault, and are not counted in the report."""
        self.extra = list(self.bench.trials(plain_cases(self.bench.operation, "more", MORE_CASES)))
        return self.extra

    def unexplained(self) -> list[Trial]:
        """The failures that no convention or mistake accounts for."""
        return [trial for trial in self.trials if trial.fails(self.slips)]

    def findings(self, accepted: list[str]) -> list[Finding]:
        """Every distinct fault, the gravest first; among equals, those with a known cause."""
        excused = self.conventions.keys() & set(accepted)
        found = [self._of_slip(cause) for cause in self.slips if cause not in excused]
        found += [self._of_failures(*group) for group in self._other_faults()]
        return sorted(found, key=lambda f: (VERDICTS.index(f.verdict), f.cause is None))

    def _of_slip(self, cause: str) -> Finding:
        without = {k: form for k, form in self.slips.items() if k != cause}
        due = {k: form for k, form in without.items() if self.operation.is_convention(k)}

        def shows(trial: Trial) -> bool:
            return (
                trial.fails(without, self.precision)
                and trial.agrees(self.slips, self.precision)
                and trial.fails(due, self.precision)
            )

        suspects = sorted(self.trials + self.extra, key=_plainest)
        first = next(filter(shows, suspects), None) or next(t for t in suspects if t.fails({}))
        matches = sum(trial.agrees(self.slips, self.precision) for trial in self.trials)
        others = sum(trial.fails(self.slips, self.precision) for trial in self.trials)
        scope = f"{matches} of {matches + others}" if others else f"all {matches}"
        evidence, form = f"it matches the formula so changed on {scope} cases", self.slips[cause][0]
        return _finding(
            "convention" if self.operation.is_convention(cause) else _verdict(first),
            cause,
            self._counterexample(self._shrunk(first, shows), due),
            f"{evidence} ({form})" if form else evidence,
        )

    def _other_faults(self) -> Iterator[tuple[str | None, list[Trial]]]:
        """Group the remaining failures. A cure counts only if it cures a whole family of them."""
        families: dict[tuple[str | None, str], list[Trial]] = {}
        for trial in self.unexplained():
            families.setdefault((trial.outcome.failure, trial.family), []).append(trial)
        faults: dict[tuple[str | None, str | None], list[Trial]] = {}
        for (failure, _), trials in families.items():
            if failure is None and self.single_precision:
                cause: str | None = "single-precision"
            elif failure == "hangs" or (failure, PLAIN) in families:
                cause = None
            else:
                cause = self.curing.common_cause(trials)
            faults.setdefault((failure, cause), []).extend(trials)
        return ((cause, trials) for (_, cause), trials in faults.items())

    def _of_failures(self, cause: str | None, trials: list[Trial]) -> Finding:
        first = min(trials, key=lambda t: (not t.is_plain, -self._gravity(t), size(t.arguments)))
        least_gravity = self._gravity(first) / 10  # a bare failure would convince no one
        smallest = self._shrunk(first, partial(self._fails_like, first, least_gravity, cause))
        evidence = None
        if cause == "single-precision":
            evidence = f"{self.single_precision}, and float32 rounding explains its plain answers"
        elif cause and (worked := self.curing.cure(smallest, cause)):
            cure, cured = worked
            evidence = (
                f"the same case {cure.change} comes out right: {self._shown(cured.outcome.value)}"
            )
            if trials[1:]:
                evidence += f". Such a change cures all {len(trials)} of these failures"
        else:
            families = ", ".join(dict.fromkeys(trial.family for trial in trials))
            scope = None if first.is_plain else f"it fails so only on these cases: {families}"
            hint = smallest.judge(self.slips).hint(smallest.outcome)
            evidence = "; ".join(filter(None, [hint, scope])) or None
        example = self._counterexample(smallest, self.conventions)
        return _finding(_verdict(first), cause, example, evidence)

    def _fails_like(
        self, model: Trial, least_gravity: float, cause: str | None, trial: Trial
    ) -> bool:
        if _symptom(trial) != _symptom(model):
            return False
        if not (trial.fails(self.slips) and trial.fails(self.conventions)):
            return False
        if self._gravity(trial) < least_gravity:
            return False
        if cause == "single-precision":
            return not model.is_plain or trial.agrees(self.slips, SINGLE)
        if cause is None:  # it must not drift into another fault
            return difficulties(trial) <= difficulties(model)
        return self.curing.cure(trial, cause) is not None

    def _gravity(self, trial: Trial) -> float:
        return trial.judge(self.slips).gravity(trial.outcome)

    def _shown(self, answer: Any) -> Any:
        return self.bench.subject.language.labelled(answer) if self.operation.decides else answer

    def _shrunk(self, trial: Trial, shows: Callable[[Trial], bool]) -> Trial:
        restarts = MAX_RESTARTS if trial.outcome.failure == "hangs" else 0

        def still_fails(arguments: Arguments) -> bool:
            nonlocal trial, restarts
            if restarts >= MAX_RESTARTS or not self.operation.is_valid(arguments):
                return False
            candidate = self.bench.trial(trial.family, arguments)
            restarts += candidate.is_fatal
            if shown := shows(candidate):
                trial = candidate
            return shown

        shrink(trial.arguments, still_fails)
        return trial

    def _counterexample(self, trial: Trial, due: Slips) -> Counterexample:
        judge = trial.judge(due)
        if judge.truth is None:
            judge = trial.judge({})
        return Counterexample(
            trial.arguments,
            judge.expected,
            trial.outcome.value,
            error=trial.outcome.message or None,
            allowed=max(judge.allowances),
            scores=judge.scores,
            first_label=self.bench.subject.language.first_label if judge.scores else None,
            code=code_to_paste(self.bench, trial.arguments, self.is_estimator),
        )


def _finding(
    verdict: str, cause: str | None, example: Counterexample, evidence: str | None
) -> Finding:
    if cause is None:
        return Finding(verdict, None, example, evidence=evidence)
    return Finding(verdict, cause, example, CAUSES[cause].summary, evidence, CAUSES[cause].fix)


def _verdict(trial: Trial) -> str:
    if failure := trial.outcome.failure:
        return "hangs" if failure == "hangs" else "raises"
    return "differs" if trial.is_plain else "inaccurate"


def _symptom(trial: Trial) -> tuple[str | None, str, bool]:
    return trial.outcome.failure, trial.outcome.message.partition(":")[0], trial.is_finite


def _plainest(trial: Trial) -> tuple[bool, int]:
    return not trial.is_plain, size(trial.arguments)
