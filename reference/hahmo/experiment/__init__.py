"""Testing a classifier on a table: its error rate and its confusion matrix."""

import re
from collections.abc import Sequence
from os import fspath
from random import Random
from typing import Any

from hahmo.classifiers import CLASSIFIERS, LINEAR_CLASSIFIERS
from hahmo.data import Progress, Source, load, no_progress
from hahmo.data.labels import WAY_OUT
from hahmo.data.limits import MAX_CLASSES
from hahmo.data.matching import matched
from hahmo.data.summary import summary
from hahmo.experiment.refusals import checked_ridge, require_feasible
from hahmo.experiment.scorecard import Evaluation
from hahmo.notes import evaluation
from hahmo.notes.estimation import TrainingSet
from hahmo.numeric import (
    Decision,
    InvalidInput,
    SingularCovariance,
    one_of,
    require,
    rows_at,
)
from hahmo.numeric.errors import require_seed

__all__ = ["FAMILIES", "METHODS", "PRIORS", "Evaluation", "evaluate"]

FAMILIES = CLASSIFIERS | LINEAR_CLASSIFIERS
METHODS = ("leave-one-out", "holdout", "resubstitution")
PRIORS = ("frequencies", "equal")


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
    progress: Progress = no_progress,
) -> Evaluation:
    """Test a classifier on a table, by leave-one-out unless another method or a test file is given.

    >>> evaluate("iris", "qda", "leave-one-out", priors="equal").misclassified
    [69, 71, 84, 134]
    """
    settings = _settings(classifier, priors=priors, ridge=ridge, k=k, h=h, limit=limit)
    require(test is None or method is None, "give either a method or a test file, not both")
    method = one_of("method", method or METHODS[0], METHODS)
    ridge = checked_ridge(**{name: x for name, x in settings.items() if name != "priors"})
    require_seed(seed)

    table = load(data, label, progress)
    tested = table if test is None else matched(load(test, label, progress), table)
    count = len({*table.y, *tested.y})
    require(count <= MAX_CLASSES, f"{count} classes are past the limit of {MAX_CLASSES}. {WAY_OUT}")
    kept, rows = list(range(len(table.y))), list(range(len(tested.y)))
    D = TrainingSet(table.X, table.y)
    train = FAMILIES[classifier].trainer(D.classes, **settings)
    if test is not None:
        method = f"tested on {fspath(test)}: {summary(tested)}"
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
    made: dict[int, Decision] = {}
    try:
        require_feasible(classifier, D, table, ridge)
        made.update(zip(rows, progress(decisions, len(rows)), strict=True))
    except SingularCovariance as error:
        names = ", ".join(table.features[j] for j in error.features)
        way_out = "To go on, add a small amount to every variance with --ridge"
        error.args = (f"{error}{f' ({names})' if names else ''}. {way_out}",)
        raise
    except InvalidInput as error:
        if method == "leave-one-out":
            del kept[len(made)]
        error.args = (_renumbered(str(error), kept),)
        raise

    true, predicted = [tested.y[i] for i in rows], [made[i].label for i in rows]
    wrong = [i + 1 for i in rows if made[i].label != tested.y[i]]
    return Evaluation(
        data=fspath(data),
        read=summary(table),
        classifier=classifier,
        method=method,
        settings={name: str(value) for name, value in settings.items()},
        errors=len(wrong),
        samples=len(rows),
        classes=sorted({*true, *predicted}),
        confusion=list(map(list, evaluation.confusion_matrix(true, predicted))),
        misclassified=wrong,
        tied=[i + 1 for i in rows if made[i].admissible[1:]],
        features=table.features,
        label=table.label,
        left_out=table.left_out,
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


def _renumbered(message: str, rows: Sequence[int]) -> str:
    """The perceptron numbers the rows that it was trained on. Give them the table's numbers."""

    def in_table(match: re.Match[str]) -> str:
        numbers = ", ".join(str(rows[int(i) - 1] + 1) for i in match[1].split(", "))
        return f"all of rows {numbers}{match[2] or ''} right"

    return re.sub(r"all of rows (\d+(?:, \d+)*)( and \d+ more)? right.*", in_table, message)
