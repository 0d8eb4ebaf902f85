"""Labelled tables: the bundled ones, credited in README.md beside this file, and users' own."""

from hahmo.data.features import Progress, no_progress
from hahmo.data.source import BUNDLED, Source, text_of
from hahmo.data.table import Table, parse_table

__all__ = ["BUNDLED", "Progress", "Source", "Table", "load", "no_progress"]


def load(source: Source, label: str | int | None = None, progress: Progress = no_progress) -> Table:
    """Read a bundled table by name, or a file. The label column is the last, unless named.

    >>> iris = load("iris")
    >>> len(iris.X), iris.features[0], iris.y[0]
    (150, 'sepal length', 'setosa')
    """
    with text_of(source) as text:
        return parse_table(text, label, progress)
