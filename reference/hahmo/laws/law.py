"""How a law is declared. A claim's law may have several parts, of three kinds.

A part runs inside the boundary, as a formula's body does, so nothing is rounded.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any, NamedTuple, TypeVar

from hypothesis import strategies as st

from hahmo.numeric import Scalar, ln, matrix, sqrt, vector

F = TypeVar("F", bound=Callable[..., None])

PROPERTY, WITNESS, SIMULATION = "property", "witness", "simulation"
ON_SUBJECT = "on a subject"  # a property of other people's code, which runs outside the boundary

# A simulation makes at most ten comparisons, so a true law fails with a chance below 1e-9.
RISK = Fraction(1, 10**10)


class Part(NamedTuple):
    id: str
    kind: str
    body: Callable[..., None]


PARTS: list[Part] = []


class Draw:
    """Draws from a strategy, and keeps the value under a name for the counterexample."""

    def __init__(self, data: st.DataObject) -> None:
        self.data = data
        self.drawn: dict[str, Any] = {}

    def __call__(self, name: str, strategy: st.SearchStrategy[Any]) -> Any:
        self.drawn[name] = self.data.draw(strategy)
        return _as_formulas_get_it(self.drawn[name])

    def whole(self, name: str, least: int, most: int) -> int:
        return int(self(name, _wholes(least, most)))


def law(id: str) -> Callable[[Callable[[Draw], None]], Callable[[Draw], None]]:
    """A claim about all inputs, tried on generated ones."""
    return _declare(id, PROPERTY)


def witness(id: str) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """One fixed case: that something can happen, or an example of the notes."""
    return _declare(id, WITNESS)


def simulation(id: str) -> Callable[[Callable[[Random], None]], Callable[[Random], None]]:
    """A claim about random samples, with a margin from a concentration bound."""
    return _declare(id, SIMULATION)


def hoeffding_margin(n: int) -> Scalar:
    """The mean of n independent values in [0, 1] strays further with a chance below RISK."""
    return sqrt(ln(2 / RISK) / (2 * n))


@cache
def _wholes(least: int, most: int) -> st.SearchStrategy[int]:
    """Hypothesis mixes into its draws the literals of 100 or more in imported source files.

    So a wide range is drawn two digits at a time, and no run depends on what was imported.
    """
    if max(abs(least), abs(most)) < 100:
        return st.integers(least, most)
    span = most - least
    digits = st.tuples(_wholes(0, span // 100), st.integers(0, min(span, 99)))
    return digits.map(lambda pair: least + (100 * pair[0] + pair[1]) % (span + 1))


def _declare(id: str, kind: str) -> Callable[[F], F]:
    def register(body: F) -> F:
        PARTS.append(Part(id, kind, body))
        return body

    return register


def _as_formulas_get_it(value: Any) -> Any:
    """Pack vectors and matrices as the boundary does, so that laws meet the fast kernels."""

    def is_vector(x: Any) -> bool:
        return type(x) is list and set(map(type, x)) == {Fraction}

    if is_vector(value):
        return vector(value)
    if type(value) is list and all(map(is_vector, value)) and len(set(map(len, value))) == 1:
        return matrix(value)
    if isinstance(value, list | tuple):
        return getattr(value, "_make", type(value))(map(_as_formulas_get_it, value))
    return value
