from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hahmo
from hahmo.data import load
from hahmo.notes.decision import GaussianClassifier
from hahmo.notes.estimation import TrainingSet, knn_classifier, plug_in_classifier
from hahmo.notes.evaluation import confusion_matrix, error_rate, holdout, leave_one_out
from hahmo.numeric import SingularCovariance

IRIS = load("iris")
ROWS = [list(x) for x in IRIS.X]


def test_example_iris_loo_example():
    D = TrainingSet(ROWS, IRIS.y)
    made = [d.label for d in leave_one_out(lambda D: plug_in_classifier(D, ["1/3"] * 3), D)]
    assert [i + 1 for i in range(150) if made[i] != IRIS.y[i]] == [69, 71, 84, 134]
    S = confusion_matrix(IRIS.y, made)
    assert S == ((50, 0, 0), (0, 47, 1), (0, 3, 49))
    assert error_rate(S) == 4 / 150


def test_erratum_a13_the_divisor_of_the_notes_program_changes_no_decision():
    def train(D):
        fitted = plug_in_classifier(D)
        sizes = map(len, D.by_class.values())
        covs = [
            [[s * n / (n - 1) for s in row] for row in cov]
            for cov, n in zip(fitted.covs, sizes, strict=True)
        ]
        return GaussianClassifier(D.classes, fitted.means, covs, ["1/3"] * 3)

    made = leave_one_out(train, TrainingSet(ROWS, IRIS.y))
    assert [i + 1 for i, d in enumerate(made) if d.label != IRIS.y[i]] == [69, 71, 84, 134]


def test_example_iris_ten_example():
    rows = [*range(10), *range(50, 60), *range(100, 110)]
    D = TrainingSet([ROWS[i] for i in rows], [IRIS.y[i] for i in rows])
    classifier = plug_in_classifier(D)
    assert classifier.means[0] == tuple(map(Fraction, ["243/50", "331/100", "29/20", "11/50"]))
    assert classifier.covs[1][0] == tuple(map(Fraction, ["119/250", "87/500", "291/1000", "9/125"]))
    made = holdout(plug_in_classifier, D, ROWS)
    assert [i + 1 for i, d in enumerate(made) if d.label != IRIS.y[i]] == [
        84,
        127,
        128,
        132,
        134,
        139,
    ]


@given(st.randoms(use_true_random=True))
def test_leaving_one_out_is_refitting_from_scratch(rng):
    y = rng.sample("a" * 5 + "b" * 7, 12)
    X = [[rng.uniform(0, 9), rng.uniform(0, 9)] for _ in y]
    i = rng.randrange(12)
    quick = plug_in_classifier(TrainingSet(X, y).without(i))
    afresh = plug_in_classifier(TrainingSet(X[:i] + X[i + 1 :], y[:i] + y[i + 1 :]))
    assert repr(quick) == repr(afresh)
    assert quick.posteriors(X[i]) == afresh.posteriors(X[i])


def test_leave_one_out_takes_a_callers_own_classifier():
    def nearest_neighbour(D):
        return lambda x: min(zip(D.X, D.y, strict=True), key=lambda row: abs(row[0][0] - x[0]))[1]

    made = leave_one_out(nearest_neighbour, TrainingSet([[0], [1], [5], [9]], ["a", "b", "b", "c"]))
    assert [decision.label for decision in made] == ["b", "a", "b", "b"]


def test_a_singular_fold_names_the_row_the_class_and_the_features():
    X = [[0, 5, 0], [1, 3, 2], [2, 9, 4], [3, 1, 6], [4, 4, 8], [5, 5, 5]]
    message = "with row 6 left out, class 'a' has .* features 1, 3 are linearly dependent"
    with pytest.raises(SingularCovariance, match=message):
        list(leave_one_out(plug_in_classifier, TrainingSet(X, ["a"] * 6)))


def test_a_model_refuses_a_point_of_another_dimension():
    with pytest.raises(hahmo.InvalidInput, match="x is for 1 feature"):
        plug_in_classifier(TrainingSet(ROWS, IRIS.y))([1])


def test_fault_qda_small_units():
    X = [[0.01, 0.02], [0.02, 0.01], [0.03, 0.04], [0.04, 0.03], [0.02, 0.03]]
    X += [[0.05, 0.05], [0.07, 0.04], [0.06, 0.08], [0.09, 0.07]]
    result = hahmo.compute("qda-posterior", X=X, y=[0] * 5 + [1] * 4, Q=[[0.04, 0.05]])
    assert result == [[0.5263273722822421254601953, 0.4736726277177578745398047]]


def test_fault_euclid_timestamp():
    assert hahmo.compute("euclidean", a=[1700000008], b=[1700000010]) == 2


def test_fault_mean_float32_axis():
    assert hahmo.compute("mean", X=[[100.25, 7.5]] * 1_000_000) == [100.25, 7.5]


def test_a_trainer_that_needs_more_than_a_training_set_is_refused():
    with pytest.raises(hahmo.InvalidInput, match="knn_classifier is not"):
        leave_one_out(knn_classifier, TrainingSet(ROWS, IRIS.y))
