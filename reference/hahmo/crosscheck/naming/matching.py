"""Naming conventions and mistakes: the simplest altered formula that a subject's answers match."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations, islice, product

from hahmo.crosscheck.arguments import size
from hahmo.crosscheck.cases.families import DWARFED
from hahmo.crosscheck.judging.judge import WRONG_LABELS
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.precision import Precision
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.trials import Trial

# On a plain case the allowance is tens of slacks, so an error beyond this needs no closer look.
SCREEN = 10_000

# A slip must explain this share of the wrong answers, and leave none of them failing.
EXPLAINED = Fraction(1, 3)

# These have a number, which may be too small to show on plain cases.
SUBTLE = ("ridge", "approximate-pi")


def matching_slips(
    trials: list[Trial],
    precision: Precision | None = None,
    more: Callable[[], list[Trial]] | None = None,
) -> Slips | None:
    """Return the slips that explain every answer or, failing that, every plain one.

    The formula itself, with no slips, comes first. None means that nothing matches.
    `more` gives further trials, should these show a slip too seldom.
    """
    answered = [trial for trial in trials if trial.is_answered and trial.family != DWARFED]
    plain = [trial for trial in answered if trial.is_plain]
    if not plain:
        return None
    operation = plain[0].operation
    precision = precision or operation.precision
    wrong = [trial for trial in plain if trial.fails({}, precision)]
    found = _first_match(_candidates(operation), wrong, plain, precision) if wrong else {}
    if found is None:
        return None
    refined = _refined(found, answered, precision)
    if refined and not _unshown(refined, answered, precision):
        return refined
    unshown = _unshown(found, answered, precision)
    if more and unshown:
        return matching_slips(trials + more(), precision)
    shown = {cause: form for cause, form in found.items() if cause not in unshown}
    return shown if shown or not found else None


def _refined(found: Slips, trials: list[Trial], precision: Precision) -> Slips | None:
    """Add a subtle slip. None can explain a NaN, or an infinity that is wrong."""
    variants = trials[0].operation.causes
    finer = [found | {cause: form} for cause in SUBTLE for form in variants.get(cause, ())]
    wrong = [trial for trial in trials if finer and trial.fails(found, precision)]
    hopeful = sum(t.is_finite or t.judge(found).is_finitely_off(t.outcome) for t in wrong)
    if not wrong or hopeful < EXPLAINED * len(wrong):
        return None
    return _first_match(finer, wrong, trials, precision)


def _unshown(slips: Slips, trials: list[Trial], precision: Precision) -> list[str]:
    """For labels, each slip must explain some wrong ones that the others do not."""

    def is_shown(cause: str) -> bool:
        others = {k: form for k, form in slips.items() if k != cause}
        explained = (t for t in trials if t.fails(others, precision) and t.agrees(slips, precision))
        return len(list(islice(explained, WRONG_LABELS))) == WRONG_LABELS

    return [cause for cause in slips if trials[0].operation.decides and not is_shown(cause)]


def _first_match(
    candidates: Iterable[Slips], wrong: list[Trial], everything: list[Trial], precision: Precision
) -> Slips | None:
    # The smallest cases that failed come first: a wrong candidate falls at once.
    wrong = sorted(wrong, key=lambda trial: size(trial.arguments))
    if not wrong[0].judge({}).could_be_an_answer(wrong[0].outcome):
        return None
    wrong.sort(key=lambda trial: not trial.is_finite)  # failing a NaN takes the judge every try
    screened = [trial for trial in wrong if trial.is_plain]
    for slips in candidates:
        judged = ((trial.judge(slips), trial.outcome) for trial in screened)
        if (
            all(j.truth is None or j.is_within(got, SCREEN * precision.slack) for j, got in judged)
            and not any(trial.fails(slips, precision) for trial in wrong + everything)
            and sum(trial.agrees(slips, precision) for trial in wrong) >= EXPLAINED * len(wrong)
        ):
            return slips
    return None


def _candidates(operation: Operation) -> Iterator[Slips]:
    """Up to three causes at once, the fewest first. At most two are mistakes or have a number."""
    for count in (1, 2, 3):
        chosen = list(combinations(operation.causes, count))
        for causes in sorted(chosen, key=lambda causes: "takes-inverse" in causes):
            doubtful = [c for c in causes if c in SUBTLE or not operation.is_convention(c)]
            forms = [operation.causes[cause] for cause in causes]
            if len(doubtful) == 2 and "ridge" in causes:
                if count == 3 or "approximate-pi" in causes:
                    continue
                forms[causes.index("ridge")] = operation.causes["ridge"][:12]  # the usual ones
            if len(doubtful) <= 2:
                yield from (dict(zip(causes, each, strict=True)) for each in product(*forms))
