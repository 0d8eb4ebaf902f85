"""From columns of cells to a matrix of exact numbers."""

import re
from decimal import Decimal, localcontext
from itertools import repeat
from operator import mul

from hahmo.data.layout import Layout
from hahmo.data.numbers import (
    EXACT,
    MAX_PLACES,
    decimals,
    first_unreadable,
    is_missing,
    is_number,
    is_readable,
)
from hahmo.numeric import InvalidInput, require
from hahmo.numeric.arrays import RationalMatrix
from hahmo.numeric.errors import brief

MAX_DIGITS = 500_000_000  # in all the numbers, since each is kept as long as the longest

_COMMA_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")


def read_features(layout: Layout, columns: list[int]) -> RationalMatrix:
    for j in columns:
        if (i := first_unreadable(layout.texts[j])) is not None:
            raise InvalidInput(_fault(layout, i, j))
    _require_one_decimal_mark(layout, columns)
    with localcontext(EXACT):
        return _matrix(layout, columns)


def _matrix(layout: Layout, columns: list[int]) -> RationalMatrix:
    """Each distinct cell of a column is converted once, and all come over one power of ten."""
    d = len(columns)
    entries, places = [0] * (d * len(layout.lines)), [0] * d
    digits = finest = 0  # before and after the decimal mark
    for k, j in enumerate(columns):
        cells = layout.column(j)
        distinct = dict.fromkeys(cells)
        values = decimals(distinct)
        exponent = sum(values, Decimal()).as_tuple().exponent  # the least among the terms
        places[k] = finest = max(finest, -int(exponent))
        digits = max(digits, int(max(max(values), -min(values))).bit_length() * 3 // 10)
        _require_room(len(entries), digits + finest)
        numerators = map(int, map(mul, values, repeat(Decimal(1).scaleb(finest))))
        entries[k::d] = map(dict(zip(distinct, numerators, strict=True)).__getitem__, cells)
    for k in range(d):
        if places[k] < finest:
            entries[k::d] = map(mul, entries[k::d], repeat(10 ** (finest - places[k])))
    return RationalMatrix(entries, d, 10**finest)


def _fault(layout: Layout, i: int, j: int) -> str:
    cells = layout.column(j)
    place, cell = layout.place(i, j), cells[i]
    if is_number(cell):
        return (
            f"{place} has {brief(cell)}, which is past the range of {MAX_PLACES} digits "
            "on either side of the decimal mark. Round it, or change the unit"
        )
    if is_missing(cell):
        return f"{place} has no value: {cell!r}. Fill it in, or delete the line or the column"
    way_out = (
        "Correct it, or delete the line"
        if any(map(is_readable, cells))
        else f"If the column holds the labels, give --label {j + 1}. If not, delete it"
    )
    return f"{place} is not a number: {brief(cell)}. {way_out}"


def _require_room(count: int, digits: int) -> None:
    require(
        count * digits <= MAX_DIGITS,
        f"{count:,} numbers that span {digits} digits are past the limit of {MAX_DIGITS:,} "
        "digits in all. Round the smallest, or change the unit of the largest",
    )


def _require_one_decimal_mark(layout: Layout, columns: list[int]) -> None:
    """Refuse numbers in which a comma or a point might be grouping thousands."""
    if not (comma := _first_with(",", layout, columns)):
        return
    point = _first_with(".", layout, columns)
    require(not point, f"{comma}, but {point}. Use one decimal mark, and none between thousands")
    commas = (cell for j in columns for cell in layout.column(j) if "," in cell)
    require(
        layout.separator == ";" or not all(map(_COMMA_THOUSANDS.fullmatch, commas)),
        f"{comma}, which could be a decimal or thousands. "
        "Use decimal points, and no mark between thousands",
    )


def _first_with(mark: str, layout: Layout, columns: list[int]) -> str:
    """Where the mark first occurs, in words; empty if it does not."""
    texts = layout.texts
    found = [(texts[j].count("\n", 0, at), j) for j in columns if (at := texts[j].find(mark)) >= 0]
    if not found:
        return ""
    i, j = min(found)
    return f"{layout.place(i, j)} has {layout.column(j)[i]}"
