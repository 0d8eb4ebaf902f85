"""The figures of the companion. Only drawing one imports matplotlib."""

from hahmo.companion.figures.figure import Figure, Frame

__all__ = ["FIGURES", "Figure", "Frame"]

FIGURES: dict[str, Figure] = {}
