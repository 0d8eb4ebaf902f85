"""The kinds of argument. A formula's signature, written in them, is its list of conditions.

Each kind has axes: n rows, d features, c classes, m points, a actions, k other values. Arguments
that share an axis must agree on its length; the axis * is free.
"""

from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from hahmo.numeric.arrays import Array, Matrix, Scalar, Vector
from hahmo.numeric.callbacks import Callback
from hahmo.numeric.conditions import (
    each,
    non_negative,
    none_negative,
    positive,
    positive_definite,
    probability,
    sums_to_one,
)
from hahmo.numeric.readers import (
    BoundKind,
    DistinctLabelsKind,
    Kind,
    LabelsKind,
    ListOf,
    Reader,
    WholeKind,
    truth,
)

Label: TypeAlias = Any

Number = Annotated[Scalar, Kind("")]
NonNegative = Annotated[Scalar, Kind("", non_negative)]
Probability = Annotated[Scalar, Kind("", probability)]
Positive = Annotated[Scalar, Kind("", positive)]
Bound = Annotated[Scalar, BoundKind("")]
Whole = Annotated[int, WholeKind(0)]
Count = Annotated[int, WholeKind(1)]
Numbers = Annotated[Vector, Kind("*")]
Distribution = Annotated[Vector, Kind("k", sums_to_one)]

Point = Annotated[Vector, Kind("d")]
Points = Annotated[Matrix, Kind("md")]
Sample = Annotated[Matrix, Kind("nd")]
Labels = Annotated[Array[Label], LabelsKind("n")]
Covariance = Annotated[Matrix, Kind("dd", positive_definite)]

Classes = Annotated[Array[Label], DistinctLabelsKind("c")]
Priors = Annotated[Vector, Kind("c", sums_to_one)]
Likelihoods = Annotated[Vector, Kind("c", none_negative)]
Means = Annotated[Matrix, Kind("cd")]
Confusion = Annotated[Matrix, Kind("cc", each(none_negative))]
Covariances = Annotated[
    Array[Matrix], ListOf("c", Kind("dd", positive_definite), "a list of matrices")
]

DENSITY = Callback(returns=Kind("", non_negative))

Function = Annotated[Callable[..., Scalar], Callback(returns=Kind(""))]
Density = Annotated[Callable[..., Scalar], DENSITY]
Region = Annotated[Callable[[Vector], Any], Callback(returns=Reader(truth))]
