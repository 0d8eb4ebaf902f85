"""Chapter 5: histograms, Parzen windows and nearest neighbours."""

# ruff: noqa: RUF001
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from hahmo.companion.figures.figure import Scene, slider, still
from hahmo.companion.figures.plane import CLASSES, classes, fill, plane, trace, voronoi_cells
from hahmo.companion.figures.samples import Cloud, drawn_from
from hahmo.companion.figures.sheet import (
    FIRST,
    INK,
    LOOKS,
    SECOND,
    Axes,
    Sheet,
    curve,
    legend_above,
    panels,
    point_out,
    spaced,
    stroke,
    write,
)
from hahmo.notes.clustering import normal_mixture_density
from hahmo.notes.decision import normal_problem, univariate_bayes_error
from hahmo.notes.estimation import cover_hart_bound, histogram, limiting_nn_error, parzen_density
from hahmo.numeric import Matrix, counted

HUMPS = Cloud(40, [-1.5], [0.7]), Cloud(40, [1.5], [1])
SAMPLE, _ = drawn_from(*HUMPS, seed=3)
WIDTHS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.6, 0.9, 1.3, 2)

SITES = (
    *((1, 1.2), (1.4, 4.2), (2.8, 2.6), (2.4, 6.6), (4.6, 5), (4.2, 0.8), (8.8, 6.8)),
    *((5.6, 2.8), (7.2, 1), (9, 3), (7.2, 4.6), (5.8, 7)),
)
SITE_CLASSES = [0] * 7 + [1] * 5

SEPARATIONS = (0, 0.25, 0.5, 0.75, 1, 1.3, 1.65, 2, 2.5, 3.2, 4.2, 7)


@still(
    "fig-5.1",
    "A histogram estimates a density",
    caption="The area of each bar is the share of the samples in its cell, so the areas add up to "
    "1. The estimate jumps at the edges of the cells, and the true density does not. The data "
    "are ours: 40 samples from N(−1.5, 0.7²) and 40 from N(1.5, 1), in cells of width 1.",
    alt="Bars of width 1 over a row of tick marks for the samples. They roughly follow the true "
    "density, a dashed curve with a tall hump at −1.5 and a lower, wider one at 1.5.",
)
def bars(sheet: Sheet) -> None:
    axes = _two_humps(sheet, 0.4)
    edges = range(-5, 6)
    heights = list(histogram([x for [x] in SAMPLE], edges))
    look: dict[str, Any] = {"color": FIRST.tint, "edgecolor": FIRST.colour}
    axes.bar(edges[:-1], heights, width=1, align="edge", label="histogram", **look)
    legend_above(axes, 3)


@still(
    "fig-5.2",
    "A Parzen estimate is an average of windows",
    caption="One window sits on each sample. Here each is already divided by n = 5, so the "
    "estimate is their sum: high where samples crowd together. The choices are ours: samples "
    "at −2, −1.2, −0.7, 1 and 2.6, the normal window, and h = 0.5.",
    alt="Five small dashed bells of one size, each centred on a sample. Their sum is a solid curve "
    "with a high hump over the three samples on the left and a low one over each of the others.",
)
def windows(sheet: Sheet) -> None:
    X, h = [[-2.0], [-1.2], [-0.7], [1.0], [2.6]], 0.5
    axes = _density_axes(sheet, X, reach=4.2, top=0.33)
    xs = spaced(axes.get_xlim())
    shares = [[parzen_density([sample], [x], h) / len(X) for sample in X] for x in xs]
    curve(axes, lambda x: parzen_density(X, [x], h), color=FIRST.colour, lw=2.5, label="estimate")
    axes.plot(xs, shares, linewidth=1.3, **stroke(SECOND))[0].set_label("windows")
    legend_above(axes, 3)


@slider(
    "fig-parzen-width",
    "The width of the window matters",
    caption="Narrow windows show the accidents of this one sample as peaks. Wide ones smear the "
    "two humps into one. A good width lies between, and shrinks as the sample grows. The window "
    "is normal; the widths and the data, which are those of figure 5.1, are ours.",
    alt="A Parzen estimate beside the true density, which has two humps. The estimate is spiky "
    "for narrow windows, close for middling ones, and a single low hump for wide ones.",
    label="Window width h",
    start=WIDTHS.index(0.4),
    beside="parzen-smoothing",
)
def widths() -> Iterator[Scene]:
    xs = spaced((-5, 5), 501)
    for h in WIDTHS:
        p = [parzen_density(SAMPLE, [x], h) for x in xs]
        peaks = sum(a < b > c for a, b, c in zip(p, p[1:], p[2:], strict=False))
        yield Scene(
            f"h = {h}",
            f"The Parzen estimate with the width {h} has {counted(peaks, 'peak')}, and reaches "
            f"the height {max(p):.2f}. The true density has two peaks.",
            partial(_estimate, h, xs, p),
        )


def _estimate(h: float, xs: Sequence[float], p: Sequence[float], sheet: Sheet) -> None:
    axes = _two_humps(sheet, 0.6)
    axes.plot(xs, p, color=FIRST.colour, label="estimate")
    write(axes, (4.8, 0.55), f"h = {h}", ha="right", fontsize=16)
    legend_above(axes, 3)


def _two_humps(sheet: Sheet, top: float) -> Axes:
    axes = _density_axes(sheet, SAMPLE, reach=5, top=top)
    curve(axes, _true_density, color=INK, ls="--", label="true")
    return axes


@cache
def _true_density(x: float) -> Any:
    means, covs = [hump.mean for hump in HUMPS], [[[hump.sd[0] ** 2]] for hump in HUMPS]
    return normal_mixture_density([x], [0.5, 0.5], means, covs)


def _density_axes(sheet: Sheet, X: Matrix, reach: float, top: float) -> Axes:
    [axes] = panels(sheet, 2.8, above=1)
    axes.set(xlim=(-reach, reach), ylim=(-0.08 * top, top), xlabel="x", ylabel="density")
    axes.locator_params(nbins=6, steps=[1, 2])
    axes.plot([x for [x] in X], [-0.04 * top] * len(X), "|", color=INK, ms=9, label="samples")
    return axes


@still(
    "fig-5.3",
    "The regions of the nearest-neighbour rule",
    caption="Each training sample owns a cell: the points that are nearer to it than to any other. "
    "The region of a class is the union of its samples' cells, so the border is made of straight "
    "pieces. One stray sample, at the top right, claims a whole cell. The 12 samples are ours.",
    alt="A plane tiled with twelve polygons, one about each sample. The cells of class 1 fill the "
    "left and the top right corner. Those of class 2, hatched, fill the rest.",
)
def voronoi(sheet: Sheet) -> None:
    axes = plane(sheet, (0, 10), (0, 8), above=1)
    for cell, i in zip(voronoi_cells(axes, SITES), SITE_CLASSES, strict=True):
        fill(axes, cell, LOOKS[i], edgecolor="white", hatch="//" * i)
        trace(axes, [*cell, cell[0]], color=INK, linewidth=0.8)
    classes(axes, SITES, SITE_CLASSES, [f"samples of {name}" for name in CLASSES], markersize=8)
    legend_above(axes, 2)


@still(
    "fig-cover-hart",
    "The nearest-neighbour error stays inside the Cover–Hart band",
    caption="With unlimited training data, the nearest-neighbour error of any two-class problem "
    "lies in the band: never below the Bayes error E*, and never above 2E*(1 − E*). The dots are "
    "problems of our choice: two equally likely normal classes of variance 1, whose means are "
    "from 7 apart (lower left) to 0 apart (upper right). A finite sample can do worse.",
    alt="The nearest-neighbour error against the Bayes error, both from 0 to 0.5. A lens-shaped "
    "band lies between the diagonal and an arch above it. The dots for two normal classes run "
    "inside the band from one tip to the other.",
    beside="cover-hart",
)
def cover_hart(sheet: Sheet) -> None:
    [axes] = panels(sheet, 3.4)
    axes.set(xlim=(0, 0.52), ylim=(0, 0.52), xlabel="Bayes error E*")
    axes.set_ylabel("nearest-neighbour error, n → ∞")
    floor = spaced((0, 0.5), 51)
    ceiling = [cover_hart_bound(error, 2) for error in floor]
    axes.fill_between(floor, floor, ceiling, color=FIRST.tint)
    axes.plot(floor, ceiling, label="upper bound", **stroke(SECOND))

    bayes = [univariate_bayes_error([0, gap], [1, 1], [0.5, 0.5]) for gap in SEPARATIONS]
    problems = [normal_problem([[0], [gap]], [[[1]]] * 2, [0.5, 0.5], 1e-6) for gap in SEPARATIONS]
    nearest = [limiting_nn_error(problem).value for problem in problems]
    style: dict[str, Any] = {"color": FIRST.colour, "clip_on": False, "zorder": 3}
    axes.plot(bayes, nearest, "o", label="two normal classes", **style)
    axes.plot(floor, floor, color=INK, linewidth=1.5, label="lower bound")
    point_out(axes, (0.2, 0.235), "Cover–Hart band", (0.125, 0.45))
    axes.legend(loc="lower right")
