"""Section 6.2: the geometry of linear classifiers."""

from hahmo.notes.decision import linear_discriminant
from hahmo.notes.linear import (
    LinearClassifier,
    convex_combination,
    in_one_region,
    on_decision_surface,
    projection,
    signed_distance,
    two_class_reduction,
)
from hahmo.numeric import dot, minus, sqrt
from proofs.engine import Proof, all_of, any_of, equal, iff, theorem
from proofs.theorems.common import labels, picks_greatest, share_of_the_way

MACHINE = "W = 1, 0, 2, -1, 3; w0 = 1, -2; r1 = 1, 2; r2 = 2, 3; share = 1/4"


def linear_classifier(proof: Proof, c: int, d: int) -> LinearClassifier:
    return LinearClassifier(labels(c), proof.matrix("W", c, d), proof.vector("w0", c))


@theorem(
    "linear-discriminant",
    "linear-rule",
    "two-class-reduction",
    functions=[
        linear_discriminant,
        LinearClassifier.discriminants,
        LinearClassifier.__call__,
        two_class_reduction,
    ],
    sizes="c = 2, 3; d = every",
    witness=MACHINE,
)
def the_linear_rule(proof: Proof, c: int, d: int) -> None:
    """A linear classifier picks the greatest w_i'x + w_i0. The difference of two such discriminants
    is the linear discriminant with the differences of their weights."""
    classifier, x = linear_classifier(proof, c, d), proof.vector("r1", d)
    W, w0 = classifier.weights, classifier.thresholds
    g = [proof.sum(lambda a, b: a * b, W[i], x) + w0[i] for i in range(c)]
    proof.conclude(equal(classifier.discriminants(x), g))
    proof.conclude(picks_greatest(classifier(x), g, labels(c)))
    w, threshold = two_class_reduction(W[0], w0[0], W[1], w0[1])
    proof.conclude(linear_discriminant(x, w, threshold) == g[0] - g[1])


@theorem(
    "6.3",
    "convex-set",
    functions=[linear_discriminant, convex_combination],
    sizes="d = every",
    witness="W = 1, 0, 2, -1, 3; w0 = 40, -2; r1 = 1, 2; r2 = 2, 3; share = 1/4",
)
def a_lead_holds_along_a_segment(proof: Proof, d: int) -> None:
    """If one linear discriminant exceeds another at r1 and at r2, it does so at each point
    (1 - share) r1 + share r2 between them. So every half-space {g_i > g_j} is convex."""
    W, w0 = proof.matrix("W", 2, d), proof.vector("w0", 2)
    r1, r2, share = proof.vector("r1", d), proof.vector("r2", d), share_of_the_way(proof)
    r = convex_combination(r1, r2, share)
    first, second, between = (
        linear_discriminant(x, W[0], w0[0]) - linear_discriminant(x, W[1], w0[1])
        for x in (r1, r2, r)
    )
    proof.assume(first > 0, second > 0)
    proof.show(between == proof.product(1 - share, first) + proof.product(share, second))
    proof.conclude(proof.each(lambda a, b, x: x == (1 - share) * a + share * b, r1, r2, r))
    proof.conclude(between > 0)


@theorem(
    "6.2",
    "linear-regions-convex",
    functions=[in_one_region, LinearClassifier.__call__, convex_combination],
    sizes="c = 2, 3; d = every",
    witness=MACHINE,
)
def linear_regions_are_convex(proof: Proof, c: int, d: int) -> None:
    """Two points lie in one region of a linear classifier iff one discriminant exceeds all others
    at both. Every point between them then lies in that region too."""
    classifier = linear_classifier(proof, c, d)
    r1, r2, share = proof.vector("r1", d), proof.vector("r2", d), share_of_the_way(proof)
    g, h = classifier.discriminants(r1), classifier.discriminants(r2)
    leads = [[(g[i] - g[j], h[i] - h[j]) for j in range(c) if j != i] for i in range(c)]
    at_both = any_of(all_of(lead > 0 for pair in row for lead in pair) for row in leads)
    proof.conclude(iff(together := in_one_region(classifier, r1, r2), at_both))
    if together:
        for first, second in leads[labels(c).index(classifier(r1).label)]:
            proof.show(proof.product(1 - share, first) + proof.product(share, second) > 0)
        proof.conclude(in_one_region(classifier, r1, convex_combination(r1, r2, share)))


@theorem(
    "6.1",
    "weight-is-normal",
    functions=[on_decision_surface],
    sizes="d = every",
    witness="w = 1, -1; w0 = 2; r1 = 1, 2; r2 = 4, 5",
)
def the_weight_is_normal_to_the_surface(proof: Proof, d: int) -> None:
    """Let r1 lie on the surface w'x + w0 = 0. Then r2 does too iff w is orthogonal to r1 - r2."""
    w, w0 = proof.vector("w", d), proof.number("w0")
    r1, r2 = proof.vector("r1", d), proof.vector("r2", d)
    proof.assume(dot(w, r1) + w0 == 0)
    proof.conclude(on_decision_surface(r1, w, w0))
    proof.conclude(iff(on_decision_surface(r2, w, w0), dot(w, minus(r1, r2)) == 0))


@theorem(
    "signed-distance",
    functions=[signed_distance, projection],
    sizes="d = every",
    witness="w = 1, -1; w0 = 2; x = 7, 2; z = 4, 5",
)
def the_discriminant_measures_distance(proof: Proof, d: int) -> None:
    """For w != 0, the projection x_p of x lies on the hyperplane, and no point of the hyperplane is
    nearer to x. With the signed distance r, x = x_p + r w / |w| and g(x) = r |w|."""
    w, w0 = proof.vector("w", d), proof.number("w0")
    x, z = proof.vector("x", d), proof.vector("z", d)
    proof.assume(dot(w, w) > 0, dot(w, z) + w0 == 0)
    foot, r, norm = projection(x, w, w0), signed_distance(x, w, w0), sqrt(dot(w, w))
    proof.conclude(dot(w, foot) + w0 == 0, r * norm == dot(w, x) + w0)
    proof.conclude(proof.each(lambda a, b, c: a == b + r * c / norm, x, foot, w))
    far, near = (dot(minus(x, point), minus(x, point)) for point in (z, foot))
    along = proof.rising_sum(lambda a: proof.product(a, a), minus(foot, z))
    proof.show(far - near == along - proof.product(2 * r / norm, dot(w, z) + w0))  # Pythagoras
    proof.conclude(near <= far)
