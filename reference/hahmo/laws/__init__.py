"""The claims of the notes as properties, each under its id. See docs/laws.md."""

from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from hahmo.crosscheck.checker import DEFAULT_TIMEOUT
from hahmo.laws.law import PARTS, Part
from hahmo.laws.portable.duties import LAWS
from hahmo.laws.portable.examination import examining
from hahmo.laws.portable.own import run_on_own
from hahmo.laws.running import QUICK_CASES, NotJudged, Verdict, run_parts
from hahmo.numeric import InvalidInput, one_of, require

__all__ = ["NotJudged", "Verdict", "law_named", "laws", "run"]

CHAPTERS = "systems probability decision estimation linear evaluation clustering"


@cache
def laws() -> dict[str, list[Part]]:
    """The parts of every law, by the id of its claim."""
    for chapter in CHAPTERS.split():
        package = import_module(f"hahmo.laws.{chapter}")
        for topic in iter_modules(package.__path__, f"{package.__name__}."):
            import_module(topic.name)
    return {id: [part for part in PARTS if part.id == id] for id, _, _ in PARTS}


def law_named(id: str, *, on_subject: bool) -> str:
    """Return the id of a law that can be run; refuse any other."""
    if on_subject:
        require(
            id in LAWS or id not in laws(),
            f"{id} is about hahmo's own formulas. The laws for a subject are: {', '.join(LAWS)}",
        )
        return one_of("law", id, LAWS)
    if id not in (known := [*laws(), *LAWS]):
        close = ", ".join(dict.fromkeys(get_close_matches(str(id), known)))
        hint = f"Did you mean {close}?" if close else "hahmo explain lists the ids."
        raise InvalidInput(f"unknown law {id!r}. {hint}")
    return id


def run(
    id: str,
    *,
    on: Any = None,
    call: str | None = None,
    cases: int = QUICK_CASES,
    seed: int = 0,
    timeout: float = DEFAULT_TIMEOUT,
) -> Verdict:
    """Run one law on hahmo's own formulas, or `on` a subject, as `hahmo.check` takes one.

    It raises `NotJudged` if the law does not apply to the subject, or gets no answer from it.

    >>> print(run("thm-5", cases=10))
    HOLDS  thm-5  (10 cases)
    >>> import math
    >>> run("metric-axioms", on=lambda a, b: math.dist(a, b) ** 2).verdict
    'fails'
    """
    law_named(id, on_subject=on is not None)
    if on is not None:
        with examining(on, call, timeout) as examination:
            return examination.run(id, cases, seed)
    require(call is None, "call needs a subject: give one as on")
    return run_parts(id, laws()[id], cases, seed) if id in laws() else run_on_own(id, cases, seed)
