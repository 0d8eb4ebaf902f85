"""From text to rows of cells."""

import csv
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from hahmo.data.numbers import is_missing, is_number
from hahmo.data.rows import Row, Rows, gathered
from hahmo.numeric import InvalidInput, require

MAX_LINES = 2_000_000
MAX_LINE_LENGTH = 2_500_000
MAX_COLUMNS = 100_000
MAX_CELLS = 50_000_000  # lines times columns

SEPARATORS = "\t;|, "


def lines_of(text: str) -> list[str]:
    count = max(text.count("\n"), text.count("\r"))
    require(count <= MAX_LINES, f"there are {count:,} lines, past the limit of {MAX_LINES:,}")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise InvalidInput(f"line {number} is past the limit of {MAX_LINE_LENGTH:,} characters")
    return lines


def split(lines: list[str]) -> tuple[Rows, str]:
    """Return the rows that are not empty, and the separator."""
    separator = _separator([line[:2000] for line in lines[:400] if line.strip(SEPARATORS)])
    rows = gathered(_rows(lines, separator))
    require(rows.top, "there are no rows")
    return rows, separator


def _separator(top: list[str]) -> str:
    """The one that leaves the least text among the numbers, judged well below any titles."""

    def cells_of(line: str, separator: str) -> list[str]:
        return next(_reader([line], separator), [])

    def fit(separator: str) -> tuple[int, bool, int]:
        texts = numbers = 0
        for line in top[len(top) // 2 :][-30:]:
            kinds = [is_number(cell) for cell in map(str.strip, cells_of(line, separator)) if cell]
            texts += kinds.count(False) if any(kinds) and kinds[1:] else 1000
            numbers += kinds.count(True)
        # Commas and spaces also occur within cells, so they lose a tie.
        return -texts, separator not in ", ", numbers

    def evenness(separator: str) -> int:
        return -len({len(cells_of(line, separator)) for line in top})

    best = _best(_best(SEPARATORS, fit), evenness)
    if best == ", ":
        raise InvalidInput(
            f"either commas or spaces could separate the cells of {top[-1][:40]!r}. "
            "Add a header, or separate the cells with semicolons"
        )
    return best[0]


def _best(separators: str, merit: Callable[[str], Any]) -> str:
    """All that tie for the greatest merit."""
    if len(separators) == 1:
        return separators
    merits = list(map(merit, separators))
    return "".join(x for x, its in zip(separators, merits, strict=True) if its == max(merits))


def _reader(lines: Iterable[str], separator: str) -> Any:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    reader, line = _reader(lines, separator), 1
    most = min(MAX_COLUMNS, MAX_CELLS // len(lines))
    try:
        for cells in reader:
            if reader.line_num > line:
                cells = [_unwrapped(cell, separator, line, j) for j, cell in enumerate(cells)]
            if any(cells := list(map(str.strip, cells))):
                if len(cells) > most:
                    raise InvalidInput(
                        f"line {line} has {len(cells):,} cells, past the limit of {MAX_COLUMNS:,} "
                        f"columns, or {MAX_CELLS:,} cells in all lines. Take a part of the table"
                    )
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
