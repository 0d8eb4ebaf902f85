"""For each operation, arguments small enough to work by hand."""

from copy import deepcopy

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.operation import Operation

_ANY: Arguments = {
    "X": [[0, 0], [2, 1], [1, 5]],
    "x": [1, 2],
    "a": [1, 2],
    "b": [4, 6],
    "mean": [0, 0],
    "cov": [[2, 1], [1, 2]],
    "means": [[0, 0], [2, 2]],
    "covs": [[[2, 1], [1, 2]], [[1, 0], [0, 4]]],
    "prior": 0.25,
    "priors": [0.25, 0.75],
    "weights": [0.25, 0.75],
    "posteriors": [0.25, 0.75],
    "likelihoods": [2, 6],
    "loss": [[0, 8], [4, 0], [1, 1]],
    "d": 3,
    "q1": 0.75,
    "q2": 0.25,
    "values": [0, 1, 2, 3],
    "edges": [0, 1, 3],
    "h": 2,
    "k": 3,
    "p": 3,
    "true": [0, 0, 1, 1],
    "predicted": [0, 1, 1, 1],
}
_CLASSIFIER = {
    "X": [[0], [1], [3], [4], [6], [8], [10]],
    "y": [0, 0, 0, 1, 1, 1, 1],
    "Q": [[2], [5]],
}
_OWN: dict[str, Arguments] = {
    "bernoulli-posterior": {"x": [1, 0], "q": [[0.75, 0.5], [0.25, 0.75]]},
    "knn-density": {"k": 2},
    "perceptron": {"X": [[2, 1], [1, 2], [-1, 0]], "y": [0, 0, 1]},
    "multiclass-perceptron": {"X": [[-1], [0], [1]], "y": [0, 1, 2]},
    "least-squares": {"A": [[1, 0], [1, 1], [1, 2]], "b": [1, 2, 6]},
    "kmeans": {"X": [[0], [2], [6], [10]], "centres": [[0], [3]]},
    "em-step": {"X": [[0], [1], [3]], "means": [[0], [2]], "covs": [[[1]], [[1]]]},
}


def worked_case(operation: Operation) -> Arguments:
    values = _ANY | (_CLASSIFIER if operation.is_pointwise else _OWN.get(operation.name, {}))
    return {name: deepcopy(values[name]) for name in operation.arguments}
