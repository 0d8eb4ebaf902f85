"""Headers that look like samples: pandas heads columns 0, 1, 2, ..., and spectra by wavelength."""

from collections import Counter

from hahmo.data.numbers import decimals, is_missing, is_number, is_readable, whole_number
from hahmo.data.rows import Row, Rows
from hahmo.numeric import require

LABEL_HEADINGS = {"class", "label", "target"}


def is_header_of_numbers(first: Row, rest: Rows, label: str | int | None) -> bool:
    """Judge the first row that holds numbers, and refuse it if it could well be either."""
    cells = first.cells[: first.width]
    is_indexed = not cells[0]
    columns = range(is_indexed, len(cells))
    texts = [j for j in columns if not is_number(cells[j])]
    if not (rest.top or rest.batches) or any(is_missing(cells[j]) for j in texts):
        return False
    if texts:
        verdict = _judge_with_text(cells, texts, rest, label)
    elif _count_from_zero(cells[is_indexed:]):
        verdict = is_indexed or _judge_counting(cells, rest)
    elif len(columns) > 2 and cells[-1] == "0" and _count_from_zero(cells[is_indexed:-1]):
        # pandas heads an unnamed Series 0 when it is joined to a frame.
        verdict = is_indexed or not any(_has_integer(rest, j) for j in columns[:-1])
    else:
        return False
    require(
        verdict is not None,
        f"line {first.line} could be a header or a sample. If it is a header, begin its headings "
        "with letters. If it is a sample, put a header above it",
    )
    return bool(verdict)


def is_named_in(cells: list[str], label: str | int | None) -> bool:
    return isinstance(label, str) and label.strip().casefold() in map(str.casefold, cells)


def _judge_with_text(
    cells: list[str], texts: list[int], rest: Rows, label: str | int | None
) -> bool | None:
    """A text that no other row has is the heading of the labels, or a class of one sample."""
    *before, j = texts
    labels = Counter(rest.column(j))
    if any(cells[k] in rest.column(k) for k in texts):
        return False
    if cells[j].lower() in LABEL_HEADINGS or is_named_in([cells[k] for k in texts], label):
        return True
    if any(_heads_numbered_classes(cells, k, rest, label) for k in texts):
        return True
    numbers = [cell for cell in cells if is_number(cell)]
    if len(numbers) > 1 and _count_from_zero(numbers) and min(labels.values()) > 1:
        return True
    is_only_text = all(map(is_number, labels))
    could_be = is_only_text or (min(labels.values()) > 1 and not before)
    return None if could_be and _are_in_order(numbers) else False


def _heads_numbered_classes(cells: list[str], j: int, rest: Rows, label: str | int | None) -> bool:
    """A word over labels that are whole numbers. What begins with a digit is a mistyped label."""
    holds_labels = str(len(cells) if label is None else label) in (str(j + 1), f"column {j + 1}")
    is_word = not cells[j][0].isdigit()
    return holds_labels and is_word and None not in map(whole_number, set(rest.column(j)))


def _judge_counting(cells: list[str], rest: Rows) -> bool | None:
    """0, 1, 2, ... is a header if the rows below are written in another way."""
    unlike = [not _has_integer(rest, j) for j in range(len(cells))]
    if len(cells) == 1:
        return None if all(unlike) else False
    last = Counter(rest.column(len(cells) - 1))
    is_no_class = cells[-1] not in last and min(last.values()) > 1
    return unlike[-1] or (len(cells) > 2 and (any(unlike) or is_no_class)) or None


def _has_integer(rows: Rows, j: int) -> bool:
    return any(cell.lstrip("-").isdecimal() for cell in rows.column(j))


def _count_from_zero(cells: list[str]) -> bool:
    return cells == [str(j) for j in range(len(cells))]


def _are_in_order(numbers: list[str]) -> bool:
    """Rising or falling, as years and wavelengths do."""
    values = decimals(filter(is_readable, numbers))
    return len(values) > 1 and sorted(set(values)) in (values, values[::-1])
