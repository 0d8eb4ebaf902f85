"""Section 6.6: least squares, and how it approximates the Bayes discriminant."""

from fractions import Fraction
from random import Random

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, within
from hahmo.laws.draws import moved
from hahmo.laws.law import Draw, hoeffding_margin, law, simulation
from hahmo.notes.decision import squared_norm
from hahmo.notes.linear import (
    augmented,
    least_squares_weights,
    signed_samples,
    squared_error,
    squared_residual_norm,
)
from hahmo.notes.probability import evidence, posteriors
from hahmo.numeric import Scalar, Vector, dot, matrix, minus, rows_at, times, total
from hahmo.strategies import labelled_samples, points, samples


@law("6.10")
def no_weights_have_a_smaller_squared_error(draw: Draw) -> None:
    """For the a of (6.10) and any b, J_s(b) = J_s(a) + |Y(b - a)|^2, in the form (6.8) or (6.9).
    So a is a minimiser, and the only one iff Y has the rank d + 1.
    """
    Y = signed_samples(*draw("X, y", labelled_samples(2, rows=st.integers(1, 4))))
    a, b = least_squares_weights(Y), draw("b", points(len(Y[0])))
    excess = squared_norm(times(Y, minus(b, a)))

    equal(squared_error(Y, b), squared_residual_norm(Y, b), squared_error(Y, a) + excess)


@law("least-squares-bayes")
def least_squares_is_the_best_linear_fit_to_the_bayes_discriminant(draw: Draw) -> None:
    """If a sample has exactly the frequencies of a problem, as it does in the limit, then a'y is
    the linear function nearest to P(w_1 | x) - P(w_2 | x) in mean square.
    """
    support = draw("points", samples(st.integers(1, 5), st.integers(1, 2)))
    rows = st.lists(st.integers(0, len(support) - 1), min_size=1, max_size=8)
    classes = draw("the points of each class, with repeats", st.tuples(rows, rows))
    X = rows_at(support, classes[0] + classes[1])
    y = [i for i, part in enumerate(classes) for _ in part]
    priors = [Fraction(len(part), len(y)) for part in classes]

    def mean_square_gap(a: Vector) -> Scalar:
        terms = []
        for k in {*classes[0], *classes[1]}:
            masses = [Fraction(part.count(k), len(part)) for part in classes]
            P1, P2 = posteriors(priors, masses)
            gap = dot(a, augmented(support[k])) - (P1 - P2)
            terms.append(evidence(priors, masses) * gap**2)
        return total(terms)

    a = least_squares_weights(signed_samples(X, y))
    v = draw("direction", points(len(a)))

    # A convex parabola that is level either side of a point is least there.
    equal(mean_square_gap(moved(a, 1, v)), mean_square_gap(moved(a, -1, v)))
    ascending(mean_square_gap(a), mean_square_gap(moved(a, 1, v)))


@simulation("least-squares-bayes")
def least_squares_on_a_large_sample_nears_the_best_linear_fit(random: Random) -> None:
    """Let x be -1, 0 or 1 with equal chances, and P(w_1 | x) - P(w_2 | x) be -1/2, 1 and 1/2
    there. The best linear fit is 1/3 + x/2, and the weights from a large sample are near it.

    Their error e solves (Y'Y / n) e = the mean of y (1 - best'y), whose terms lie within 2 of
    their expectation 0. Y'Y / n estimates diag(1, 2/3), by the means of x and x^2. With
    Hoeffding's margin h on these four means, no entry of e is over 4h / (2/3 - 3h).
    """
    n, best = 100_000, [Fraction(1, 3), Fraction(1, 2)]
    outcomes = signed_samples(matrix([[-1], [0], [1], [-1], [1]]), [1, 1, 1, 2, 2])
    Y = rows_at(outcomes, random.choices(range(5), weights=[1, 4, 3, 3, 1], k=n))
    h = hoeffding_margin(n)

    for weight, limit in zip(least_squares_weights(Y), best, strict=True):
        within(4 * h / (Fraction(2, 3) - 3 * h), weight, limit)
