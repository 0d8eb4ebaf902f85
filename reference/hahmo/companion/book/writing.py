"""From the path that a user names to a finished book."""

import os
from dataclasses import dataclass
from importlib.util import find_spec

from hahmo.companion.book.folder import Folder
from hahmo.companion.book.site import Progress, site
from hahmo.companion.figures import FIGURES
from hahmo.numeric import require
from hahmo.text import Record

LIBRARIES = ["jinja2", "latex2mathml", "matplotlib", "pygments"]


@dataclass
class Book(Record):
    index: str
    url: str
    pages: list[str]
    figures: list[str]


def write_book(
    path: str | os.PathLike[str], progress: Progress = lambda steps, total: steps
) -> Book:
    """Write the site into a folder that is new, is empty, or holds an earlier copy."""
    missing = [name for name in LIBRARIES if not find_spec(name)]
    require(
        not missing,
        f'the book needs {", ".join(missing)}. In a clone of hahmo, run: pip install ".[book]"',
    )
    folder = Folder(path)
    files = site(progress)
    folder.write(files)
    index = folder.path / "index.html"
    pages = [name for name in files if name.endswith(".html")]
    return Book(str(index), index.as_uri(), pages, list(FIGURES))
