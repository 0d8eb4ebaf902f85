"""Labelled tables: the bundled ones, credited in README.md beside this file, and users' own."""

from os import PathLike, fspath
from pathlib import Path

from hahmo.data.table import Table, parse_table
from hahmo.numeric import InvalidInput, in_context, require

__all__ = ["BUNDLED", "Table", "load"]

BUNDLED = ("iris", "digits")
MAX_BYTES = 200 * 2**20


def load(source: str | PathLike[str], label: str | int | None = None) -> Table:
    """Read a bundled table by name, or a file. The label column is the last, unless named.

    >>> iris = load("iris")
    >>> len(iris.X), iris.features[0], iris.y[0]
    (150, 'sepal length', 'setosa')
    """
    require(
        isinstance(source, str | PathLike), "the data must be a path, or a bundled table's name"
    )
    if source in BUNDLED:
        return parse_table(Path(__file__).with_name(f"{source}.csv").read_text("ascii"), label)
    try:
        with open(source, "rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"cannot read {fspath(source)}: {error.strerror}") from None
    with in_context(f"in {fspath(source)}"):
        require(len(raw) <= MAX_BYTES, f"the size is past the limit of {MAX_BYTES >> 20} MiB")
        return parse_table(_decoded(raw), label)


def _decoded(raw: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    text = "\0" if match is None else str(match)
    require("\0" not in text, "the content is not text. If it is a workbook, save it as CSV")
    return text
