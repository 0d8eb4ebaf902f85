"""Testing a classifier on a table: its error rate and its confusion matrix."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os import PathLike, fspath
from random import Random
from typing import Any

from hahmo.classifiers import CLASSIFIERS, LINEAR_CLASSIFIERS
from hahmo.data import Table, load
from hahmo.notes import evaluation
from hahmo.notes.estimation import TrainingSet
from hahmo.numeric import (
    Decision,
    Label,
    SingularCovariance,
    counted,
    matrix,
    one_of,
    require,
    rows_at,
)
from hahmo.text import Record, printable

FAMILIES = CLASSIFIERS | LINEAR_CLASSIFIERS
METHODS = ("leave-one-out", "holdout", "resubstitution")
PRIORS = ("frequencies", "equal")

Source = str | PathLike[str]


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

    def __str__(self) -> str:
        names = [printable(str(label)) for label in self.classes]
        grid = [["", *names]] + [
            [k, *map(str, row)] for k, row in zip(names, self.confusion, strict=True)
        ]
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        settings = "".join(f", {name}: {value}" for name, value in self.settings.items())
        lines = [
            f"{self.errors}/{self.samples} misclassified ({self.errors / self.samples:.2%})",
            f"  data        {self.data}: {self.read}",
            f"  classifier  {self.classifier}{settings}",
            f"  method      {self.method}",
            f"  wrong rows  {_listed(self.misclassified)}",
            *([f"  tied rows   {_listed(self.tied)}"] if self.tied else []),
            "",
            "Confusion matrix: rows are decisions, columns the true classes",
            *("  " + "  ".join(map(str.rjust, row, widths)) for row in grid),
        ]
        return "\n".join(map(printable, lines))


def evaluate(
    data: Source,
    classifier: str = "qda",
    method: str | None = None,
    *,
    test: Source | None = None,
    label: str | int | None = None,
    priors: str | None = None,
    ridge: Any = None,
    k: Any = None,
    h: Any = None,
    limit: Any = None,
    seed: int = 0,
    progress: Callable[[Iterable[Decision], int], Iterable[Decision]] = lambda steps, _: steps,
) -> Evaluation:
    """Test a classifier on a table, by leave-one-out unless another method or a test file is given.

    >>> evaluate("iris", "qda", "leave-one-out", priors="equal").misclassified
    [69, 71, 84, 134]
    """
    settings = _settings(classifier, priors=priors, ridge=ridge, k=k, h=h, limit=limit)
    require(test is None or method is None, "give either a method or a test file, not both")
    method = one_of("method", method or METHODS[0], METHODS)

    table = tested = load(data, label)
    rows = list(range(len(table.y)))
    D = TrainingSet(table.X, table.y)
    train = FAMILIES[classifier].trainer(D.classes, **settings)
    if test is not None:
        tested = _aligned(load(test, label), table)
        rows, method = list(range(len(tested.y))), f"tested on {fspath(test)}: {_read(tested)}"
        decisions = evaluation.holdout(train, D, tested.X)
    elif method == "holdout":
        require(len(rows) >= 3, "holdout needs at least 3 rows")
        Random(seed).shuffle(rows)
        kept, rows = sorted(rows[len(rows) // 3 :]), sorted(rows[: len(rows) // 3])
        D = TrainingSet(rows_at(table.X, kept), rows_at(table.y, kept))
        decisions = evaluation.holdout(train, D, rows_at(table.X, rows))
    elif method == "resubstitution":
        decisions = evaluation.resubstitution(train, D)
    else:
        decisions = evaluation.leave_one_out(train, D)
    try:
        made = dict(zip(rows, progress(decisions, len(rows)), strict=True))
    except SingularCovariance as error:
        names = ", ".join(table.features[j] for j in error.features)
        way_out = "To go on, add a small amount to every variance with --ridge"
        error.args = (f"{error}{f' ({names})' if names else ''}. {way_out}",)
        raise

    true, predicted = [tested.y[i] for i in rows], [made[i].label for i in rows]
    wrong = [i + 1 for i in rows if made[i].label != tested.y[i]]
    return Evaluation(
        data=fspath(data),
        read=_read(table),
        classifier=classifier,
        method=method,
        settings={name: str(value) for name, value in settings.items()},
        errors=len(wrong),
        samples=len(rows),
        classes=sorted({*true, *predicted}),
        confusion=list(map(list, evaluation.confusion_matrix(true, predicted))),
        misclassified=wrong,
        tied=[i + 1 for i in rows if made[i].admissible[1:]],
    )


def _settings(classifier: str, **options: Any) -> dict[str, Any]:
    """The options given, which must be just those that the classifier takes."""
    family = FAMILIES[one_of("classifier", classifier, FAMILIES)]
    given = {name: value for name, value in options.items() if value is not None}
    for name in family.needs:
        require(name in given, f"{classifier} needs --{name}")
    for name in given:
        require(name in family.needs + family.options, f"{classifier} takes no --{name}")
    if one_of("choice of priors", given.get("priors", PRIORS[0]), PRIORS) == PRIORS[0]:
        given.pop("priors", None)
    return given


def _aligned(test: Table, training: Table) -> Table:
    """The test table, with its features in the order of the training table."""
    ours, theirs = ([name.casefold() for name in table.features] for table in (training, test))
    named = test.has_header and training.has_header
    require(
        sorted(ours) == sorted(theirs) if named else len(ours) == len(theirs),
        f"the test file has the features {', '.join(test.features)}, "
        f"but the data has {', '.join(training.features)}",
    )
    require(
        not set(test.y).isdisjoint(training.y),
        f"the test file shares no class with the data: {test.y[0]!r} against {training.y[0]!r}",
    )
    if not named or ours == theirs:
        return test
    require(len(set(ours)) == len(ours), "the test file's columns cannot be matched: names repeat")
    order = [theirs.index(name) for name in ours]
    return test._replace(X=matrix([[row[j] for j in order] for row in test.X]))


def _read(table: Table) -> str:
    counts = [(len(table.y), "row"), (len(table.features), "feature"), (len(set(table.y)), "class")]
    text = f"{', '.join(counted(*count) for count in counts)}; labels from {table.label}"
    return f"{text}; left out {' and '.join(table.left_out[:5])}" if table.left_out else text


def _listed(rows: list[int]) -> str:
    more = f" and {len(rows) - 30} more" if rows[30:] else ""
    return (", ".join(map(str, rows[:30])) or "none") + more
