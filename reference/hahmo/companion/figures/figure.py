"""What a figure is, to whoever shows it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple


class Frame(NamedTuple):
    label: str  # the position of the slider, in words; empty for a still figure
    alt: str
    svg: str  # a whole document, for <img>


class Figure(NamedTuple):
    id: str
    section: str
    title: str
    caption: str
    alt: str
    frames: Callable[[], Iterator[Frame]]
    slider: str | None = None  # its label
    start: int = 0  # the frame shown first
