"""Running the portable laws on a subject."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial, update_wrapper
from typing import Any

from hahmo.crosscheck.checker import DEFAULT_TIMEOUT, require_timeout
from hahmo.crosscheck.subjects import Subject, Unloadable, open_subject
from hahmo.laws.law import ON_SUBJECT, Part
from hahmo.laws.portable.duties import LAWS
from hahmo.laws.portable.examinee import Examinee, same_to_five_places
from hahmo.laws.portable.recognition import recognised
from hahmo.laws.running import NotJudged, Verdict, run_parts
from hahmo.numeric import InvalidInput, require
from hahmo.numeric.boundary import rounding_to

RANDOM = "its answers vary from call to call, and no random_state fixes them"


class Examination:
    """A loaded subject, on which laws can be run."""

    def __init__(self, subject: Subject, call: str | None) -> None:
        self.examinee, *self.in_other_containers = recognised(subject, call)

    def excuses(self) -> dict[str, str]:
        """The laws that it does not owe, and why."""
        it = self.examinee
        found = {id: law.obstacle(it) or law.excuse(it) for id, law in LAWS.items()}
        return {id: excuse for id, excuse in found.items() if excuse}

    def run(self, id: str, cases: int, seed: int) -> Verdict:
        if obstacle := LAWS[id].obstacle(self.examinee):
            raise NotJudged(id, obstacle)
        if self.examinee.is_random:
            raise NotJudged(id, RANDOM)
        verdict = _run(id, self.examinee, cases, seed)
        # Code for lists can go wrong on arrays, as in swapping two rows, and the other way round.
        for other in [] if verdict else self.in_other_containers:
            with suppress(NotJudged):
                on_plain_input = [other.first_answer, self.examinee.first_answer]
                if LAWS[id].applies(other) and same_to_five_places(on_plain_input):
                    second = _run(id, other, cases, seed)
                    return second if second and not second.unanswered else verdict
        return verdict


@contextmanager
def examining(
    on: Any, call: str | None = None, timeout: float = DEFAULT_TIMEOUT
) -> Iterator[Examination]:
    """Load a subject: a text runs in a child process, with a time limit; anything else, here."""
    require(call is None or isinstance(call, str), "call must be a text, such as 'f(X, y, Q, 3)'")
    require_timeout(timeout)
    is_text = isinstance(on, str | os.PathLike)
    subject = open_subject(on, timeout=timeout)
    with closing(subject), rounding_to(None):
        try:
            subject.load()
            yield Examination(subject, call and call.strip())
        except Unloadable as error:
            raise InvalidInput(f"cannot load {on if is_text else subject.name}: {error}") from None


def _run(id: str, examinee: Examinee, cases: int, seed: int) -> Verdict:
    it, body = replace(examinee, outcomes={}, breakdown=None), LAWS[id].body
    part = Part(id, ON_SUBJECT, update_wrapper(partial(body, it), body))
    verdict = run_parts(id, [part], cases, seed)
    if verdict and (it.breakdown or not verdict.cases):
        raise NotJudged(id, it.breakdown or f"no case got an answer: {verdict.why_unanswered}")
    if verdict and verdict.unanswered > verdict.cases:
        tally = f"{verdict.unanswered} of {verdict.unanswered + verdict.cases} cases"
        raise NotJudged(id, f"{tally} got no answer: {verdict.why_unanswered}")
    if not verdict and not it.repeats_itself():
        raise NotJudged(id, RANDOM)
    return verdict
