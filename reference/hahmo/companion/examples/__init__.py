"""The worked examples of the notes, step by step."""

from collections.abc import Callable

from hahmo.companion.examples.steps import Step

__all__ = ["EXAMPLES", "Step"]

EXAMPLES: dict[str, Callable[[], list[Step]]] = {}
