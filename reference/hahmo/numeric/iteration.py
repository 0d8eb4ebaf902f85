"""The one driver of iterative algorithms."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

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
