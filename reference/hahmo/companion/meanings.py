"""The arguments and the result of each operation, in words."""

from dataclasses import dataclass

from hahmo.crosscheck.arguments import axes_of
from hahmo.crosscheck.operation import Operation
from hahmo.text import Record

LABELS = "0 to c - 1 (1 to c in Octave and R)"
_MEANINGS = {
    "X": "the samples, one a row",
    "y": f"their labels, {LABELS}",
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
    "true": f"the true labels, {LABELS}",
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
    "-log-posterior": ("m x c", "at each point, the logarithm of each class's posterior"),
    "-posterior": (
        "m x c",
        "at each point, each class's posterior: its score over the sum of the scores",
    ),
    "-leave-one-out": ("n", "the label of each sample, by the classifier fitted without it"),
    "": ("m", "the label of each point"),
}


@dataclass
class Value(Record):
    name: str
    shape: str
    meaning: str


def arguments_of(operation: Operation) -> list[Value]:
    names = dict.fromkeys(operation.arguments)
    meanings = (_OWN_MEANINGS.get((operation.name, x), _MEANINGS[x]) for x in names)
    shapes = (" x ".join(axes_of(x, names)) or "number" for x in names)
    return list(map(Value, names, shapes, meanings))


def result_of(operation: Operation) -> Value:
    if operation.is_pointwise:
        ends = (text for end, text in _OF_A_CLASSIFIER.items() if operation.name.endswith(end))
        return Value("result", *next(ends))
    sentence = (operation.formula.formula.__doc__ or "").splitlines()[0].removeprefix("Return ")
    meaning = sentence[:1].lower() + sentence[1:-1]
    return Value("result", _SHAPES.get(operation.name, "number"), meaning)
