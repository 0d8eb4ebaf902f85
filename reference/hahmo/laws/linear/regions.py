"""Section 6.2.3: the decision regions of a linear classifier are convex."""

from fractions import Fraction
from itertools import combinations, groupby, pairwise

from hypothesis import strategies as st

from hahmo.laws.claims import equal, holds, shown
from hahmo.laws.draws import HALVES, grid_points, moved, not_zero
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.linear.surfaces import any_linear_classifier
from hahmo.notes.decision import GaussianClassifier, MinimumDistanceClassifier, decision_regions
from hahmo.notes.estimation import TrainingSet, ml_mean, pooled_covariance
from hahmo.notes.linear import (
    LinearClassifier,
    convex_combination,
    convexity_counterexample,
    in_one_region,
    least_squares_classifier,
)
from hahmo.numeric import Label, Vector, dot, matrix, plus_diagonal, vector
from hahmo.strategies import distributions, labelled_samples, matrices, points, probabilities

SHARES = probabilities(inner=True)


def classifier_and_regions(draw: Draw) -> tuple[LinearClassifier, dict[Label, list[Vector]]]:
    """Points by their class: so many that some region has three. One is often a tie."""
    classifier, corner = any_linear_classifier(draw)
    others = draw("points", matrices(2 * len(classifier.classes), len(corner)))
    return classifier, decision_regions(classifier, [corner, *others])


def telling_points(classifier: LinearClassifier, x: Vector, direction: Vector) -> list[Vector]:
    """In order along a line: where two discriminants cross, and a point between and beyond."""
    weights = zip(classifier.weights, classifier.thresholds, strict=True)
    lines = [(dot(w, x) + w0, dot(w, direction)) for w, w0 in weights]
    crossings = [(g - h) / (t - s) for (g, s), (h, t) in combinations(lines, 2) if s != t]
    stops = sorted({Fraction(0), *crossings})
    between = [(a + b) / 2 for a, b in pairwise(stops)]
    return [moved(x, t, direction) for t in sorted([stops[0] - 1, *stops, *between, stops[-1] + 1])]


@law("6.3")
def a_strict_lead_at_both_ends_holds_all_the_way_between(draw: Draw) -> None:
    """For r = (1 - share) r1 + share r2, each g_i(r) = (1 - share) g_i(r1) + share g_i(r2). So if
    g_i is greater than every other discriminant at r1 and at r2, it is so at r.
    """
    classifier, regions = classifier_and_regions(draw)
    g, share = classifier.discriminants, draw("share", probabilities())

    for i, region in regions.items():
        for r1, r2 in pairwise(region):
            r = convex_combination(r1, r2, share)
            equal(g(r), convex_combination(g(r1), g(r2), share))
            if in_one_region(classifier, r1, r2):
                equal(classifier(r).admissible, [i])


@law("linear-regions-convex")
def a_point_between_two_of_a_region_is_in_that_region(draw: Draw) -> None:
    """If a linear classifier gives r1 and r2 one class, it gives that class to every point between
    them. Ties go to the lowest index.
    """
    classifier, regions = classifier_and_regions(draw)
    share = draw("share", SHARES)

    for i, region in regions.items():
        for r1, r2 in combinations(region, 2):
            r = convex_combination(r1, r2, share)
            holds(classifier(r).label == i, f"of {shown([r1, r, r2])}, only the ends get class {i}")


@law("linear-regions-convex")
def a_line_that_leaves_a_region_never_returns(draw: Draw) -> None:
    """A line meets each region of a linear classifier in one interval at most. That is so whether
    a tie belongs to the lowest of the tied classes, to all of them, or to none.

    A decision can change only where two discriminants cross. So the crossings, and a point in each
    gap between them, stand for every point of the line.
    """
    classifier, corner = any_linear_classifier(draw)
    x = draw("x", st.just(list(corner)) | points(len(corner)))
    line = telling_points(classifier, x, draw("direction", grid_points(len(x)).map(not_zero)))
    walk = [classifier(r) for r in line]

    for i in classifier.classes:
        ties_to_the_lowest = [step.label == i for step in walk]
        ties_to_all = [i in step.admissible for step in walk]
        ties_to_none = [step.admissible == (i,) for step in walk]
        for inside in ties_to_the_lowest, ties_to_all, ties_to_none:
            visits = sum(is_inside for is_inside, _ in groupby(inside))
            holds(visits <= 1, f"the line meets region {i} in {visits} separate intervals")


@law("linear-regions-convex")
def a_loop_in_a_region_shrinks_to_a_point_within_it(draw: Draw) -> None:
    """A region of a linear classifier is simply connected: a closed polygon in it stays in it
    while it shrinks straight to its first vertex.
    """
    classifier, regions = classifier_and_regions(draw)
    i = max(regions, key=lambda label: len(regions[label]))
    loop = [*regions[i], regions[i][0]]
    along, shrunk = draw("along each edge", SHARES), draw("shrunk by", SHARES)

    for r1, r2 in pairwise(loop):
        r = convex_combination(convex_combination(r1, r2, along), loop[0], shrunk)
        equal(classifier(r).label, i)


@law("linear-regions-convex")
def the_trained_linear_classifiers_have_convex_regions(draw: Draw) -> None:
    """Least squares, minimum distance and the Bayes rule of normal classes with a common
    covariance are linear classifiers, so their regions are convex on any data: no line visits one
    twice.
    """
    X, y = draw("X, y", labelled_samples(rows=st.integers(1, 3), features=st.integers(1, 2)))
    D = TrainingSet(X, y)
    c, d = len(D.classes), len(X[0])
    means = matrix([ml_mean(part) for part in D.by_class.values()])
    covs = [plus_diagonal(pooled_covariance(D), 1)] * c
    priors = draw("priors", distributions(c, positive=True))
    direction = draw("direction of a line through the first row", grid_points(d).map(not_zero))
    line = [moved(X[0], t, direction) for t in (-100, -4, -1, 0, 1, 4, 100)]

    for rule in (
        least_squares_classifier(D),
        MinimumDistanceClassifier(D.classes, means),
        GaussianClassifier(D.classes, means, covs, priors),
    ):
        visited = [label for label, _ in groupby(rule(x).label for x in line)]
        equal(sorted(visited), sorted(set(visited)))


@witness("linear-regions-convex")
def a_region_of_a_linear_classifier_can_be_empty() -> None:
    """With g = (-x, -1, x), the second class never leads: the greater of -x and x is over -1."""
    classifier = LinearClassifier(range(3), matrix([[-1], [0], [1]]), vector([0, -1, 0]))
    line = telling_points(classifier, vector([0]), vector([1]))

    equal({i for x in line for i in classifier(x).admissible}, {0, 2})


@witness("linear-regions-convex")
def a_region_of_a_quadratic_classifier_need_not_be_convex() -> None:
    """Linearity is needed. Of two normal classes with the mean 0 and the variances 1 and 4, the
    second gets -2 and 2, but not the point 0 between them.
    """
    covs = [matrix([[1]]), matrix([[4]])]
    bayes = GaussianClassifier(range(2), matrix([[0], [0]]), covs, HALVES)

    found = convexity_counterexample(lambda x: bayes(x).label == 1, matrix([[-2], [2]]), parts=2)

    equal(found, ([-2], [2], Fraction(1, 2)))
