import math
import pickle
from fractions import Fraction as F

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.notes import estimation as e
from hahmo.notes.estimation import TrainingSet
from hahmo.numeric import InvalidInput

points = st.tuples(st.integers(-3, 3), st.integers(-3, 3))
samples = st.lists(points, min_size=1, max_size=6)
widths = st.sampled_from([0.01, 0.3, 1, 2, 4, 50])


def two_classes(A, B):
    return TrainingSet([*A, *B], [0] * len(A) + [1] * len(B))


@given(samples, points, widths)
def test_hypercube_by_enumeration(X, x, h):
    k = sum(max(abs(a - b) for a, b in zip(row, x, strict=True)) * 2 <= h for row in X)
    due = float(k / (len(X) * F(h) ** 2))
    assert e.cube_count(X, x, h) == k
    assert e.hypercube_density(X, x, h) == e.parzen_estimate(X, x, h, e.hypercube_window) == due


@given(samples, points, widths)
def test_the_two_forms_of_the_normal_estimate_agree(X, x, h):
    assert e.parzen_density(X, x, h) == e.parzen_estimate(X, x, h, e.normal_window)


@given(samples, samples, points, widths | st.tuples(widths, widths))
def test_the_frequencies_cancel(A, B, x, h):
    D = two_classes(A, B)
    assert e.parzen_classifier(D, h)(x) == e.pooled_parzen_decision(D, x, h)


@given(samples, samples, points, st.sampled_from([1e-3, 1e-200]))
def test_narrow_windows_compare_the_distances_in_order(A, B, x, h):
    a, b = ([*sorted((u - x[0]) ** 2 + (v - x[1]) ** 2 for u, v in X), math.inf] for X in (A, B))
    due = (0,) if a < b else (1,) if b < a else (0, 1)
    assert e.parzen_classifier(two_classes(A, B), h)(x).admissible == due


def test_a_huge_window_sees_the_sums_of_squares():
    assert e.parzen_classifier(two_classes([[0], [5]], [[3], [3]]), 1e300)([0]).admissible == (1,)


def test_the_ends_of_the_float_range():
    X = [[i] for i in range(200)]
    assert e.parzen_density(X, [1e308], 5e-324) == 0
    assert e.parzen_log_density(X, [1e308], 5e-324) == -math.inf
    assert e.parzen_classifier(two_classes(X, X[1:]), 5e-324)([1e308]).admissible == (0,)
    with pytest.raises(InvalidInput, match="too extreme"):
        e.parzen_log_density(X, [0.5], "1e-9000")


def test_where_every_window_vanishes():
    classifier = e.parzen_classifier(two_classes([[0]], [[3]]), 1, window=e.hypercube_window)
    assert (classifier([3.5]).admissible, classifier([9]).admissible) == ((1,), (0, 1))
    with pytest.raises(InvalidInput, match="evidence is 0"):
        classifier.posteriors([9])


def test_a_foreign_window_and_a_width_for_each_class():
    D = two_classes([[0]], [[1]])
    classifier = e.parzen_classifier(D, [2, 4], [F(1, 3), F(2, 3)], lambda u: 1 - abs(u[0]))
    assert classifier.densities([0]) == (F(1, 2), F(3, 16))
    assert classifier.posteriors([0]) == (F(4, 7), F(3, 7))


def test_a_classifier_can_be_pickled():
    classifier = e.parzen_classifier(two_classes([[0]], [[3]]), 1)
    assert pickle.loads(pickle.dumps(classifier)).posteriors([1]) == classifier.posteriors([1])


def test_fault_kde_cube_volume():
    assert e.hypercube_density([[0, 0]], [0.8, 0.8], 2) == 0.25


def test_fault_kde_empty_window():
    assert [e.hypercube_density([[0], [1], [3]], [x], 2) for x in (0.5, 10)] == [1 / 3, 0]


def cosine_estimate(d, sphere):
    mass = float(sphere * mpmath.quad(lambda r: r ** (d - 1) * mpmath.cospi(r / 2), [0, 1]))
    return e.parzen_estimate(
        [[0] * d], [0] * d, 1, lambda u: math.cos(math.pi * min(1, math.hypot(*u)) / 2) / mass
    )


def test_fault_kde_cosine_2d():
    assert cosine_estimate(2, 2 * math.pi) == pytest.approx(0.6879845984710271653, rel=1e-14)


def test_fault_kde_cosine_4d():
    assert cosine_estimate(4, 2 * math.pi**2) == pytest.approx(0.68385944005714036, rel=1e-14)


def test_erratum_a7():
    # With h_1 / sqrt(n), n V_n would stay at 1 in the plane.
    assert [n * e.parzen_width(F(1), n, 2) ** 2 for n in (16, 10**4, 10**8)] == [4, 100, 10**4]


def test_erratum_a8():
    assert e.expanded_response([1, 0], [1, 0], 1) == e.window_response([1, 0], [1, 0], 1) == 1


def test_the_three_responses_agree_on_unit_vectors():
    x, y, h = [F(3, 5), F(4, 5)], [F(5, 13), F(-12, 13)], F(1, 2)
    with mpmath.workdps(50):
        due = float(mpmath.exp(mpmath.mpf(-392) / 65))
    assert e.window_response(x, y, h) == e.expanded_response(x, y, h) == due
    assert e.pattern_activation(F(-33, 65), h) == due


def test_erratum_b13():
    D = two_classes([[1, 0]], [["0.6", "0.8"], ["0.6", "-0.8"]])
    network = e.probabilistic_network(D, 1)
    assert network.class_sums([1, 0]) == pytest.approx((1, 1.340640), abs=1e-6)
    assert network([1, 0]).label == 1
    assert e.parzen_classifier(D, 1, [0.5, 0.5])([1, 0]).label == 0


def test_the_network_is_parzen_on_the_scaled_data():
    A, B, x = [[3, 4], [-5, 12]], [[8, -6], [0, 2], [-7, 0]], [24, 7]
    scaled = [[e.unit_vector(list(map(F, row))) for row in X] for X in (A, B, [x])]
    due = e.parzen_classifier(two_classes(*scaled[:2]), 0.7).posteriors(scaled[2][0])
    assert e.probabilistic_network(two_classes(A, B), 0.7).posteriors(x) == due


def test_the_network_knows_its_ties():
    A, B = [[1, 1], [-1, 2]], [[3, -3], [-2, 4]]
    assert e.probabilistic_network(two_classes(A, B), 0.001)([1, 0]).admissible == (0, 1)
    B[1] = [-2, 5]
    assert e.probabilistic_network(two_classes(A, B), 0.001)([1, 0]).admissible == (1,)


D = two_classes([[1, 0]], [[0, 1]])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: e.parzen_density([[0]], [0], 0), "h is 0"),
        (lambda: e.hypercube_density([[0]], [0, 0], 1), "x is for 2 features"),
        (lambda: e.parzen_estimate([[0]], [0], 1, lambda u: -1), "result of window is -1"),
        (lambda: e.parzen_classifier(D, [1]), "h needs one value per class"),
        (lambda: e.parzen_classifier(D, [1, -1]), r"h\[1\] is -1"),
        (lambda: e.parzen_classifier(D, None), "h must be a number"),
        (lambda: e.parzen_classifier(D, 1, [1]), "priors needs one value per class"),
        (lambda: e.parzen_classifier(D, 1, window="normal"), "window must be a function"),
        (lambda: e.parzen_classifier(D, 1)([0]), "x is for 1 feature"),
        (lambda: e.pooled_parzen_decision(D, [0], 1), "x is for 1 feature"),
        (lambda: e.probabilistic_network(D, 1)([0, 0]), "x is the zero vector"),
        (lambda: e.probabilistic_network(D, 1)([1]), "x is for 1 feature"),
        (lambda: e.probabilistic_network(two_classes([[1]], [[0]]), 1), "class 1 has a zero"),
        (lambda: e.unit_vector([0]), "x is the zero vector"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


def test_the_pooled_decision_divides_by_the_volume_of_each_window():
    # In the plane, one sample in a cube of side 1 outweighs three in a cube of side 2: 1 > 3/4.
    D = TrainingSet([[0, 0]] * 4, ["a", "b", "b", "b"])
    assert e.pooled_parzen_decision(D, [0, 0], [1, 2], e.hypercube_window) == ("a", ("a",))
