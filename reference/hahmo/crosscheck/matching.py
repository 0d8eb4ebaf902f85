"""Naming conventions and mistakes: the simplest altered formula that a subject's answers match."""

from collections.abc import Iterable, Iterator
from itertools import combinations, product

from hahmo.crosscheck.arguments import size
from hahmo.crosscheck.causes import MISTAKES
from hahmo.crosscheck.judge import DOUBLE
from hahmo.crosscheck.operations import Operation
from hahmo.crosscheck.slips import FORMS, Slips
from hahmo.crosscheck.trials import Trial

# On a plain case the allowance is tens of slacks, so an error beyond this needs no closer look.
SCREEN = 10_000


def matching_slips(trials: list[Trial], slack: float = DOUBLE) -> Slips | None:
    """Return the slips that explain every answer or, failing that, every plain one.

    The formula itself, with no slips, comes first. None means that nothing matches.
    """
    answered = [trial for trial in trials if trial.is_answered]
    plain = [trial for trial in answered if trial.is_plain]
    if not plain:
        return None
    operation = plain[0].operation
    wrong = [trial for trial in plain if trial.fails({}, slack)]
    found = _first_match(_candidates(operation), wrong, plain, slack) if wrong else {}
    if found is None:
        return None
    # A small ridge, or a close pi, may show only on hard cases.
    subtle = [cause for cause in ("ridge", "approximate-pi") if cause in operation.causes]
    if subtle and (wrong := [trial for trial in answered if trial.fails(found, slack)]):
        finer = (found | {cause: form} for cause in subtle for form in FORMS[cause])
        return _first_match(finer, wrong, answered, slack) or found
    return found


def _first_match(
    candidates: Iterable[Slips], wrong: list[Trial], everything: list[Trial], slack: float
) -> Slips | None:
    # The smallest case that failed comes first: a wrong candidate falls at once.
    witness = min(wrong, key=lambda trial: size(trial.arguments))
    if not witness.judge({}).could_be_an_answer(witness.outcome):
        return None
    for slips in candidates:
        if witness.is_plain and not witness.judge(slips).is_within(witness.outcome, SCREEN * slack):
            continue
        if witness.agrees(slips, slack) and not any(
            t.fails(slips, slack) for t in wrong + everything
        ):
            return slips
    return None


def _candidates(operation: Operation) -> Iterator[Slips]:
    """Up to three causes at once, the fewest first. At most two are mistakes or have a number."""
    for count in (1, 2, 3):
        chosen = list(combinations(operation.causes.split(), count))
        for causes in sorted(chosen, key=lambda causes: "takes-inverse" in causes):
            doubtful = sum(cause in MISTAKES or cause == "ridge" for cause in causes)
            if doubtful <= 2 and not {"ridge", "approximate-pi"}.issubset(causes):
                for forms in product(*(FORMS.get(cause, [("", None)]) for cause in causes)):
                    yield dict(zip(causes, forms, strict=True))
