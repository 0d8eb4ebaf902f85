"""Chapter 4: the boundary between two classes on a line, and the error with binary features."""

from collections.abc import Iterator, Sequence
from functools import partial

from hahmo.companion.figures.figure import Scene, slider, still
from hahmo.companion.figures.plane import CLASSES, REGIONS
from hahmo.companion.figures.sheet import (
    FIRST,
    GREY,
    INK,
    SECOND,
    Axes,
    Sheet,
    curve,
    panels,
    spaced,
    stroke,
    typeset,
    write,
)
from hahmo.notes.decision import (
    binomial_error_curve,
    gaussian_posteriors,
    threshold_error,
    univariate_regions,
)
from hahmo.notes.probability import univariate_normal_density

MEANS = (0, 1)  # of the example in 4.5; both variances are 1
PERCENTS = range(10, 100, 10)
Q = (0.3, 0.2)  # of the example in 4.7


@slider(
    "fig-4.2",
    "The prior moves the boundary",
    caption="The classes are N(0, 1) and N(1, 1), and the notes take P(ω₁) = 0.6. The boundary x* "
    "is where the posteriors cross. Raise the prior of ω₁: the densities stay as they are, but "
    "the region R₁ grows. Only with equal priors is x* also where the densities cross.",
    alt="Above, two overlapping bell curves. Below, the posterior of class 1 falls as that of "
    "class 2 rises. A vertical line through their crossing parts region 1 from region 2.",
    label="Prior of ω₁",
    start=PERCENTS.index(60),
)
def priors() -> Iterator[Scene]:
    for percent in PERCENTS:
        P = percent / 100, (100 - percent) / 100
        [boundary], _ = univariate_regions(MEANS, [1, 1], P)
        yield Scene(
            f"P(ω₁) = {P[0]}",
            f"Densities and posteriors of two normal classes when class 1 has the prior {P[0]}. "
            f"The posteriors cross at x = {boundary:.3f}; class 1 is chosen to the left of that.",
            partial(_boundary, P, boundary),
        )


def _boundary(P: Sequence[float], boundary: float, sheet: Sheet) -> None:
    top, bottom = panels(sheet, 1.5, 1.9, above=1, gap=0.4)
    top.set(xlim=(-4, 5), ylim=(0, 0.44), ylabel="density")
    top.set_title(typeset(f"P(ω₁) = {P[0]}:  x* = {boundary:.3f}"))
    bottom.set(xlim=(-4, 5), ylim=(0, 1.3), yticks=[0, 0.5, 1], xlabel="x", ylabel="posterior")
    xs = spaced(bottom.get_xlim(), 91)
    posteriors = [gaussian_posteriors([x], [[m] for m in MEANS], [[[1]]] * 2, P) for x in xs]
    for i, (look, edge, side) in enumerate([(FIRST, -4, -2.9), (SECOND, 5, 3.9)]):
        curve(top, partial(univariate_normal_density, mean=MEANS[i], sd=1), **stroke(look))
        write(top, (side, 0.2), f"p(x | {CLASSES[i]})", color=look.colour)
        bottom.plot(xs, [both[i] for both in posteriors], **stroke(look))
        write(bottom, (side, 1.13), f"P({CLASSES[i]} | x)", color=look.colour)
        bottom.axvspan(edge, boundary, color=look.tint, linewidth=0)
        write(bottom, (0.87 * edge, 0.45), REGIONS[i], fontsize=16)
    for axes in top, bottom:
        axes.axvline(boundary, color=INK, linewidth=1.2, label="boundary")


@still(
    "fig-4.6",
    "More features, fewer errors",
    caption="Each of d independent features is 1 with probability 0.3 in ω₁ and 0.2 in ω₂, and "
    "the priors are equal. One such feature is little better than a guess, but enough of them "
    "bring the Bayes error as close to 0 as you like. The range of d is ours.",
    alt="The Bayes error against the number of features. It starts at 0.45 and falls ever more "
    "slowly, to about 0.12 with 100 features and 0.02 with 300.",
)
def bayes_error_curve(sheet: Sheet) -> None:
    axes = _error_axes(sheet, 300, "Bayes error E*")
    axes.plot(range(1, 301), list(binomial_error_curve(300, *Q)), color=FIRST.colour)


@still(
    "fig-binomial-errors",
    "More features help only a rule that uses them well",
    caption="The problem of figure 4.6, with two rules that count the ones. The Bayes rule gains "
    "from every new feature. The rule that picks ω₁ when over half of the features are 1 is at "
    "its best with three. In both classes most features are 0, so it tends to pick ω₂ always. "
    "The range of d is ours.",
    alt="Two error curves for 1 to 40 features, both starting at 0.45. That of the Bayes rule "
    "falls to 0.23. That of the rule with the threshold at half zigzags up towards 0.5.",
    beside="half-threshold-example",
)
def both_error_curves(sheet: Sheet) -> None:
    ds = range(1, 41)
    axes = _error_axes(sheet, ds[-1], "error")
    halves = [threshold_error(d // 2, d, *Q) for d in ds]
    for errors, look, name in [
        (halves, SECOND, "threshold at half of d"),
        (list(binomial_error_curve(ds[-1], *Q)), FIRST, "Bayes threshold"),
    ]:
        axes.plot(ds, errors, color=look.colour, marker=look.marker, ms=4, lw=1, label=name)
    axes.legend(loc="lower left", markerscale=1.7)


def _error_axes(sheet: Sheet, most: int, name: str) -> Axes:
    [axes] = panels(sheet, 3)
    axes.set(xlim=(0, 1.02 * most), ylim=(0, 0.55), xlabel="number of features d", ylabel=name)
    axes.axhline(0.5, color=GREY, linestyle=":", linewidth=1.2)
    write(axes, (most, 0.53), "guessing", color=GREY, ha="right")
    return axes
