"""Section 8.3: neither step of k-means raises the criterion."""

from collections.abc import Sequence
from itertools import product

from hahmo.notes.clustering import (
    cluster_similarity,
    k_means_assignment,
    k_means_criterion,
    k_means_update,
    partition,
)
from hahmo.notes.decision import MinimumDistanceClassifier
from hahmo.numeric import Matrix, Scalar, minus, total
from proofs.engine import Proof, all_of, equal, theorem
from proofs.theorems.common import squared_distance

SAMPLE = "X = 0, 1, 4, 2, -1; centres = 1, 0, 3"


def cost(proof: Proof, X: Matrix, assignment: Sequence[int], centres: Matrix) -> Scalar:
    pairs = zip(X, assignment, strict=True)
    return total(squared_distance(proof, x, centres[j]) for x, j in pairs)


@theorem(
    "k-means",
    "k-means-monotone",
    "k-means-minimum-distance",
    functions=[k_means_assignment],
    sizes=["n = 1, 2, 3; c = 2; d = every", "n = 1; c = 3; d = every"],
    witness=SAMPLE,
)
def the_assignment_step(proof: Proof, n: int, c: int, d: int) -> None:
    """For given centres, no assignment has a smaller sum of squared distances than that of k-means,
    which is the choice of the minimum-distance classifier."""
    X, centres = proof.matrix("X", n, d), proof.matrix("centres", c, d)
    chosen = k_means_assignment(X, centres)
    least, others = cost(proof, X, chosen, centres), product(range(c), repeat=n)
    proof.conclude(all_of(least <= cost(proof, X, other, centres) for other in others))
    classifier = MinimumDistanceClassifier(range(c), centres)
    proof.conclude(chosen == tuple(classifier(x).label for x in X))


@theorem(
    "k-means",
    "k-means-monotone",
    "8.1",
    "cluster-similarity",
    functions=[k_means_update, k_means_criterion, cluster_similarity, partition],
    sizes=["n = 1, 2, 4; c = 2; d = 1, 2", "n = 3; c = 3; d = 2"],
    witness=SAMPLE,
)
def the_update_step(proof: Proof, n: int, c: int, d: int) -> None:
    """For every assignment, moving the centres to the means of their clusters does not raise the
    sum of squared distances, which then equals (8.1). The similarity of a cluster is minus its
    part of that sum. An empty cluster keeps its centre.

    Each sample saves the square of the distance that its centre moves.
    """
    X, centres = proof.matrix("X", n, d), proof.matrix("centres", c, d)
    for assignment in product(range(c), repeat=n):
        moved = k_means_update(X, assignment, centres)
        before, after = (cost(proof, X, assignment, at) for at in (centres, moved))
        shifts = [(1, shift) for j in assignment for shift in minus(moved[j], centres[j])]
        proof.squares(before - after, shifts)
        proof.conclude(after <= before, after == k_means_criterion(X, assignment))
        for j in set(assignment):
            cluster = [x for x, i in zip(X, assignment, strict=True) if i == j]
            spread = cost(proof, cluster, [j] * len(cluster), moved)
            proof.conclude(cluster_similarity(cluster) == -spread)
        proof.conclude(*(equal(moved[j], centres[j]) for j in range(c) if j not in assignment))
