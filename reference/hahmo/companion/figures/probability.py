"""Chapters 2 and 3: the irises, and the normal law."""

# ruff: noqa: RUF001
from functools import partial
from typing import Any

from hahmo.companion.figures.figure import still
from hahmo.companion.figures.plane import classes, density_map, plane
from hahmo.companion.figures.sheet import (
    FIRST,
    INK,
    Sheet,
    curve,
    legend_above,
    panels,
    point_out,
    spaced,
    write,
)
from hahmo.data import load
from hahmo.notes.probability import normal_cdf, normal_density, univariate_normal_density


@still(
    "fig-2.1",
    "Two features of the irises",
    caption="Each mark is one of the 150 flowers; flowers with equal measurements share a mark. "
    "A straight line can cut setosa off from the rest. Versicolor and virginica overlap, so no "
    "classifier that sees only these two features gets every flower right.",
    alt="Scatter plot of sepal length against sepal width. Setosa, with short and wide sepals, "
    "lies apart at the lower right. Versicolor and virginica mingle at the upper left, virginica "
    "tending to be longer.",
)
def irises(sheet: Sheet) -> None:
    iris = load("iris")
    width, length = map(iris.features.index, ("sepal width", "sepal length"))
    species = sorted(set(iris.y))
    [axes] = panels(sheet, 3.3, above=1)
    axes.set(xlabel="sepal width (cm)", ylabel="sepal length (cm)", yticks=range(4, 9))
    X = [(float(row[width]), float(row[length])) for row in iris.X]
    y = [species.index(name) for name in iris.y]
    classes(axes, X, y, [str(name) for name in species], fillstyle="none", markeredgewidth=1.3)
    legend_above(axes, 3)


@still(
    "fig-3.1",
    "A normal density and its distribution function",
    caption="The hatched area under the density, up to x = 1, is the height of the distribution "
    "function at x = 1. Where the density peaks, the distribution function is steepest. "
    "The parameters are ours: μ = 0 and σ = 1.",
    alt="Above, a bell curve centred on 0, with the area to the left of 1 hatched. Below, an "
    "S-shaped curve that rises from 0 to 1 and has the height 0.84 at x = 1.",
)
def normal_law(sheet: Sheet) -> None:
    density = partial(univariate_normal_density, mean=0, sd=1)
    distribution = partial(normal_cdf, mean=0, sd=1)
    area = distribution(1)
    top, bottom = panels(sheet, 1.7, 1.7, gap=0.4)

    top.set(xlim=(-4, 4), ylim=(0, 0.44), ylabel="density p(x)")
    curve(top, density, color=FIRST.colour)
    xs = spaced((-4, 1), 81)
    hatching: dict[str, Any] = {"hatch": "//", "facecolor": FIRST.tint, "edgecolor": FIRST.colour}
    top.fill_between(xs, [density(x) for x in xs], **hatching)
    point_out(top, (-0.4, 0.15), f"area {area:.2f}", (-2.7, 0.33))

    bottom.set(xlim=(-4, 4), ylim=(0, 1.05), xlabel="x", ylabel="distribution F(x)")
    curve(bottom, distribution, color=FIRST.colour)
    bottom.plot([1, 1, -4], [0, area, area], ":o", color=INK, markevery=[1], linewidth=1.2)
    write(bottom, (2.6, 0.72), f"F(1) = {area:.2f}")


@still(
    "fig-3.2",
    "A normal density of two features",
    caption="The bell seen from above. Points of equal density form ellipses about the mean. "
    "They lean to the right because the covariance of the two features is positive. The "
    "parameters are ours: μ = (0, 0), variances 2 and 1, covariance 0.8.",
    alt="Contour map of nested ellipses about the origin, darkest in the middle, whose long axis "
    "rises from the lower left to the upper right.",
)
def bivariate_normal(sheet: Sheet) -> None:
    axes = plane(sheet, (-3.6, 3.6), (-2.7, 2.7), above=3)
    density = partial(normal_density, mean=[0, 0], cov=[[2, 0.8], [0.8, 1]])
    density_map(axes, density, spaced((0, 0.14), 8))
    axes.plot(0, 0, "+", color="white", markersize=10, markeredgewidth=2)
