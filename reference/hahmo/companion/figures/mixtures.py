"""Sections 8.4 and 8.5: mixtures of normal laws, and EM."""

# ruff: noqa: RUF001
from collections.abc import Iterator, Sequence
from functools import partial

from hahmo.companion.figures.figure import Scene, slider, still
from hahmo.companion.figures.plane import (
    CLASSES,
    as_plane,
    density_map,
    dots,
    ellipse,
    plane,
    trace,
)
from hahmo.companion.figures.samples import Cloud, drawn_from
from hahmo.companion.figures.sheet import (
    GREY,
    INK,
    LOOKS,
    PANEL_WIDTH,
    Look,
    Sheet,
    legend_above,
    panels,
    spaced,
    stroke,
    typeset,
    write,
)
from hahmo.notes.clustering import Fit, GaussianMixture, e_step, em_steps, normal_mixture_density
from hahmo.notes.probability import normal_density
from hahmo.numeric import Matrix

SAMPLE, _ = drawn_from(Cloud(50, [-1, -1], [1.5, 0.5]), Cloud(40, [2, 1], [0.5, 1.2]), seed=1)
START = [0.5, 0.5], [[-3.0, 1.5], [-1.0, 1.0]], [[[1, 0], [0, 1]]] * 2
TOLERANCE = 0.2
SURE = 0.9  # a sample with no responsibility above this is shown as shared
UNSURE = Look(GREY, "white", "x", ":")


@still(
    "fig-8.3",
    "Three components and their mixture",
    caption="Each component above has the area 1. Scaled by their weights, as the thin curves "
    "below, they add up to the thick grey mixture, of area 1 again. The parameters are ours: means "
    "−3, 0 and 2.5, standard deviations 1, 0.5 and 1.2, weights 0.5, 0.2 and 0.3.",
    alt="Above, three bell curves, of which the middle one is the narrowest and tallest. Below, "
    "their weighted sum has three humps, and the left one, with the greatest weight, is highest.",
)
def mixture_on_a_line(sheet: Sheet) -> None:
    weights, means = [0.5, 0.2, 0.3], [[-3.0], [0.0], [2.5]]
    covs = [[[sd**2]] for sd in (1, 0.5, 1.2)]
    top, bottom = panels(sheet, 1.6, 1.8, above=1, gap=0.4)
    top.set(xlim=(-7, 7), ylim=(0, 0.85), ylabel="components")
    bottom.set(xlim=(-7, 7), ylim=(0, 0.26), xlabel="x", ylabel="mixture p(x)")
    xs = spaced((-7, 7), 201)
    mixture = [normal_mixture_density([x], weights, means, covs) for x in xs]
    bottom.plot(xs, mixture, color="#bbbbbb", linewidth=5)
    for weight, mean, cov, look, name in zip(weights, means, covs, LOOKS, CLASSES, strict=True):
        p = [normal_density([x], mean, cov) for x in xs]
        top.plot(xs, p, label=f"p(x | {name})", **stroke(look))
        bottom.plot(xs, [weight * value for value in p], linewidth=1.5, **stroke(look))
        write(bottom, (mean[0] * 1.15, weight * max(p) + 0.04), f"× {weight}")
    legend_above(top, 3)


@still(
    "fig-8.4",
    "A mixture of two features",
    caption="Each component is a bell with elliptical contours, but their weighted sum can take "
    "shapes that no single normal law has. The parameters are ours: weights 0.4, 0.3 and 0.3; "
    "means (−2, −1), (2, −1) and (0, 2), marked by crosses; variances (1, 1), (0.5, 1.5) and "
    "(2, 0.4); and a covariance of 0.5 in the first component only.",
    alt="Contour map with three hills: a tilted one at the lower left, an upright one at the lower "
    "right and a level one at the top. Low ridges join the top hill to the other two.",
)
def mixture_in_a_plane(sheet: Sheet) -> None:
    means = [[-2, -1], [2, -1], [0, 2]]
    covs: list[Matrix] = [[[1, 0.5], [0.5, 1]], [[0.5, 0], [0, 1.5]], [[2, 0], [0, 0.4]]]
    axes = plane(sheet, (-5, 5), (-4, 4), above=3)
    density_map(axes, GaussianMixture([0.4, 0.3, 0.3], means, covs).density, spaced((0, 0.08), 9))
    trace(axes, means, linestyle="", marker="P", color="white", markeredgecolor=INK, markersize=9)


@slider(
    "fig-em-steps",
    "EM, step by step",
    caption="EM shares each sample among the components, then refits each component to its shares. "
    f"Crosses are samples of which neither component has over {SURE:.0%}. The ellipses are at "
    "Mahalanobis distance 2. The log-likelihood starts far below its panel and never falls, though "
    "it creeps for a while. The data are ours: 50 samples about (−1, −1) with standard deviations "
    "1.5 and 0.5, and 40 about (2, 1) with 0.5 and 1.2. So are the start, with Σ = I, and the "
    f"stop, when a round gains less than {TOLERANCE}.",
    alt="A level and an upright group of samples. Two circles that start in the wrong places turn "
    "into ellipses that fit one group each, while the log-likelihood below rises and levels off.",
    label="Round",
    beside="em",
)
def em() -> Iterator[Scene]:
    fits = [step.state for step in em_steps(SAMPLE, *START, TOLERANCE)]
    for t, (mixture, log_likelihood, _) in enumerate(fits):
        label = f"Round {t}" if t else "Start"
        places = " and ".join(f"({x:.1f}, {y:.1f})" for x, y in mixture.means)
        alt = f"{label} of EM: the means are {places}, and the log-likelihood {log_likelihood:.1f}."
        yield Scene(label, alt, partial(_round, label, fits, t))


def _round(label: str, fits: Sequence[Fit], t: int, sheet: Sheet) -> None:
    axes, progress = panels(sheet, PANEL_WIDTH * 0.8, 0.9, above=1, gap=1)
    as_plane(axes, (-6, 5), (-3.8, 5))
    mixture = fits[t].mixture
    axes.set_title(f"{label}:  weights {mixture.weights[0]:.2f} and {mixture.weights[1]:.2f}")
    shares = e_step(SAMPLE, mixture.weights, mixture.means, mixture.covs)
    shared = [x for x, r in zip(SAMPLE, shares, strict=True) if max(r) <= SURE]
    dots(axes, shared, UNSURE, markersize=5)
    for j, (mean, cov, look) in enumerate(zip(mixture.means, mixture.covs, LOOKS, strict=False)):
        dots(axes, [x for x, r in zip(SAMPLE, shares, strict=True) if r[j] > SURE], look, ms=4.5)
        ellipse(axes, mean, cov, 2, **stroke(look))
        dots(axes, [mean], look, markersize=11, markeredgecolor=INK, markeredgewidth=2, zorder=3)

    heights = [fit.log_likelihood for fit in fits]
    progress.plot(heights, color=GREY, linewidth=1.3, marker=".")
    progress.plot(t, heights[t], "o", color=INK, markersize=8)
    progress.set(xlabel="round", title=typeset(f"log-likelihood {heights[t]:.1f}"))
    progress.set_ylim(heights[1] - 10, heights[-1] + 10)  # the start would flatten the rest
    progress.locator_params(axis="x", integer=True)
