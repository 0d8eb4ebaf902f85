"""Rows of cells. Python takes 60 bytes for a cell by itself, so most are kept joined, by column."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

TOP = 1000  # rows, which are enough to tell the layout by; fewer if they have over 100 cells


class Row(NamedTuple):
    line: int
    cells: list[str]  # not all empty, and none with a line break

    @property
    def width(self) -> int:
        """Up to the last cell that is not empty."""
        width = len(self.cells)
        while not self.cells[width - 1]:
            width -= 1
        return width

    def cell(self, j: int) -> str:
        return self.cells[j] if j < len(self.cells) else ""


class Batch(NamedTuple):
    lines: list[int]
    columns: list[str]  # one cell a line

    def text(self, j: int) -> str:
        return self.columns[j] if j < len(self.columns) else "\n" * (len(self.lines) - 1)


class Rows(NamedTuple):
    top: list[Row]
    batches: list[Batch]  # of the rows below the top
    specimens: list[Row]  # of those, the first of each length and width

    @property
    def lines(self) -> list[int]:
        return [row.line for row in self.top] + [n for batch in self.batches for n in batch.lines]

    def text(self, j: int) -> str:
        """A column, one cell a line."""
        return "\n".join([row.cell(j) for row in self.top] + [x.text(j) for x in self.batches])

    def column(self, j: int) -> list[str]:
        return self.text(j).split("\n")

    def below(self, count: int) -> "Rows":
        """Without so many rows of the top."""
        return self._replace(top=self.top[count:])


def gathered(rows: Iterable[Row]) -> Rows:
    groups = _groups(rows)
    top, batches, specimens = next(groups), [], dict[tuple[int, int], Row]()
    for group in filter(None, groups):
        columns = zip_longest(*(row.cells for row in group), fillvalue="")
        batches.append(Batch([row.line for row in group], list(map("\n".join, columns))))
        for row in group:
            specimens.setdefault((len(row.cells), row.width), row)
    return Rows(top, batches, list(specimens.values()))


def top_size(longest: int) -> int:
    return max(3, min(TOP, 100 * TOP // longest))


def _groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    group, longest, size = [], 0, TOP
    for row in rows:
        group.append(row)
        if len(row.cells) > longest:
            size = top_size(longest := len(row.cells))
        if len(group) >= size:
            yield group
            group = []
    yield group
