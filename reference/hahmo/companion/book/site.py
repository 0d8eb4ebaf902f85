"""Every file of the site, as text."""

import json
from collections.abc import Callable, Iterable, Mapping, Sized
from importlib.resources import files
from textwrap import dedent
from typing import Any, NamedTuple
from xml.etree.ElementTree import fromstring

from hahmo.companion import inventory
from hahmo.companion.book import outline, search
from hahmo.companion.book.markup import highlighted, prose
from hahmo.companion.book.mathml import mathml
from hahmo.companion.examples import EXAMPLES, Step
from hahmo.companion.figures import FIGURES, Frame
from hahmo.companion.listing import bare_source, listings, paragraphs
from hahmo.companion.proofs import PROOFS, proofs_of

Progress = Callable[[Iterable[Any], int], Iterable[Any]]


class Page(NamedTuple):
    file: str
    title: str
    template: str
    chapter: inventory.Section | None = None


class Picture(NamedTuple):
    file: str
    frame: Frame
    width: int
    height: int


PAGES = [
    Page("index.html", "Contents", "index.html"),
    *(
        Page(outline.page_of(chapter.number), chapter.title, "chapter.html", chapter)
        for chapter in inventory.CHAPTERS
    ),
    *(Page(f"{stem}.html", title, f"{stem}.html") for stem, title in outline.APPENDICES.items()),
]


def site(progress: Progress) -> dict[str, str]:
    """The text of each file, by its name within the folder."""
    pictures: dict[str, list[Picture]] = {}
    steps = {}
    for id in progress([*FIGURES, *EXAMPLES], len(FIGURES) + len(EXAMPLES)):
        if id in FIGURES:
            pictures[id] = _pictures(id)
        else:
            steps[id] = EXAMPLES[id]()
    assets = files(__package__).joinpath("assets").iterdir()
    rows = json.dumps([row._asdict() for row in search.rows()])
    return {
        **_pages(pictures, steps),
        **{f"assets/{asset.name}": asset.read_text("utf-8") for asset in assets},
        # A script, since a page that is opened from a file may not fetch another.
        "assets/rows.js": f"const ROWS = {rows};\n",
        **{picture.file: picture.frame.svg for each in pictures.values() for picture in each},
    }


def _pictures(id: str) -> list[Picture]:
    pictures = []
    for number, frame in enumerate(FIGURES[id].frames()):
        *_, width, height = map(float, fromstring(frame.svg).attrib["viewBox"].split())
        pictures.append(Picture(f"figures/{id}-{number}.svg", frame, round(width), round(height)))
    return pictures


def _pages(pictures: dict[str, list[Picture]], steps: dict[str, list[Step]]) -> dict[str, str]:
    from jinja2 import Environment, PackageLoader, StrictUndefined
    from markupsafe import Markup

    from hahmo.laws import laws

    proved = filter(proofs_of, inventory.INVENTORY)
    proofs = {id: {name: PROOFS[name] for name in proofs_of(id)} for id in proved}

    def trusted(to_html: Callable[..., str]) -> Callable[..., str]:
        return lambda *args, **options: Markup(to_html(*args, **options))

    def counts(id: str) -> list[int]:
        """The columns of the coverage table."""
        tables: list[Mapping[str, Sized]] = [steps, laws(), proofs]
        return [len(inventory.carriers(id)), *(len(table.get(id, ())) for table in tables)]

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    for to_html in highlighted, mathml, prose:
        templates.filters[to_html.__name__] = trusted(to_html)
    templates.filters |= {"counts": counts, "dedent": dedent}
    templates.globals |= {
        "inventory": inventory,
        "outline": outline,
        "PAGES": PAGES,
        "FIGURES": FIGURES,
        "LAWS": laws(),
        "PROOFS": proofs,
        "listings": listings,
        "bare_source": bare_source,
        "docstring": paragraphs,
        "pictures": pictures,
        "steps": steps,
    }
    return {page.file: templates.get_template(page.template).render(page=page) for page in PAGES}
