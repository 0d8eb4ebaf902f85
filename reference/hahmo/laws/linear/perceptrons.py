"""Sections 6.4.2 and 6.5: a perceptron stops iff the classes are linearly separable."""

from fractions import Fraction
from itertools import pairwise

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, holds, strictly_ascending
from hahmo.laws.draws import grid_points, grid_rows, moved
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.linear.separability import a_solution, end_to_end
from hahmo.notes.decision import MinimumDistanceClassifier, squared_norm
from hahmo.notes.linear import (
    augmented,
    convex_combination,
    kesler_vectors,
    misclassified,
    multiclass_perceptron_steps,
    perceptron_steps,
    separates,
    separates_classes,
    signed_samples,
)
from hahmo.notes.linear.descent import SEPARATED
from hahmo.numeric import Matrix, Scalar, Vector, dot, last, matrix, minus, scaled, times
from hahmo.numeric.iteration import LIMIT_REACHED
from hahmo.strategies import labelled_samples, points, positives, probabilities, separable_sets

FEW = st.integers(1, 3)


def countdown(Y: Matrix, rate: Scalar, path: list[Vector]) -> list[Scalar]:
    """For each a of a path: a value that is never negative, and that each step lowers by 1 or more.

    It is |a - k u|^2 / (rate^2 n R^2). Here u is a solution, R the length of the longest of the n
    samples, and k = rate n R^2 / min u'y. A step that adds m misclassified samples lowers the
    numerator by at least 2 rate m k min u'y - (rate m R)^2, which is m denominators or more.
    """
    u, reach = a_solution(Y), rate * len(Y) * max(map(squared_norm, Y))
    goal = scaled(u, reach / min(times(Y, u)))
    return [squared_norm(minus(a, goal)) / (rate * reach) for a in path]


def well_separated(draw: Draw, c: int) -> tuple[Matrix, list[int]]:
    """Separable classes of small whole numbers, whose margin is wide enough for a short run."""
    d = draw.whole("features", 1, 2)
    centres = draw("one row of each class", grid_rows(c, d, distinct=True))
    nearest = MinimumDistanceClassifier(range(c), centres)
    others = draw("more rows, unless they tie", st.lists(grid_points(d), max_size=4))
    X = matrix([x for x in [*centres, *others] if len(nearest(x).admissible) == 1])
    return X, [nearest(x).label for x in X]


def overlapping(draw: Draw, c: int) -> tuple[Matrix, list[int]]:
    """Any classes, and a row of class 1 between two rows of class 0."""
    X, y = draw("X, y", labelled_samples(c, rows=FEW))
    r1, r2 = X[y.index(0)], draw("another row of class 0", points(len(X[0])))
    between = convex_combination(r1, r2, draw("share", probabilities()))
    return matrix([*X, r2, between]), [*y, 0, 1]


def multiclass_start(draw: Draw, X: Matrix, c: int) -> tuple[Matrix, bool]:
    return draw("start", grid_rows(c, len(X[0]) + 1)), draw("all rivals", st.booleans())


@law("perceptron-converges")
def each_batch_step_counts_down_to_a_solution(draw: Draw) -> None:
    """On separable data, however narrow the margin, each step lowers a value that cannot be
    negative by 1 or more. So there are finitely many steps, from any start and at any rate.
    """
    Y = signed_samples(*draw("X, y", separable_sets(rows=FEW)))
    start, rate = draw("start", points(len(Y[0]))), draw("rate", positives())
    path = [step.state for step in perceptron_steps(Y, start, rate, limit=20)]

    for before, after in pairwise(countdown(Y, rate, path)):
        ascending(after + 1, before)


@law("perceptron-converges")
def the_batch_perceptron_stops_at_a_solution(draw: Draw) -> None:
    """On separable data the perceptron stops at weights that separate the classes strictly. It
    takes no more steps than the countdown at its start allows.
    """
    X, y = well_separated(draw, 2)
    Y = signed_samples(X, y)
    start, rate = draw("start", grid_points(len(Y[0]))), draw("rate", positives())
    [bound] = countdown(Y, rate, [start])

    end = last(perceptron_steps(Y, start, rate, limit=int(bound)))

    equal(end.stopped, SEPARATED)
    holds(separates(X, y, end.state[1:], end.state[0]))


@law("perceptron-non-separable")
def the_batch_perceptron_never_stops_on_overlapping_classes(draw: Draw) -> None:
    """If the classes are not separable, any weights misclassify a sample, so no step is the
    last.
    """
    Y = signed_samples(*overlapping(draw, 2))
    start = draw("start", st.just([Fraction()] * len(Y[0])) | points(len(Y[0])))
    rate = draw("rate", positives())
    steps = list(perceptron_steps(Y, start, rate, limit=20))

    holds(all(misclassified(Y, step.state) for step in steps))
    equal(steps[-1].stopped, LIMIT_REACHED)


@law("multiclass-perceptron-converges")
def each_balanced_sweep_counts_down_to_a_solution(draw: Draw) -> None:
    """A balanced update is a perceptron step on Kesler's vectors. So on separable classes each
    sweep lowers a value that cannot be negative by 1 or more, and there are finitely many.
    """
    c = draw.whole("classes", 2, 4)
    X, y = draw("X, y", separable_sets(c, st.integers(1, 2), rows=2))
    steps = multiclass_perceptron_steps(X, y, *multiclass_start(draw, X, c), limit=5)
    path = [end_to_end(step.state) for step in steps]

    for before, after in pairwise(countdown(kesler_vectors(X, y), 1, path)):
        ascending(after + 1, before)


@law("multiclass-perceptron-converges")
def the_balanced_perceptron_stops_on_separable_classes(draw: Draw) -> None:
    """On separable classes the balanced rule stops at weights that satisfy (6.7), whether it
    corrects the strongest rival or all of them.
    """
    c = draw.whole("classes", 2, 3)
    X, y = well_separated(draw, c)
    start, all_rivals = multiclass_start(draw, X, c)
    Y = kesler_vectors(X, y)
    [bound] = countdown(Y, 1, [end_to_end(start)])

    end = last(multiclass_perceptron_steps(X, y, start, all_rivals, limit=int(bound)))

    equal(end.stopped, SEPARATED)
    strictly_ascending(0, min(times(Y, end_to_end(end.state))))


@law("multiclass-perceptron-converges")
def the_balanced_perceptron_never_stops_on_overlapping_classes(draw: Draw) -> None:
    """If the classes are not separable, no weights satisfy (6.7), and no sweep is the last."""
    c = draw.whole("classes", 2, 4)
    X, y = overlapping(draw, c)
    steps = list(multiclass_perceptron_steps(X, y, *multiclass_start(draw, X, c), limit=3))

    holds(not any(separates_classes(X, y, step.state) for step in steps))
    equal(steps[-1].stopped, LIMIT_REACHED)


@witness("multiclass-perceptron-converges")
def the_printed_rule_cycles_where_the_balanced_rule_stops() -> None:
    """Five classes of one point each, at -2 to 2, are separable. The printed rule, which takes y
    from every rival but adds it once, is after eight sweeps where it was after six, but for a
    shift common to all classes, which changes no comparison (erratum A11).
    """
    X, y, zero = matrix([[x] for x in range(-2, 3)]), range(5), matrix([[0, 0]] * 5)
    A, after = list(zero), {}
    for sweep in range(1, 9):
        for i, sample in enumerate(map(augmented, X)):
            rivals = [j for j in y if j != i and dot(A[j], sample) >= dot(A[i], sample)]
            for j, sign in [(i, 1)] * bool(rivals) + [(j, -1) for j in rivals]:
                A[j] = moved(A[j], sign, sample)
        after[sweep] = list(A)

    equal(list(map(minus, after[8], after[6])), [[-1, 0]] * 5)
    holds(not any(separates_classes(X, y, after[sweep]) for sweep in (6, 7)))
    for all_rivals in False, True:
        equal(last(multiclass_perceptron_steps(X, y, zero, all_rivals)).stopped, SEPARATED)
