"""The kinds of argument that density estimates take."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, NamedTuple

from hahmo.numeric import Array, InvalidInput, Matrix, Scalar, Vector, require
from hahmo.numeric.conditions import each, positive, shown_number
from hahmo.numeric.kinds import DENSITY, Density
from hahmo.numeric.readers import Kind, ListOf, WholeKind
from hahmo.numeric.reading import Reading, native


class _OneOrMany(NamedTuple):
    """A number, or a list of numbers."""

    condition: Callable[[str, Any, Reading], Any]

    def read(self, name: str, value: Any, reading: Reading) -> Any:
        kind = Kind("*", each(self.condition)) if _is_many(value) else Kind("", self.condition)
        return kind.read(name, value, reading)


def spread(value: Any, count: int) -> Vector:
    """A list as it is, or one number so many times."""
    return tuple(value) if _is_many(value) else (value,) * count


def _is_many(value: Any) -> bool:
    plain = native(value)
    return isinstance(plain, Iterable) and not isinstance(plain, str)


def _increasing(name: str, values: Any, reading: Reading) -> Any:
    edges = tuple(values)
    require(len(edges) > 1, f"{name} has 1 value, but a cell needs 2")
    for i in range(1, len(edges)):
        if edges[i] <= edges[i - 1]:
            raise InvalidInput(
                f"{name} must increase, but {name}[{i}] is {shown_number(edges[i])} "
                f"after {shown_number(edges[i - 1])}"
            )
    return edges


def _side(name: str, values: Any, reading: Reading) -> Any:
    require(len(values) == 2, f"{name} must be a pair (low, high), but has length {len(values)}")
    return _increasing(name, values, reading)


_EDGES = Kind("*", _increasing)

# A parametric family p(x, theta), and values of its parameter vector.
Family = Annotated[Callable[[Vector, Vector], Scalar], DENSITY]
Families = Annotated[Array[Any], ListOf("c", DENSITY, "a list of functions")]
ClassParameters = Annotated[Matrix, ListOf("c", Kind("*"), "a list of rows of numbers")]
Candidates = Annotated[Matrix, Kind("**")]

FiniteBox = Annotated[Matrix, Kind("d*", each(_side))]
Samples = Annotated[int, WholeKind(1, 100_000)]
FewSamples = Annotated[int, WholeKind(1, 200)]
Edges = Annotated[Vector, _EDGES]
Grid = Annotated[Matrix, ListOf("d", _EDGES, "a list of edges for each feature")]

Window = Density
Widths = Annotated[Vector, Kind("c", each(positive))]
WidthOrWidths = Annotated[Any, _OneOrMany(positive)]
ClassSamples = Annotated[Array[Matrix], Kind("c*d")]
