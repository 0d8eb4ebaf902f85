"""Which rows and features of a table go into the cases, so that they are judged in seconds."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from hahmo.crosscheck.cases.excerpts import Rows, classes
from hahmo.crosscheck.operation import Operation

MAX_NUMBERS = 200_000  # in the first case
MAX_REFITTED = 300  # rows, where the work is done over for each row or round
MAX_FEATURES = 256
MAX_INVERTED = 32  # features, where a covariance is inverted
PART = 40  # rows in a later case, beyond those that a covariance needs


def _inverts(operation: Operation) -> bool:
    is_fitted = operation.name.startswith(("lda", "qda"))
    return is_fitted or not {"cov", "covs"}.isdisjoint(operation.arguments)


def _refits(operation: Operation) -> bool:
    return operation.name.endswith("leave-one-out") or operation.name in ("kmeans", "em-step")


def has_classes(operation: Operation) -> bool:
    return not {"y", "priors", "weights", "centres"}.isdisjoint(operation.arguments)


def _least(operation: Operation, d: int) -> int:
    """The rows that a class should have."""
    return 2 * d + 2 if _inverts(operation) else 4


def cost(operation: Operation, rows: Rows, numbers: int) -> int:
    """Roughly what a case costs to judge. Exact inversion grows as the fourth power."""
    inversions = _inverts(operation) * len(classes(rows)) * len(rows.X[0]) ** 4 // 100
    return (numbers + inversions) * (10 if _refits(operation) else 1)


def chosen_columns(operation: Operation, d: int, rng: Random) -> list[int]:
    """The features, or as many as can be judged in seconds. The last may be a target."""
    most = MAX_INVERTED if _inverts(operation) else MAX_FEATURES
    return [*sorted(rng.sample(range(d - 1), min(d, most) - 1)), d - 1]


def chosen_rows(operation: Operation, rows: Rows, rng: Random) -> Rows:
    d = len(rows.X[0])
    most = MAX_REFITTED if _refits(operation) else MAX_NUMBERS // d
    return _sample(rows, most, _least(operation, d), rng)


def parts_of(operation: Operation, whole: Rows, rng: Random) -> Iterator[Rows]:
    """The table; then by turns a class or two, rows from all over, and a run of rows."""
    yield whole
    d, groups = len(whole.X[0]), classes(whole)
    least, by_class = _least(operation, d), has_classes(operation)
    for turn in cycle(range(len(groups))):
        chosen = (groups * 2)[turn : turn + 1 + by_class]
        yield _sample(whole.only(sorted({i for g in chosen for i in g})), 5 * PART, least, rng)
        yield _sample(whole, rng.randint(2, PART), least, rng)
        count = rng.randint(2, PART) + least * (_inverts(operation) + 2 * by_class)
        start = rng.randint(0, max(0, len(whole.X) - count))
        run = whole.only(list(range(len(whole.X))[start : start + count]))
        yield run if len(set(run.y)) != 1 or not by_class else _sample(whole, PART, least, rng)


def _sample(rows: Rows, count: int, least: int, rng: Random) -> Rows:
    """About `count` rows in their order: each class's share, but `least` if it has so many."""
    chosen = [
        i
        for group in classes(rows)
        for i in rng.sample(group, min(len(group), max(least, count * len(group) // len(rows.X))))
    ]
    return rows.only(sorted(chosen))
