"""Sections 6.3 and 6.5: the solutions of (6.4), and Kesler's reduction of (6.7) to it."""

from hahmo.laws.claims import differ, equal, holds
from hahmo.laws.draws import grid_rows, moved, not_zero
from hahmo.laws.law import Draw, law
from hahmo.notes.linear import (
    kesler_vectors,
    misclassified,
    separates,
    separates_classes,
    signed_samples,
    signed_separability,
)
from hahmo.numeric import Matrix, Vector, dot, matrix, scaled, times, vector
from hahmo.strategies import points, positives, separable_sets


def a_solution(Y: Matrix) -> Vector:
    """Weights with a'y > 0 for each row y of signed samples that were built to have some."""
    a = vector(signed_separability(Y).weights or [0] * len(Y[0]))
    holds(min(times(Y, a)) > 0, "no solution of (6.4) is found")
    return a


def end_to_end(A: Matrix) -> Vector:
    return vector([weight for a in A for weight in a])


@law("separator-not-unique")
def just_the_positive_multiples_of_a_solution_are_solutions(draw: Draw) -> None:
    """If a solves (6.4), so does k a for k > 0. For k <= 0 every sample is misclassified."""
    Y = signed_samples(*draw("X, y", separable_sets()))
    a, k = a_solution(Y), draw("k", positives())

    equal(misclassified(Y, scaled(a, k)), [])
    equal(misclassified(Y, scaled(a, 0)), misclassified(Y, scaled(a, -k)), range(len(Y)))


@law("separator-not-unique")
def other_hyperplanes_separate_the_classes_too(draw: Draw) -> None:
    """A solution of (6.4) stays one when it is moved a little in any direction. So separable
    classes have infinitely many separating hyperplanes.

    A step is little if it changes no a'y by as much as the least of them.
    """
    X, y = draw("X, y", separable_sets())
    Y = signed_samples(X, y)
    a = a_solution(Y)
    direction = draw("direction", points(len(a)).map(not_zero))
    threshold_alone = vector([1] + [0] * len(X[0]))

    for v in direction, threshold_alone:
        b = moved(a, min(times(Y, a)) / (1 + max(map(abs, times(Y, v)))), v)
        w0, *w = b
        holds(separates(X, y, w, w0))
    differ(dot(a, b) ** 2, dot(a, a) * dot(b, b))  # the last b is no multiple of a


@law("kesler")
def weights_separate_the_classes_iff_they_solve_keslers_problem(draw: Draw) -> None:
    """a_1 ... a_c satisfy (6.7) iff, end to end, they satisfy (6.4) on Kesler's vectors."""
    c = draw.whole("classes", 2, 3)
    X, y = draw("X, y", separable_sets(c, rows=2))
    Y, size = kesler_vectors(X, y), len(X[0]) + 1
    solution = list(a_solution(Y))

    holds(separates_classes(X, y, matrix([solution[i * size :][:size] for i in range(c)])))
    A = draw("other weights", grid_rows(c, size))
    equal(separates_classes(X, y, A), not misclassified(Y, end_to_end(A)))
