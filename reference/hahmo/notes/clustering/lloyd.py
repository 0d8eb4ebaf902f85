"""Section 8.3.2: the k-means algorithm."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from hahmo.notes.clustering.criterion import partition
from hahmo.notes.estimation import ml_mean
from hahmo.numeric import (
    Count,
    Labels,
    Matrix,
    Means,
    Sample,
    Step,
    Stop,
    Whole,
    counted,
    formula,
    iterate,
    last,
    require,
    rows_at,
    squared_distances,
)
from hahmo.numeric.distances import least_columns

SETTLED = "the assignment repeats"


class Clustering(NamedTuple):
    """Centres, and for each row the index of the nearest."""

    centres: Matrix
    assignment: tuple[int, ...]


@formula("k-means")
def k_means_assignment(X: Sample, centres: Means) -> tuple[int, ...]:
    """Return the index of the centre nearest to each row.

        x goes to D_i, where i = arg min over j of |x - centre_j|

    A tie goes to the lowest index (erratum B20). The minimum-distance classifier of section 4.6
    makes the same choice, and lists the ties.

    >>> k_means_assignment([[0], [2], [3]], [[0], [4]])
    (0, 0, 1)
    """
    return least_columns([squared_distances(X, centre) for centre in centres])


@formula("k-means")
def k_means_update(X: Sample, assignment: Labels, centres: Means) -> Matrix:
    """Return the centres, each moved to the mean of its cluster.

        centre_i = (1/n_i) sum over x in D_i of x

    An empty cluster keeps its centre (erratum B20).

    >>> k_means_update([[0], [2], [3]], [0, 0, 1], [[0], [4], [9]])
    ((1.0,), (3.0,), (9.0,))
    """
    clusters = zip(partition(X, assignment, len(centres)), centres, strict=True)
    return tuple(ml_mean(D_i) if len(D_i) else centre for D_i, centre in clusters)


@formula("k-means")
def k_means_steps(X: Sample, centres: Means, limit: Whole = 10_000) -> Iterator[Step]:
    """Yield the `Clustering` at the start and after each round of k-means, `limit` rounds at most.

        assign each row to its nearest centre; move each centre to its cluster's mean; repeat

    It stops when the assignment repeats, so that no centre would move again. The centres stay
    exact from round to round; only what is yielded is rounded.

    >>> for t, (centres, assignment), stopped in k_means_steps([[0], [2], [7]], [[0], [2]]):
    ...     print(t, centres, assignment, stopped)
    0 ((0.0,), (2.0,)) (0, 1, 1) None
    1 ((0.0,), (4.5,)) (0, 0, 1) None
    2 ((1.0,), (7.0,)) (0, 0, 1) the assignment repeats
    """

    def step(old: Clustering) -> Clustering | Stop:
        moved = k_means_update(X, old.assignment, old.centres)
        if all(tuple(a) == tuple(b) for a, b in zip(moved, old.centres, strict=True)):
            return Stop(SETTLED)
        return Clustering(moved, k_means_assignment(X, moved))

    return iterate(step, Clustering(centres, k_means_assignment(X, centres)), limit)


@formula("k-means")
def k_means(X: Sample, centres: Means, limit: Whole = 10_000) -> Matrix:
    """Return the centres at which k-means settles from this start.

        centre_i = the mean of the rows that are nearest to centre_i

    They need not minimise (8.1). If `limit` rounds are too few, that is an error.

    >>> k_means([[0], [2], [7]], [[0], [2]])
    ((1.0,), (7.0,))
    """
    end = last(k_means_steps(X, centres, limit))
    require(end.stopped == SETTLED, f"limit is {limit}, but k-means needs more rounds to settle")
    final: Clustering = end.state
    return final.centres


@formula("k-means-start")
def k_means_start(X: Sample, c: Count, seed: Whole | None = None) -> Matrix:
    """Return c rows of X to start from: the first ones or, given a seed, a random choice.

        centre_j(0) = x_j

    No row is taken twice, but equal rows give equal centres, and so an empty cluster in the first
    round (erratum B20).

    >>> k_means_start([[0], [2], [7]], 2)
    ((0.0,), (2.0,))
    """
    require(c <= len(X), f"c is {c}, but X has only {counted(len(X), 'row')}")
    return rows_at(X, range(c) if seed is None else Random(seed).sample(range(len(X)), c))
