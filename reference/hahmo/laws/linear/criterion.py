"""Sections 6.4.1 and 6.4.2: the perceptron criterion and its gradient."""

from fractions import Fraction

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, within
from hahmo.laws.draws import grid_points, grid_rows, moved, not_zero
from hahmo.laws.law import Draw, law
from hahmo.notes.linear import error_count, perceptron_criterion, perceptron_gradient, projection
from hahmo.numeric import Matrix, Vector, dot, matrix, minus, scaled, times, total
from hahmo.strategies import points


def samples_and_weights(draw: Draw) -> tuple[Matrix, Vector]:
    d = draw.whole("weights", 2, 4)
    Y = draw("Y", grid_rows(draw.whole("rows", 1, 6), d))
    return Y, draw("a", grid_points(d).map(not_zero))


@law("perceptron-criterion-properties")
def the_perceptron_criterion_is_continuous(draw: Draw) -> None:
    """|J_p(a) - J_p(b)| <= sum over j of |(a - b)'y_j|, also where a sample changes sides."""
    Y, a = samples_and_weights(draw)
    a = projection(a, Y[0], 0) if any(Y[0]) and draw("on an edge", st.booleans()) else a
    step = Fraction(1, 10 ** draw.whole("decimals", 0, 20))
    b = moved(a, step, draw("direction", points(len(a))))

    bound = total(map(abs, times(Y, minus(a, b))))
    within(bound, perceptron_criterion(Y, a), perceptron_criterion(Y, b))


@law("perceptron-criterion-properties")
def the_perceptron_criterion_is_zero_iff_no_margin_is_negative(draw: Draw) -> None:
    """J_p >= 0, and J_p = 0 iff every a'y_j >= 0: at the solutions of (6.4), but also at a = 0
    and where a margin is 0, which are not solutions.
    """
    Y, a = samples_and_weights(draw)
    turned = [y if dot(a, y) >= 0 else scaled(y, -1) for y in Y]
    with_a_zero_margin = matrix([*turned, projection(Y[0], a, 0)])

    ascending(0, perceptron_criterion(Y, a))
    equal(perceptron_criterion(Y, a) == 0, min(times(Y, a)) >= 0)
    equal(perceptron_criterion(turned, a), 0)
    for samples, weights in (Y, scaled(a, 0)), (with_a_zero_margin, a):
        equal(perceptron_criterion(samples, weights), 0)
        ascending(1, error_count(samples, weights))


@law("6.6")
def the_perceptron_gradient_is_a_subgradient(draw: Draw) -> None:
    """J_p(b) >= J_p(a) + (b - a)' grad J_p(a) for all a and b, at the corners of J_p too."""
    Y, a = samples_and_weights(draw)
    b = draw("b", points(len(a)))

    tangent = perceptron_criterion(Y, a) + dot(minus(b, a), perceptron_gradient(Y, a))
    ascending(tangent, perceptron_criterion(Y, b))
