"""The worked examples of the notes, step by step."""

from collections.abc import Callable
from functools import partial

from hahmo.companion.examples import counting, decisions, irises, lines
from hahmo.companion.examples.steps import Step, steps_of

__all__ = ["EXAMPLES", "Step"]

EXAMPLES: dict[str, Callable[[], list[Step]]] = {
    id: partial(steps_of, script)
    for topic in (counting, decisions, irises, lines)
    for id, script in topic.SCRIPTS.items()
}
