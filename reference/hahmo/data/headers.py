"""Headers that look like samples: pandas heads columns 0, 1, 2, ..., and spectra by wavelength."""

from collections import Counter
from itertools import pairwise

from hahmo.data.cells import Row
from hahmo.data.numbers import decimal, is_missing, is_number, whole_number
from hahmo.numeric import require

LABEL_HEADINGS = {"class", "label", "target"}


def is_header_of_numbers(first: Row, rest: list[Row], label: str | int | None) -> bool:
    """Judge the first row that holds numbers, and refuse it if it could well be either."""
    cells = first.cells[: first.width]
    is_indexed = not cells[0]
    columns = range(is_indexed, len(cells))
    texts = [j for j in columns if not is_number(cells[j])]
    if not rest or any(is_missing(cells[j]) for j in texts):
        return False
    if texts:
        verdict = _judge_with_text(cells, texts, rest, label)
    elif _count_from_zero(cells[is_indexed:]):
        verdict = is_indexed or _judge_counting(cells, rest)
    elif len(columns) > 2 and cells[-1] == "0" and _count_from_zero(cells[is_indexed:-1]):
        # pandas heads an unnamed Series 0 when it is joined to a frame.
        whole = (row.cell(j).lstrip("-").isdecimal() for row in rest for j in columns[:-1])
        verdict = is_indexed or not any(whole)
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
    cells: list[str], texts: list[int], rest: list[Row], label: str | int | None
) -> bool | None:
    """A text that no other row has is the heading of the labels, or a class of one sample."""
    *before, j = texts
    labels = Counter(row.cell(j) for row in rest)
    if any(cells[k] == row.cell(k) for k in texts for row in rest):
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


def _heads_numbered_classes(
    cells: list[str], j: int, rest: list[Row], label: str | int | None
) -> bool:
    """A word over labels that are whole numbers. What begins with a digit is a mistyped label."""
    holds_labels = str(len(cells) if label is None else label) in (str(j + 1), f"column {j + 1}")
    below = {row.cell(j) for row in rest}
    return holds_labels and not cells[j][0].isdigit() and None not in map(whole_number, below)


def _judge_counting(cells: list[str], rest: list[Row]) -> bool | None:
    """0, 1, 2, ... is a header if the rows below are written in another way."""
    unlike = [
        not any(row.cell(j).lstrip("-").isdecimal() for row in rest) for j in range(len(cells))
    ]
    if len(cells) == 1:
        return None if all(unlike) else False
    last = Counter(row.cell(len(cells) - 1) for row in rest)
    is_no_class = cells[-1] not in last and min(last.values()) > 1
    return unlike[-1] or (len(cells) > 2 and (any(unlike) or is_no_class)) or None


def _count_from_zero(cells: list[str]) -> bool:
    return cells == [str(j) for j in range(len(cells))]


def _are_in_order(numbers: list[str]) -> bool:
    """Rising or falling, as years and wavelengths do."""
    pairs = list(pairwise(filter(None, map(decimal, numbers))))
    steps = [n * 10**p - m * 10**q for (m, p), (n, q) in pairs]
    return bool(steps) and (min(steps) > 0 or max(steps) < 0)
