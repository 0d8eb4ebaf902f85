"""The operations that can be checked, each with the way to do it."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from hahmo.crosscheck import draws, slips
from hahmo.crosscheck.answers import ANSWERS, Answer
from hahmo.crosscheck.arguments import Arguments
from hahmo.notes.estimation import TrainingSet, plug_in_classifier
from hahmo.numeric import Labels, Matrix, Points, Sample, formula, one_of, require


class Operation(NamedTuple):
    name: str
    source: str  # where in the notes
    draw: Callable[[Random, draws.Plan], Arguments]
    causes: str = ""  # the conventions and mistakes that `altered` knows
    altered: Callable[..., Any] | None = None  # the formula with slips; scores, for a decision
    logs: Callable[..., Any] | None = None  # the logarithms that sound code may go through
    is_log: bool = False  # the result, or each score, is a logarithm
    scores: Callable[..., Any] | None = None  # for a decision: what it is the arg max of
    layouts: tuple[str, ...] = ()  # other usual ways to call it
    estimator: tuple[str, str] | None = None  # how to fit one, and what to ask it

    @property
    def decides(self) -> bool:
        return self.scores is not None

    @property
    def formula(self) -> Answer:
        return ANSWERS[self.name]

    @property
    def arguments(self) -> list[str]:
        return self.formula.arguments.split()

    @property
    def equation(self) -> str:
        """The formula as its docstring displays it."""
        paragraphs = (self.formula.formula.__doc__ or "").split("\n\n")
        return paragraphs[1].strip() if paragraphs[1:] else ""


@formula()
def _qda_discriminants(X: Sample, y: Labels, Q: Points) -> Matrix:
    return list(map(plug_in_classifier(TrainingSet(X, y)).discriminants, Q))


_NORMAL = "ridge missing-inverse missing-log-det missing-half diagonal-only"
_GIVEN = f"takes-inverse {_NORMAL}"
_PRIORS = "prior-not-logged ignores-priors"
_FITTED = f"n-minus-1 equal-priors {_NORMAL} prior-not-logged not-centred"
_COLUMNS = ("f(X.T, y, Q.T)",)

OPERATIONS = {
    operation.name: operation
    for operation in [
        Operation(
            "posterior",
            "theorem 4",
            draws.weights,
            causes=f"{_PRIORS} not-normalised",
            altered=slips.posteriors,
            logs=slips.joint_scores,
        ),
        Operation(
            "mean",
            "(5.4)",
            draws.sample,
            layouts=("f(X, axis=0)", "f(X.T)", "[f(column) for column in zip(*X)]"),
            estimator=("fit(X)", "location_"),
        ),
        Operation(
            "covariance",
            "(5.5)",
            draws.sample,
            causes="n-minus-1 ridge not-centred diagonal-only",
            altered=slips.covariance,
            layouts=("f(X.T)", "[[f(u, v) for v in zip(*X)] for u in zip(*X)]"),
            estimator=("fit(X)", "covariance_"),
        ),
        Operation(
            "normal-pdf",
            "(3.10)",
            draws.normal,
            causes=f"{_GIVEN} not-normalised approximate-pi",
            altered=slips.density,
            logs=slips.discriminant,
            layouts=("f(mean, cov).pdf(x)",),
        ),
        Operation(
            "normal-logpdf",
            "(3.10)",
            draws.normal,
            causes=f"{_GIVEN} drops-constant approximate-pi",
            altered=slips.discriminant,
            is_log=True,
            layouts=("f(mean, cov).logpdf(x)",),
        ),
        Operation(
            "gaussian-discriminant",
            "(4.14)",
            draws.normal,
            causes=f"{_GIVEN} {_PRIORS} drops-constant approximate-pi",
            altered=slips.discriminant,
            is_log=True,
        ),
        Operation(
            "gaussian-posterior",
            "(4.13)",
            draws.mixture,
            causes=f"{_GIVEN} {_PRIORS} not-normalised",
            altered=slips.gaussian_posteriors,
            logs=slips.gaussian_scores,
        ),
        Operation(
            "euclidean",
            "section 5.5.4",
            draws.pair,
            causes="squared-distance",
            altered=slips.distance,
            layouts=("f([a], [b])", "f([a, b])", "f(a - b)"),
        ),
        Operation(
            "qda",
            "section 5.2.6",
            draws.training,
            causes=_FITTED,
            altered=slips.qda_scores,
            is_log=True,
            scores=_qda_discriminants,
            layouts=_COLUMNS,
            estimator=("fit(X, y)", "predict(Q)"),
        ),
        Operation(
            "qda-posterior",
            "section 5.2.6",
            draws.training,
            causes=f"{_FITTED} transposed not-normalised",
            altered=slips.qda_posteriors,
            logs=slips.qda_scores,
            layouts=_COLUMNS,
            estimator=("fit(X, y)", "predict_proba(Q)"),
        ),
    ]
}


def operation_named(name: str) -> Operation:
    require(
        name in OPERATIONS or name not in ANSWERS,
        f"{name} can be computed but not checked. Choose from: {', '.join(OPERATIONS)}",
    )
    return OPERATIONS[one_of("operation", name, OPERATIONS)]
