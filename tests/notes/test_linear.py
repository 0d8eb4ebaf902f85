"""Sections 6.1 to 6.5: geometry, separability and the perceptrons."""

import random
from fractions import Fraction as F
from itertools import product
from math import inf, nextafter

import mpmath
import pytest

from hahmo.data import load
from hahmo.notes import linear as L
from hahmo.notes.decision import gaussian_discriminant
from hahmo.notes.estimation import TrainingSet
from hahmo.notes.evaluation import leave_one_out
from hahmo.notes.linear import ending
from hahmo.numeric import InvalidInput, digits, last
from opaque import Opaque

X = [[1, 1], [2, 2], [2, 1], [1, -1], [1, -2], [2, -2]]
LABELS = [1, 1, 1, 2, 2, 2]
Y = ((1, 1, 1), (1, 2, 2), (1, 2, 1), (-1, -1, 1), (-1, -1, 2), (-1, -2, 2))
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]


def g(a, x):
    return sum(F(w) * F(v) for w, v in zip(a, [1, *x], strict=True))


def separated(X, y, a):
    return all(g(a, x) * (1 if k == min(y) else -1) > 0 for x, k in zip(X, y, strict=True))


def all_separated(X, y, A):
    a = dict(zip(sorted(set(y)), A, strict=True))
    return all(g(a[i], x) > g(a[j], x) for x, i in zip(X, y, strict=True) for j in a if j != i)


def test_erratum_a9():
    assert L.two_class_normal_weights([3], [1], [[1]], [0.5, 0.5]) == ((2,), -4)


def test_normal_weights_give_the_difference_of_the_discriminants():
    m1, m2, cov, x = [1, 2], [-3, 5], [[2, 1], [1, 3]], [0.5, -7]
    w, w0 = L.two_class_normal_weights(m1, m2, cov, [0.25, 0.75])
    difference = gaussian_discriminant(x, m1, cov, 0.25) - gaussian_discriminant(x, m2, cov, 0.75)
    assert float(g([w0, *w], x)) == pytest.approx(difference, rel=1e-14)
    assert L.two_class_normal_weights(m1, m2, cov, [1, 0])[1] == inf
    assert L.two_class_normal_weights(m1, m2, cov, [0, 1])[1] == -inf


def test_distance_and_projection():
    x, w, w0 = [F(1, 3), 10**30], [F(2), F(-1, 7)], 5
    assert g([w0, *w], L.projection(x, w, w0)) == 0
    with mpmath.workdps(60):
        expected = (mpmath.mpf(17) / 3 - mpmath.mpf(10**30) / 7) * 7 / mpmath.sqrt(197)
        assert L.signed_distance(x, w, w0) == float(expected)


def test_erratum_b22():
    assert L.on_decision_surface([4], [0], 0) and not L.on_decision_surface([4], [0], 1)
    assert L.LinearClassifier([1, 2], [[1], [0]], [0, 0])([0]) == (1, (1, 2))


def test_a_ball_is_convex_and_a_ring_is_not():
    grid = list(product([F(-1), F(0), F(1)], repeat=2))
    assert L.convexity_counterexample(lambda x: x[0] ** 2 + x[1] ** 2 <= 1, grid) is None
    assert L.convexity_counterexample(lambda x: x[0] ** 2 + x[1] ** 2 >= 1, grid)


def test_example_augmentation_example():
    assert L.signed_samples(X, LABELS) == Y


def test_example_perceptron_example():
    steps = list(L.perceptron_steps(Y, [1, 1, 1]))
    assert steps == [(0, (1, 1, 1), None), (1, (-2, -3, 6), None), (2, (-1, -1, 7), "separated")]
    assert [L.misclassified(Y, step.state) for step in steps] == [(3, 4, 5), (2,), ()]
    assert [L.perceptron_criterion(Y, step.state) for step in steps] == [2, 2, 0]
    assert all(L.on_decision_surface(x, [-1, 7], -1) for x in ([-1, 0], [6, 1]))


def test_example_perceptron_example_strict():
    a, path = (1, 1, 1), []
    while wrong := [y for y in Y if g([0, *a], y) < 0]:
        path.append(a := tuple(map(sum, zip(a, *wrong, strict=True))))
    assert path == [(-1, -2, 4), (0, 0, 5)]
    assert [L.perceptron_criterion(Y, a) for a in path] == [1, 0]
    assert L.error_count(Y, a) == 0


def test_erratum_a10():
    a = [-1, 0, 1]
    assert L.perceptron_criterion(Y, a) == 0 and L.misclassified(Y, a) == (0, 2)
    end = last(L.perceptron_steps(Y, a))
    assert end.t > 0 and separated(X, LABELS, end.state)


def test_erratum_b23():
    steps = list(L.perceptron_steps(L.signed_samples(*XOR), [0, 0, 0], limit=2))
    assert [step.state for step in steps] == [(0, 0, 0)] * 3
    assert steps[-1].stopped == "limit reached"
    with pytest.raises(
        InvalidInput, match=r"^the classes are not linearly separable: no .*rows 1, 2, 3, 4 right"
    ) as caught:
        L.perceptron(*XOR)
    assert caught.value.rows == [0, 1, 2, 3]


def test_gradient_descent_on_a_quadratic():
    end = last(L.gradient_descent(lambda a: [2 * (a[0] - 3), a[1]], [F(0), 1], F(1, 3), limit=20))
    assert end == (20, (3 - F(3, 3**20), F(2, 3) ** 20), "limit reached")
    assert last(L.gradient_descent(lambda a: [2 * a[0]], [5], 0.5)) == (1, (0,), "stationary")


def test_fault_perceptron_early_stop():
    X, y = [[1], [2], [3], [4]], [0, 0, 0, 1]
    assert L.linear_separability(X, y) and separated(X, y, L.perceptron(X, y))


def test_the_threshold_functions_of_three_variables_number_104():
    cube = list(product([0, 1], repeat=3))
    labellings = [y for y in product([0, 1], repeat=8) if 0 < sum(y) < 8]
    separable = [y for y in labellings if L.linear_separability(cube, y)]
    assert len(separable) + 2 == 104
    assert all(separated(cube, y, L.perceptron(cube, y)) for y in separable)


def test_certificates_are_not_rounded():
    X, y = [[1.0], [nextafter(1, 2)]], [0, 1]
    w0, *w = L.linear_separability(X, y).weights
    assert separated(X, y, [w0, *w]) and L.separates(X, y, w, w0)


def test_multiclass_certificates_and_perceptron():
    draw, answers = random.Random(0), []
    for _ in range(60):
        c, d = draw.randint(2, 4), draw.randint(1, 2)
        y = [*range(c), *(draw.randrange(c) for _ in range(draw.randint(0, 4)))]
        X = [[draw.randint(-4, 4) / 2 for _ in range(d)] for _ in y]
        answers.append(bool(answer := L.multiclass_separability(X, y)))
        if answer:
            A = [answer.weights[i * (d + 1) :][: d + 1] for i in range(c)]
            assert all_separated(X, y, A) and L.separates_classes(X, y, A)
            assert all_separated(X, y, L.multiclass_perceptron(X, y))
        else:
            assert min(answer.witness) >= 0 and any(answer.witness)
            assert not any(
                g([0, *answer.witness], v) for v in zip(*L.kesler_vectors(X, y), strict=True)
            )
            with pytest.raises(InvalidInput, match="not linearly separable"):
                L.multiclass_perceptron(X, y, limit=3)
    assert 15 < sum(answers) < 45


def test_classes_that_are_separable_only_in_pairs():
    X, y = [[6, 4], [-4, -2], [-9, 0], [-6, -5], [3, 2], [-7, -6]], [0, 0, 1, 1, 2, 2]
    assert all(L.linear_separability(pair, y[:4]) for pair in (X[:4], X[2:], X[:2] + X[4:]))
    witness = L.multiclass_separability(X, y).witness
    assert min(witness) >= 0 and any(witness)
    assert not any(g([0, *witness], v) for v in zip(*L.kesler_vectors(X, y), strict=True))


def test_erratum_a11():
    X, y = [[-2], [-1], [0], [1], [2]], range(5)
    A, after = [(0, 0)] * 5, {}
    for sweep in range(1, 9):  # the printed rule
        for i, (x,) in enumerate(X):
            rivals = [j for j in y if j != i and g(A[j], [x]) >= g(A[i], [x])]
            for j, sign in [(i, 1)] * bool(rivals) + [(j, -1) for j in rivals]:
                A[j] = (A[j][0] + sign, A[j][1] + sign * x)
        after[sweep] = list(A)
    assert after[6] == [(-8, -2), (-7, -1), (-7, 0), (-7, 2), (-9, 5)]
    # A shift common to all classes changes no comparison, so the run repeats for ever.
    assert after[8] == [(w0 - 1, w) for w0, w in after[6]]
    assert not L.separates_classes(X, y, after[8])

    assert all_separated(X, y, L.multiclass_perceptron(X, y))
    for all_rivals, expected in ((False, 61), (True, 24)):
        A, updates = ((0, 0),) * 5, 0
        end = last(L.multiclass_perceptron_steps(X, y, A, all_rivals))
        for i in [*y] * end.t:
            A, before = L.multiclass_update(A, [1, *X[i]], i, all_rivals), A
            updates += before != A
        assert (updates, end.state, end.stopped) == (expected, A, "separated")
        assert all_separated(X, y, A)


def test_erratum_a12():
    vectors = L.kesler_vectors([[x] for x in range(8)], [0, 0, 1, 1, 2, 2, 3, 3])
    assert (len(vectors), len(vectors[0])) == (24, 8)
    assert vectors[9] == (-1, -3, 1, 3, 0, 0, 0, 0)


def test_weights_separate_after_rounding():
    e = F(1, 2**60)
    draw, closed = random.Random(0), 0
    for _ in range(150):
        X = [[draw.randint(-2, 2) + e * draw.randint(-1, 1) for _ in range(2)] for _ in range(4)]
        y = [0, 0, 1, 1]
        end = last(L.perceptron_steps(L.signed_samples(X, y), [F(0)] * 3, limit=20))
        if end.stopped == "separated":
            closed += not separated(X, y, [float(w) for w in end.state])
            a = L.perceptron(X, y, limit=200)
            assert separated(X, y, a) and separated(X, y, [float(w) for w in a])
    assert closed


def test_the_perceptron_is_the_end_of_gradient_descent_from_zero():
    draw = random.Random(1)
    for _ in range(20):
        X = [[F(draw.randint(-20, 20), 3) for _ in range(3)] for _ in range(12)]
        y = [int(x[0] - x[1] + 2 * x[2] > 1) for x in X]
        end = last(L.perceptron_steps(L.signed_samples(X, y), [0] * 4))
        assert (end.state, end.stopped) == (L.perceptron(X, y), "separated")


@pytest.mark.parametrize(("idle_features", "exact_tests"), [(0, 1), (9, 0)])
def test_the_exact_test_waits_longer_where_it_is_dearer(monkeypatch, idle_features, exact_tests):
    calls, exact_test = [], ending.multiclass_separability
    monkeypatch.setattr(
        ending, "multiclass_separability", lambda *args: calls.append(args) or exact_test(*args)
    )
    X, y = [[x] + [0] * idle_features for x in (5, 6)], [0, 1]
    assert 100 < last(L.perceptron_steps(L.signed_samples(X, y), [0] * len([1, *X[0]]))).t < 150
    assert separated(X, y, L.perceptron(X, y)) and len(calls) == exact_tests


def test_weights_do_not_overflow():
    X, y = [[1.7e308], [1.6e308], [-1.7e308]], [0, 0, 1]
    assert separated(X, y, L.perceptron(X, y))
    X, y = [[1.7e308, 0], [-1.7e308, 1.7e308], [-1.7e308, -1.7e308]], [0, 1, 2]
    assert all_separated(X, y, L.multiclass_perceptron(X, y))


@pytest.mark.parametrize("train", [L.perceptron, L.multiclass_perceptron])
@pytest.mark.parametrize("X", [[[1e8], [1e8 + 1]], [[1.0], [nextafter(1, 2)]]])
def test_a_narrow_margin_is_not_called_an_overlap(train, X):
    with pytest.raises(
        InvalidInput, match="limit of 150 steps; the classes are linearly separable"
    ):
        train(X, [0, 1], limit=150)


def test_no_verdict_is_given_where_the_exact_test_gives_up(monkeypatch):
    monkeypatch.setattr("hahmo.numeric.feasibility.UNITS_PER_EFFORT", 1)
    with pytest.raises(InvalidInput, match="limit of 0 steps; the data are too large"):
        L.perceptron(*XOR, limit=0)


def test_iris():
    iris = load("iris")
    with pytest.raises(InvalidInput, match="not linearly separable"):
        L.perceptron_classifier(TrainingSet(iris.X, iris.y))
    y = [int(label != "setosa") for label in iris.y]
    assert separated(iris.X, y, L.perceptron(iris.X, y))


def test_leave_one_out_with_a_class_that_vanishes():
    D = TrainingSet([[-5], [-4], [4], [5], [0]], ["a", "a", "b", "b", "c"])
    assert [d.label for d in leave_one_out(L.perceptron_classifier, D)][:4] == list("aabb")
    D = TrainingSet([[0], [1]], ["a", "b"])
    assert [d.label for d in leave_one_out(L.perceptron_classifier, D)] == ["b", "a"]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (L.perceptron, ([[1], [2]], [0, 0]), "y has 1 class"),
        (L.perceptron, ([[1], [2], [3]], [0, 1, 2]), "y has 3 classes"),
        (L.perceptron, ([[1], [2]], [0]), "y is for 1 row"),
        (L.perceptron, ([[1], [2]], [0, 1], -1), "limit is -1"),
        (L.kesler_vectors, ([[1]], [0]), "y has 1 class"),
        (L.kesler_vectors, ([[1]] * 300, range(300)), "past the limit"),
        (L.separates_classes, ([[1], [2]], [0, 1], [[1], [2]]), "must be 2 by 2"),
        (L.multiclass_update, ([[0], [0]], [1], 2), "i is 2"),
        (L.signed_distance, ([1], [0], 1), "w is 0"),
        (L.projection, ([1], [0], 1), "w is 0"),
        (L.descent_step, ([1], [1], 0), "rate is 0"),
        (L.two_class_normal_weights, ([1], [0], [[1]], [1]), "priors needs"),
        (lambda: last(L.gradient_descent(lambda a: [1, 2], [0], 1)), (), "the gradient needs"),
    ],
)
def test_bad_input(function, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        function(*arguments)


def test_points_of_two_regions_are_not_in_one():
    classifier = L.LinearClassifier(["a", "b"], [[1], [-1]], [0, 0])
    assert not L.in_one_region(classifier, [1], [-1])
    assert not L.in_one_region(classifier, [0], [0])


def test_a_segment_is_tried_at_its_eighths():
    assert L.convexity_counterexample(lambda x: x[0] != 1, [[0], [8]]) == ((0,), (8,), 1 / 8)


def test_two_classes_get_opposite_discriminants():
    # One step adds (1, 1) and -(1, -1), so a = (0, 2).
    classifier = L.perceptron_classifier(TrainingSet([[1], [-1]], ["a", "b"]))
    assert classifier.discriminants([3]) == (6, -6)


def test_a_sweep_corrects_only_the_strongest_rival():
    X, y, zeros = [[-1], [0], [1]], [0, 1, 2], [[0, 0]] * 3
    steps = list(L.multiclass_perceptron_steps(X, y, zeros))
    assert steps[1].state == ((0, -1), (-1, 0), (1, 1))  # the rivals are classes 1, 0 and 1
    assert L.multiclass_perceptron(X, y) == steps[-1].state


def test_the_limit_counts_every_step():
    X, a, steps = [[8], [9]], (0, 0), 0
    while wrong := [y for y in [(1, 8), (-1, -9)] if a[0] * y[0] + a[1] * y[1] <= 0]:
        a, steps = tuple(map(sum, zip(a, *wrong, strict=True))), steps + 1
    assert steps > 100  # past the pause for the exact test
    assert L.perceptron(X, [0, 1], limit=steps) == a
    with pytest.raises(InvalidInput, match=r"centring and scaling X may save steps$"):
        L.perceptron(X, [0, 1], limit=steps - 1)


@pytest.mark.parametrize("y", [[0, 1, 1], [0, 1, 2]])
def test_a_classifier_keeps_to_its_limit(y):
    with pytest.raises(InvalidInput, match="limit of 0 steps"):
        L.perceptron_classifier(TrainingSet([[0], [1], [2]], y), limit=0)


def test_steps_end_at_a_thousand():
    assert last(L.gradient_descent(lambda a: [1], [0], 1)) == (1000, (-1000,), "limit reached")
    assert last(L.perceptron_steps([[1], [-1]], [0])).t == 1000
    assert last(L.multiclass_perceptron_steps([[0], [0]], [0, 1], [[0, 0]] * 2)).t == 1000


def test_weights_that_few_digits_would_spoil_are_refused():
    # The first step gives w = 2 (p, q). The points lie so far along its line that rounding q to p
    # puts both on one side.
    p, q, far = 2**25, 2**25 + 1, 2**30
    X = [[-far * q + p, far * p + q], [-far * q - p, far * p - q]]
    assert L.perceptron(X, [0, 1]) == (0, 2 * p, 2 * q)
    message = r"^at so few digits the weights do not separate the classes$"
    with digits(1), pytest.raises(InvalidInput, match=message):
        L.perceptron(X, [0, 1], limit=9)


def test_the_gradient_on_symbols_is_zero_when_nothing_is_misclassified():
    assert L.perceptron_gradient([[Opaque(1), Opaque(2)]], [1, 1]) == (0, 0)
