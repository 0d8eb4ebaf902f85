"""Testing a classifier on a table: its error rate and its confusion matrix."""

from collections.abc import Callable, Iterable, Sequence
from os import fspath
from random import Random
from typing import Any

from hahmo.data import Source, load
from hahmo.experiment.limits import require_feasible, require_few_classes
from hahmo.experiment.matching import matched
from hahmo.experiment.scorecard import Evaluation
from hahmo.experiment.settings import FAMILIES, METHODS, checked_ridge, given_settings
from hahmo.experiment.summary import summary
from hahmo.notes import evaluation
from hahmo.notes.estimation import TrainingSet
from hahmo.notes.linear.errors import Inseparable, inseparable
from hahmo.numeric import Decision, InvalidInput, SingularCovariance, one_of, require, rows_at
from hahmo.numeric.errors import require_seed

__all__ = ["Evaluation", "evaluate"]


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
    settings = given_settings(classifier, priors=priors, ridge=ridge, k=k, h=h, limit=limit)
    require(test is None or method is None, "give either a method or a test file, not both")
    method = one_of("method", method or METHODS[0], METHODS)
    ridge = checked_ridge(**settings)
    require_seed(seed)

    table = load(data, label)
    tested = table if test is None else matched(load(test, label), table)
    require_few_classes(table, tested)
    kept: Sequence[int] = range(len(table.y))  # the rows to train on
    rows: Sequence[int] = range(len(tested.y))  # and to test on
    D = TrainingSet(table.X, table.y)
    train = FAMILIES[classifier].trainer(tuple(sorted(set(table.y))), **settings)
    if test is not None:
        method = f"tested on {fspath(test)}: {summary(tested)}"
        decisions = evaluation.holdout(train, D, tested.X)
    elif method == "holdout":
        kept, rows = _split(len(rows), seed)
        D = TrainingSet(rows_at(table.X, kept), rows_at(table.y, kept))
        decisions = evaluation.holdout(train, D, rows_at(table.X, rows))
    elif method == "resubstitution":
        decisions = evaluation.resubstitution(train, D)
    else:
        decisions = evaluation.leave_one_out(train, D)

    predicted, tied = [], []
    try:
        require_feasible(classifier, table, rows_at(table.y, kept), ridge)
        for i, decision in zip(rows, progress(decisions, len(rows)), strict=True):
            predicted.append(decision.label)
            if decision.admissible[1:]:
                tied.append(i + 1)
    except SingularCovariance as error:
        names = ", ".join(table.features[j] for j in error.features)
        way_out = "To go on, add a small amount to every variance with --ridge"
        error.args = (f"{error}{f' ({names})' if names else ''}. {way_out}",)
        raise
    except Inseparable as error:  # it counts the rows trained on, and the user those of the table
        context = ""
        if method == "leave-one-out":
            kept = [i for i in kept if i != len(predicted)]
            context = f"with row {len(predicted) + 1} left out, "
        raise InvalidInput(context + inseparable([kept[i] for i in error.rows])) from None

    true = rows_at(tested.y, rows)
    wrong = [i + 1 for i, label in zip(rows, predicted, strict=True) if label != tested.y[i]]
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
        tied=tied,
        features=table.features,
        label=table.label,
        left_out=table.left_out,
    )


def _split(n: int, seed: int) -> tuple[list[int], list[int]]:
    """Two thirds of the rows, and the other third."""
    require(n >= 3, "holdout needs at least 3 rows")
    rows = list(range(n))
    Random(seed).shuffle(rows)
    return sorted(rows[n // 3 :]), sorted(rows[: n // 3])
