"""The refusal of classes that no linear classifier separates."""

from collections.abc import Sequence

from hahmo.numeric import InvalidInput
from hahmo.text import listed


class Inseparable(InvalidInput):
    """No linear classifier gets all of some rows right. `rows` holds their indices."""

    def __init__(self, message: str, rows: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.rows = rows


def inseparable(rows: Sequence[int]) -> str:
    return (
        "the classes are not linearly separable: "
        f"no linear classifier gets all of rows {listed([i + 1 for i in rows], 12)} right"
    )
