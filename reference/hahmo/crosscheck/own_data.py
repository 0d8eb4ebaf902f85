"""Hard cases from the user's own table: all of it first, then parts of it."""

from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from os import PathLike, fspath
from random import Random
from typing import NamedTuple

from hahmo.crosscheck.arguments import size
from hahmo.crosscheck.cases import Case, representable
from hahmo.crosscheck.excerpts import Rows, arguments_from, classes
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.results import DataRead
from hahmo.crosscheck.trials import Bench, Trial
from hahmo.data import load
from hahmo.data.samples import load_samples
from hahmo.data.table import WAY_OUT
from hahmo.numeric import InvalidInput, in_context, require

YOUR_DATA = "your data"

NO_TABLE = {
    **dict.fromkeys(
        ["posterior", "conditional-risk", "binomial-error"], "it takes probabilities, not samples"
    ),
    "confusion-matrix": "it takes labels, not samples",
    **dict.fromkeys(
        ["perceptron", "multiclass-perceptron"],
        "sound code may need any number of steps to separate a table, or never end",
    ),
}

MAX_NUMBERS = 200_000  # in the first case
MAX_REFITTED = 300  # rows, where the work is done over for each row or round
MAX_CLASSES = 100
MAX_FEATURES = 256
MAX_INVERTED = 32  # features, where a covariance is inverted
PART = 40  # rows in a later case, beyond those that a covariance needs
LARGE = 5000  # numbers in a case that sound code may be too slow for
MAX_WORK = 400_000  # in all the later cases


class OwnCases(NamedTuple):
    cases: list[Case]
    read: DataRead


def own_cases(
    operation: Operation,
    source: str | PathLike[str],
    label: str | int | None,
    seed: int,
    count: int,
) -> OwnCases:
    """Up to `count` cases, all of which have a true answer."""
    name = operation.name
    require(name not in NO_TABLE, f"{name} cannot be checked on a table: {NO_TABLE.get(name)}")
    if "y" in operation.arguments:
        table = load(source, label)
    else:
        table = load_samples(source, label, has_targets="A" in operation.arguments)
    rng, labels = Random(f"{name} {YOUR_DATA} {seed}"), sorted(set(table.y))
    index = {label: i for i, label in enumerate(labels)}
    try:
        X = [[float(x) for x in row] for row in table.X]
    except OverflowError:
        raise InvalidInput(f"{fspath(source)} has a number past the range of floats") from None
    whole = _within_limits(operation, Rows(X, [index[y] for y in table.y]), rng)
    cases, reasons = [], []
    with in_context(f"in {fspath(source)}"):
        _require_fit(operation, whole)
        seen, work = set(), 0
        for position, part in enumerate(islice(_parts(operation, whole, rng), count)):
            try:
                case = representable(operation, arguments_from(operation, part, rng, not position))
                if (key := hash(repr(case))) not in seen:
                    seen.add(key)
                    operation.formula(**case)
                    cases.append(Case(YOUR_DATA, case))
                    work += position and _work(operation, part, size(case))
            except InvalidInput as error:
                reasons.append(str(error))
            except OverflowError:
                reasons.append("a distance or a variance is past the range of floats")
            if work > MAX_WORK:
                break
        require(cases, f"no case has a true answer for {name}: {''.join(reasons[:1])}")
    read = DataRead(
        fspath(source),
        rows=len(X),
        features=table.features,
        label=table.label or None,
        classes=labels,
        left_out=table.left_out,
        rows_used=len(whole.X),
        features_used=len(whole.X[0]),
        unanswerable=len(reasons),
        reason=next(iter(reasons), None),
    )
    return OwnCases(cases, read)


def own_trials(bench: Bench, cases: Iterable[Case]) -> Iterator[Trial]:
    """Run the cases up to a crash or a hang. To be slow on a large one is no fault, up to twice."""
    patience = 2
    for case in cases:
        trial = bench.trial(*case)
        trial.is_excused = trial.outcome.failure == "hangs" and size(case.arguments) > LARGE
        patience -= trial.is_excused
        yield trial
        if not patience or (trial.is_fatal and not trial.is_excused):
            return


def _require_fit(operation: Operation, rows: Rows) -> None:
    name, takes = operation.name, operation.arguments
    require(
        not _has_classes(operation) or len(set(rows.y)) <= MAX_CLASSES,
        f"there are over {MAX_CLASSES} classes. {WAY_OUT}",
    )
    require(len(rows.X) > 1, "there is only one row")
    require("y" not in takes or len(set(rows.y)) > 1, f"there is one class, but {name} needs two")
    require(
        "A" not in takes or rows.y or rows.X[0][1:], f"there is one column, but {name} needs two"
    )
    require(
        "q" not in takes or all(a in (0, 1) for x in rows.X for a in x),
        f"some features are neither 0 nor 1, which {name} needs",
    )


def _inverts(operation: Operation) -> bool:
    is_fitted = operation.name.startswith(("lda", "qda"))
    return is_fitted or not {"cov", "covs"}.isdisjoint(operation.arguments)


def _refits(operation: Operation) -> bool:
    return operation.name.endswith("leave-one-out") or operation.name in ("kmeans", "em-step")


def _has_classes(operation: Operation) -> bool:
    return not {"y", "priors", "weights", "centres"}.isdisjoint(operation.arguments)


def _least(operation: Operation, d: int) -> int:
    """The rows that a class should have."""
    return 2 * d + 2 if _inverts(operation) else 4


def _work(operation: Operation, rows: Rows, numbers: int) -> int:
    """Roughly what a case costs to judge. Exact inversion grows as the fourth power."""
    inversions = _inverts(operation) * len(classes(rows)) * len(rows.X[0]) ** 4 // 100
    return (numbers + inversions) * (10 if _refits(operation) else 1)


def _within_limits(operation: Operation, rows: Rows, rng: Random) -> Rows:
    """The table, or as much of it as can be judged in seconds."""
    d = len(rows.X[0])
    most = MAX_INVERTED if _inverts(operation) else MAX_FEATURES
    if d > most:
        columns = [*sorted(rng.sample(range(d - 1), most - 1)), d - 1]  # the last may be a target
        rows, d = rows._replace(X=[[x[j] for j in columns] for x in rows.X]), most
    count = MAX_REFITTED if _refits(operation) else MAX_NUMBERS // d
    return _sample(rows, count, _least(operation, d), rng)


def _parts(operation: Operation, whole: Rows, rng: Random) -> Iterator[Rows]:
    """The table; then by turns a class or two, rows from all over, and a run of rows."""
    yield whole
    d, groups = len(whole.X[0]), classes(whole)
    least, has_classes = _least(operation, d), _has_classes(operation)
    for turn in cycle(range(len(groups))):
        chosen = (groups * 2)[turn : turn + 1 + has_classes]
        yield _sample(whole.only(sorted({i for g in chosen for i in g})), 5 * PART, least, rng)
        yield _sample(whole, rng.randint(2, PART), least, rng)
        count = rng.randint(2, PART) + least * (_inverts(operation) + 2 * has_classes)
        start = rng.randint(0, max(0, len(whole.X) - count))
        run = whole.only(list(range(len(whole.X))[start : start + count]))
        yield run if len(set(run.y)) != 1 or not has_classes else _sample(whole, PART, least, rng)


def _sample(rows: Rows, count: int, least: int, rng: Random) -> Rows:
    """About `count` rows in their order: each class's share, but `least` if it has so many."""
    chosen = [
        i
        for group in classes(rows)
        for i in rng.sample(group, min(len(group), max(least, count * len(group) // len(rows.X))))
    ]
    return rows.only(sorted(chosen))
