"""Any bug that large numbers set off has a numerical fault's cures. These tell the real thing."""

from itertools import product
from math import inf, isfinite, log

from hahmo.crosscheck.arguments import Arguments, anchor, features, leaves, spreads
from hahmo.crosscheck.cases.generated import PLAIN, plain_cases
from hahmo.crosscheck.changes import kept, rescaled, shifted, unit_factors
from hahmo.crosscheck.naming.cures import OF_A_PRODUCT, OF_A_TAIL, OF_AN_OFFSET, Cure
from hahmo.crosscheck.naming.tails import brought_in, log_densities
from hahmo.crosscheck.operation import Basis
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.trials import Bench, Trial

JUST_PAST_UNDERFLOW = 55  # below the logarithm of the least subnormal number
SAMPLES = 20


def has_the_mark(cure: Cure, bench: Bench, failures: list[Trial], found: Slips) -> bool:
    if cure.mark == OF_AN_OFFSET:
        is_smooth = bench.operation.judge.is_smooth and not bench.operation.decides
        return (
            _grows_as_the_square(bench, found) if is_smooth else _is_noise(bench, failures, found)
        )
    if cure.mark == OF_A_TAIL:
        return any(_fails_at_the_least_float(bench, trial, found) for trial in failures)
    if cure.mark == OF_A_PRODUCT:  # a threshold would show as well with fewer factors
        return not any(bench.trial(PLAIN, _shorter(t)).fails(found) for t in failures)
    return True


def _shorter(trial: Trial) -> Arguments:
    case = trial.arguments
    if trial.operation.basis is not Basis.NORM:
        return kept(case, "d", list(range(min(3, features(case)))))
    if "p" in case:
        return case | {"p": 2}
    return rescaled(case, [spreads(case)[0] ** -0.5] * features(case))


def _plain_at(bench: Bench, shares: list[float]) -> list[tuple[Trial, float]]:
    """Plain cases, each at offsets whose squares are these shares of 1 / eps."""
    offsets = [(share / bench.operation.precision.eps) ** 0.5 for share in shares]
    return [
        (bench.trial(PLAIN, shifted(case, [offset] * features(case))), share)
        for (_, case), (offset, share) in product(
            plain_cases(bench.operation, 0, SAMPLES), zip(offsets, shares, strict=True)
        )
    ]


def _grows_as_the_square(bench: Bench, found: Slips) -> bool:
    """Nearer the origin it is still off, by about eps * offset^2."""
    shares = [2e-7, 2e-6, 2e-5] if bench.operation.precision.reach == 1 else [1e-2, 3e-2, 1e-1]
    marks = (
        trial.judge(found).is_within(trial.outcome, 45 * share) and trial.fails(found)
        for trial, share in _plain_at(bench, shares)
    )
    return sum(marks) >= SAMPLES // 2


def _is_noise(bench: Bench, failures: list[Trial], found: Slips) -> bool:
    """Labels are right while eps * offset^2 is small, and wrong beyond that in any units."""

    def near_one(case: Arguments) -> Arguments:
        return rescaled(case, unit_factors([max(map(abs, anchor(case)))], 2.0) * features(case))

    if sum(trial.fails(found) for trial, _ in _plain_at(bench, [2e-6])) > SAMPLES // 10:
        return False
    return "ridge" in found or all(
        bench.trial(PLAIN, near_one(trial.arguments)).fails(found) for trial in failures
    )


def _fails_at_the_least_float(bench: Bench, trial: Trial, found: Slips) -> bool:
    """It fails as soon as the densities, or the posteriors, leave the range of floats."""
    precision = bench.operation.precision
    log_tiny, log_least = precision.log_tiny, precision.log_tiny + log(precision.eps)
    if (
        bench.operation.is_log
        and not bench.operation.decides
        and trial.judge(found).fits(trial.outcome)
    ):
        pairs = zip(leaves(trial.judge(found).expected), leaves(trial.outcome.value), strict=True)
        lost = [truth for truth, got in pairs if got == -inf and isfinite(truth)]
        if lost and max(lost) < log_tiny:
            return True

    def is_near(case: Arguments) -> bool:
        return max(log_densities(trial, found, case)) > log_least - JUST_PAST_UNDERFLOW

    return bench.trial(PLAIN, brought_in(trial, is_near)).fails(found)
