"""The one list of what the notes hold, and the functions that carry each id."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from pkgutil import iter_modules
from typing import Any, NamedTuple

from hahmo import notes

# Rows of the kind "formula" that compute nothing.
PROSE = {"learning-types"}


class Entry(NamedTuple):
    id: str  # an equation's number, or a name for what the notes leave unnumbered
    section: str
    kind: str  # formula, algorithm, claim, example or figure
    text: str  # the statement in its correct form; between two $ is what its LaTeX says too
    errata: list[str]

    @property
    def statement(self) -> str:
        return self.text.replace("$", "")

    @property
    def remark(self) -> str:
        """What the statement adds to its LaTeX. It may be nothing."""
        rest = re.sub(r"\$.*?\$", "", self.text).lstrip(".,; ")
        return rest[:1].upper() + rest[1:] if self.text.startswith("$") else rest

    @property
    def sections(self) -> list[str]:
        return self.section.split(", ")


class Erratum(NamedTuple):
    id: str  # A: an error; B: a condition left unsaid; C: unclear in the transcript that we had
    title: str
    remark: str
    counterexample: str  # empty where there is nothing to refute

    @property
    def ids(self) -> list[str]:
        return [entry.id for entry in INVENTORY.values() if self.id in entry.errata]


class Section(NamedTuple):
    number: str  # a chapter's too
    title: str
    introduction: str

    @property
    def kind(self) -> str:
        return "section" if "." in self.number else "chapter"

    @property
    def parts(self) -> list["Section"]:
        """The sections within it, at any depth."""
        return [other for other in SECTIONS.values() if other.number.startswith(f"{self.number}.")]

    @property
    def ids(self) -> list[str]:
        return [entry.id for entry in INVENTORY.values() if self.number in entry.sections]


class Term(NamedTuple):
    finnish: str
    english: str
    ids: list[str]  # of the inventory; none if the term has no formula or claim of its own
    sections: list[str]  # where the notes bring it in


def _rows(name: str) -> list[list[str]]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return list(csv.reader(lines[1:], delimiter="\t", quoting=csv.QUOTE_NONE))


INVENTORY = {
    id: Entry(id, section, kind, text, errata.split())
    for id, section, kind, text, errata in _rows("inventory.tsv")
}
ERRATA = {row[0]: Erratum(*row) for row in _rows("errata.tsv")}
SECTIONS = {row[0]: Section(*row) for row in _rows("sections.tsv")}
CHAPTERS = [section for section in SECTIONS.values() if section.kind == "chapter"]
GLOSSARY = [Term(fi, en, ids.split(), at.split()) for fi, en, ids, at in _rows("glossary.tsv")]
# The lines of display mathematics of an id, each short enough for a phone.
LATEX = {id: [line for _, line in rows] for id, rows in groupby(_rows("latex.tsv"), itemgetter(0))}


@cache
def formulas() -> dict[str, Callable[..., Any]]:
    """Every formula that a chapter exports, by its dotted import path."""
    return {path: member for path, member in _members() if hasattr(member, "ids")}


def _members() -> Iterator[tuple[str, Any]]:
    for chapter in iter_modules(notes.__path__, "hahmo.notes."):
        package = import_module(chapter.name)
        for name in package.__all__:
            member = getattr(package, name)
            yield f"{chapter.name}.{name}", member
            for key, method in vars(member).items() if isinstance(member, type) else ():
                if key != "__init__":
                    yield f"{chapter.name}.{name}.{key}", method


def ids_of(function: Any) -> tuple[str, ...]:
    ids: tuple[str, ...] = function.ids
    return ids


def carriers(id: str) -> list[str]:
    """The import paths of the formulas that carry an id: functions first, then methods."""
    paths = [path for path, function in formulas().items() if id in ids_of(function)]
    return sorted(paths, key=lambda path: path.count("."))
