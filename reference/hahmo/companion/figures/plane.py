"""Drawing in a plane of two features: samples, regions, lines and ellipses.

Nothing here knows a formula. Each shape is traced from a function that the caller passes in.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import cos, sin, tau
from typing import Any

from hahmo.companion.figures.sheet import (
    GREY,
    INK,
    LOOKS,
    PANEL_WIDTH,
    Axes,
    Look,
    Range,
    Sheet,
    panels,
    spaced,
)
from hahmo.notes.decision import spherical_discriminant
from hahmo.notes.estimation import mahalanobis_distance
from hahmo.numeric import Matrix, Vector

Field = Callable[[Vector], float]
Scores = Callable[[Vector], Vector]

CLASSES = ("ω₁", "ω₂", "ω₃")
REGIONS = ("R₁", "R₂", "R₃")


def plane(sheet: Sheet, x: Range, y: Range, above: int = 0) -> Axes:
    """Return axes with one scale for both features, so that right angles look right."""
    [axes] = panels(sheet, PANEL_WIDTH * (y[1] - y[0]) / (x[1] - x[0]), above=above)
    as_plane(axes, x, y)
    return axes


def as_plane(axes: Axes, x: Range, y: Range, ticks: int = 7) -> None:
    axes.set(xlim=x, ylim=y, xlabel="feature x₁", ylabel="feature x₂")
    axes.locator_params(nbins=ticks, integer=True, steps=[1, 2, 5])
    axes.spines[:].set_visible(True)


def trace(axes: Axes, points: Matrix, **style: Any) -> None:
    axes.plot([x for x, _ in points], [y for _, y in points], **style)


def dots(axes: Axes, points: Matrix, look: Look, **style: Any) -> None:
    trace(axes, points, linestyle="", marker=look.marker, color=look.colour, **style)


def classes(
    axes: Axes, X: Matrix, y: Sequence[int], names: Sequence[str] = CLASSES, **style: Any
) -> None:
    """Mark each sample in the look of its class."""
    for i in sorted(set(y)):
        members = [x for x, label in zip(X, y, strict=True) if label == i]
        dots(axes, members, LOOKS[i], label=names[i], **style)


def ellipse(axes: Axes, mean: Vector, cov: Matrix, radius: int, **style: Any) -> None:
    """Trace the points at one Mahalanobis distance from the mean."""
    points = []
    for angle in spaced((0, tau), 145):
        u = cos(angle), sin(angle)
        reach = radius / mahalanobis_distance(u, [0, 0], cov)
        points.append((mean[0] + reach * u[0], mean[1] + reach * u[1]))
    trace(axes, points, **style)


def on_grid(axes: Axes, f: Callable[[Vector], Any], count: int) -> tuple[Any, Any, Any]:
    """Return the arguments that a contour plot of f takes."""
    xs, ys = spaced(axes.get_xlim(), count), spaced(axes.get_ylim(), count)
    return xs, ys, [[f((x, y)) for x in xs] for y in ys]


def density_map(axes: Axes, density: Field, levels: Sequence[float]) -> None:
    """Shade a density between contours, with the scale above the axes."""
    grid = on_grid(axes, density, 71)
    shades = axes.contourf(*grid, levels=levels, cmap="Blues")
    axes.contour(*grid, levels=levels[1:], colors=INK, linewidths=0.6)
    scale = axes.inset_axes((0, 1.04, 1, 0.05))
    bar = axes.figure.colorbar(shades, cax=scale, location="top", ticks=levels[:-1:2])
    bar.set_label("density p(x)", labelpad=10)


def curved_regions(axes: Axes, discriminants: Scores) -> None:
    """Tint and outline the region where each discriminant is the greatest."""
    xs, ys, rows = on_grid(axes, discriminants, 101)
    for i, look in enumerate(LOOKS[: len(rows[0][0])]):
        lead = [[g[i] - max(*g[:i], *g[i + 1 :]) for g in row] for row in rows]
        axes.contourf(xs, ys, lead, levels=[0, max(map(max, lead))], colors=[look.tint])
        axes.contour(xs, ys, lead, levels=[0], colors=INK, linewidths=1.5)


def cells(axes: Axes, discriminants: Scores) -> Iterator[list[Vector]]:
    """Yield the polygon where each discriminant is the greatest. Differences must be linear."""
    c = len(discriminants((0, 0)))
    for i in range(c):
        polygon = _corners(axes)
        for j in range(c):
            polygon = _clipped(polygon, [g[i] - g[j] for g in map(discriminants, polygon)])
        yield polygon


def voronoi_cells(axes: Axes, sites: Matrix) -> Iterator[list[Vector]]:
    """Yield the polygon of points nearest to each site: case 1 with equal priors."""
    return cells(axes, lambda x: [spherical_discriminant(x, site, 1, 1) for site in sites])


def fill(axes: Axes, polygon: Matrix, look: Look, **style: Any) -> None:
    style = {"facecolor": look.tint, "edgecolor": GREY, "linewidth": 0.8, **style}
    axes.fill([x for x, _ in polygon], [y for _, y in polygon], **style)


def zero_line(axes: Axes, g: Field, tinted: bool = False, **style: Any) -> None:
    """Trace the line where a linear g is 0. If tinted, the positive side is the first class's."""
    sides = list(cells(axes, lambda x: (g(x), 0)))
    if tinted:
        for side, look in zip(sides, LOOKS, strict=False):
            fill(axes, side, look, linewidth=0)
    trace(axes, [x for x in sides[0] if x in sides[1]], **{"color": INK, **style})


def _corners(axes: Axes) -> list[Vector]:
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    return [(left, bottom), (right, bottom), (right, top), (left, top)]


def _clipped(polygon: list[Vector], values: list[float]) -> list[Vector]:
    """The part of a convex polygon where a linear function, given at its corners, is >= 0."""
    corners, kept = list(zip(polygon, values, strict=True)), []
    for (p, at_p), (q, at_q) in pairwise(corners + corners[:1]):
        if at_p >= 0:
            kept.append(p)
        if at_p * at_q < 0:
            share = at_p / (at_p - at_q)
            kept.append((p[0] + share * (q[0] - p[0]), p[1] + share * (q[1] - p[1])))
    return kept
