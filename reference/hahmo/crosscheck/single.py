"""Evidence that a subject computes in single precision. The size of its errors is none."""

from array import array
from collections.abc import Callable

from hahmo.crosscheck.arguments import AXES, LABELS, changed, leaves
from hahmo.crosscheck.trials import Bench, Trial


def single_precision_evidence(bench: Bench, trials: list[Trial]) -> str | None:
    def ignores(change: Callable[[float], float], trial: Trial) -> bool:
        other = bench.trial(
            trial.family, changed(trial.arguments, set(AXES) - LABELS, change, rank=0)
        )
        return repr(other.outcome.value) == repr(trial.outcome.value)

    answered = [trial for trial in trials if trial.is_answered]
    plain = [trial for trial in answered if trial.is_plain]
    numbers = [x for trial in plain for x in leaves(trial.outcome.value) if type(x) is float]
    # An answer that was rounded to decimals for printing is blind to small changes too.
    are_long = not bench.operation.decides and any(float(f"{x:.12g}") != x for x in numbers)
    if are_long and all(_single(x) == x for x in numbers):
        return "every number that it returns is a float32"
    if all(ignores(_single, trial) for trial in answered):
        return "rounding the input to float32 changes none of its answers"
    if are_long and sum(ignores((1 + 2.0**-36).__mul__, t) for t in plain) > 0.8 * len(plain):
        return "its answers ignore a change in the eleventh digit of the input"
    return None


def _single(x: float) -> float:
    return array("f", [x])[0]
