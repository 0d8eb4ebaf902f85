"""What hahmo knows of one id of the notes."""

from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import groupby
from textwrap import fill

from hahmo.companion.inventory import ERRATA, INVENTORY, carriers, formulas, ids_of
from hahmo.companion.proofs import PROOFS, proofs_of
from hahmo.crosscheck.answers import ANSWERS
from hahmo.numeric import InvalidInput
from hahmo.text import Record


@dataclass
class Explanation(Record):
    id: str
    section: str
    kind: str
    statement: str
    functions: list[str]
    errata: list[str]
    laws: list[str] = field(default_factory=list)
    proofs: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        parts = [f"{self.id}  ({self.kind}, section {self.section})", _indented(self.statement)]
        if self.functions:
            parts += ["", "Functions", *(f"  {path}" for path in self.functions)]
        if self.laws:
            parts += ["", f"Laws  (hahmo laws {self.id})", *(f"  {path}" for path in self.laws)]
        for name in self.proofs:
            parts += ["", f"Proof {name}", *map(_indented, PROOFS[name].paragraphs())]
        for erratum in map(ERRATA.__getitem__, self.errata):
            parts += ["", f"Erratum {erratum.id}: {erratum.title}", _indented(erratum.remark)]
        return "\n".join(parts)


def explain(query: str) -> Explanation:
    """Look up an id, such as "4.14" or "leave-one-out", or else a function or an operation.

    >>> explain("(5.4)").functions
    ['hahmo.notes.estimation.ml_mean']
    """
    aliases = {path.split(".", 3)[3].lower(): ids_of(f) for path, f in formulas().items()}
    aliases |= {name: ids_of(answer.formula) for name, answer in ANSWERS.items()}
    known = {name: ids[0] for name, ids in aliases.items() if ids} | {id: id for id in INVENTORY}
    name = query.strip().strip("()").lower()
    if name not in known:
        close = ", ".join(get_close_matches(name, known))
        hint = f"Did you mean {close}?" if close else "hahmo explain lists them."
        raise InvalidInput(f"unknown id {query!r}. {hint}")
    id, section, kind, statement, errata = INVENTORY[known[name]]
    return Explanation(
        id, section, kind, statement, carriers(id), errata.split(), _laws(id), proofs_of(id)
    )


def ids_by_chapter() -> dict[str, list[str]]:
    chapters = groupby(INVENTORY.values(), lambda entry: entry.section.partition(".")[0])
    return {chapter: [entry.id for entry in entries] for chapter, entries in chapters}


def contents() -> str:
    return "\n\n".join(
        f"Chapter {chapter}\n{_indented(', '.join(ids))}"
        for chapter, ids in ids_by_chapter().items()
    )


def _laws(id: str) -> list[str]:
    """The import paths of the parts of its law."""
    from hahmo.laws import laws  # late, since it loads Hypothesis

    return [f"{part.body.__module__}.{part.body.__name__}" for part in laws().get(id, [])]


def _indented(text: str) -> str:
    return fill(text, 100, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
