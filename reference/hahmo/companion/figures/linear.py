"""Chapter 6: hyperplanes, convex regions, the perceptron and least squares."""

# ruff: noqa: RUF001
from collections.abc import Iterator
from functools import partial
from math import dist
from typing import Any

from hahmo.companion.figures.figure import Scene, slider, still
from hahmo.companion.figures.plane import (
    REGIONS,
    Field,
    as_plane,
    classes,
    on_grid,
    plane,
    trace,
    zero_line,
)
from hahmo.companion.figures.sheet import (
    FIRST,
    INK,
    SECOND,
    Axes,
    Sheet,
    legend_above,
    quartered,
    typeset,
    write,
)
from hahmo.notes.decision import linear_discriminant
from hahmo.notes.linear import (
    convex_combination,
    convexity_counterexample,
    least_squares_weights,
    misclassified,
    perceptron_steps,
    projection,
    signed_distance,
    signed_samples,
)
from hahmo.numeric import Matrix, Vector, last

# The example of 6.3, and the start that 6.4.2 takes.
X = ((1, 1), (2, 2), (2, 1), (1, -1), (1, -2), (2, -2))
CLASS_OF = (0, 0, 0, 1, 1, 1)
START = (1, 1, 1)

# Each shape is where its function is not negative.
SHAPES: dict[str, Field] = {
    "disc": lambda x: _disc(x, 0, 4),
    "crescent": lambda x: min(_disc(x, 0, 4), -_disc(x, 2, 3)),
    "ring": lambda x: min(_disc(x, 0, 4), -_disc(x, 0, 2)),
    "two discs": lambda x: max(_disc(x, -3, 2), _disc(x, 3, 2)),
}
PROBES: dict[str, Matrix] = {
    "disc": [(-2, -2), (2, 2)],
    "crescent": [(0, -3.2), (0, 3.2)],
    "ring": [(-2, -2), (2, 2)],
    "two discs": [(-3, -1), (3, 1)],
}


@still(
    "fig-6.1",
    "The geometry of a linear discriminant",
    caption="The weight vector w is at right angles to the line g = 0, and points into R₁. From "
    "its projection xₚ, a point x lies r = g(x)/‖w‖ in that direction. For the origin this gives "
    "w₀/‖w‖, which is negative here because the origin is in R₂. The numbers are ours: "
    "w = (1, 2), w₀ = −4 and x = (5, 3).",
    alt="A falling line parts region 1, above, from region 2. The arrow w leaves it at a right "
    "angle. Dashed segments parallel to w join the line to a point x, at the signed distance "
    "3.13, and to the origin, at −1.79.",
)
def geometry(sheet: Sheet) -> None:
    w, w0, x, origin = (1, 2), -4, (5, 3), (0, 0)
    axes = plane(sheet, (-2.5, 7), (-2, 5.5))
    zero_line(axes, partial(linear_discriminant, w=w, w0=w0), tinted=True)
    for point in x, origin:
        trace(axes, [point, projection(point, w, w0)], color=INK, ls="--", lw=1.3, marker="o")
    tail = projection((-1, 2.5), w, w0)
    axes.arrow(tail[0], tail[1], *w, width=0.07, length_includes_head=True, color=FIRST.colour)
    write(axes, (-0.9, 3.8), "w", color=FIRST.colour, fontweight="bold")
    write(axes, (5.3, 3.4), "x")
    write(axes, (3.4, -0.35), "xₚ")
    write(axes, (0, -0.5), "origin")
    for point, place in (x, (5.6, 1.5)), (origin, (-1.1, 0.9)):
        write(axes, place, typeset(f"r = {signed_distance(point, w, w0):.2f}"))
    write(axes, (6, -0.5), "g = 0", rotation=-26.6)
    write(axes, (3, 4.7), "R₁: g > 0")
    write(axes, (2.5, -1.4), "R₂: g < 0")


@still(
    "fig-6.2",
    "One convex region, and three that are not",
    caption="A region is convex if the segment between any two of its points stays inside it. "
    "In three of these, the cross marks a point of such a segment that lies outside. A linear "
    "classifier can have none of the three as a decision region. The shapes are ours.",
    alt="Four shapes, each with a segment between two of its points. In the disc the segment "
    "stays inside. In the crescent, the ring and the pair of discs it passes outside.",
)
def convexity(sheet: Sheet) -> None:
    grid = quartered(sheet)
    for axes, (name, depth) in zip(grid, SHAPES.items(), strict=True):
        as_plane(axes, (-5.5, 5.5), (-5.5, 5.5), ticks=4)
        axes.set_aspect("equal")
        axes.label_outer()
        _shape(axes, depth, PROBES[name])


def _shape(axes: Axes, depth: Field, ends: Matrix) -> None:
    grid = on_grid(axes, depth, 67)
    axes.contourf(*grid, levels=[0, 9], colors=[FIRST.tint])
    axes.contour(*grid, levels=[0], colors=FIRST.colour, linewidths=1.5)
    trace(axes, ends, color=INK, marker="o", markersize=5, linewidth=1.3)
    witness = convexity_counterexample(lambda x: depth(x) >= 0, ends, parts=2)
    axes.set_title("not convex" if witness else "convex")
    if witness:
        axes.plot(*convex_combination(*witness), "X", color=SECOND.colour, markersize=10)


def _disc(x: Vector, centre: int, radius: int) -> float:
    return radius - dist(x, (centre, 0))


@slider(
    "fig-perceptron-steps",
    "The perceptron, step by step",
    caption="The notes' example, from the weights a = (1, 1, 1) with η = 1. Each step adds to a "
    "the signed samples that it gets wrong, which are ringed; a sample on the line counts as "
    "wrong. A step can spoil a sample that was right. With no ring left, the algorithm stops.",
    alt="Six samples of two classes and a line that turns from step to step. Three samples are "
    "wrong at the start, one after the first step, and none after the second.",
    label="Step",
    beside="perceptron-example",
)
def perceptron() -> Iterator[Scene]:
    Y = signed_samples(X, CLASS_OF)
    for t, a, _ in perceptron_steps(Y, START):
        wrong = [X[row] for row in misclassified(Y, a)]
        weights = typeset(f"a({t}) = ({', '.join(f'{weight:g}' for weight in a)})")
        yield Scene(
            f"Step {t}" if t else "Start",
            f"The line of the weights {weights} gets {len(wrong)} of the six samples wrong.",
            partial(_perceptron_step, weights, a, wrong),
        )


def _perceptron_step(title: str, a: Vector, wrong: Matrix, sheet: Sheet) -> None:
    axes = _example(sheet)
    axes.set_title(f"{title}:  {len(wrong)} wrong")
    zero_line(axes, _discriminant(a), tinted=True)
    ring: dict[str, Any] = {"marker": "o", "markersize": 18, "fillstyle": "none", "color": INK}
    trace(axes, wrong, linestyle="", label="wrong", **ring)
    for place in (-1.4, 2.5), (-1.4, -2.5):
        write(axes, place, REGIONS[0 if _discriminant(a)(place) > 0 else 1], fontsize=16)
    legend_above(axes, 3)


@still(
    "fig-6.3",
    "The perceptron and least squares draw different lines",
    caption="Both lines separate the six samples of section 6.3. The perceptron stops at the first "
    "line that does, −x₁ + 7x₂ = 1. Least squares brings every margin as close to 1 as it can, "
    "and gives x₁ + 9x₂ = 0. The ranges are ours.",
    alt="Three samples of class 1 lie above two nearly level lines, and three of class 2 below "
    "them. The solid line of the perceptron rises slightly. The dashed one of least squares falls.",
)
def two_lines(sheet: Sheet) -> None:
    Y = signed_samples(X, CLASS_OF)
    axes = _example(sheet)
    zero_line(axes, _discriminant(last(perceptron_steps(Y, START)).state), label="perceptron")
    zero_line(axes, _discriminant(least_squares_weights(Y)), linestyle="--", label="least squares")
    legend_above(axes, 2)


def _example(sheet: Sheet) -> Axes:
    axes = plane(sheet, (-2.5, 4.5), (-3, 3), above=2)
    classes(axes, X, CLASS_OF, markersize=9)
    return axes


def _discriminant(a: Vector) -> Field:
    w0, *w = a
    return partial(linear_discriminant, w=w, w0=w0)
