"""What the search looks through. The page ranks the rows, in assets/search.js."""

from collections.abc import Iterator
from typing import NamedTuple

from hahmo.companion.book.listing import listings
from hahmo.companion.book.markup import prose
from hahmo.companion.book.outline import id_url, label, section_url
from hahmo.companion.figures import FIGURES
from hahmo.companion.inventory import ERRATA, GLOSSARY, INVENTORY, SECTIONS


class Row(NamedTuple):
    names: list[str]  # a query that is one of these comes first
    title: str
    kind: str
    html: str
    url: str


def rows() -> Iterator[Row]:
    for id, entry in INVENTORY.items():
        if id not in FIGURES:
            yield Row([id, label(id)], label(id), entry.kind, prose(entry.statement), id_url(id))
    for number, title, introduction in SECTIONS.values():
        kind = "section" if "." in number else "chapter"
        names = [number, title, f"{kind} {number}"]
        yield Row(names, f"{number} {title}", kind, prose(introduction), section_url(number))
    for id, figure in FIGURES.items():
        title = f"{label(id)}: {figure.title}"
        yield Row([id, label(id), figure.title], title, "figure", prose(figure.caption), id_url(id))
    for term in GLOSSARY:
        url = id_url(term.ids[0]) if term.ids else section_url(term.sections[0])
        where = f"Section {', '.join(term.sections)}"
        names = [term.finnish, term.english]
        yield Row(names, " = ".join(names), "term", prose(where), url)
    functions = {found.name: (id, found) for id in reversed(INVENTORY) for found in listings(id)}
    for name, (id, found) in sorted(functions.items()):
        yield Row([name], name, "function", prose(found.summary), f"{id_url(id)}/{name}")
    for id, erratum in ERRATA.items():
        title = f"{id}: {erratum.title}"
        yield Row(
            [id, f"erratum {id}"], title, "erratum", prose(erratum.remark), f"errata.html#{id}"
        )
