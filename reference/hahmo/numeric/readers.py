"""The makings of a kind of argument: anything with `read(name, value, reading)`."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from math import inf
from typing import Any, NamedTuple

from hahmo.numeric.conditions import each, shown_number
from hahmo.numeric.errors import InvalidInput, brief, require
from hahmo.numeric.reading import Reading, listed, native
from hahmo.numeric.scalar import INFINITY


class Kind:
    """An array of numbers with these axes. The condition returns it, or raises.

    No two kinds are equal: `Annotated` would hand out one for the other.
    """

    def __init__(
        self, axes: str, condition: Callable[[str, Any, Reading], Any] | None = None
    ) -> None:
        self.axes, self.condition = axes, condition

    def read(self, name: str, value: Any, reading: Reading) -> Any:
        value = reading.array(name, value, self.axes)
        return self.condition(name, value, reading) if self.condition else value


class LabelsKind(Kind):
    def read(self, name: str, value: Any, reading: Reading) -> Any:
        labels = listed(name, value, "a list of labels")
        reading.bind(name, self.axes, len(labels))
        if set(map(type, labels)) not in ({int}, {str}):
            labels = [label(f"{name}[{i}]", x) for i, x in enumerate(labels)]
            if len(set(map(type, labels))) > 1:
                raise InvalidInput(f"{name} mixes integer and text labels")
        return tuple(labels)


class DistinctLabelsKind(LabelsKind):
    def read(self, name: str, value: Any, reading: Reading) -> Any:
        labels = super().read(name, value, reading)
        [(label, times)] = Counter(labels).most_common(1)
        require(times == 1, f"{name} must be distinct, but {label!r} occurs {times} times")
        return labels


class BoundKind(Kind):
    """A number, or an infinity."""

    def read(self, name: str, value: Any, reading: Reading) -> Any:
        value = native(value)
        if type(value) is float and value in (inf, -inf):
            return INFINITY if value > 0 else -INFINITY
        return reading.array(name, value, "")


class ListOf(NamedTuple):
    """Items of one kind, each read by itself: they may differ in length, or in holding floats."""

    axis: str
    item: Any
    wanted: str

    def read(self, name: str, value: Any, reading: Reading) -> Any:
        items = listed(name, value, self.wanted)
        reading.bind(name, self.axis, len(items))
        return each(self.item.read)(name, items, reading)


class Reader(NamedTuple):
    """A kind that is read by this function."""

    read: Callable[[str, Any, Reading], Any]


class WholeKind(NamedTuple):
    """A count, which stays an int."""

    least: int
    most: int = 10**9

    def read(self, name: str, value: Any, reading: Reading) -> int:
        x = Reading().array(name, value, "")
        if not (type(x) is Fraction and x.denominator == 1 and self.least <= x <= self.most):
            raise InvalidInput(
                f"{name} is {shown_number(x)}, but must be a whole number "
                f"from {self.least} to {self.most}"
            )
        return int(x)


def label(name: str, x: Any) -> int | str:
    x = native(x)
    if isinstance(x, str):
        return str(x)
    if isinstance(x, int) or (isinstance(x, float) and x.is_integer()):
        return int(x)
    raise InvalidInput(f"{name} must be an integer or a text, but is {brief(x)}")


def truth(name: str, value: Any, reading: Reading) -> bool:
    value = native(value)
    require(value in (True, False), f"{name} must be true or false, but is {brief(value)}")
    return bool(value)
