"""From rows of cells to a labelled table. What is ambiguous or broken is refused, never guessed."""

from collections import Counter
from typing import NamedTuple
from unicodedata import normalize

from hahmo.data.cells import MISSING, Row, number, require_one_decimal_mark, split
from hahmo.numeric import InvalidInput, Label, Matrix, counted, require
from hahmo.numeric.arrays import RationalMatrix, over_one_denominator
from hahmo.numeric.errors import brief

ROW_NAME_HEADINGS = {"", "id", "index", "unnamed: 0"}
LABEL_HEADINGS = {"class", "label", "target"}
WAY_OUT = "If the labels are in another column, name it with --label"


class Table(NamedTuple):
    X: Matrix  # the exact decimals typed
    y: list[Label]
    features: list[str]
    label: str
    has_header: bool
    left_out: list[str]


def parse_table(text: str, label: str | int | None = None) -> Table:
    rows, separator = split(text)
    require(rows, "there are no rows")
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    require(width > 1, "there is one column, but a table needs features and a label")
    titles, header, body = _parts(rows, width)
    for line, cells in body:
        if len(cells) != width:
            raise InvalidInput(
                f"line {line} has {counted(len(cells), 'cell')}, but most have {width}"
            )
    names = header or [f"column {j + 1}" for j in range(width)]
    target = _label_column(label, names)
    left_out = [f"line {row.line}, above the table" for row in titles]
    columns = [j for j in range(width) if j != target]
    if target and names[0].lower() in ROW_NAME_HEADINGS:
        left_out.append("column 1, which names the rows")
        del columns[0]
    require(columns, "there is no column of features")
    X, y = _features(body, columns, separator), _labels(body, target)
    return Table(X, y, [names[j] for j in columns], names[target], bool(header), left_out)


def _parts(rows: list[Row], width: int) -> tuple[list[Row], list[str], list[Row]]:
    """Split the rows into titles, a header and the body."""

    def is_data(cells: list[str]) -> bool:
        values = sum(number(x) is not None or x.lower() in MISSING - {""} for x in cells)
        return 2 * values >= width - 1 and len(cells) > 1

    start = next((i for i, row in enumerate(rows) if is_data(row.cells)), None)
    if start is None:
        raise InvalidInput("no row holds numbers")
    while start and _is_damaged_data(rows[start - 1].cells, rows[start:], width):
        start -= 1
    start += _is_header_of_numbers(rows[start].cells, rows[start + 1 :])
    above = rows[start - 1].cells if start else []
    if len(above) == width and above[0] != "#":
        return rows[: start - 1], above, rows[start:]
    if len(above) == width - 1 and _are_row_names([row.cells[0] for row in rows[start:]], width):
        return rows[: start - 1], ["", *above], rows[start:]  # as R's write.table leaves it
    return rows[:start], [], rows[start:]


def _is_damaged_data(cells: list[str], body: list[Row], width: int) -> bool:
    """A row with too few numbers is still no header if it has a label that the body has."""
    texts = [(j, cell) for j, cell in enumerate(cells) if cell and number(cell) is None]
    return len(cells) == width and any(
        row.cells[j : j + 1] == [cell] for j, cell in texts for row in body
    )


def _is_header_of_numbers(cells: list[str], rest: list[Row]) -> bool:
    """Features may be named by wavelengths or years, and pandas heads them 0, 1, 2, ..."""
    *names, last = cells[1:] if not cells[0] else cells
    labels = {row.cells[-1] for row in rest}
    if not labels or last in labels:
        return False
    is_counting = len(names) > 1 and names == [str(j) for j in range(len(names))]
    is_only_text = number(last) is None and None not in map(number, labels)
    return (
        is_counting
        or last.lower() in LABEL_HEADINGS
        or (is_only_text and last.lower() not in MISSING)
    )


def _are_row_names(cells: list[str], width: int) -> bool:
    are_names = all(cell.isdecimal() or number(cell) is None for cell in cells)
    return width > 2 and are_names and len(set(cells)) == len(cells)


def _label_column(label: str | int | None, names: list[str]) -> int:
    if label is None:
        return len(names) - 1
    wanted = str(label).strip()
    found = [j for j, name in enumerate(names) if name.casefold() == wanted.casefold()]
    if len(found) == 1:
        return found[0]
    require(not found, f"{len(found)} columns are named {wanted!r}: give the label's number")
    require(
        wanted in map(str, range(1, len(names) + 1)),
        f"there is no column {wanted!r}. Give a number from 1 to {len(names)}, "
        f"or one of: {', '.join(names[:20])}",
    )
    return int(wanted) - 1


def _features(body: list[Row], columns: list[int], separator: str) -> Matrix:
    values, places = {}, {}
    for line, cells in body:
        for j in columns:
            if (cell := cells[j]) not in values:
                values[cell], places[cell] = number(cell), f"line {line}, column {j + 1}"
                if values[cell] is None:
                    require(cell.lower() not in MISSING, f"{places[cell]} has no value: {cell!r}")
                    raise InvalidInput(f"{places[cell]} is not a number: {brief(cell)}. {WAY_OUT}")
    require_one_decimal_mark(places, separator)
    numerators, denominator = over_one_denominator(list(values.values()))
    scaled = dict(zip(values, numerators, strict=True))
    entries = [scaled[cells[j]] for _, cells in body for j in columns]
    return RationalMatrix(entries, len(columns), denominator)


def _labels(body: list[Row], column: int) -> list[Label]:
    texts = [normalize("NFC", cells[column]) for _, cells in body]
    lines = {text: row.line for text, row in zip(reversed(texts), reversed(body), strict=True)}
    values = {text: number(text) for text in dict.fromkeys(texts)}
    spellings: dict[str, str] = {}
    for text in values:
        place = f"line {lines[text]}, column {column + 1}"
        require(
            text not in ("", "NA", "NaN", "nan", "#N/A", "?"), f"{place} has no label: {text!r}"
        )
        bare = "".join(normalize("NFKC", text).casefold().split()).rstrip(".")
        other = text if values[text] is not None else spellings.setdefault(bare, text)
        require(
            other == text,
            f"{place} has the label {text!r}, but line {lines[other]} has {other!r}. "
            "Spell one class in one way, and two classes apart",
        )
    numbers = {text: value for text, value in values.items() if value is not None}
    if len(numbers) < len(values):
        return list(texts)
    for text, value in numbers.items():
        require(
            value.adjusted() < 18 and value == int(value),
            f"line {lines[text]}, column {column + 1} has {text}, which is no class. {WAY_OUT}",
        )
    return [int(numbers[text]) for text in texts]
