"""The kinds of argument that only chapter 3 needs."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from typing import Annotated, Any, TypeAlias

from hahmo.numeric import Callback, InvalidInput, Matrix, Vector, counted, require
from hahmo.numeric.boundary import current_call
from hahmo.numeric.conditions import FLOAT_SLACK, sums_to_one
from hahmo.numeric.errors import brief
from hahmo.numeric.kinds import DENSITY, Density
from hahmo.numeric.readers import BoundKind, Kind, ListOf, Reader, WholeKind, label
from hahmo.numeric.reading import Reading, listed, native

# An integer, a text, or a tuple of outcomes.
Outcome: TypeAlias = Any


def _outcome(name: str, x: Any) -> Outcome:
    if type(x) in (int, str):
        return x
    x = native(x)
    if isinstance(x, list | tuple):
        return tuple(_outcome(name, part) for part in x)
    return label(f"an outcome in {name}", x)


def _members(name: str, value: Any) -> list[Outcome]:
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping):
        raise InvalidInput(f"{name} must be a collection of outcomes, but is {brief(value)}")
    return [_outcome(name, x) for x in value]


def _event(name: str, value: Any, reading: Reading) -> frozenset[Outcome]:
    return frozenset(_members(name, value))


def _sample_space(name: str, value: Any, reading: Reading) -> tuple[Outcome, ...]:
    outcomes = _members(name, value)
    require(outcomes, f"{name} is empty")
    [(outcome, times)] = Counter(outcomes).most_common(1)
    require(times == 1, f"{name} has the outcome {outcome!r} more than once")
    return tuple(sorted(outcomes, key=repr) if isinstance(value, Set) else outcomes)


def _outcomes(name: str, value: Any, reading: Reading) -> tuple[Outcome, ...]:
    """A sample space in order, for numbers to go with."""
    outcomes = _sample_space(name, listed(name, value, "a list of outcomes"), reading)
    reading.bind(name, "k", len(outcomes))
    return outcomes


def _components(name: str, value: Any, reading: Reading) -> tuple[int, ...]:
    indices: tuple[int, ...] = ListOf("*", WholeKind(0), "a list of indices").read(
        name, value, reading
    )
    require(len(set(indices)) == len(indices), f"{name} is {list(indices)}, but must not repeat")
    return indices


def _value(name: str, value: Any, reading: Reading) -> Vector:
    """A vector, or a number that stands for a vector of one."""
    value = native(value)
    parts = value if isinstance(value, list | tuple) else [value]
    exact = reading.array(name, [int(x) if type(x) is bool else x for x in parts], "*")
    if reading.fractions and (call := current_call.get()):
        call.fractions = True  # a rounded 1/3 would not be a point of the range
    return tuple(exact)


def _assignment(name: str, P: Any, reading: Reading) -> Any:
    """A function of events. It comes to return also how far rounding may have moved its value."""
    with_slack = Kind("", lambda _, x, result: (x, FLOAT_SLACK if result.floats else 0))
    call = Callback(returns=with_slack).read(name, P, reading)
    return (lambda E: (P(E), 0)) if call is P else call


def require_components(name: str, components: Collection[int], d: int) -> None:
    require(
        all(j < d for j in components),
        f"{name} is {list(components)}, but indices start at 0 and the vector has "
        f"{counted(d, 'component')}",
    )


_VARIABLE = Callback(returns=Reader(_value))

Event = Annotated[Collection[Outcome], Reader(_event)]
Events = Annotated[Sequence[Collection[Outcome]], ListOf("*", Reader(_event), "a list of events")]
SampleSpace = Annotated[Collection[Outcome], Reader(_sample_space)]
Outcomes = Annotated[Sequence[Outcome], Reader(_outcomes)]
Assignment = Annotated[Callable[[frozenset[Outcome]], Any], Reader(_assignment)]

Variable = Annotated[Callable[[Outcome], Any], _VARIABLE]
Variables = Annotated[Sequence[Variable], ListOf("*", _VARIABLE, "a list of functions")]
Masses = Annotated[Vector, Kind("m", sums_to_one)]
Components = Annotated[Sequence[int], Reader(_components)]
Groups = Annotated[
    Sequence[Sequence[int]], ListOf("*", Reader(_components), "a list of lists of indices")
]
Corner = Annotated[Vector, ListOf("d", BoundKind(""), "a list of numbers")]  # may be infinite

Densities = Annotated[Sequence[Density], ListOf("*", DENSITY, "a list of functions")]
Vectors = Annotated[Matrix, ListOf("*", Kind("*"), "a list of vectors")]
Square = Annotated[Matrix, Kind("dd")]
LinearMap = Annotated[Matrix, Kind("*d")]
