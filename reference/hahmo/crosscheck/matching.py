"""Naming conventions and mistakes: the simplest altered formula that a subject's answers match."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product
from typing import Any, NamedTuple

from hahmo.crosscheck.arguments import size
from hahmo.crosscheck.cases import PLAIN, Case
from hahmo.crosscheck.causes import MISTAKES
from hahmo.crosscheck.judge import DOUBLE, Judge, Ruling
from hahmo.crosscheck.operations import Operation
from hahmo.crosscheck.slips import FORMS, Slips
from hahmo.crosscheck.worker import Outcome

# On a plain case the allowance is tens of slacks, so an error beyond this needs no closer look.
SCREEN = 10_000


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

    def failing(trials: list[Trial], slips: Slips) -> Iterator[Trial]:
        return (trial for trial in trials if ruling(trial, slips) is Ruling.FAILS)

    def first_match(candidates: Iterable[Slips], wrong: list[Trial], rest: list[Trial]) -> Any:
        # The smallest case that failed comes first: a wrong candidate falls at once.
        witness = min(wrong, key=lambda trial: size(trial.case.arguments))
        is_plain = witness.case.family == PLAIN
        for slips in candidates:
            judge = Judge(operation, witness.case.arguments, slips, slack)
            if is_plain and not judge.is_within(witness.outcome, SCREEN * slack):
                continue
            if judge.rule(witness.outcome) is Ruling.AGREES and not any(
                failing(wrong + rest, slips)
            ):
                return slips
        return None

    answered = [trial for trial in trials if trial.outcome.failure is None]
    plain = [trial for trial in answered if trial.case.family == PLAIN]
    hard = [trial for trial in answered if trial.case.family != PLAIN]
    wrong = list(failing(plain, {}))
    found: Slips | None = first_match(_candidates(operation), wrong, plain) if wrong else {}
    if found is None or not plain:
        return None
    # A small ridge, or a close pi, may show only on hard cases.
    subtle = [cause for cause in ("ridge", "approximate-pi") if cause in operation.causes]
    if subtle and (wrong := list(failing(hard, found))):
        finer = (found | {cause: form} for cause in subtle for form in FORMS[cause])
        found = first_match(finer, wrong, answered) or found
    return found


def _candidates(operation: Operation) -> Iterator[Slips]:
    """Up to three causes at once, the fewest first. At most two are mistakes or have a number."""
    for count in (1, 2, 3):
        chosen = list(combinations(operation.causes.split(), count))
        for causes in sorted(chosen, key=lambda causes: "takes-inverse" in causes):
            doubtful = sum(cause in MISTAKES or cause == "ridge" for cause in causes)
            if doubtful <= 2 and not {"ridge", "approximate-pi"}.issubset(causes):
                for forms in product(*(FORMS.get(cause, [("", None)]) for cause in causes)):
                    yield dict(zip(causes, forms, strict=True))
