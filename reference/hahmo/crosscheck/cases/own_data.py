"""Hard cases from the user's own table: all of it first, then parts of it."""

from collections.abc import Iterable, Iterator
from itertools import islice
from os import PathLike, fspath
from random import Random
from typing import NamedTuple

from hahmo.crosscheck.arguments import size
from hahmo.crosscheck.cases.excerpts import Rows, arguments_from
from hahmo.crosscheck.cases.generated import Case, representable
from hahmo.crosscheck.cases.portions import chosen_columns, chosen_rows, cost, has_classes, parts_of
from hahmo.crosscheck.judging.excuses import Excused, is_merely_slow
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.reports.results import DataRead
from hahmo.crosscheck.trials import Bench, Trial
from hahmo.data import load
from hahmo.data.labels import WAY_OUT
from hahmo.data.samples import load_samples
from hahmo.numeric import InvalidInput, SingularCovariance, in_context, require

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

MAX_CLASSES = 100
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
    columns = chosen_columns(operation, len(table.features), rng)
    rows = Rows([[x[j] for j in columns] for x in X], [index[y] for y in table.y])
    whole = chosen_rows(operation, rows, rng)
    with in_context(f"in {fspath(source)}"):
        _require_fit(operation, whole)
        cases, errors = _cases(operation, islice(parts_of(operation, whole, rng), count), rng)
        reasons = [_reason(error, [table.features[j] for j in columns]) for error in errors]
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
        is_slow = is_merely_slow(trial := bench.trial(*case))
        patience -= is_slow
        yield Excused(trial) if is_slow else trial
        if not patience or (trial.is_fatal and not is_slow):
            return


def _cases(
    operation: Operation, parts: Iterable[Rows], rng: Random
) -> tuple[list[Case], list[Exception]]:
    """A case from each part, with no repeats; and why some have no true answer."""
    cases, errors = list[Case](), list[Exception]()
    seen, work = set(), 0
    for position, part in enumerate(parts):
        try:
            case = representable(operation, arguments_from(operation, part, rng, not position))
            if (key := repr(case)) not in seen:
                seen.add(key)
                if not operation.is_valid(case):
                    operation.formula(**case)  # it says why
                cases.append(Case(YOUR_DATA, case))
                work += position and cost(operation, part, size(case))
        except (InvalidInput, OverflowError) as error:
            errors.append(error.with_traceback(None))
        if work > MAX_WORK:
            break
    return cases, errors


def _reason(error: Exception, features: list[str]) -> str:
    """In the table's own names, since a case numbers its features and classes afresh."""
    if isinstance(error, OverflowError):
        return "a distance or a variance is past the range of floats"
    if not isinstance(error, SingularCovariance):
        return str(error)
    names = ", ".join(features[j] for j in error.features[:8]) + ", ..." * (len(error.features) > 8)
    cause = f"these features are constant or dependent: {names}" if names else "of too few rows"
    return f"a covariance is singular, because {cause}"


def _require_fit(operation: Operation, rows: Rows) -> None:
    name, takes = operation.name, operation.arguments
    require(
        not has_classes(operation) or len(set(rows.y)) <= MAX_CLASSES,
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
