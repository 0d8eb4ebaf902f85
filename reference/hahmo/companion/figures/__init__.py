"""The figures of the companion, in the order of the notes. Only drawing one imports matplotlib.

Every plotted value comes from `hahmo.notes`; this package chooses parameters and draws.
"""

from hahmo.companion.figures import (  # noqa: F401  (importing a module registers its figures)
    clustering,
    decision,
    estimation,
    linear,
    mixtures,
    probability,
    regions,
)
from hahmo.companion.figures.figure import REGISTERED, Figure, Frame

__all__ = ["FIGURES", "Figure", "Frame"]


def _place(figure: Figure) -> list[int]:
    return [int(part) for part in figure.section.split(".")]


FIGURES: dict[str, Figure] = {figure.id: figure for figure in sorted(REGISTERED, key=_place)}
