"""From columns of cells to a matrix of exact numbers."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from hahmo.data.layout import Layout
from hahmo.data.limits import MAX_DIGITS, MAX_PLACES
from hahmo.data.numbers import decimal, is_missing, is_number
from hahmo.numeric import InvalidInput
from hahmo.numeric.arrays import RationalMatrix
from hahmo.numeric.errors import brief

Progress = Callable[[Iterable[Any], int], Iterable[Any]]

_COMMA_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")


def no_progress(steps: Iterable[Any], total: int) -> Iterable[Any]:
    return steps


def read_features(layout: Layout, columns: list[int], progress: Progress) -> RationalMatrix:
    d = len(columns)
    entries, places = [0] * (d * len(layout.body)), [0] * d
    digits = finest = 0  # before and after the decimal mark
    commas, has_point = set[str](), False
    for k, j in progress(enumerate(columns), d):
        cells = layout.column(j)
        distinct = dict.fromkeys(cells)
        values = {cell: value for cell in distinct if (value := decimal(cell))}
        if len(values) < len(distinct):
            raise InvalidInput(_fault(layout, j, values))
        places[k] = max(p for _, p in values.values())
        finest = max(finest, places[k])
        digits = max(digits, max(m.bit_length() * 3 // 10 - p for m, p in values.values()))
        _require_room(layout, columns, digits + finest)
        powers = {p: 10 ** (places[k] - p) for p in {p for _, p in values.values()}}
        scaled = {cell: m * powers[p] for cell, (m, p) in values.items()}
        entries[k::d] = map(scaled.__getitem__, cells)
        commas.update(cell for cell in values if "," in cell)
        has_point = has_point or "." in "".join(values)
    _require_one_decimal_mark(layout, columns, commas, has_point)
    for k in range(d):
        if (factor := 10 ** (finest - places[k])) > 1:
            entries[k::d] = [m * factor for m in entries[k::d]]
    return RationalMatrix(entries, d, 10**finest)


def _first(layout: Layout, columns: list[int], test: Callable[[str], object]) -> tuple[str, str]:
    """The place of the first cell that passes the test, and the cell."""
    return next(
        (f"line {line}, column {j + 1}", cells[j])
        for line, cells in layout.body
        for j in columns
        if test(cells[j])
    )


def _fault(layout: Layout, j: int, values: dict[str, Any]) -> str:
    place, cell = _first(layout, [j], lambda cell: cell not in values)
    if is_number(cell):
        return (
            f"{place} has {brief(cell)}, which is past the range of {MAX_PLACES} digits "
            "on either side of the decimal mark. Round it, or change the unit"
        )
    if is_missing(cell):
        return f"{place} has no value: {cell!r}. Fill it in, or delete the line or the column"
    way_out = (
        "Correct it, or delete the line"
        if values
        else f"If the column holds the labels, give --label {j + 1}. If not, delete it"
    )
    return f"{place} is not a number: {brief(cell)}. {way_out}"


def _require_room(layout: Layout, columns: list[int], digits: int) -> None:
    if (count := len(layout.body) * len(columns)) * digits > MAX_DIGITS:
        raise InvalidInput(
            f"{count:,} numbers that span {digits} digits are past the limit of {MAX_DIGITS:,} "
            "digits in all. Round the smallest, or change the unit of the largest"
        )


def _require_one_decimal_mark(
    layout: Layout, columns: list[int], commas: set[str], has_point: bool
) -> None:
    """Refuse numbers in which a comma or a point might be grouping thousands."""
    if not commas:
        return
    place, cell = _first(layout, columns, commas.__contains__)
    if has_point:
        other_place, other = _first(layout, columns, lambda cell: "." in cell)
        raise InvalidInput(
            f"{place} has {cell}, but {other_place} has {other}. "
            "Use one decimal mark, and none between thousands"
        )
    if layout.separator != ";" and all(map(_COMMA_THOUSANDS.fullmatch, commas)):
        raise InvalidInput(
            f"{place} has {cell}, which could be a decimal or thousands. "
            "Use decimal points, and no mark between thousands"
        )
