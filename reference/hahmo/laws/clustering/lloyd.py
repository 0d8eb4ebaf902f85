"""Section 8.3: what k-means does, and what it does not."""

from itertools import combinations, pairwise, product

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, strictly_ascending
from hahmo.laws.draws import exactly, grid_rows, moved
from hahmo.laws.law import Draw, law, witness
from hahmo.notes.clustering import (
    k_means,
    k_means_assignment,
    k_means_criterion,
    k_means_steps,
    k_means_update,
)
from hahmo.notes.clustering.lloyd import SETTLED
from hahmo.notes.decision import MinimumDistanceClassifier, squared_norm
from hahmo.numeric import Labels, Matrix, Scalar, matrix, minus, rows_at, total


def rows_and_centres(draw: Draw) -> tuple[Matrix, Matrix]:
    """On a small grid, where ties, equal centres and empty clusters are common."""
    n, c, d = draw.whole("rows", 3, 12), draw.whole("clusters", 2, 4), draw.whole("features", 1, 2)
    return draw("X", grid_rows(n, d)), draw("centres", grid_rows(c, d))


def any_assignment(draw: Draw, n: int, c: int) -> list[int]:
    return list(draw("assignment", exactly(n, st.integers(0, c - 1))))


def found_from(X: Matrix, start: Matrix) -> tuple[int, ...]:
    return k_means_assignment(X, k_means(X, start))


def are_one_partition(a: Labels, b: Labels) -> bool:
    return len(set(a)) == len(set(b)) == len(set(zip(a, b, strict=True)))


@law("k-means-monotone")
def neither_step_of_k_means_raises_the_sum_of_squares(draw: Draw) -> None:
    """From any centres and any assignment, neither reassigning the rows nor moving the centres
    raises the sum of |x - centre of x|^2. Once the centres have moved, that sum is J.
    """
    X, centres = rows_and_centres(draw)
    assignment = any_assignment(draw, len(X), len(centres))

    def squares(assignment: Labels, centres: Matrix) -> Scalar:
        return total(map(squared_norm, map(minus, X, rows_at(centres, list(assignment)))))

    reassigned, means = k_means_assignment(X, centres), k_means_update(X, assignment, centres)

    ascending(squares(reassigned, centres), squares(assignment, centres))
    ascending(squares(assignment, means), squares(assignment, centres))
    equal(squares(assignment, means), k_means_criterion(X, assignment))


@law("k-means-monotone")
def no_round_of_k_means_raises_the_criterion(draw: Draw) -> None:
    """J never rises from one round of k-means to the next."""
    X, centres = rows_and_centres(draw)
    J = [k_means_criterion(X, step.state.assignment) for step in k_means_steps(X, centres)]

    ascending(*reversed(J))


@law("k-means-terminates")
def k_means_never_returns_to_an_assignment_and_so_stops(draw: Draw) -> None:
    """If ties go to the lowest index and an empty cluster keeps its centre, k-means never returns
    to an assignment that it has left. So it stops within c^n rounds, where neither step changes
    anything.
    """
    X, start = rows_and_centres(draw)
    *earlier, end = k_means_steps(X, start, limit=len(start) ** len(X))
    centres, assignment = end.state

    equal(len({step.state.assignment for step in earlier}), len(earlier))
    equal(end.stopped, SETTLED)
    equal(k_means_assignment(X, centres), assignment)
    equal(k_means_update(X, assignment, centres), centres)
    for old, new in pairwise(step.state for step in [*earlier, end]):
        empty = [j for j in range(len(start)) if j not in old.assignment]
        equal(rows_at(new.centres, empty), rows_at(old.centres, empty))


@witness("k-means-local")
def k_means_can_settle_far_from_the_least_criterion() -> None:
    """On the corners of a 4 by 1 rectangle, k-means ends at J = 16 if it starts from the ends of
    a short side. From those of a long side it ends at J = 1, the least of all.
    """
    X = matrix([[0, 0], [0, 1], [4, 0], [4, 1]])
    least = min(k_means_criterion(X, assignment) for assignment in product((0, 1), repeat=4))

    equal(k_means_criterion(X, found_from(X, rows_at(X, [0, 1]))), 16)
    equal(k_means_criterion(X, found_from(X, rows_at(X, [0, 2]))), least, 1)


@law("k-means-minimum-distance")
def the_assignment_step_is_the_minimum_distance_classifier(draw: Draw) -> None:
    """k-means assigns each row as the minimum-distance classifier of the centres does, ties too."""
    X, centres = rows_and_centres(draw)
    classifier = MinimumDistanceClassifier(range(len(centres)), centres)

    equal(k_means_assignment(X, centres), [classifier(x).label for x in X])


@witness("k-means-weaknesses")
def unlike_sizes_spreads_or_scales_can_each_mislead_k_means() -> None:
    """Three pairs of classes that k-means finds are missed once one class is ten times as large,
    or seven times as wide, or one feature is in units a hundredth the size. That is so for the
    best result of all starts from two rows, and its J is below that of the true classes.
    """

    def finds(first: list[list[int]], second: list[list[int]]) -> bool:
        X, truth = matrix(first + second), [0] * len(first) + [1] * len(second)
        starts = combinations(sorted(set(map(tuple, X))), 2)
        results = [found_from(X, matrix(start)) for start in starts]
        best = min(results, key=lambda result: k_means_criterion(X, result))
        ascending(k_means_criterion(X, best), k_means_criterion(X, truth))
        return are_one_partition(best, truth)

    equal([finds([[-3], [3]] * size, [[10]]) for size in (1, 10)], [True, False])
    equal([finds([[-spread], [spread]], [[9], [11]]) for spread in (1, 7)], [True, False])
    equal([finds([[0, 0], [0, unit]], [[4, 0], [4, unit]]) for unit in (1, 100)], [True, False])


@law("k-means-weaknesses")
def k_means_finds_tight_classes_that_are_far_apart(draw: Draw) -> None:
    """Let n rows lie within r of the centres of their classes, and rows of different classes more
    than r sqrt(2n) apart. Then the classes alone minimise J, and k-means finds them if it
    starts from a row of each.

    Their J is at most n r^2, and a cluster with rows of two classes has more. Here r^2 = 18,
    n <= 12, and the rows of different classes are 24 or more apart.
    """
    c, size, d = draw.whole("classes", 2, 4), draw.whole("size", 1, 3), draw.whole("features", 1, 2)
    centres = draw("centres / 30", grid_rows(c, d, distinct=True))
    truth = [*range(c)] * size
    offsets = draw("offsets", grid_rows(len(truth), d))
    X = matrix([moved(x, 30, centres[i]) for x, i in zip(offsets, truth, strict=True)])
    other = any_assignment(draw, len(X), c)

    equal(found_from(X, rows_at(X, range(c))), truth)
    if not are_one_partition(other, truth):
        strictly_ascending(k_means_criterion(X, truth), k_means_criterion(X, other))
