"""The operations: each joins a formula of the notes to the way it is checked."""

from collections.abc import Callable, Mapping
from functools import cache
from inspect import Parameter, signature
from random import Random
from typing import Any, NamedTuple

from hahmo.crosscheck import draws, slips
from hahmo.crosscheck.arguments import Arguments, mapped
from hahmo.notes import decision, estimation, probability
from hahmo.notes.estimation import TrainingSet, plug_in_classifier
from hahmo.numeric import (
    Decision,
    InvalidInput,
    Labels,
    Matrix,
    Points,
    Priors,
    Sample,
    formula,
    one_of,
)


class Operation(NamedTuple):
    name: str
    formula: Callable[..., Any]  # its signature gives the arguments, its docstring the equation
    source: str  # where in the notes
    draw: Callable[[Random, draws.Plan], Arguments]
    causes: str = ""  # the conventions and mistakes that `altered` knows
    altered: Callable[..., Any] | None = None  # the formula with slips; scores, for a decision
    logs: Callable[..., Any] | None = None  # the logarithms that sound code may go through
    decides: bool = False
    layouts: tuple[str, ...] = ()  # other usual ways to call it
    estimator: tuple[str, str] | None = None  # how to fit one, and what to ask it

    @property
    def arguments(self) -> list[str]:
        """The names of the arguments that a subject gets, in order."""
        return [p.name for p in _parameters(self.formula).values() if p.default is p.empty]

    @property
    def equation(self) -> str:
        """The formula as its docstring displays it."""
        paragraphs = (self.formula.__doc__ or "").split("\n\n")
        return paragraphs[1].strip() if paragraphs[1:] else ""


@cache
def _parameters(function: Callable[..., Any]) -> Mapping[str, Parameter]:
    return signature(function).parameters


@formula()
def qda(X: Sample, y: Labels, Q: Points, priors: Priors | None = None) -> list[Decision]:
    """Classify each point by the plug-in classifier.

    x goes to the class with the greatest N(x; mean_i, cov_i) P(w_i), by (5.1), (5.4), (5.5)
    """
    return list(map(plug_in_classifier(TrainingSet(X, y), priors), Q))


@formula()
def qda_posterior(X: Sample, y: Labels, Q: Points, priors: Priors | None = None) -> Matrix:
    """Return the plug-in classifier's posteriors at each point.

    P(w_i | x) is proportional to N(x; mean_i, cov_i) P(w_i), by (5.1), (5.4), (5.5)
    """
    return list(map(plug_in_classifier(TrainingSet(X, y), priors).posteriors, Q))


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
            probability.posteriors,
            "theorem 4",
            draws.weights,
            causes=f"{_PRIORS} not-normalised",
            altered=slips.posteriors,
            logs=slips.joint_scores,
        ),
        Operation(
            "mean",
            estimation.ml_mean,
            "(5.4)",
            draws.sample,
            layouts=("f(X, axis=0)", "f(X.T)", "[f(column) for column in zip(*X)]"),
            estimator=("fit(X)", "location_"),
        ),
        Operation(
            "covariance",
            estimation.ml_covariance,
            "(5.5)",
            draws.sample,
            causes="n-minus-1 ridge not-centred diagonal-only",
            altered=slips.covariance,
            layouts=("f(X.T)", "[[f(u, v) for v in zip(*X)] for u in zip(*X)]"),
            estimator=("fit(X)", "covariance_"),
        ),
        Operation(
            "normal-pdf",
            probability.normal_density,
            "(3.10)",
            draws.normal,
            causes=f"{_GIVEN} not-normalised approximate-pi",
            altered=slips.density,
            logs=slips.discriminant,
            layouts=("f(mean, cov).pdf(x)",),
        ),
        Operation(
            "normal-logpdf",
            decision.log_normal_density,
            "(3.10)",
            draws.normal,
            causes=f"{_GIVEN} drops-constant approximate-pi",
            altered=slips.discriminant,
            layouts=("f(mean, cov).logpdf(x)",),
        ),
        Operation(
            "gaussian-discriminant",
            decision.gaussian_discriminant,
            "(4.14)",
            draws.normal,
            causes=f"{_GIVEN} {_PRIORS} drops-constant approximate-pi",
            altered=slips.discriminant,
        ),
        Operation(
            "gaussian-posterior",
            decision.gaussian_posteriors,
            "(4.13)",
            draws.mixture,
            causes=f"{_GIVEN} {_PRIORS} not-normalised",
            altered=slips.gaussian_posteriors,
            logs=slips.gaussian_scores,
        ),
        Operation(
            "euclidean",
            estimation.euclidean_distance,
            "section 5.5.4",
            draws.pair,
            causes="squared-distance",
            altered=slips.distance,
            layouts=("f([a], [b])", "f([a, b])", "f(a - b)"),
        ),
        Operation(
            "qda",
            qda,
            "section 5.2.6",
            draws.training,
            causes=_FITTED,
            altered=slips.qda_scores,
            decides=True,
            layouts=_COLUMNS,
            estimator=("fit(X, y)", "predict(Q)"),
        ),
        Operation(
            "qda-posterior",
            qda_posterior,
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
    return OPERATIONS[one_of("operation", name, OPERATIONS)]


def signatures() -> str:
    return "; ".join(f"{name}({', '.join(op.arguments)})" for name, op in OPERATIONS.items())


def answer(operation: Operation, arguments: Arguments) -> dict[str, Any]:
    """Return the true answer as `hahmo compute` prints it."""
    needed, known = operation.arguments, _parameters(operation.formula)
    takes = f"{operation.name} takes {', '.join(known)}"
    if unknown := [name for name in arguments if name not in known]:
        raise InvalidInput(f"unknown argument {unknown[0]!r}: {takes}")
    if missing := [name for name in needed if name not in arguments]:
        raise InvalidInput(f"missing argument {', '.join(missing)}: {takes}")
    result = operation.formula(**{name: arguments[name] for name in known if name in arguments})
    if operation.decides:
        return {
            "result": [choice.label for choice in result],
            "admissible": [list(choice.admissible) for choice in result],
        }
    return {"result": mapped(lambda number: number, result)}


def compute(operation: str, /, **arguments: Any) -> Any:
    """Return the true answer of an operation, in lists.

    >>> compute("covariance", X=[[100000000], [100000001]])
    [[0.25]]
    """
    return answer(operation_named(operation), arguments)["result"]
