"""Sections 8.2 and 8.3.1: partitions of a sample, and the criterion that ranks them."""

from hahmo.notes.clustering.kinds import ClusterCount
from hahmo.notes.estimation import TrainingSet, ml_mean
from hahmo.numeric import (
    InvalidInput,
    Labels,
    Matrix,
    Sample,
    Scalar,
    formula,
    rows_at,
    squared_distances,
    total,
)


@formula("clustering-problem")
def partition(X: Sample, assignment: Labels, c: ClusterCount) -> tuple[Matrix, ...]:
    """Return the c clusters into which an assignment splits the rows of X.

        D_1 u ... u D_c = D, and D_i n D_j is empty for i != j

    The assignment gives each row's cluster, counted from 0. A cluster may be empty.

    >>> partition([[1], [5], [2]], [0, 2, 0], 3)
    (((1.0,), (2.0,)), (), ((5.0,),))
    """
    members: dict[int, list[int]] = {j: [] for j in range(c)}
    for i, j in enumerate(assignment):
        if j not in members:
            raise InvalidInput(f"assignment[{i}] is {j!r}, but must be a cluster from 0 to {c - 1}")
        members[j].append(i)
    return tuple(rows_at(X, rows) for rows in members.values())


@formula("cluster-similarity")
def cluster_similarity(X: Sample) -> Scalar:
    """Return how alike the rows of one cluster are: 0 if they are equal, and otherwise less.

        s(D_i) = -sum over x in D_i of |x - mean_i|^2

    >>> cluster_similarity([[0, 0], [2, 4]])
    -10.0
    """
    return -total(squared_distances(X, ml_mean(X)))


@formula("8.1")
def k_means_criterion(X: Sample, assignment: Labels) -> Scalar:
    """Return the sum of squared distances from the rows to the means of their clusters.

        J(D_1 ... D_c) = sum over i, and over x in D_i, of |x - mean_i|^2 = -sum over i of s(D_i)

    Any labels may name the clusters. An empty cluster adds nothing.

    >>> k_means_criterion([[0, 0], [0, 1], [4, 0], [4, 1]], [0, 0, 1, 1])
    1.0
    """
    return -total(map(cluster_similarity, TrainingSet(X, assignment).by_class.values()))
