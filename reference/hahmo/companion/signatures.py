"""How to implement an operation: its signature, a worked case, the known slips, and a stub."""

import json
import shlex
from dataclasses import dataclass
from typing import Any

from hahmo.companion.terminal import paragraph, table
from hahmo.companion.worked import worked_case
from hahmo.crosscheck.answers import compute, signature
from hahmo.crosscheck.arguments import axes_of
from hahmo.crosscheck.causes import CAUSES
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.crosscheck.subjects import stub
from hahmo.numeric import require
from hahmo.numeric.boundary import rounding_to
from hahmo.text import Record, to_json

_LABELS = "0 to c - 1 (1 to c in Octave and R)"
_MEANINGS = {
    "X": "the samples, one a row",
    "y": f"their labels, {_LABELS}",
    "Q": "the points to classify, one a row",
    "x": "the point at which to evaluate",
    "a": "a point",
    "b": "another point",
    "mean": "the mean of the normal law",
    "cov": "the covariance, symmetric and positive definite",
    "means": "the mean of each class or component",
    "covs": "the covariance of each class or component",
    "prior": "the probability of the class",
    "priors": "the probability of each class; they sum to 1",
    "weights": "the share of each component; they sum to 1",
    "likelihoods": "the density, or probability, of the observation in each class",
    "posteriors": "the probability of each class, given the observation",
    "loss": "the cost of each action (row) under each true class (column)",
    "q": "the chance that each feature (column) is 1 in each class (row)",
    "d": "the number of binary features",
    "q1": "the chance that a feature is 1 in the first class",
    "q2": "the same in the second class",
    "values": "the samples, of one feature; those outside the edges count in n",
    "edges": "the edges of the cells, rising; a cell is [a, b), and the last is closed",
    "h": "the standard deviation of the normal window",
    "k": "the number of neighbours",
    "p": "the order, 1 or more",
    "A": "the coefficients, one equation a row",
    "true": f"the true labels, {_LABELS}",
    "predicted": "the decisions for the same samples",
    "centres": "the centres to start from, one a row",
}
_OWN_MEANINGS = {
    ("bernoulli-posterior", "x"): "the observed features, each 0 or 1",
    ("hypercube-density", "h"): "the side of the cube",
    ("least-squares", "b"): "the right-hand sides",
}
# Results that are not one number. Those of the classifiers go by how the name ends.
_SHAPES = {
    **dict.fromkeys(["posterior", "gaussian-posterior", "bernoulli-posterior"], "c"),
    "conditional-risk": "a",
    "mean": "d",
    "covariance": "d x d",
    "histogram": "e - 1",
    "perceptron": "d + 1",
    "multiclass-perceptron": "c x (d + 1)",
    "least-squares": "d",
    "confusion-matrix": "c x c",
    "kmeans": "c x d",
    "em-step": "c, c x d, c x d x d",
}
_OF_A_CLASSIFIER = {
    "-log-posterior": ("m x c", "at each point, ln(each class's score below over their sum)"),
    "-posterior": ("m x c", "at each point, each class's score below over the sum of the scores"),
    "-leave-one-out": ("n", "the label of each sample, by the classifier fitted without it"),
    "": ("m", "the label of each point"),
}


@dataclass
class Value(Record):
    name: str
    shape: str
    meaning: str


@dataclass
class Slip(Record):
    cause: str
    kind: str  # "convention" or "mistake"
    summary: str


@dataclass
class Example(Record):
    arguments: dict[str, Any]
    result: Any
    command: str


@dataclass
class Usage(Record):
    name: str
    signature: str
    arguments: list[Value]
    result: Value
    formula: str
    example: Example
    causes: list[Slip]
    language: str
    stub: str
    command: str

    def __str__(self) -> str:
        values = [*self.arguments, self.result]
        slips = [(slip.cause, slip.kind, slip.summary) for slip in self.causes]
        result = f"result: {to_json(self.example.result)}"
        # A command stays on one line, so that it can be copied.
        sections = {
            f"Operation {self.signature}": table([(v.name, v.shape, v.meaning) for v in values]),
            "Formula": [paragraph(self.formula)],
            "Worked case": [f"  $ {self.example.command}", paragraph(result, rest="    ")],
            "Conventions and mistakes that the check can name": table(slips),
            "To check your own": [f"  {self.command}"],
        }
        shown = ["\n".join([title, *lines]) for title, lines in sections.items() if lines]
        # The stub is last and not indented, so that it can be copied as it stands.
        return "\n\n".join([*shown, f"Stub ({self.language})\n{self.stub.rstrip()}"])


def usage(name: str, language: str | None = None) -> Usage | None:
    """The usage of the operation of this name, if there is one."""
    if name not in OPERATIONS:
        require(language is None, f"only an operation has a stub, and {name} is not one")
        return None
    operation, language = OPERATIONS[name], language or "python"
    case, skeleton = worked_case(operation), stub(name, language)
    return Usage(
        name,
        signature(name),
        [
            Value(x, " x ".join(axes_of(x, case)) or "number", _meaning(name, x))
            for x in operation.arguments
        ],
        Value("result", *_result(operation)),
        operation.equation.replace(";;", ";"),
        _example(name, case),
        [
            Slip(x, "convention" if operation.is_convention(x) else "mistake", CAUSES[x].summary)
            for x in sorted(operation.causes, key=operation.is_convention, reverse=True)
        ],
        language,
        skeleton,
        skeleton.splitlines()[0].partition("run: ")[2],
    )


def _meaning(operation: str, argument: str) -> str:
    return _OWN_MEANINGS.get((operation, argument), _MEANINGS[argument])


def _result(operation: Operation) -> tuple[str, str]:
    if operation.is_pointwise:
        return next(text for end, text in _OF_A_CLASSIFIER.items() if operation.name.endswith(end))
    sentence = (operation.formula.formula.__doc__ or "").splitlines()[0].removeprefix("Return ")
    return _SHAPES.get(operation.name, "number"), sentence[:1].lower() + sentence[1:-1]


def _example(operation: str, case: dict[str, Any]) -> Example:
    words = [f"{x}={json.dumps(value, separators=(',', ':'))}" for x, value in case.items()]
    with rounding_to(None):
        result = compute(operation, **case)
    return Example(case, result, shlex.join(["hahmo", "compute", operation, *words]))
