"""What each classifier can be asked: labels, posteriors, their logarithms, leave-one-out."""

from collections.abc import Iterator
from functools import partial

from hahmo.classifiers import CLASSIFIERS
from hahmo.crosscheck.cases import labelled
from hahmo.crosscheck.cases.families import DWARFED
from hahmo.crosscheck.judging.judge import Judge
from hahmo.crosscheck.judging.jumps import Voting
from hahmo.crosscheck.operation import Basis, Operation
from hahmo.crosscheck.operations.difficulties import (
    POINTS,
    UNEVEN,
)
from hahmo.crosscheck.slips import classifiers

_SECTIONS = {"nearest-mean": "4.6", "knn": "5.5.3", "parzen": "5.4.5"}


def of_classifier(name: str) -> Iterator[Operation]:
    is_normal = name not in _SECTIONS
    families = f"{POINTS}, unequal classes, many rows, near ties"
    families += f", strong correlation, {DWARFED}" if is_normal else ", whole numbers"
    more = ", deep tails, many classes, ties"
    more += "" if name in ("qda", "lda") else ", dozens of features"
    more += ", many small features" if name in ("qda", "naive-bayes") else ", a class of one row"
    scores = partial(classifiers.scores, name)
    labels = Operation(
        name,
        f"section {_SECTIONS.get(name, '5.2.6')}",
        partial(labelled.training, name),
        families + more,
        causes=classifiers.VARIANTS[name],
        altered=scores,
        is_log=name != "nearest-mean",
        decides=True,
        judge=Voting if name == "knn" else Judge,
        layouts=("f(X.T, y, Q.T)",) * (not CLASSIFIERS[name].needs)
        + {"knn": ("f(k)", "f(k=k)"), "parzen": ("f(h)", "f(h=h)")}.get(name, ()),
        estimator=("fit(X, y)", "predict(Q)"),
        extremes=UNEVEN if is_normal else "",
        basis=Basis.COVARIANCE if is_normal else None,
        has_tails=is_normal or name == "parzen",
        has_linear_scores=name == "lda",
    )
    yield labels
    if CLASSIFIERS[name].has_posteriors:
        shares = labels._replace(decides=False, causes=classifiers.of_posteriors(name), logs=scores)
        yield shares._replace(
            name=f"{name}-posterior",
            altered=partial(scores, given_as=classifiers.posteriors),
            is_log=False,
            estimator=("fit(X, y)", "predict_proba(Q)"),
        )
        yield shares._replace(
            name=f"{name}-log-posterior",
            altered=partial(scores, given_as=classifiers.log_posteriors),
            estimator=("fit(X, y)", "predict_log_proba(Q)"),
        )
    yield labels._replace(
        name=f"{name}-leave-one-out",
        source="section 7.1",
        draw=partial(labelled.left_out, name),
        families=f"{families}, an outlier",
        causes=classifiers.of_leave_one_out(name),
        layouts=(),
        estimator=None,
        extremes="",
    )
