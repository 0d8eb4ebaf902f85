"""The result of testing a classifier, for people and as JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import category, east_asian_width

from hahmo.numeric import Label
from hahmo.text import Record, printable


@dataclass
class Evaluation(Record):
    """The fields of the JSON report. `print` gives the one for people."""

    data: str
    read: str
    classifier: str
    method: str
    settings: dict[str, str]
    errors: int
    samples: int
    classes: list[Label]
    confusion: list[list[int]]  # rows are decisions, columns the truth
    misclassified: list[int]  # data rows, counted from 1
    tied: list[int]  # rows with more than one admissible answer
    features: list[str]
    label: str  # the name of the labels' column
    left_out: list[str]

    def __str__(self) -> str:
        names = [printable(str(label)) for label in self.classes]
        grid = [["", *names]] + [
            [k, *map(str, row)] for k, row in zip(names, self.confusion, strict=True)
        ]
        widths = [max(map(_width, column)) for column in zip(*grid, strict=True)]
        settings = "".join(f", {name}: {value}" for name, value in self.settings.items())
        lines = [
            f"{self.errors}/{self.samples} misclassified ({self.errors / self.samples:.2%})",
            f"  data        {self.data}: {self.read}",
            f"  features    {_listed(self.features, 8)}",
            f"  classifier  {self.classifier}{settings}",
            f"  method      {self.method}",
            f"  wrong rows  {_listed(self.misclassified)}",
            *([f"  tied rows   {_listed(self.tied)}"] if self.tied else []),
            "",
            "Confusion matrix: rows are decisions, columns the true classes",
            *("  " + "  ".join(map(_padded, row, widths)) for row in grid),
        ]
        return "\n".join(map(printable, lines))


def _listed(items: Sequence[int | str], most: int = 30) -> str:
    more = f" and {len(items) - most} more" if items[most:] else ""
    return (", ".join(map(str, items[:most])) or "none") + more


def _width(text: str) -> int:
    """On a terminal, an accent takes no column, and a Chinese character two."""
    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) not in ("Mn", "Me"))


def _padded(text: str, width: int) -> str:
    return " " * (width - _width(text)) + text
