"""Failures that count neither way, since respectable code has them too."""

from hahmo.crosscheck.arguments import size
from hahmo.crosscheck.cases.families import DWARFED
from hahmo.crosscheck.cases.generated import Case
from hahmo.crosscheck.judging.judge import WRONG_LABELS, Ruling
from hahmo.crosscheck.precision import Precision
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.slips.normal import DROPS_A_FEATURE
from hahmo.crosscheck.trials import Trial

LARGE = 5000  # numbers in a case of the user's that sound code may be too slow for


class Excused(Trial):
    def __init__(self, trial: Trial) -> None:
        super().__init__(trial.operation, Case(trial.family, trial.arguments), trial.outcome)

    def ruling(self, slips: Slips, precision: Precision | None = None) -> Ruling:
        return Ruling.UNDECIDED


def is_merely_slow(trial: Trial) -> bool:
    return trial.outcome.failure == "hangs" and size(trial.arguments) > LARGE


def with_dwarfed_features_excused(trials: list[Trial], slips: Slips) -> list[Trial]:
    """Such a covariance may be refused, or blurred. Only to drop the feature is a fault."""
    failures = {trial for trial in trials if trial.family == DWARFED and trial.fails(slips)}
    answered = [trial for trial in trials if trial in failures and trial.is_answered]
    excused = failures.difference(answered if _drop_the_feature(answered, slips) else ())
    return [Excused(trial) if trial in excused else trial for trial in trials]


def _drop_the_feature(failures: list[Trial], found: Slips) -> bool:
    """Whether these wrong answers are all those of a rank cut-off."""
    slips = found | {DROPS_A_FEATURE: ("", None)}
    least = WRONG_LABELS if failures and failures[0].operation.decides else 1
    return len(failures) >= least and all(
        trial.judge(slips).is_within(trial.outcome, trial.operation.precision.slack**0.5)
        for trial in failures
    )
