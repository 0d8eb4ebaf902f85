"""The main job, on the real libraries."""

import json
from importlib.metadata import version

import pytest

import hahmo
from hahmo.data import load

np = pytest.importorskip("numpy")
datasets = pytest.importorskip("sklearn.datasets")
analysis = pytest.importorskip("sklearn.discriminant_analysis")
QDA = "sklearn.discriminant_analysis:QuadraticDiscriminantAnalysis"

live_fault = pytest.mark.skipif(version("scikit-learn") != "1.9.1", reason="a fault of 1.9.1")


def test_numpy_cov(hahmo_command):
    done = hahmo_command(
        "check", "covariance", "numpy:cov", "--call", "f(X, rowvar=False)", "--json"
    )
    [result] = json.loads(done.stdout)["results"]
    assert (done.returncode, result["verdict"], result["cause"]) == (1, "convention", "n-minus-1")
    for words in (["--call", "f(X, rowvar=False, ddof=0)"], ["--accept", "n-minus-1"]):
        assert hahmo_command("check", "covariance", "numpy:cov", *words).returncode == 0


@live_fault
@pytest.mark.parametrize(
    ("operation", "subject", "verdict", "cause"),
    [
        ("euclidean", "sklearn.metrics.pairwise:euclidean_distances", "inaccurate", "cancellation"),
        ("qda", QDA, "raises", "depends-on-units"),
        ("qda-posterior", QDA, "raises", "depends-on-units"),
    ],
)
def test_live_faults_are_found_and_their_code_shows_them(operation, subject, verdict, cause):
    result = hahmo.check(operation, subject)
    assert [(finding.verdict, finding.cause) for finding in result.findings] == [(verdict, cause)]
    *setup, call = result.counterexample.code.splitlines()
    if verdict == "raises":
        with pytest.raises(np.linalg.LinAlgError):
            exec("\n".join(setup), {})
    else:
        exec("\n".join(setup), names := {})
        assert abs(eval(call, names).item() - abs(names["a"] - names["b"]).item()) > 0.01


def test_estimators_as_instances_and_through_call():
    assert hahmo.check("qda-posterior", analysis.QuadraticDiscriminantAnalysis(tol=0), cases=40)
    assert hahmo.check("covariance", "sklearn.covariance:EmpiricalCovariance", cases=40)
    result = hahmo.check(
        "qda", analysis.QuadraticDiscriminantAnalysis, call="f(reg_param=0.1)", cases=40
    )
    assert result.cause == "ridge"


def test_arrays_of_any_type_are_read_exactly():
    X = np.array([[0.1], [0.3]], dtype=np.float32)
    assert hahmo.compute("mean", X=X) == [(float(X[0, 0]) + float(X[1, 0])) / 2]
    assert hahmo.compute("covariance", X=np.array([[2**62 + 1], [2**62 + 3]])) == [[1.0]]
    assert hahmo.compute("euclidean", a=[np.int8(100)], b=[np.float64(-100)]) == 200


def test_the_bundled_iris_is_scikit_learns():
    theirs, ours = datasets.load_iris(), load("iris")
    assert [list(map(float, x)) for x in ours.X] == theirs.data.tolist()
    assert ours.y == theirs.target_names[theirs.target].tolist()
    made = (
        analysis.QuadraticDiscriminantAnalysis()
        .fit(theirs.data, theirs.target)
        .predict(theirs.data)
    )
    wrong = (np.flatnonzero(made != theirs.target) + 1).tolist()
    assert hahmo.evaluate("iris", "qda", "resubstitution").misclassified == wrong


def test_code_for_lists_is_not_blamed_for_what_arrays_do_to_it():
    def mean(X):
        if len(X) > 50:  # a swap, which on an array overwrites a row
            X[0], X[1] = X[1], X[0]
        return [sum(column) / len(X) for column in zip(*X, strict=True)]

    result = hahmo.check("mean", mean)
    assert (result.verdict, result.containers) == ("agrees", "lists")
