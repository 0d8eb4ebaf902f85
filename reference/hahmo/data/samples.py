"""Tables that need have no labels."""

from collections import Counter
from os import PathLike, fspath

from hahmo.data import BUNDLED, MAX_BYTES, _decoded, load
from hahmo.data.cells import MISSING, Row, number, split
from hahmo.data.table import (
    LABEL_HEADINGS,
    ROW_NAME_HEADINGS,
    Table,
    _features,
    _label_column,
    _parts,
    parse_table,
)
from hahmo.numeric import InvalidInput, counted, in_context, require


def load_samples(
    source: str | PathLike[str], label: str | int | None = None, *, has_targets: bool = False
) -> Table:
    """Read a table as `load` does if it has labels; if not, `y` is empty and all are features.

    A column holds labels if `label` names it, or if it is the last and holds text, or whole
    numbers under a heading such as "class". With `has_targets` only text is a label, and a
    column of numbers that is named becomes the last.
    """
    if not isinstance(source, str | PathLike) or source in BUNDLED:
        return load(source, label)
    try:
        with open(source, "rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"cannot read {fspath(source)}: {error.strerror}") from None
    with in_context(f"in {fspath(source)}"):
        require(len(raw) <= MAX_BYTES, f"the size is past the limit of {MAX_BYTES >> 20} MiB")
        return _parsed(_decoded(raw), label, has_targets)


def _parsed(text: str, label: str | int | None, has_targets: bool) -> Table:
    rows, separator = split(text)
    require(rows, "there are no rows")
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    titles, header, body = _parts(rows, width) if width > 1 else _parts_of_a_column(rows)
    for line, cells in body:
        require(
            len(cells) == width,
            f"line {line} has {counted(len(cells), 'cell')}, but most have {width}",
        )
    names = header or [f"column {j + 1}" for j in range(width)]
    last = _label_column(label, names)
    values = [number(row.cells[last]) for row in body]
    is_text = 2 * values.count(None) > len(values)
    is_headed = names[last].lower() in LABEL_HEADINGS and all(
        x is None or x == x.to_integral_value() for x in values
    )
    if is_text or (not has_targets and (label is not None or is_headed)):
        return parse_table(text, label)
    if _is_data(header):
        header, body = [], rows[len(titles) :]
        names = [f"column {j + 1}" for j in range(width)]
    left_out = [f"line {row.line}, above the table" for row in titles]
    columns = sorted(range(width), key=last.__eq__)
    if last and names[0].lower() in ROW_NAME_HEADINGS:
        left_out.append("column 1, which names the rows")
        del columns[0]
    X = _features(body, columns, separator)
    return Table(X, [], [names[j] for j in columns], "", bool(header), left_out)


def _is_data(header: list[str]) -> bool:
    """With no labels to tell by, a first row of numbers is a header only if it is 0, 1, 2, ..."""
    is_counting = header == [str(j) for j in range(len(header))]
    return None not in map(number, header) and not is_counting


def _parts_of_a_column(rows: list[Row]) -> tuple[list[Row], list[str], list[Row]]:
    def is_data(cell: str) -> bool:
        return number(cell) is not None or cell.lower() in MISSING

    start = next((i for i, row in enumerate(rows) if all(map(is_data, row.cells))), None)
    if start is None:
        raise InvalidInput("no row holds numbers")
    return rows[: max(0, start - 1)], rows[start - 1].cells[:1] if start else [], rows[start:]
