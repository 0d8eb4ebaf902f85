"""Which rows of a file are titles, which is the header, and which are samples."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from hahmo.data.cells import lines_of, split
from hahmo.data.headers import is_header_of_numbers, is_named_in
from hahmo.data.numbers import is_missing, is_number
from hahmo.data.rows import Row, Rows, top_size
from hahmo.numeric import InvalidInput, counted, require

NO_NAME = re.compile(r"-*|\(.*\)|\[.*\]")  # as in a row of units


class Layout(NamedTuple):
    header: list[str]  # empty if there is none
    texts: list[str]  # of the samples' columns, one cell a line
    lines: list[int]  # of the samples
    titles: list[int]  # lines
    separator: str

    @property
    def width(self) -> int:
        return len(self.texts)

    @property
    def names(self) -> list[str]:
        headings = self.header or [""] * self.width
        return [heading or f"column {j + 1}" for j, heading in enumerate(headings)]

    def column(self, j: int) -> list[str]:
        return self.texts[j].split("\n")

    def place(self, i: int, j: int) -> str:
        return f"line {self.lines[i]}, column {j + 1}"


def lay_out(text: str, label: str | int | None) -> Layout:
    lines = lines_of(text)
    rows, separator = split(lines)
    top = rows.top[: top_size(max(len(row.cells) for row in rows.top + rows.specimens))]
    width = _usual_width(top)
    is_all = top == rows.top and not rows.batches
    require(width, f"no row holds numbers{f' among the first {len(top)}' * (not is_all)}")
    start = top.index(next(_samples(top, width)))
    has_names = any(row.width == width and not _is_comment(row) for row in top[:start])
    if not has_names and is_header_of_numbers(top[start], rows.below(start + 1), label):
        header, start = top[start], start + 1
    else:
        samples = top[start:]
        while start and _is_damaged_sample(top[start - 1], samples, width):
            start -= 1
        header = _header(lines, separator, top[:start], rows.below(start), width, label)
    below = [row for row in top[:start] if header.line and row.line > header.line]
    with_numbers = [row for row in below if any(map(is_number, row.cells))]
    body = rows._replace(top=with_numbers + rows.top[start:])
    _require_width(body, width, separator)
    titles = [row.line for row in top[:start] if row.line != header.line]
    texts = list(map(body.text, range(width)))
    return Layout(header.cells[:width], texts, body.lines, titles, separator)


def _usual_width(top: list[Row]) -> int:
    """Of the samples; 0 if there is none. A tie goes to the wider: cells are lost, not gained."""
    by_width: dict[int, list[Row]] = {}
    for row in top:
        by_width.setdefault(row.width, []).append(row)

    def votes(width: int) -> int:
        enough = len(top) - len(by_width[width]) + 1  # to outvote all the other rows
        return len(list(islice(_samples(by_width[width], width), enough)))

    count, width = max((votes(width), width) for width in by_width)
    return width if count else 0


def _samples(rows: list[Row], width: int) -> Iterator[Row]:
    return (row for row in rows if row.width == width and _is_sample(row, width))


def _require_width(body: Rows, width: int, separator: str) -> None:
    for row in body.top + body.specimens:
        if len(row.cells) < width or row.width > width:
            raise InvalidInput(
                f"line {row.line} has {counted(row.width, 'cell')}, but most have {width}. "
                + (
                    f"Fill in column {row.width + 1}, or delete the line"
                    if row.width < width
                    else f"Delete column {width + 1}, or quote a cell that holds {separator!r}"
                )
            )


def _is_comment(row: Row) -> bool:
    return row.cells[0] == "#" or row.cells[0].startswith("# ")


def _is_sample(row: Row, width: int) -> bool:
    """Numbers fill at least half of the cells that the label leaves."""
    numbers = sum(map(is_number, row.cells))
    gaps = sum(map(is_missing, filter(None, row.cells)))
    return numbers > 0 and 2 * (numbers + gaps) >= width - 1 and not _is_comment(row)


def _is_damaged_sample(row: Row, body: list[Row], width: int) -> bool:
    """A row that is short of numbers is still no header if it has a label that the body has."""
    texts = [cell for cell in row.cells if not is_number(cell) and not is_missing(cell)]
    labels = {row.cell(width - 1), *texts} - {""}
    has_label = any(
        not labels.isdisjoint([*x.cells[:2], x.cell(width - 1)]) and _is_sample(x, width)
        for x in body
    )
    is_short_of_cells = row.width > 2 and 2 * len(texts) < row.width and _is_sample(row, width)
    is_title = len(row.cells) == 1 < width or 2 * row.width < width - 1  # such as a year
    return (has_label and not _is_comment(row)) or not (texts or is_title) or is_short_of_cells


def _header(
    lines: list[str],
    separator: str,
    above: list[Row],
    body: Rows,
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
    typed, first_sample = lines[last.line - 1], lines[body.top[0].line - 1]
    is_short_by_one = len(last.cells) == width - 1 and not _is_comment(last)
    if is_short_by_one and _has_row_names(body.column(0), width, typed):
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


def _has_row_names(names: list[str], width: int, header: str) -> bool:
    """Whole numbers name the rows if they count them, or if the header is quoted or indented."""
    are_counted = any(names == [str(i) for i in range(k, k + len(names))] for k in (0, 1))
    is_marked = header.startswith(('"', " ")) and all(map(str.isdecimal, names))
    are_names = are_counted or is_marked or not any(map(is_number, names))
    return width > 2 and are_names and len(set(names)) == len(names)
