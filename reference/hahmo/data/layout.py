"""Which rows of a file are titles, which is the header, and which are samples."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from hahmo.data.cells import Row, lines, split
from hahmo.data.headers import is_header_of_numbers, is_named_in
from hahmo.data.numbers import is_missing, is_number
from hahmo.numeric import InvalidInput, counted, require

TOP = 1000  # rows, which are enough to tell the layout by
NO_NAME = re.compile(r"-*|\(.*\)|\[.*\]")  # as in a row of units


class Layout(NamedTuple):
    header: list[str]  # empty if there is none
    body: list[Row]  # each with `width` cells or more, of which the extra ones are empty
    width: int
    separator: str
    titles: list[int]  # lines

    @property
    def names(self) -> list[str]:
        headings = self.header or [""] * self.width
        return [heading or f"column {j + 1}" for j, heading in enumerate(headings)]

    def column(self, j: int) -> list[str]:
        return [row.cells[j] for row in self.body]


def lay_out(text: str, label: str | int | None) -> Layout:
    rows, separator = split(text)
    top = rows[: max(3, min(TOP, 100 * TOP // max(len(row.cells) for row in rows)))]
    widths = [row.width for row in top if _is_sample(row, row.width)]
    require(widths, f"no row holds numbers{f' among the first {len(top)}' * (top != rows)}")
    # A tie goes to the wider, since cells are lost more often than gained.
    width = Counter(sorted(widths, reverse=True)).most_common(1)[0][0]
    start = next(i for i, row in enumerate(top) if row.width == width and _is_sample(row, width))
    has_names = any(row.width == width and not _is_comment(row) for row in rows[:start])
    if not has_names and is_header_of_numbers(rows[start], rows[start + 1 :], label):
        header, start = rows[start], start + 1
    else:
        samples = [row for row in top[start:] if _is_sample(row, width)]
        labels = {cell for row in samples for cell in (*row.cells[:2], row.cell(width - 1))} - {""}
        while start and _is_damaged_sample(rows[start - 1], labels, width):
            start -= 1
        header = _header(text, separator, rows[:start], rows[start:], width, label)
    below = [row for row in rows[:start] if header.line and row.line > header.line]
    body = [row for row in below if any(map(is_number, row.cells))] + rows[start:]
    for row in body:
        if len(row.cells) < width or any(row.cells[width:]):
            raise InvalidInput(
                f"line {row.line} has {counted(row.width, 'cell')}, but most have {width}. "
                + (
                    f"Fill in column {row.width + 1}, or delete the line"
                    if row.width < width
                    else f"Delete column {width + 1}, or quote a cell that holds {separator!r}"
                )
            )
    titles = [row.line for row in rows[:start] if row.line != header.line]
    return Layout(header.cells[:width], body, width, separator, titles)


def _is_comment(row: Row) -> bool:
    return row.cells[0] == "#" or row.cells[0].startswith("# ")


def _is_sample(row: Row, width: int) -> bool:
    """Numbers fill at least half of the cells that the label leaves."""
    numbers = sum(map(is_number, row.cells))
    gaps = sum(map(is_missing, filter(None, row.cells)))
    return numbers > 0 and 2 * (numbers + gaps) >= width - 1 and not _is_comment(row)


def _is_damaged_sample(row: Row, labels: set[str], width: int) -> bool:
    """A row that is short of numbers is still no header if it has a label that the body has."""
    texts = [cell for cell in row.cells if not is_number(cell) and not is_missing(cell)]
    has_label = row.cell(width - 1) in labels or not labels.isdisjoint(texts)
    is_short_of_cells = row.width > 2 and 2 * len(texts) < row.width and _is_sample(row, width)
    is_title = len(row.cells) == 1 < width or 2 * row.width < width - 1  # such as a year
    return (has_label and not _is_comment(row)) or not (texts or is_title) or is_short_of_cells


def _header(
    text: str,
    separator: str,
    above: list[Row],
    body: list[Row],
    width: int,
    label: str | int | None,
) -> Row:
    """Of the rows that fit, the one that names the label, or has most names; line 0 if none."""

    def fits(row: Row) -> bool:
        is_remark = separator == " " and _is_comment(row)
        is_title = row.width == 1 < width
        return row.width <= width <= len(row.cells) and not is_remark and not is_title

    def merit(row: Row) -> tuple[bool, bool, int, int]:
        names = {cell for cell in row.cells if not NO_NAME.fullmatch(cell)}
        is_all_text = not any(map(is_number, row.cells))
        return is_all_text, is_named_in(row.cells, label), len(names), row.line

    if not above:
        return Row(0, [])
    last = above[-1]
    typed, *_, first_sample = islice(lines(text), last.line - 1, body[0].line)
    is_short_by_one = len(last.cells) == width - 1 and not _is_comment(last)
    if is_short_by_one and _has_row_names(body, width, typed):
        return Row(last.line, ["", *last.cells])  # as R's write.table leaves it
    if fitting := list(filter(fits, above)):
        return max(fitting, key=merit)
    is_prose = separator == " " or (f"{separator} " in typed) > (f"{separator} " in first_sample)
    is_title = last.width <= max(1, width // 2)  # decimal commas do not quite double the cells
    require(
        is_title or is_prose or _is_comment(last),
        f"line {last.line} has {counted(last.width, 'heading')}, but most rows have "
        f"{counted(width, 'cell')}. Give each column a heading and values, or delete the line"
        + ". Decimal commas need semicolons between the cells"
        * (separator == ","),
    )
    return Row(0, [])


def _has_row_names(body: list[Row], width: int, header: str) -> bool:
    """Whole numbers name the rows if they count them, or if the header is quoted or indented."""
    names = [row.cells[0] for row in body]
    are_counted = any(names == [str(i) for i in range(k, k + len(names))] for k in (0, 1))
    is_marked = header.startswith(('"', " ")) and all(map(str.isdecimal, names))
    are_names = are_counted or is_marked or not any(map(is_number, names))
    return width > 2 and are_names and len(set(names)) == len(names)
