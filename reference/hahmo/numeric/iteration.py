"""The one driver of iterative algorithms, and the rounding that some do between steps."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from hahmo.numeric.arrays import Scalar
from hahmo.numeric.boundary import current_call, rounding_for
from hahmo.numeric.errors import InvalidInput, require
from hahmo.numeric.reading import Reading
from hahmo.numeric.real import FINITE, Real
from hahmo.numeric.rounding import to_decimal_text

LIMIT_REACHED = "limit reached"


class Step(NamedTuple):
    """The state after t steps. Only the last says why the iteration stopped."""

    t: int
    state: Any
    stopped: str | None


class Stop(NamedTuple):
    """What a step function returns in place of a next state."""

    reason: str


def iterate(step: Callable[[Any], Any], state: Any, limit: int) -> Iterator[Step]:
    """Yield the start and each state after it, until `step` stops or has run `limit` times."""
    for t in range(limit + 1):
        following = step(state)
        if isinstance(following, Stop):
            yield Step(t, state, following.reason)
            return
        yield Step(t, state, LIMIT_REACHED if t == limit else None)
        state = following


def last(steps: Iterable[Step]) -> Step:
    """Run an iteration to its end."""
    return deque(steps, maxlen=1)[0]


def rounder() -> Callable[[Scalar], Scalar]:
    """Return a function that rounds as results now are, to floats or `digits`, but stays exact."""
    rounding = rounding_for(fractions=False)

    def nearest(x: Scalar) -> Scalar:
        if type(x) not in FINITE:
            return x
        value = rounding(x if type(x) is Real else Fraction(x))
        try:
            return Fraction(Reading().number("", value))
        except InvalidInput:  # it is infinite, or too long to write out
            require(-1 < x < 1, f"a parameter of {to_decimal_text(6, x)} is too large to keep")
            return Fraction()

    return nearest


def give_floats() -> None:
    """Make this call return floats although it was given Fractions, since it rounds to floats."""
    if call := current_call.get():
        call.fractions = False
