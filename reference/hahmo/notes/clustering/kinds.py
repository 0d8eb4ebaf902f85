"""The kinds of argument that only clustering needs."""

from typing import Annotated

from hahmo.numeric import Matrix
from hahmo.numeric.conditions import each, sums_to_one
from hahmo.numeric.readers import Kind, WholeKind

MAX_CLUSTERS = 10**6

ClusterCount = Annotated[int, WholeKind(1, MAX_CLUSTERS)]
Responsibilities = Annotated[Matrix, Kind("nc", each(sums_to_one))]
