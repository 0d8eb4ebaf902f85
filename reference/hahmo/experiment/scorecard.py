"""The result of testing a classifier, for people and as JSON."""

from dataclasses import dataclass
from unicodedata import category, east_asian_width

from hahmo.numeric import Label
from hahmo.text import Record, listed, printable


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
        settings = "".join(f", {name}: {value}" for name, value in self.settings.items())
        lines = [
            f"{self.errors}/{self.samples} misclassified ({self.errors / self.samples:.2%})",
            f"  data        {self.data}: {self.read}",
            f"  features    {listed(self.features, 8)}",
            f"  classifier  {self.classifier}{settings}",
            f"  method      {self.method}",
            f"  wrong rows  {listed(self.misclassified, 30) or 'none'}",
            *([f"  tied rows   {listed(self.tied, 30)}"] if self.tied else []),
            "",
            "Confusion matrix: rows are decisions, columns the true classes",
            *_grid([printable(str(label)) for label in self.classes], self.confusion),
        ]
        return "\n".join(map(printable, lines))


def _grid(names: list[str], counts: list[list[int]]) -> list[str]:
    margin, columns = max(map(_width, names)), zip(names, *counts, strict=True)
    widths = [max(_width(name), len(str(max(column)))) for name, *column in columns]
    rows = [map(_padded, names, widths), *(map(str.rjust, map(str, row), widths) for row in counts)]
    return [
        "  ".join(["", _padded(name, margin), *row])
        for name, row in zip(["", *names], rows, strict=True)
    ]


def _width(text: str) -> int:
    """On a terminal, an accent takes no column, and a Chinese character two."""
    return sum(1 + (east_asian_width(c) in "WF") for c in text if category(c) not in ("Mn", "Me"))


def _padded(text: str, width: int) -> str:
    return " " * (width - _width(text)) + text
