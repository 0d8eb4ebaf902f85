"""What a figure is, and the two decorators that make one of a drawing function."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from hahmo.companion.figures.sheet import Drawing, svg
from hahmo.companion.inventory import INVENTORY


class Frame(NamedTuple):
    label: str  # the position of the slider, in words; empty for a still figure
    alt: str
    svg: str  # a whole document, for <img>


class Scene(NamedTuple):
    """A frame that is not yet drawn."""

    label: str
    alt: str
    drawing: Drawing


Scenes = Callable[[], Iterable[Scene]]


class Figure(NamedTuple):
    id: str
    section: str
    title: str
    caption: str
    alt: str
    scenes: Scenes
    slider: str | None = None  # its label
    start: int = 0  # the frame shown first

    def frames(self) -> Iterator[Frame]:
        return (Frame(scene.label, scene.alt, svg(scene.drawing)) for scene in self.scenes())


REGISTERED: list[Figure] = []


def slider(
    id: str,
    title: str,
    caption: str,
    alt: str,
    label: str | None,
    start: int = 0,
    beside: str | None = None,
) -> Callable[[Scenes], Scenes]:
    """Register scenes as a figure. One that the notes lack names the id that it stands `beside`."""

    def register(scenes: Scenes) -> Scenes:
        section = INVENTORY[beside or id].section
        REGISTERED.append(Figure(id, section, title, caption, alt, scenes, label, start))
        return scenes

    return register


def still(
    id: str, title: str, caption: str, alt: str, beside: str | None = None
) -> Callable[[Drawing], Drawing]:
    """Register a drawing as a figure of one frame."""

    def register(drawing: Drawing) -> Drawing:
        slider(id, title, caption, alt, None, beside=beside)(lambda: [Scene("", alt, drawing)])
        return drawing

    return register
