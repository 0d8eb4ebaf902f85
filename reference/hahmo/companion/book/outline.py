"""Where everything stands in the book, and the address of each thing."""

from functools import cache

from hahmo.companion.figures import FIGURES
from hahmo.companion.inventory import INVENTORY, SECTIONS, Section

# The pages that follow the chapters, by the stem of their file and their template.
APPENDICES = {
    "figures": "Figures and examples",
    "errata": "Errata",
    "glossary": "Glossary",
    "coverage": "Coverage",
    "search": "Search",
}


@cache
def homes() -> dict[str, str]:
    """The section that shows each id: of several, the first that keeps the order of the notes."""
    order = list(SECTIONS)
    found, reached = {}, 0
    for entry in INVENTORY.values():
        reached = min(place for place in map(order.index, entry.sections) if place >= reached)
        found[entry.id] = order[reached]
    return found | {id: figure.section for id, figure in FIGURES.items() if id not in found}


def ids_in(section: Section) -> list[str]:
    return [id for id, home in homes().items() if home == section.number]


def ids_recalled_in(section: Section) -> list[str]:
    """Those that belong here too, but are shown elsewhere."""
    return [id for id in section.ids if homes()[id] != section.number]


def label(id: str) -> str:
    """An id as a reader knows it.

    >>> [label(id) for id in ["4.14", "thm-5", "fig-4.2", "cover-hart"]]
    ['(4.14)', 'Theorem 5', 'Figure 4.2', 'cover-hart']
    """
    if id not in INVENTORY:
        return "Added figure"
    if id[0].isdigit():
        return f"({id})"
    prefix, _, number = id.partition("-")
    word = {"thm": "Theorem", "fig": "Figure"}.get(prefix)
    return f"{word} {number}" if word else id


def page_of(section: str) -> str:
    return f"chapter-{section.partition('.')[0]}.html"


def section_url(number: str) -> str:
    """A bare number is an equation's anchor, so a section's has a prefix."""
    return f"{page_of(number)}#section-{number}"


def id_url(id: str) -> str:
    return f"{page_of(homes()[id])}#{id}"
