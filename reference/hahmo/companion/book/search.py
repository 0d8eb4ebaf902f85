"""What the search looks through. The page ranks the rows, in assets/search.js."""

import re
from typing import NamedTuple

from hahmo.companion.book.markup import prose
from hahmo.companion.book.outline import id_url, label, section_url
from hahmo.companion.figures import FIGURES, Figure
from hahmo.companion.inventory import ERRATA, GLOSSARY, INVENTORY, SECTIONS, Erratum, Section, Term
from hahmo.companion.listing import Listing, listings


class Row(NamedTuple):
    names: list[str]  # a query that is one of these comes first
    title: str
    kind: str
    html: str
    url: str


def rows() -> list[Row]:
    """Of two that match equally well, the earlier comes first."""
    equations = [id for id in INVENTORY if id[0].isdigit()]
    named = [id for id in INVENTORY if id not in equations and id not in FIGURES]
    functions = {found.name: (id, found) for id in reversed(INVENTORY) for found in listings(id)}
    return [
        *map(_entry, equations),
        *map(_term, GLOSSARY),
        *map(_section, SECTIONS.values()),
        *map(_entry, named),
        *map(_figure, FIGURES.values()),
        *(_function(*functions[name]) for name in sorted(functions)),
        *map(_erratum, ERRATA.values()),
    ]


def _entry(id: str) -> Row:
    entry = INVENTORY[id]
    return Row([id, label(id)], label(id), entry.kind, prose(entry.statement), id_url(id))


def _term(term: Term) -> Row:
    title = f"{term.finnish} = {term.english}"
    where = ", ".join(f"section {number}" for number in term.sections)
    url = id_url(term.ids[0]) if term.ids else section_url(term.sections[0])
    return Row(re.split(" = |, ", title), title, "term", prose(f"It comes in {where}."), url)


def _section(section: Section) -> Row:
    (number, title, introduction), kind = section, section.kind
    names = [number, title, f"{kind} {number}"]
    return Row(names, f"{number} {title}", kind, prose(introduction), section_url(number))


def _figure(figure: Figure) -> Row:
    id, title = figure.id, f"{label(figure.id)}: {figure.title}"
    return Row([id, label(id), figure.title], title, "figure", prose(figure.caption), id_url(id))


def _function(id: str, function: Listing) -> Row:
    name = function.name
    return Row([name], name, "function", prose(function.summary), f"{id_url(id)}/{name}")


def _erratum(erratum: Erratum) -> Row:
    id, title = erratum.id, f"{erratum.id}: {erratum.title}"
    return Row([id, f"erratum {id}"], title, "erratum", prose(erratum.remark), f"errata.html#{id}")
