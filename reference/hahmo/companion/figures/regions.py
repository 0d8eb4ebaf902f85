"""Chapter 4: decision regions in the plane, and the three cases of normal classes."""

# ruff: noqa: RUF001

from hahmo.companion.figures.figure import still
from hahmo.companion.figures.plane import (
    CLASSES,
    REGIONS,
    cells,
    curved_regions,
    dots,
    ellipse,
    fill,
    plane,
    trace,
)
from hahmo.companion.figures.sheet import GREY, INK, LOOKS, Axes, Sheet, legend_above, write
from hahmo.notes.decision import GaussianClassifier
from hahmo.numeric import Matrix

MEANS = ((-2, -1), (2, -1), (0, 2))
PRIORS = [1 / 3] * 3
BOX = (-5, 5), (-4, 5)


@still(
    "fig-4.1",
    "A classifier cuts the feature space into regions",
    caption="Every point belongs to one region, and a feature vector in R₂ is given the class ω₂. "
    "Knowing the regions is knowing the classifier. A region need not be in one piece: R₁ has "
    "two. The classifier is ours: the Bayes rule for equally likely normal classes with means "
    "(0, 0), (−1.5, 0) and (2, 0), variances (1.5, 9), (3, 0.8) and (3, 1), and covariances 0.5, "
    "0 and 0.8.",
    alt="A plane cut by curved borders. Region 2 fills the left and region 3 the right. Region 1 "
    "has two pieces, at the top and at the bottom. A point x in region 2 is marked as class 2.",
)
def decision_regions(sheet: Sheet) -> None:
    covs: list[Matrix] = [[[1.5, 0.5], [0.5, 9]], [[3, 0], [0, 0.8]], [[3, 0.8], [0.8, 1]]]
    rule = GaussianClassifier(CLASSES, [[0, 0], [-1.5, 0], [2, 0]], covs, PRIORS)
    axes = plane(sheet, (-5, 5), (-4, 4))
    curved_regions(axes, rule.discriminants)
    _name_regions(axes, rule, [(0, 3), (0, -3), (-3.8, 1.3), (3.5, 0)])
    x = (-3.6, -0.6)
    axes.plot(*x, "o", color=INK)
    write(axes, (x[0] + 0.25, x[1]), f"α(x) = {rule(x).label}", ha="left")


@still(
    "fig-4.3",
    "Case 1: round classes of one size",
    caption="Each border is straight, and at right angles to the dotted line between two means. "
    "With equal priors it cuts that line in half, so the nearest mean wins. The circles are one "
    "standard deviation from the means. The parameters are ours: means (−2, −1), (2, −1) and "
    "(0, 2), Σ = I, equal priors.",
    alt="Three equal circles about three means. Three straight borders meet between them, each "
    "crossing the line between two means at its middle and at a right angle.",
)
def spherical_case(sheet: Sheet) -> None:
    _shared_covariance(sheet, [[1, 0], [0, 1]])


@still(
    "fig-4.4",
    "Case 2: one covariance for all classes",
    caption="The borders are still straight, and still halve the dotted lines, but no longer at "
    "right angles: they lean with the ellipses, which are at Mahalanobis distance 1 from the "
    "means. The parameters are ours: those of figure 4.3, but with variances 2 and 1 and "
    "covariance 0.9.",
    alt="Three equal tilted ellipses about three means. Three straight borders meet between them, "
    "each crossing the line between two means at its middle, but at a slant.",
)
def shared_case(sheet: Sheet) -> None:
    _shared_covariance(sheet, [[2, 0.9], [0.9, 1]])


@still(
    "fig-4.5",
    "Case 3: a covariance for each class",
    caption="The discriminants are quadratic, so the borders bend. The tight class ω₁ gets only a "
    "small patch, and the broad class ω₂ wins even on the far side of it. The parameters are ours: "
    "those of figure 4.3, but with Σ₁ = 0.3 I, Σ₂ = 3 I, and variances 2 and 0.3 in ω₃.",
    alt="A small circle, a large circle and a flat ellipse about three means. Region 1 is a round "
    "patch, region 3 is a long oval above it, and region 2 takes all the rest.",
)
def general_case(sheet: Sheet) -> None:
    covs: list[Matrix] = [[[0.3, 0], [0, 0.3]], [[3, 0], [0, 3]], [[2, 0], [0, 0.3]]]
    rule = GaussianClassifier(CLASSES, MEANS, covs, PRIORS)
    axes = _normal_classes(sheet, rule)
    curved_regions(axes, rule.discriminants)
    _name_regions(axes, rule, [(-2.5, -2), (4.2, -3.2), (-3.5, 2.2), (3.5, 4.4)])


def _shared_covariance(sheet: Sheet, cov: Matrix) -> None:
    rule = GaussianClassifier(CLASSES, MEANS, [cov] * 3, PRIORS)
    axes = _normal_classes(sheet, rule)
    for polygon, look in zip(cells(axes, rule.discriminants), LOOKS, strict=True):
        fill(axes, polygon, look, edgecolor=INK, linewidth=1.5)
    trace(axes, [*MEANS, MEANS[0]], color=GREY, linestyle=":", linewidth=1.5, zorder=1.5)
    _name_regions(axes, rule, [(-4.2, -3.2), (4.2, -3.2), (0, 4.2)])


def _normal_classes(sheet: Sheet, rule: GaussianClassifier) -> Axes:
    axes = plane(sheet, *BOX, above=1)
    for mean, cov, look, name in zip(rule.means, rule.covs, LOOKS, CLASSES, strict=True):
        dots(axes, [mean], look, markersize=8, label=f"{name} mean")
        ellipse(axes, mean, cov, 1, color=look.colour, linewidth=1.5)
    legend_above(axes, 3)
    return axes


def _name_regions(axes: Axes, rule: GaussianClassifier, places: Matrix) -> None:
    """Ask the classifier which region each place is in, and write that there."""
    for x in places:
        write(axes, x, REGIONS[CLASSES.index(rule(x).label)], fontsize=16)
