"""Chapter 6 as printed is false. The cycle of A11 is in tests/notes/test_linear.py."""

from fractions import Fraction as F
from itertools import combinations

import pytest

from hahmo import InvalidInput
from hahmo.notes import linear
from hahmo.notes.decision import GaussianClassifier
from hahmo.numeric import determinant, dot, matrix, solve, vector
from hahmo.numeric.least_squares import gram

X, LABELS = [[1, 1], [2, 2], [2, 1], [1, -1], [1, -2], [2, -2]], [1, 1, 1, 2, 2, 2]


def test_erratum_a9_the_printed_threshold_is_not_the_bayes_rule():
    mean1, mean2, x = 3, 1, F(3, 2)
    (w,), w0 = linear.two_class_normal_weights([mean1], [mean2], [[1]], [F(1, 2)] * 2)
    printed_w0 = -(mean1 - mean2) * w / 2
    bayes = GaussianClassifier([1, 2], [[mean1], [mean2]], [[[1]], [[1]]], [0.5, 0.5])

    assert bayes([x]).admissible == (2,)
    assert w * x + w0 < 0 < w * x + printed_w0


@pytest.mark.parametrize("a", [(-1, 0, 1), (0, 0, 0)])
def test_erratum_a10_the_printed_algorithm_stops_short_of_a_solution(a):
    Y = linear.signed_samples(X, LABELS)
    printed_errors = [y for y in Y if dot(a, y) < 0]

    assert printed_errors == [] and linear.perceptron_criterion(Y, a) == 0
    assert not linear.separates(X, LABELS, a[1:], a[0])


def test_erratum_a12_no_c_times_d_features_hold_keslers_vectors():
    c, d = 4, 1
    K = matrix(linear.kesler_vectors([[F(x)] for x in range(8)], [0, 0, 1, 1, 2, 2, 3, 3]))

    def has_independent_columns(k):
        choices = combinations(range(len(K[0])), k)
        return any(determinant(gram(matrix([[v[j] for j in js] for v in K]))) for js in choices)

    assert has_independent_columns(c * d + 1)
    assert has_independent_columns(6) and not has_independent_columns(7)


def test_erratum_b18_the_printed_inverse_need_not_exist():
    Y = matrix(linear.signed_samples([[F(1), 1], [2, 2], [3, 3]], [1, 1, 2]))

    assert determinant(gram(Y)) == 0
    with pytest.raises(InvalidInput, match="singular"):
        solve(gram(Y), vector([sum(column) for column in zip(*Y, strict=True)]))


def test_erratum_b23_the_criterion_has_no_gradient_at_a_zero_margin():
    def slope(h):
        return (
            linear.perceptron_criterion([[1]], [h]) - linear.perceptron_criterion([[1]], [0])
        ) / h

    assert [slope(h) for h in (-(2**-40), 2**-40)] == [-1, 0]


def test_erratum_b23_the_weights_can_rest_without_solving_anything():
    Y, a = linear.signed_samples([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, 2, 2]), (0, 0, 0)

    assert linear.descent_step(a, linear.perceptron_gradient(Y, a), 1) == a
    assert linear.error_count(Y, a) == 4
