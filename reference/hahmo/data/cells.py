"""From text to rows of cells, and from a cell to the exact decimal that was typed."""

import csv
import re
from collections.abc import Iterator
from decimal import Decimal
from io import StringIO
from itertools import islice
from typing import NamedTuple

from hahmo.numeric import InvalidInput

SEPARATORS = ["\t", ";", ",", "|", " "]
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?"}

_NUMBER = re.compile(r"[-+]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,4})?")
_SPACED_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3}(?:\s[0-9]{3})+(?:[.,][0-9]*)?")
_COMMA_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")


class Row(NamedTuple):
    line: int
    cells: list[str]


def split(text: str) -> tuple[list[Row], str]:
    """Return the rows that are not empty, and the separator: the one that gives most numbers."""

    def numbers_under(separator: str) -> tuple[int, bool]:
        try:
            sample = [row.cells for row in islice(_rows(text[:200_000], separator), 50)]
        except InvalidInput:
            return -1, False
        cells = [cell for row in sample if row[1:] for cell in row]
        return sum(number(cell) is not None for cell in cells), bool(cells)

    separator = max(SEPARATORS, key=numbers_under)
    return list(_rows(text, separator)), separator


def _rows(text: str, separator: str) -> Iterator[Row]:
    stream = StringIO(text.replace("\t", " ") if separator == " " else text, newline=None)
    reader, line = csv.reader(stream, delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            cells = [cell.strip() for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InvalidInput(f"line {line} cannot be split into cells: {error}") from None


def number(cell: str) -> Decimal | None:
    """The value of a cell with a decimal point or a decimal comma; None if it is no number."""
    if len(cell) > 1000:
        return None
    cell = cell.replace("\N{MINUS SIGN}", "-")
    if not _NUMBER.fullmatch(cell):
        if not _SPACED_THOUSANDS.fullmatch(cell):
            return None
        cell = "".join(cell.split())
    return Decimal(cell.replace(",", "."))


def require_one_decimal_mark(places: dict[str, str], separator: str) -> None:
    """Refuse numbers in which a comma or a point might be grouping thousands."""
    commas = [cell for cell in places if "," in cell]
    point = next((cell for cell in places if "." in cell), None)
    if commas and point:
        raise InvalidInput(
            f"{places[commas[0]]} has {commas[0]}, but {places[point]} has {point}. "
            "Use one decimal mark, and none between thousands"
        )
    if commas and separator != ";" and all(map(_COMMA_THOUSANDS.fullmatch, commas)):
        raise InvalidInput(
            f"{places[commas[0]]} has {commas[0]}, which could be a decimal or thousands. "
            "Use decimal points, and no mark between thousands"
        )
