"""The kinds of argument that only this chapter needs."""

from collections.abc import Callable
from itertools import pairwise
from typing import Annotated, Any

from hahmo.numeric import (
    Array,
    Callback,
    Label,
    Matrix,
    Priors,
    Scalar,
    Vector,
    divided,
    require,
    total,
)
from hahmo.numeric.arrays import RationalVector
from hahmo.numeric.conditions import each, positive, probability, shown_number, sums_to_one
from hahmo.numeric.kinds import DENSITY
from hahmo.numeric.readers import BoundKind, DistinctLabelsKind, Kind, LabelsKind, ListOf, WholeKind
from hahmo.numeric.reading import Reading, listed, native

MAX_FEATURES = 100_000  # of a binomial class; C(d, d/2) alone has d bits


class _BitsKind(Kind):
    """A point that may be written in truth values."""

    def read(self, name: str, value: Any, reading: Reading) -> Any:
        entries = listed(name, value, "a list of zeros and ones")
        entries = [native(x) for x in entries]
        return super().read(name, [int(x) if type(x) is bool else x for x in entries], reading)


class _CutsKind(Kind):
    """Numbers that do not fall; perhaps none."""

    def read(self, name: str, value: Any, reading: Reading) -> Any:
        if (isinstance(value, list | tuple) and not value) or getattr(value, "size", 1) == 0:
            return ()
        cuts = super().read(name, value, reading)
        for k, (a, b) in enumerate(pairwise(cuts), 1):
            require(a <= b, f"{name}[{k}] is {shown_number(b)}, below the one before it")
        return cuts


def _probabilities(name: str, q: Any, reading: Reading) -> Any:
    """Check each entry, but keep the vector in the form that the kernels are quickest on."""
    if type(q) is RationalVector and min(q.numerators) >= 0 and max(q.numerators) <= q.denominator:
        return q
    return each(probability)(name, q, reading)


def _distinct_rows(name: str, points: Any, reading: Reading) -> Any:
    first: dict[object, int] = {}
    for k, row in enumerate(getattr(points, "rows", ())):
        earlier = first.setdefault(row, k)
        require(earlier == k, f"{name} must be distinct, but {name}[{k}] is {name}[{earlier}]")
    return points


def _uncertain(name: str, q: Any, reading: Reading) -> Any:
    require(0 < q < 1, f"{name} is {shown_number(q)}, but must lie strictly between 0 and 1")
    return q


def _normalised(name: str, values: Any, reading: Reading) -> Any:
    """Scale floats to sum to exactly 1: their excess would swamp a small error, or its sign."""
    values = sums_to_one(name, values, reading)
    return divided(values, total(values)) if reading.floats else values


Actions = Annotated[Array[Label], DistinctLabelsKind("a")]
Loss = Annotated[Matrix, Kind("ac")]
Posteriors = Priors
NormalisedPriors = Annotated[Vector, Kind("c", _normalised)]
DistinctPoints = Annotated[Matrix, Kind("md", _distinct_rows)]
Masses = Annotated[Matrix, Kind("cm", each(_normalised))]

Discriminants = Annotated[
    Array[Callable[[Vector], Scalar]],
    ListOf("c", Callback(returns=BoundKind("")), "a list of functions"),
]
Densities = Annotated[
    Array[Callable[[Vector], Scalar]], ListOf("c", DENSITY, "a list of functions")
]

ScalarMeans = Annotated[Vector, Kind("c")]
Variances = Annotated[Vector, Kind("c", each(positive))]
Cuts = Annotated[Vector, _CutsKind("*")]
Choices = Annotated[Array[Label], LabelsKind("*")]

Bits = Annotated[Vector, _BitsKind("d")]
Chances = Annotated[Vector, Kind("d", _probabilities)]
ClassChances = Annotated[Matrix, Kind("cd", each(_probabilities))]
OpenChances = Annotated[Vector, Kind("d", each(_uncertain))]
OpenClassChances = Annotated[Matrix, Kind("cd", each(each(_uncertain)))]
Features = Annotated[int, WholeKind(1, MAX_FEATURES)]
Threshold = Annotated[int, WholeKind(-1)]
