"""Evidence that a subject computes in single precision. The size of its errors is none."""

from collections.abc import Callable

from hahmo.crosscheck.arguments import leaves, measured
from hahmo.crosscheck.changes import changed
from hahmo.crosscheck.precision import to_single
from hahmo.crosscheck.trials import Bench, Trial


def single_precision_evidence(bench: Bench, trials: list[Trial]) -> str | None:
    def again(change: Callable[[float], float], trial: Trial) -> Trial:
        case = trial.arguments
        return bench.trial(trial.family, changed(case, measured(case), change, rank=0))

    def ignores(change: Callable[[float], float], trial: Trial) -> bool:
        return repr(again(change, trial).outcome.value) == repr(trial.outcome.value)

    answered = [trial for trial in trials if trial.is_answered]
    plain = [trial for trial in answered if trial.is_plain]
    numbers = [x for trial in plain for x in leaves(trial.outcome.value) if type(x) is float]
    # An answer that was rounded to decimals for printing is blind to small changes too.
    are_long = any(float(f"{x:.12g}") != x for x in numbers)
    if are_long and all(to_single(x) == x for x in numbers):
        return "every number that it returns is a float32"
    # Some results, such as counts, ignore the low digits anyway.
    if all(ignores(to_single, trial) for trial in answered) and any(
        again(to_single, trial).judge({}).truth != trial.judge({}).truth for trial in answered
    ):
        return "rounding the input to float32 changes none of its answers"
    is_smooth = are_long and bench.operation.judge.is_smooth
    if is_smooth and sum(ignores((1 + 2.0**-36).__mul__, t) for t in plain) > 0.8 * len(plain):
        return "its answers ignore a change in the eleventh digit of the input"
    return None
