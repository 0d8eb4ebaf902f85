"""Section 8.3: k-means, its steps, and where it goes wrong."""

# ruff: noqa: RUF001
from collections.abc import Iterator
from itertools import pairwise

from hahmo.companion.figures.figure import Scene, slider, still
from hahmo.companion.figures.plane import as_plane, classes, dots, fill, plane, trace, voronoi_cells
from hahmo.companion.figures.samples import Cloud, drawn_from
from hahmo.companion.figures.sheet import FIRST, INK, LOOKS, Sheet, panels, quartered, write
from hahmo.notes.clustering import Clustering, k_means_criterion, k_means_steps, partition
from hahmo.notes.estimation import ml_mean
from hahmo.numeric import Matrix, counted, last

GROUPS, _ = drawn_from(*(Cloud(20, [mean], [0.3]) for mean in (0, 4, 9)), seed=1)

BLOBS, _ = drawn_from(
    *(Cloud(20, mean, [0.7, 0.7]) for mean in [(-2, -1), (2, -1), (0, 2)]), seed=1
)
START = ((-3.5, 0.5), (-2, 2.8), (-1.5, 1))

UNLIKE_SCALES = drawn_from(Cloud(50, [0, 0], [10, 0.2]), Cloud(50, [0, 2], [10, 0.2]), seed=1)
UNLIKE_SIZES = drawn_from(Cloud(150, [0, 0], [1, 1]), Cloud(10, [3.5, 0], [0.3, 0.3]), seed=1)


@still(
    "fig-8.1",
    "A local minimum and the global one",
    caption="Three groups on a line are to be cut into two clusters. The criterion J has a dip at "
    "each gap. From the centres 0 and 4, k-means settles in the shallower dip; from 4 and 9, in "
    "the deeper. The notes' caption speaks of maxima, but k-means minimises. The example is "
    "ours: 20 samples about each of 0, 4 and 9, with standard deviation 0.3.",
    alt="Above, three tight groups of samples on a line. Below, the criterion against the number "
    "of samples left of the cut. It has a local minimum at 20 and a lower, global one at 40.",
)
def minima(sheet: Sheet) -> None:
    line, axes = panels(sheet, 0.4, 2.6, gap=0.75)
    X, n = sorted(GROUPS), len(GROUPS)
    line.plot([x for [x] in X], [0] * n, "|", color=INK, markersize=14)
    line.set(xlabel="samples x", yticks=[])
    line.spines["left"].set_visible(False)

    J = {m: k_means_criterion(X, [0] * m + [1] * (n - m)) for m in range(1, n)}
    axes.plot(list(J), list(J.values()), color=FIRST.colour)
    axes.set(xlim=(0, n), ylim=(0, 850), xlabel="samples left of the cut", ylabel="criterion J")
    for start, name, marker in ([[0], [4]], "local", "^"), ([[4], [9]], "global", "o"):
        m = last(k_means_steps(X, start)).state.assignment.count(0)
        axes.plot(m, J[m], marker, color=INK, markersize=8)
        write(axes, (m, J[m] - 80), name)


@slider(
    "fig-k-means-steps",
    "k-means, step by step",
    caption="Two moves alternate. Assign: each sample joins its nearest centre, shown large. "
    "Update: each centre moves to the mean of its cluster, along the black line. The criterion J "
    "never rises, and the algorithm stops when no sample changes cluster. The poor start and the "
    "data are ours: 20 samples about each of (−2, −1), (2, −1) and (0, 2), with standard "
    "deviation 0.7.",
    alt="Three groups of samples, and three centres that start together at the upper left. Round "
    "by round the centres move apart, until each sits in the middle of one group.",
    label="Step",
    beside="k-means",
)
def k_means() -> Iterator[Scene]:
    states = [step.state for step in k_means_steps(BLOBS, START)]
    yield _move("Round 1, assign", "the start", states[0], START)
    for t, (old, new) in enumerate(pairwise(states), 1):
        J = k_means_criterion(BLOBS, old.assignment)
        yield _move(f"Round {t}, update", f"J = {J:.1f}", old, new.centres)
        changes = sum(i != j for i, j in zip(old.assignment, new.assignment, strict=True))
        yield _move(f"Round {t + 1}, assign", counted(changes, "change"), new, new.centres)


def _move(label: str, outcome: str, state: Clustering, centres: Matrix) -> Scene:
    def drawing(sheet: Sheet) -> None:
        axes = plane(sheet, (-4.5, 4.5), (-3.5, 4.2), above=1)
        axes.set_title(f"{label}:  {outcome}")
        for cell, look in zip(voronoi_cells(axes, state.centres), LOOKS, strict=True):
            fill(axes, cell, look)
        classes(axes, BLOBS, state.assignment, markersize=5)
        for old, new, look in zip(state.centres, centres, LOOKS, strict=True):
            trace(axes, [old, new], color=INK, linewidth=1.5, marker=".")
            dots(axes, [new], look, markersize=13, markeredgecolor=INK, markeredgewidth=2, zorder=3)

    sizes = ", ".join(str(state.assignment.count(j)) for j in range(len(centres)))
    places = ", ".join(f"({x:.1f}, {y:.1f})" for x, y in centres)
    alt = f"{label}: {outcome}. The clusters have {sizes} samples, and the centres are at {places}."
    return Scene(label, alt, drawing)


@still(
    "fig-8.2",
    "Two ways in which k-means misses the classes",
    caption="Top: x₁ spreads much more widely than x₂ (read the axes), so it dominates the "
    "distances, and the cut goes across both classes. Bottom: the small cluster takes a part of "
    "the large class. Both runs start from the means of the true classes, so the start is not to "
    "blame. The data are ours. Top: 50 samples about each of (0, 0) and (0, 2), with standard "
    "deviations 10 in x₁ and 0.2 in x₂. Bottom: 150 about (0, 0) with standard deviation 1, and 10 "
    "about (3.5, 0) with 0.3.",
    alt="Four scatter plots. Top: the true classes are two level stripes, but k-means splits them "
    "into left and right. Bottom: the true classes are a large cloud and a small one beside it, "
    "but k-means joins the near side of the large cloud to the small one.",
)
def failures(sheet: Sheet) -> None:
    grid = iter(quartered(sheet))
    for (X, y), box in (
        (UNLIKE_SCALES, ((-30, 30), (-1, 3))),
        (UNLIKE_SIZES, ((-4, 5), (-3.7, 3.7))),
    ):
        start = [ml_mean(members) for members in partition(X, y, 2)]
        found = last(k_means_steps(X, start)).state.assignment
        for labels, title in (y, "true classes"), (found, "k-means"):
            axes = next(grid)
            as_plane(axes, box[0], box[1], ticks=5)
            axes.set(title=title, ylabel="feature x₂" if labels is y else "")
            classes(axes, X, labels, markersize=4, markeredgewidth=0)
