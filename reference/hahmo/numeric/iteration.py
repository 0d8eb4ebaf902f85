"""The one driver of iterative algorithms, and the rounding that some do between steps."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from hahmo.numeric.arrays import RationalMatrix, RationalVector, Scalar
from hahmo.numeric.boundary import current_call, rounding_for
from hahmo.numeric.errors import InvalidInput, require
from hahmo.numeric.linear import divided, matrix, vector
from hahmo.numeric.reading import Reading
from hahmo.numeric.real import FINITE, Real
from hahmo.numeric.rounding import Rounding, to_decimal_text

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


def rounder(rounding: Rounding | None = None) -> Callable[[Scalar], Scalar]:
    """Return a function that rounds but stays exact: by default as results now are rounded."""
    rounding = rounding or rounding_for(fractions=False)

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


def rounded_entries(A: Any, nearest: Callable[[Scalar], Scalar]) -> Any:
    """A vector or a matrix, with a `rounder` applied to each entry."""
    if isinstance(A[0], Sequence):
        return matrix([rounded_entries(row, nearest) for row in A])
    return vector(list(map(nearest, A)))


def in_float_range(A: Any) -> Any:
    """A vector or a matrix; over a power of two, if an entry would overflow as a float."""
    if not isinstance(A, RationalVector | RationalMatrix):
        return A
    excess = (max(map(abs, A.numerators)) // A.denominator).bit_length() - 1023
    return divided(A, 2**excess) if excess > 0 else A


def give_floats() -> None:
    """Make this call return floats although it was given Fractions, since it rounds to floats."""
    if call := current_call.get():
        call.fractions = False
