"""The sheet that every figure is drawn on: its size, its style, and its way into SVG."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import StringIO
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    import matplotlib.axes
    import matplotlib.figure

Axes: TypeAlias = "matplotlib.axes.Axes"
Sheet: TypeAlias = "matplotlib.figure.Figure"
Drawing = Callable[[Sheet], None]
Range = tuple[float, float]


class Look(NamedTuple):
    """How a class is told from the others: never by colour alone."""

    colour: str
    tint: str
    marker: str
    dash: Any


# Blue, vermilion and green of Okabe and Ito's palette for colour-blind readers.
LOOKS = (
    Look("#0072b2", "#dcecf6", "o", "-"),
    Look("#d55e00", "#fbe6d4", "^", "--"),
    Look("#009e73", "#e3f5ec", "s", "-."),
)
FIRST, SECOND, _ = LOOKS
INK, GREY = "#1a1a1a", "#707070"

# In inches. A narrow sheet keeps the type at 12 px or more on a phone.
WIDTH, LEFT, RIGHT, BOTTOM, GAP = 4.8, 0.8, 0.2, 0.65, 0.3
PANEL_WIDTH = WIDTH - LEFT - RIGHT
LINE = 0.3  # of a title or a legend

STYLE = {
    "font.size": 13,
    "axes.titlesize": 13,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 2,
    "legend.frameon": False,
    "legend.columnspacing": 1,
    "legend.handlelength": 1.7,
    "legend.handletextpad": 0.4,
    "legend.labelspacing": 0.3,
    "legend.borderaxespad": 0.1,
    "svg.hashsalt": "hahmo",  # else the ids in the file are random
}
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


def panels(sheet: Sheet, *heights: float, above: int = 0, gap: float = GAP) -> list[Axes]:
    """Stack axes of these heights, with room for some lines above them.

    The margins are fixed, and not fitted to the text, so that nothing moves between frames.
    """
    y = BOTTOM + sum(heights) + gap * (len(heights) - 1)
    total = y + 0.15 + LINE * above
    sheet.set_size_inches(WIDTH, total)
    for height in heights:
        sheet.add_axes((LEFT / WIDTH, (y - height) / total, PANEL_WIDTH / WIDTH, height / total))
        y -= height + gap
    return sheet.axes


def quartered(sheet: Sheet) -> list[Axes]:
    """Return two rows of two axes, with room for a title and labels on each."""
    sheet.set_size_inches(WIDTH, 5.1)
    sheet.subplots_adjust(left=0.14, right=0.97, bottom=0.12, top=0.93, wspace=0.25, hspace=0.6)
    return list(sheet.subplots(2, 2).flat)


def legend_above(axes: Axes, columns: int) -> None:
    """Put the legend of these axes at the top of the sheet, where it hides nothing."""
    axes.figure.legend(*axes.get_legend_handles_labels(), loc="upper center", ncols=columns)


def typeset(text: str) -> str:
    """Give negative numbers the minus sign that the ticks have."""
    return re.sub(r"-(?=\d)", "\N{MINUS SIGN}", text)


def write(axes: Axes, at: Any, text: str, **style: Any) -> None:
    axes.annotate(text, at, **{"ha": "center", "va": "center", **style})


def point_out(axes: Axes, at: Any, text: str, text_at: Any) -> None:
    arrow = {"arrowstyle": "->", "color": INK, "shrinkB": 6}
    write(axes, at, text, xytext=text_at, arrowprops=arrow)


def spaced(span: Range, count: int = 161) -> list[float]:
    low, high = span
    return [low + (high - low) * i / (count - 1) for i in range(count)]


def curve(axes: Axes, f: Callable[[float], float], **style: Any) -> None:
    """Plot a function from one side of the axes to the other."""
    xs = spaced(axes.get_xlim())
    axes.plot(xs, [f(x) for x in xs], **style)


def stroke(look: Look) -> dict[str, Any]:
    return {"color": look.colour, "linestyle": look.dash}


@contextmanager
def drawn(drawing: Drawing) -> Iterator[Sheet]:
    """Draw on a new sheet. The user's own settings neither count nor change."""
    import matplotlib.figure
    import matplotlib.style

    with matplotlib.style.context(STYLE, after_reset=True):
        sheet = matplotlib.figure.Figure()
        drawing(sheet)
        yield sheet


def svg(drawing: Drawing) -> str:
    """Return a drawing as a document that needs no font or other file."""
    file = StringIO()
    with drawn(drawing) as sheet:
        sheet.savefig(file, format="svg", metadata=NO_METADATA)
    return _compact(file.getvalue())


def _compact(document: str) -> str:
    """Drop the prologue, comments, indentation, and digits beyond a hundredth of a point."""
    document = re.sub(r"<!--.*?-->", "", document[document.index("<svg") :])
    document = re.sub(r"\s+", " ", document).replace("> <", "><")
    return re.sub(
        r' [dxy]="[^"]*"', lambda m: re.sub(r"(\.\d\d)\d+", r"\1", m[0]), document
    ).strip()
