"""The claims of the notes as properties, each under its id. See docs/laws.md."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from hahmo.laws.law import PARTS, Part
from hahmo.laws.running import QUICK_CASES, Verdict, run_parts
from hahmo.numeric import one_of

__all__ = ["Verdict", "laws", "run"]

CHAPTERS = [
    "systems",
    "probability",
    "decision",
    "estimation",
    "linear",
    "evaluation",
    "clustering",
]


@cache
def laws() -> dict[str, list[Part]]:
    """The parts of every law, by the id of its claim."""
    for chapter in CHAPTERS:
        package = import_module(f"hahmo.laws.{chapter}")
        for topic in iter_modules(package.__path__, f"{package.__name__}."):
            import_module(topic.name)
    return {id: [part for part in PARTS if part.id == id] for id, _, _ in PARTS}


def run(id: str, *, cases: int = QUICK_CASES, seed: int = 0) -> Verdict:
    """Run one law on hahmo's own formulas.

    >>> print(run("thm-5", cases=10))
    HOLDS  thm-5  (10 cases)
    """
    return run_parts(id, laws()[one_of("law", id, laws())], cases, seed)
