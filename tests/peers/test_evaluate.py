"""Every classifier of `evaluate`, beside scikit-learn's, on the bundled data."""

import pytest

import hahmo
from hahmo.data import load

np = pytest.importorskip("numpy")
pytest.importorskip("sklearn")
from sklearn import datasets, discriminant_analysis, linear_model, naive_bayes, neighbors  # noqa: E402
from sklearn.model_selection import LeaveOneOut, cross_val_predict  # noqa: E402


@pytest.mark.parametrize(
    ("classifier", "settings", "peer"),
    [
        ("nearest-mean", {}, neighbors.NearestCentroid()),
        ("lda", {}, discriminant_analysis.LinearDiscriminantAnalysis()),
        ("qda", {}, discriminant_analysis.QuadraticDiscriminantAnalysis()),
        ("naive-bayes", {}, naive_bayes.GaussianNB(var_smoothing=0)),
        ("knn", {"k": 1}, neighbors.KNeighborsClassifier(1)),
        (
            "parzen",
            {"h": "0.5"},
            neighbors.KNeighborsClassifier(149, weights=lambda r: np.exp(-2 * r**2)),
        ),
        ("least-squares", {}, linear_model.RidgeClassifier(alpha=1e-9)),
    ],
)
def test_leave_one_out_on_iris(classifier, settings, peer):
    X, y = datasets.load_iris(return_X_y=True)
    wrong = np.flatnonzero(cross_val_predict(peer, X, y, cv=LeaveOneOut()) != y) + 1
    assert hahmo.evaluate("iris", classifier, **settings).misclassified == wrong.tolist()


def test_the_bundled_digits_are_scikit_learns():
    (X, y), ours = datasets.load_digits(return_X_y=True), load("digits")
    assert ([list(x) for x in ours.X], ours.y) == (X.tolist(), y.tolist())
