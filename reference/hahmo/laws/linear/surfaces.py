"""Sections 6.1 and 6.2: decision surfaces are hyperplanes, and the weights are their normals."""

from itertools import product

from hypothesis import strategies as st

from hahmo.laws.claims import equal, holds
from hahmo.laws.draws import grid_points, moved, not_zero
from hahmo.laws.law import Draw, law, witness
from hahmo.notes.decision import gaussian_discriminant, linear_discriminant
from hahmo.notes.linear import (
    LinearClassifier,
    on_decision_surface,
    projection,
    signed_distance,
    two_class_normal_weights,
    two_class_reduction,
)
from hahmo.notes.linear.geometry import from_augmented
from hahmo.numeric import Scalar, Vector, dot, matrix, minus, sqrt, vector
from hahmo.strategies import distributions, matrices, numbers, points, positive_definite


def any_linear_classifier(draw: Draw) -> tuple[LinearClassifier, Vector]:
    """Two to five classes in one to three dimensions, and a corner where several often tie."""
    corner = draw("corner", grid_points(draw.whole("features", 1, 3)))
    through_the_corner = grid_points(len(corner)).map(lambda w: [-dot(w, corner), *w])
    anywhere = st.tuples(numbers(), grid_points(len(corner))).map(lambda a: [a[0], *a[1]])
    A = draw(
        "w0 and w of each class", st.lists(through_the_corner | anywhere, min_size=2, max_size=5)
    )
    return from_augmented(range(len(A)), A), corner


def any_hyperplane(draw: Draw) -> tuple[Vector, Scalar]:
    return draw("w", points(st.integers(1, 4)).map(not_zero)), draw("w0", numbers())


def hyperplane_between(classifier: LinearClassifier, i: int, j: int) -> tuple[Vector, Scalar]:
    w, w0 = classifier.weights, classifier.thresholds
    return two_class_reduction(w[i], w0[i], w[j], w0[j])


@law("two-class-normal-weights")
def two_normal_classes_with_one_covariance_need_one_linear_discriminant(draw: Draw) -> None:
    """For two normal classes with a common covariance, g_1(x) - g_2(x) = w'x + w0."""
    cov = draw("cov", positive_definite())
    means, x = draw("means", matrices(2, len(cov))), draw("x", points(len(cov)))
    priors = draw("priors", distributions(2, positive=True))

    w, w0 = two_class_normal_weights(means[0], means[1], cov, priors)
    g1, g2 = (gaussian_discriminant(x, means[i], cov, priors[i]) for i in (0, 1))

    equal(linear_discriminant(x, w, w0), g1 - g2)


@law("weight-is-normal")
def the_weight_vector_is_normal_to_the_decision_surface(draw: Draw) -> None:
    """If x1 is on the decision surface, then x2 is on it iff w'(x1 - x2) = 0."""
    w, w0 = any_hyperplane(draw)
    p1, p2 = draw("points to project", matrices(2, len(w)))
    x1, x2 = projection(p1, w, w0), projection(p2, w, w0)

    holds(on_decision_surface(x1, w, w0) and on_decision_surface(x2, w, w0))
    equal(dot(w, minus(x1, x2)), 0)
    equal(on_decision_surface(p2, w, w0), dot(w, minus(x1, p2)) == 0)


@law("signed-distance")
def a_point_is_its_signed_distance_along_the_normal_from_its_projection(draw: Draw) -> None:
    """If w is not 0, then x = x_p + r w / |w|."""
    w, w0 = any_hyperplane(draw)
    x = draw("x", points(len(w)))

    equal(x, moved(projection(x, w, w0), signed_distance(x, w, w0) / sqrt(dot(w, w)), w))


@law("multiclass-surfaces")
def two_regions_meet_on_the_hyperplane_of_their_difference(draw: Draw) -> None:
    """Where classes i and j tie for the lead, (w_i - w_j)'x + w_i0 - w_j0 = 0. Where i leads and
    j does not, that value is positive.
    """
    classifier, corner = any_linear_classifier(draw)

    for x in corner, draw("x", points(len(corner))):
        leaders = classifier(x).admissible
        for i, j in product(leaders, classifier.classes):
            w, w0 = hyperplane_between(classifier, i, j)
            equal(on_decision_surface(x, w, w0), j in leaders)
            equal(linear_discriminant(x, w, w0) > 0, j not in leaders)


@witness("multiclass-surfaces")
def the_surface_between_two_regions_can_be_only_part_of_their_hyperplane() -> None:
    """With g = (x_1, -x_1, x_2 - 1), the first two regions meet on x_1 = 0, but only up to
    x_2 = 1.
    """
    classifier = LinearClassifier(range(3), matrix([[1, 0], [-1, 0], [0, 1]]), vector([0, 0, -1]))
    line = matrix([[0, 0], [0, 1], [0, 2]])

    holds(all(on_decision_surface(x, *hyperplane_between(classifier, 0, 1)) for x in line))
    equal([classifier(x).admissible for x in line], [(0, 1), (0, 1, 2), (2,)])
