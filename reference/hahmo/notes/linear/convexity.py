"""Section 6.2.3: convex sets, and the regions of a linear classifier."""

from fractions import Fraction
from itertools import combinations

from hahmo.notes.linear.geometry import LinearClassifier
from hahmo.numeric import Count, Point, Points, Probability, Region, Scalar, Vector, formula


@formula("convex-set")
def convex_combination(r1: Point, r2: Point, share: Probability) -> Vector:
    """Return the point that is this share of the way from r1 to r2.

        r = (1 - share) r1 + share r2

    >>> convex_combination([0, 8], [4, 0], 0.25)
    (1.0, 6.0)
    """
    return tuple((1 - share) * a + share * b for a, b in zip(r1, r2, strict=True))


@formula("convex-set")
def convexity_counterexample(
    contains: Region, points: Points, parts: Count = 8
) -> tuple[Vector, Vector, Scalar] | None:
    """Return r1, r2 and a share that show a region not to be convex, or None if none is found.

        R is convex iff (1 - share) r1 + share r2 is in R for all r1, r2 in R and 0 <= share <= 1

    The segments between those of the points that are in R are tried, each cut into equal parts.
    Give Fractions if a segment may run along the boundary: `contains` is otherwise given floats.

    >>> convexity_counterexample(lambda x: abs(x[0]) >= 1, [[-1], [1]], parts=2)
    ((-1.0,), (1.0,), 0.5)
    """
    for r1, r2 in combinations(filter(contains, points), 2):
        for share in (Fraction(k, parts) for k in range(1, parts)):
            if not contains(convex_combination(r1, r2, share)):
                return r1, r2, share
    return None


@formula("6.2")
def in_one_region(classifier: LinearClassifier, r1: Point, r2: Point) -> bool:
    """Return whether two points lie in the same decision region.

        for some i, g_i(r1) > g_j(r1) and g_i(r2) > g_j(r2) for all j other than i

    A point where discriminants tie for the lead lies in no region.

    >>> classifier = LinearClassifier(["a", "b"], [[1], [-1]], [0, 2])
    >>> in_one_region(classifier, [2], [3]), in_one_region(classifier, [1], [3])
    (True, False)
    """
    first, second = classifier(r1).admissible, classifier(r2).admissible
    return len(first) == 1 and first == second
