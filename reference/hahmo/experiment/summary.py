"""What was read from a table, in one line."""

from collections import Counter

from hahmo.data import Table
from hahmo.numeric import counted
from hahmo.numeric.errors import brief

TELLING = 10  # rows. In fewer, a count from 1 or a class of one row may well be meant


def summary(table: Table) -> str:
    sizes = Counter(table.y)
    counts = [(len(table.y), "row"), (len(table.features), "feature"), (len(sizes), "class")]
    parts = [", ".join(counted(*count) for count in counts), f"labels from {table.label}"]
    if table.left_out:
        parts.append(f"left out {' and '.join(table.left_out)}")
    if len(table.y) >= TELLING:
        if _counts_the_rows(table):
            parts.append(f"{table.features[0]} only counts the rows: to leave it out, head it id")
        if lone := [brief(label) for label, size in sizes.items() if size == 1]:
            parts.append(f"only one row of {', '.join(lone[:5])}{', ...' * bool(lone[5:])}")
    return "; ".join(parts)


def _counts_the_rows(table: Table) -> bool:
    X, one = table.X, table.X.denominator
    first = X.numerators[:: X.width]
    return first[0] in (0, one) and all(a == first[0] + i * one for i, a in enumerate(first))
