"""Naming conventions and mistakes: the simplest altered formula that a subject's answers match."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

from hahmo.crosscheck.cases import PLAIN, Case
from hahmo.crosscheck.causes import MISTAKES
from hahmo.crosscheck.judge import DOUBLE, Judge, Ruling
from hahmo.crosscheck.operations import Operation
from hahmo.crosscheck.slips import FORMS, Slips
from hahmo.crosscheck.worker import Outcome

# On a plain case rounding explains about 1e-11, so an error beyond this needs no closer look.
SCREEN = 1e-4


class Trial(NamedTuple):
    case: Case
    outcome: Outcome


def matching_slips(
    operation: Operation, trials: list[Trial], slack: float = DOUBLE
) -> Slips | None:
    """Return the slips that explain every answer or, failing that, every plain one.

    The formula itself, with no slips, comes first. None means that nothing matches.
    """

    def ruling(trial: Trial, slips: Slips) -> Ruling:
        return Judge(operation, trial.case.arguments, slips, slack).rule(trial.outcome)

    answered = [trial for trial in trials if trial.outcome.failure is None]
    wrong, right = [], []
    for trial in answered:
        (wrong if ruling(trial, {}) is Ruling.FAILS else right).append(trial)
    plain = [trial for trial in wrong + right if trial.case.family == PLAIN]
    hard = [trial for trial in wrong + right if trial.case.family != PLAIN]
    if not plain or not wrong:
        return {} if plain else None

    on_plain: Slips | None = None if wrong[0] is plain[0] else {}
    for slips in _candidates(operation):
        screen = Judge(operation, plain[0].case.arguments, slips)
        if not screen.is_within(plain[0].outcome, max(SCREEN, 1000 * slack)):
            continue
        # The cases that failed come first: a wrong candidate falls at once.
        if ruling(wrong[0], slips) is not Ruling.AGREES:
            continue
        if all(ruling(trial, slips) is not Ruling.FAILS for trial in plain):
            if all(ruling(trial, slips) is not Ruling.FAILS for trial in hard):
                return slips
            if on_plain is None:
                on_plain = slips
        if on_plain and len(slips) > len(on_plain) + 1:
            break
    return on_plain


def _candidates(operation: Operation) -> Iterator[Slips]:
    """Up to three causes at once, the fewest first. At most two are mistakes or have a number."""
    for size in (1, 2, 3):
        chosen = list(combinations(operation.causes.split(), size))
        for causes in sorted(chosen, key=lambda causes: "takes-inverse" in causes):
            doubtful = sum(cause in MISTAKES or cause == "ridge" for cause in causes)
            if doubtful <= 2 and not {"ridge", "approximate-pi"}.issubset(causes):
                for forms in product(*(FORMS.get(cause, [("", None)]) for cause in causes)):
                    yield dict(zip(causes, forms, strict=True))
