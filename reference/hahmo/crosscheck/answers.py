"""Every operation: its arguments, and the formula of the notes that answers it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from hahmo.classifiers import CLASSIFIERS, Family, formula_at
from hahmo.notes.estimation import TrainingSet
from hahmo.notes.evaluation import leave_one_out
from hahmo.numeric import Decision, InvalidInput, Matrix, Points, formula, one_of
from hahmo.numeric.limits import MAX_ENTRIES, require_at_most
from hahmo.numeric.rows import asked
from hahmo.numeric.weights import logs_of_shares


class Answer(NamedTuple):
    arguments: str  # in the order that a subject gets them
    path: str  # of the formula, within hahmo.notes
    options: tuple[str, ...] = ()
    through: Callable[..., Any] | None = None  # what turns a classifier into the result

    @property
    def formula(self) -> Callable[..., Any]:
        return formula_at(self.path)

    def __call__(self, **arguments: Any) -> Any:
        return (self.through or self.formula)(**arguments)


@formula()
def _decisions(classifier: Any, Q: Points) -> list[Decision]:
    return list(asked(classifier, Q))


@formula()
def _posteriors(classifier: Any, Q: Points) -> Matrix:
    require_at_most(MAX_ENTRIES, len(Q) * len(classifier.classes), "posteriors")
    return list(asked(classifier, Q, "posteriors"))


@formula()
def _log_posteriors(classifier: Any, Q: Points) -> Matrix:
    return list(map(logs_of_shares, _posteriors(classifier, Q)))


def _fit_and_ask(
    ask: Callable[..., Any], family: Family, X: Any, y: Any, Q: Any, **settings: Any
) -> Any:
    D = TrainingSet(X, y)
    return ask(family.trainer(D.classes, **settings)(D), Q)


def _left_out(family: Family, X: Any, y: Any, **settings: Any) -> list[Decision]:
    D = TrainingSet(X, y)
    return list(leave_one_out(family.trainer(D.classes, **settings), D))


def _of_classifier(name: str, family: Family) -> Iterator[tuple[str, Answer]]:
    path, needs = family.path, "".join(f" {x}" for x in family.needs)
    questions = {"": _decisions, "-posterior": _posteriors, "-log-posterior": _log_posteriors}
    for suffix, ask in questions.items():
        if family.has_posteriors or not suffix:
            through = partial(_fit_and_ask, ask, family)
            yield name + suffix, Answer(f"X y Q{needs}", path, family.options, through)
    through = partial(_left_out, family)
    yield f"{name}-leave-one-out", Answer(f"X y{needs}", path, family.options, through)


ANSWERS = {
    "posterior": Answer("priors likelihoods", "probability.posteriors"),
    "conditional-risk": Answer("loss posteriors", "decision.conditional_risks"),
    "normal-pdf": Answer("x mean cov", "probability.normal_density"),
    "normal-logpdf": Answer("x mean cov", "decision.log_normal_density"),
    "gaussian-discriminant": Answer("x mean cov prior", "decision.gaussian_discriminant"),
    "gaussian-posterior": Answer("x means covs priors", "decision.gaussian_posteriors"),
    "bernoulli-posterior": Answer("x q priors", "decision.bernoulli_posteriors"),
    "binomial-error": Answer("d q1 q2", "decision.binomial_error"),
    "mean": Answer("X", "estimation.ml_mean"),
    "covariance": Answer("X", "estimation.ml_covariance"),
    "histogram": Answer("values edges", "estimation.histogram"),
    "hypercube-density": Answer("X x h", "estimation.hypercube_density"),
    "parzen-density": Answer("X x h", "estimation.parzen_density"),
    "parzen-logdensity": Answer("X x h", "estimation.parzen_log_density"),
    "knn-density": Answer("X x k", "estimation.knn_density"),
    "euclidean": Answer("a b", "estimation.euclidean_distance"),
    "chebyshev": Answer("a b", "estimation.chebyshev_distance"),
    "minkowski": Answer("a b p", "estimation.minkowski_distance"),
    "mahalanobis": Answer("a b cov", "estimation.mahalanobis_distance"),
    **dict(pair for item in CLASSIFIERS.items() for pair in _of_classifier(*item)),
    "perceptron": Answer("X y", "linear.perceptron", ("limit",)),
    "multiclass-perceptron": Answer("X y", "linear.multiclass_perceptron", ("limit",)),
    "least-squares": Answer("A b", "linear.least_squares"),
    "confusion-matrix": Answer("true predicted", "evaluation.confusion_matrix"),
    "kmeans": Answer("X centres", "clustering.k_means", ("limit",)),
    "mixture-logpdf": Answer("x weights means covs", "clustering.log_mixture_density"),
    "em-step": Answer("X weights means covs", "clustering.em_step"),
}


def signature(operation: str) -> str:
    return f"{operation}({', '.join(ANSWERS[operation].arguments.split())})"


def reply(operation: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """Return the true answer as `hahmo compute` prints it."""
    answer = ANSWERS[one_of("operation", operation, ANSWERS)]
    needed = answer.arguments.split()
    known = [*needed, *answer.options]
    unknown = [f"unknown argument {name!r}" for name in arguments if name not in known]
    if problems := unknown or [f"missing argument {x}" for x in needed if x not in arguments]:
        raise InvalidInput(f"{problems[0]}: {operation} takes {', '.join(known)}")
    result = answer(**{name: arguments[name] for name in known if name in arguments})
    if isinstance(result, tuple | list) and isinstance(result[0], Decision):
        return {
            "result": [decision.label for decision in result],
            "admissible": [list(decision.admissible) for decision in result],
        }
    return {"result": _in_lists(result)}


def _in_lists(value: Any) -> Any:
    return list(map(_in_lists, value)) if isinstance(value, (tuple, list)) else value


def compute(operation: str, /, **arguments: Any) -> Any:
    """Return the true answer of an operation, in lists.

    >>> compute("covariance", X=[[100000000], [100000001]])
    [[0.25]]
    """
    return reply(operation, arguments)["result"]
