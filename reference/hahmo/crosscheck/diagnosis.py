"""From a subject's answers to findings: each distinct fault, its cause and its smallest case."""

from collections.abc import Callable, Iterator
from functools import partial

from hahmo.crosscheck.arguments import Arguments, size
from hahmo.crosscheck.cases import PLAIN, Case
from hahmo.crosscheck.causes import CAUSES, CONVENTIONS
from hahmo.crosscheck.cures import Cure, cures
from hahmo.crosscheck.judge import DOUBLE, SINGLE, Judge, Ruling
from hahmo.crosscheck.matching import Trial, matching_slips
from hahmo.crosscheck.operations import Operation
from hahmo.crosscheck.results import VERDICTS, Counterexample, Finding
from hahmo.crosscheck.shrink import shrink
from hahmo.crosscheck.single import single_precision_evidence
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.worker import Outcome
from hahmo.numeric import InvalidInput

# After a hang or a crash the subject must be started again, so shrinking allows few of them.
MAX_RESTARTS = 3


class Diagnosis:
    """Conventions and mistakes are found first, and the rest is judged under them."""

    def __init__(
        self,
        operation: Operation,
        trials: list[Trial],
        run: Callable[[Arguments], Outcome],
        code: Callable[[Arguments], str],
    ) -> None:
        self.operation, self.trials, self.run, self.code = operation, trials, run, code
        self.slips = matching_slips(operation, trials) or {}
        self.slack, self.single_precision = DOUBLE, None
        self._rulings: dict[tuple[object, ...], list[Ruling]] = {}
        if any(trial.outcome.failure is None for trial in self._failing(self.slips)):
            evidence = single_precision_evidence(operation, trials, run)
            plain = [trial for trial in trials if trial.case.family == PLAIN]
            if evidence and (slips := matching_slips(operation, plain, SINGLE)) is not None:
                self.slips, self.slack, self.single_precision = slips, SINGLE, evidence
        self.conventions = {k: form for k, form in self.slips.items() if k in CONVENTIONS}

    def rulings(self, slips: Slips, slack: float = DOUBLE) -> list[Ruling]:
        key = slack, *slips.items()
        if key not in self._rulings:
            self._rulings[key] = [self._ruling(trial, slips, slack) for trial in self.trials]
        return self._rulings[key]

    def findings(self, accepted: list[str]) -> list[Finding]:
        """Every distinct fault, the gravest first; among equals, those with a known cause."""
        found = [self._of_slip(cause) for cause in self.slips if cause not in accepted]
        found += [self._of_failures(*group) for group in self._other_faults()]
        return sorted(found, key=lambda f: (VERDICTS.index(f.verdict), f.cause is None))

    def _of_slip(self, cause: str) -> Finding:
        without = {k: form for k, form in self.slips.items() if k != cause}
        due = {k: form for k, form in without.items() if k in CONVENTIONS}

        def shows(trial: Trial) -> bool:
            return (
                self._ruling(trial, self.slips, self.slack) is Ruling.AGREES
                and self._ruling(trial, without, self.slack) is Ruling.FAILS
                and self._ruling(trial, due, self.slack) is Ruling.FAILS
            )

        suspects = sorted(self.trials, key=_plainest)
        first = next(filter(shows, suspects), None) or self._failing({})[0]
        rulings = self.rulings(self.slips, self.slack)
        matches, form = rulings.count(Ruling.AGREES), self.slips[cause][0]
        scope = f"{matches} of" if Ruling.FAILS in rulings else "all"
        judged = len(rulings) - rulings.count(Ruling.UNDECIDED)
        evidence = f"it matches the formula changed in this way on {scope} {judged} cases"
        return _finding(
            "convention" if cause in CONVENTIONS else _verdict(first),
            cause,
            self._counterexample(self._shrunk(first, shows), due),
            f"{evidence} ({form})" if form else evidence,
        )

    def _other_faults(self) -> Iterator[tuple[str | None, list[Trial]]]:
        """Group the remaining failures. A cure counts only if it cures a whole family of them."""
        families: dict[tuple[str | None, str], list[Trial]] = {}
        for trial in self._failing(self.slips):
            families.setdefault((trial.outcome.failure, trial.case.family), []).append(trial)
        faults: dict[tuple[str | None, str | None], list[Trial]] = {}
        for (failure, _), trials in families.items():
            if failure is None and self.single_precision:
                cause: str | None = "single-precision"
            elif failure == "hangs" or (failure, PLAIN) in families:
                cause = None
            else:
                cause = self._common_cause(trials)
            faults.setdefault((failure, cause), []).extend(trials)
        return ((cause, trials) for (_, cause), trials in faults.items())

    def _common_cause(self, trials: list[Trial]) -> str | None:
        for cure, _ in self._working_cures(trials[0]):
            if all(self._cure(trial, cure.cause) for trial in trials[1:]):
                return cure.cause
        return None

    def _working_cures(self, trial: Trial) -> Iterator[tuple[Cure, Outcome]]:
        try:
            for cure in cures(self.operation, trial, self.slips):
                cured = self._trial(trial.case.family, cure.arguments)
                if self._ruling(cured, self.slips, self.slack) is Ruling.AGREES:
                    yield cure, cured.outcome
        except InvalidInput:
            return

    def _cure(self, trial: Trial, cause: str | None) -> tuple[Cure, Outcome] | None:
        return next((pair for pair in self._working_cures(trial) if pair[0].cause == cause), None)

    def _of_failures(self, cause: str | None, trials: list[Trial]) -> Finding:
        first = min(trials, key=_plainest)
        smallest = self._shrunk(first, partial(self._fails_like, first, cause))
        evidence = None
        if cause == "single-precision":
            evidence = f"{self.single_precision}, and float32 rounding explains its plain answers"
        elif cause and (worked := self._cure(smallest, cause)):
            cure, outcome = worked
            evidence = f"the same case {cure.change} comes out right: {outcome.value}"
            if trials[1:]:
                evidence += f". Such a change cures all {len(trials)} of these failures"
        example = self._counterexample(smallest, self.conventions)
        return _finding(_verdict(first), cause, example, evidence)

    def _fails_like(self, model: Trial, cause: str | None, trial: Trial) -> bool:
        if _symptom(trial.outcome) != _symptom(model.outcome):
            return False
        if any(self._ruling(trial, s) is not Ruling.FAILS for s in (self.slips, self.conventions)):
            return False
        if cause == "single-precision":
            return (
                model.case.family != PLAIN
                or self._ruling(trial, self.slips, SINGLE) is Ruling.AGREES
            )
        return cause is None or self._cure(trial, cause) is not None

    def _shrunk(self, trial: Trial, shows: Callable[[Trial], bool]) -> Trial:
        restarts = MAX_RESTARTS if trial.outcome.failure == "hangs" else 0

        def still_fails(arguments: Arguments) -> bool:
            nonlocal trial, restarts
            if restarts >= MAX_RESTARTS or Judge(self.operation, arguments, {}).truth is None:
                return False
            candidate = self._trial(trial.case.family, arguments)
            restarts += candidate.outcome.failure in ("hangs", "crashes")
            if shown := shows(candidate):
                trial = candidate
            return shown

        shrink(trial.case.arguments, still_fails)
        return trial

    def _counterexample(self, trial: Trial, due: Slips) -> Counterexample:
        arguments, outcome = trial.case.arguments, trial.outcome
        judge = Judge(self.operation, arguments, due)
        if judge.truth is None:
            judge = Judge(self.operation, arguments, {})
        decides = self.operation.decides
        return Counterexample(
            arguments,
            judge.expected,
            outcome.value,
            error=outcome.message or None,
            allowed=max(judge.allowances),
            scores=[list(scores) for scores in judge.truth] if decides else None,
            code=self.code(arguments),
        )

    def _failing(self, slips: Slips) -> list[Trial]:
        pairs = zip(self.trials, self.rulings(slips), strict=True)
        return [trial for trial, ruling in pairs if ruling is Ruling.FAILS]

    def _trial(self, family: str, arguments: Arguments) -> Trial:
        return Trial(Case(family, arguments), self.run(arguments))

    def _ruling(self, trial: Trial, slips: Slips, slack: float = DOUBLE) -> Ruling:
        return Judge(self.operation, trial.case.arguments, slips, slack).rule(trial.outcome)


def _finding(
    verdict: str, cause: str | None, example: Counterexample, evidence: str | None
) -> Finding:
    if cause is None:
        return Finding(verdict, None, example)
    return Finding(verdict, cause, example, CAUSES[cause].summary, evidence, CAUSES[cause].fix)


def _verdict(trial: Trial) -> str:
    if failure := trial.outcome.failure:
        return "hangs" if failure == "hangs" else "raises"
    return "differs" if trial.case.family == PLAIN else "inaccurate"


def _symptom(outcome: Outcome) -> tuple[str | None, str]:
    return outcome.failure, outcome.message.partition(":")[0]


def _plainest(trial: Trial) -> tuple[bool, int]:
    return trial.case.family != PLAIN, size(trial.case.arguments)
