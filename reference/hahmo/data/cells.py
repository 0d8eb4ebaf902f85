"""From text to rows of cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from hahmo.data.limits import MAX_CELLS, MAX_COLUMNS, MAX_LINE_LENGTH, MAX_LINES
from hahmo.data.numbers import is_missing, is_number
from hahmo.numeric import InvalidInput, require

SEPARATORS = "\t;|, "

_LINE = re.compile(rf"(?!\Z)([^\r\n]{{0,{MAX_LINE_LENGTH + 1}}})(?:\r\n?|\n)?")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def width(self) -> int:
        """Up to the last cell that is not empty."""
        return next(j for j in range(len(self.cells), 0, -1) if self.cells[j - 1])

    def cell(self, j: int) -> str:
        return self.cells[j] if j < len(self.cells) else ""


def split(text: str) -> tuple[list[Row], str]:
    """Return the rows that are not empty, and the separator."""
    count = max(text.count("\n"), text.count("\r"))
    require(count <= MAX_LINES, f"there are {count:,} lines, past the limit of {MAX_LINES:,}")
    separator, rows = _separator(text), []
    most = min(MAX_COLUMNS, MAX_CELLS // max(count, 1))
    for row in _rows(text, separator):
        if len(row.cells) > most:
            raise InvalidInput(
                f"line {row.line} has {len(row.cells):,} cells, past the limit of {MAX_COLUMNS:,} "
                f"columns, or {MAX_CELLS:,} cells in all lines. Take a part of the table"
            )
        rows.append(row)
    require(rows, "there are no rows")
    return rows, separator


def lines(text: str) -> Iterator[str]:
    for number, match in enumerate(_LINE.finditer(text), 1):
        if len(line := match[1]) > MAX_LINE_LENGTH:
            raise InvalidInput(f"line {number} is past the limit of {MAX_LINE_LENGTH:,} characters")
        yield line


def _separator(text: str) -> str:
    """The one that leaves the least text among the numbers, judged well below any titles."""
    top = [line[:2000] for line in islice(lines(text), 400) if line.strip(SEPARATORS)]

    def fit(separator: str) -> tuple[int, bool, int, int]:
        rows: list[list[str]] = [next(_reader(iter([line]), separator), []) for line in top]
        texts = numbers = 0
        for cells in rows[len(rows) // 2 :][-30:]:
            kinds = [is_number(cell) for cell in map(str.strip, cells) if cell]
            texts += kinds.count(False) if any(kinds) and kinds[1:] else 1000
            numbers += kinds.count(True)
        # Commas and spaces also occur within cells, so they lose a tie.
        return -texts, separator not in ", ", numbers, -len(set(map(len, rows)))

    fits = {separator: fit(separator) for separator in SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    if best == "," and fits[","] == fits[" "]:
        raise InvalidInput(
            f"either commas or spaces could separate the cells of {top[-1][:40]!r}. "
            "Add a header, or separate the cells with semicolons"
        )
    return best


def _reader(lines: Iterator[str], separator: str) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader, line = _reader(lines(text), separator), 1
    try:
        for cells in reader:
            if reader.line_num > line:
                cells = [_unwrapped(cell, separator, line, j) for j, cell in enumerate(cells)]
            if any(cells := list(map(str.strip, cells))):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise InvalidInput(
            f"line {line} has a cell past the limit of {csv.field_size_limit():,} characters. "
            "If a quote is left open, close it"
        ) from None


def _unwrapped(cell: str, separator: str, line: int, column: int) -> str:
    """A heading may be wrapped within its cell, but a stray quote must not swallow rows."""
    _, *rest = cell.split("\n")
    pieces = [x.strip() for part in rest if separator in part for x in part.split(separator)]
    require(
        not any(map(is_number, rest + pieces)) and not any(map(is_missing, pieces)),
        f"line {line}, column {column + 1} opens a quote that runs over the next rows. Close it",
    )
    return cell.replace("\n", " ")
