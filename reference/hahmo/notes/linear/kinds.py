"""The kinds of argument that only this chapter has."""

from collections.abc import Callable
from typing import Annotated, Any

from hahmo.numeric import Callback, Matrix, Vector
from hahmo.numeric.kinds import Kind
from hahmo.numeric.reading import Reading


class _Truth(Kind):
    def read(self, name: str, value: Any, reading: Reading) -> bool:
        return bool(value)


Thresholds = Annotated[Vector, Kind("c")]
Targets = Annotated[Vector, Kind("n")]
# An augmented weight vector for each class: one entry more than there are features.
ClassWeights = Annotated[Matrix, Kind("c*")]
Gradient = Annotated[Callable[[Vector], Vector], Callback(returns=Kind("*"))]
Region = Annotated[Callable[[Vector], bool], Callback(returns=_Truth(""))]
