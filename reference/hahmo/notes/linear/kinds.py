"""The kinds of argument that only this chapter has."""

from collections.abc import Callable
from typing import Annotated

from hahmo.numeric import Callback, Matrix, Vector
from hahmo.numeric.limits import MAX_STEPS
from hahmo.numeric.readers import Kind, WholeKind

Steps = Annotated[int, WholeKind(0, MAX_STEPS)]
Thresholds = Annotated[Vector, Kind("c")]
Targets = Annotated[Vector, Kind("n")]
# An augmented weight vector for each class: one entry more than there are features.
ClassWeights = Annotated[Matrix, Kind("c*")]
Gradient = Annotated[Callable[[Vector], Vector], Callback(returns=Kind("*"))]
