"""From a file to a table: which columns are features, and which are left out."""

import re
from typing import NamedTuple

from hahmo.data.features import read_features
from hahmo.data.labels import label_column, read_labels
from hahmo.data.layout import Layout, lay_out
from hahmo.data.numbers import is_number
from hahmo.data.source import Source, text_of
from hahmo.numeric import Label, require
from hahmo.numeric.arrays import RationalMatrix

ROW_NAME_HEADINGS = re.compile(r"|#|id|index|rownames|unnamed: 0(\.\d+)*")


class Table(NamedTuple):
    X: RationalMatrix  # the exact decimals typed
    y: list[Label]
    features: list[str]
    label: str
    has_header: bool
    left_out: list[str]


def load(source: Source, label: str | int | None = None) -> Table:
    """Read a bundled table by name, or a file. The label column is the last, unless named.

    >>> iris = load("iris")
    >>> len(iris.X), iris.features[0], iris.y[0]
    (150, 'sepal length', 'setosa')
    """
    with text_of(source) as text:
        return table_of(lay_out(text, label), label)


def table_of(layout: Layout, label: str | int | None, *, has_labels: bool = True) -> Table:
    """With no labels, the column that `label` names is the last feature."""
    names = layout.names
    target = label_column(label, names)
    unused = _unused_columns(layout, target, is_chosen=label is not None)
    columns = [j for j in range(layout.width) if j not in unused and j != target]
    if has_labels:
        require(layout.width > 1, "there is one column, but a table needs features and a label")
        require(columns, "there is no column of features")
    else:
        columns.append(target)
    return Table(
        read_features(layout, columns),
        read_labels(layout, target) if has_labels else [],
        [names[j] for j in columns],
        names[target] if has_labels else "",
        bool(layout.header),
        _titles(layout.titles) + _grouped(unused),
    )


def _unused_columns(layout: Layout, target: int, is_chosen: bool) -> dict[int, str]:
    """The columns that are no features, each with the reason."""
    unused: dict[int, str] = {}
    for j, heading in enumerate(layout.header or [""] * layout.width):
        if j == target:
            continue
        is_leading = len(unused) + (target < j) == j
        if not heading and not layout.texts[j].strip():
            unused[j] = "is empty"
        elif layout.header and is_leading and _names_rows(heading, layout.column(j), is_chosen):
            unused[j] = "names the rows"
    return unused


def _names_rows(heading: str, cells: list[str], is_label_chosen: bool) -> bool:
    if not ROW_NAME_HEADINGS.fullmatch(heading.lower()):
        return False
    if all(map(is_number, cells)):  # an index with decimals is a measurement
        return heading.lower() != "index" or all(map(str.isdecimal, cells))
    return is_label_chosen or len(set(cells)) == len(cells)  # texts that repeat may be the labels


def _titles(lines: list[int]) -> list[str]:
    if lines[1:]:
        return [f"{len(lines)} lines from {lines[0]} to {lines[-1]}, above the table"]
    return [f"line {line}, above the table" for line in lines]


def _grouped(unused: dict[int, str]) -> list[str]:
    notes = [f"column {j + 1}, which {reason}" for j, reason in unused.items()]
    return [*notes[:3], f"{len(notes) - 3} more such columns"] if notes[4:] else notes
