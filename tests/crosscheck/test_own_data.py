import math
import statistics
from random import Random

import pytest

import hahmo
from hahmo.crosscheck.cases.own_data import NO_TABLE, own_cases
from hahmo.crosscheck.operations import OPERATIONS


@pytest.fixture
def table(tmp_path):
    def written(text):
        (tmp_path / "t.csv").write_text(text)
        return tmp_path / "t.csv"

    return written


@pytest.fixture
def timestamps(table):
    rng = Random(0)
    return table("".join(f"{1.7e9 + rng.uniform(0, 99):.3f},{rng.random()}\n" for _ in range(60)))


def expanded(a, b):
    return max(0, sum(x * x + y * y - 2 * x * y for x, y in zip(a, b, strict=True))) ** 0.5


def first(operation, source, label=None):
    return own_cases(OPERATIONS[operation], source, label, 0, 1).cases[0].arguments


@pytest.mark.parametrize("name", sorted(OPERATIONS.keys() - {*NO_TABLE, "bernoulli-posterior"}))
def test_iris_gives_cases(name):
    cases, read = own_cases(OPERATIONS[name], "iris", None, 0, 4)
    assert {tuple(case.arguments) for case in cases} == {tuple(OPERATIONS[name].arguments)}
    assert len(cases) + read.unanswerable == 4
    assert (read.rows, read.rows_used, len(read.features), len(read.classes)) == (150, 150, 4, 3)


@pytest.mark.parametrize(
    ("text", "label", "X"),
    [
        ("0.1,2\n0.3,1\n", None, [[0.1, 2], [0.3, 1]]),
        ("0,1,0.5\n1,1,0.7\n", None, [[0, 1, 0.5], [1, 1, 0.7]]),
        ("0,1,2\n0,1,0.5\n1,1,0.7\n", None, [[0, 1, 0.5], [1, 1, 0.7]]),
        ("a;b\n0,1;2,5\n0,3;1\n", None, [[0.1, 2.5], [0.3, 1]]),
        ("Title\ntime\n0.1\n0.3\n", None, [[0.1], [0.3]]),
        ("id,a,target\n1,0.1,2.5\n2,0.3,1\n", None, [[0.1, 2.5], [0.3, 1]]),
        ("a,class\n0.1,2\n0.3,1\n", None, [[0.1], [0.3]]),
        ("0.1,cat\n0.3,dog\n", None, [[0.1], [0.3]]),
        ("7,0.1\n8,0.3\n", 1, [[0.1], [0.3]]),
    ],
)
def test_only_labels_are_kept_from_the_features(table, text, label, X):
    assert first("mean", table(text), label) == {"X": X}


def test_labels_targets_and_bits(table):
    case = first("nearest-mean", table("a,b\n1,10\n2,9\n3,10\n"))
    assert (case["X"], case["y"]) == ([[1], [2], [3]], [1, 0, 1])
    case = first("least-squares", table("a,b,c\n1.5,2,3\n4.5,5,7\n"), "a")
    assert case == {"A": [[2, 3], [5, 7]], "b": [1.5, 4.5]}
    case = first("bernoulli-posterior", table("1,0,a\n1,1,a\n0,0,b\n0,0,b\n"))
    assert case["q"] == [[0.75, 0.5], [0.25, 0.25]]


@pytest.mark.parametrize(
    ("operation", "text", "message"),
    [
        ("posterior", "1,2\n3,4\n", "cannot be checked on a table"),
        ("qda", "1,5,a\n2,5,a\n4,5,a\n1,5,b\n3,5,b\n7,5,b\n", "no case .* singular.*: column 2"),
        ("normal-pdf", "a,b\n1,3\n2,6\n4,12\n", "no case .* singular.*: a, b"),
        ("knn", "1,a\n2,a\n", "one class"),
        ("mean", "1,2\n", "one row"),
        ("mean", "1,2\n3,x\n4,5\n", "line 2, column 2 is not a number"),
        ("mean", "1e999,2\n3,4\n", "past the range"),
        ("bernoulli-posterior", "1,2\n3,4\n", "neither 0 nor 1"),
        ("least-squares", "1\n2\n", "one column"),
    ],
)
def test_refusals(table, operation, text, message):
    with pytest.raises(hahmo.InvalidInput, match=message):
        hahmo.check(operation, math.dist, data=table(text))


def test_a_fault_is_found_only_on_data_that_shows_it(timestamps):
    assert hahmo.check("euclidean", math.dist, data=timestamps)
    assert hahmo.check("euclidean", expanded, data="digits")
    result = hahmo.check("euclidean", expanded, data=timestamps)
    assert (result.verdict, result.cause) == ("inaccurate", "cancellation")
    assert list(result.cases["hard"].failed_by_family) == ["your data"]
    assert len(result.counterexample.arguments["a"]) == 1
    assert (result.data.rows, len(result.data.features), result.data.label) == (60, 2, None)
    assert f"data={str(timestamps)!r}" in result.replay


def test_a_fault_that_needs_many_rows_is_shrunk():
    def mean(X):
        return [statistics.fmean(column[:100]) for column in zip(*X, strict=True)]

    X = hahmo.check("mean", mean, data="iris", cases=10).counterexample.arguments["X"]
    assert (len(X), len(X[0])) == (101, 1)


def test_a_sample_is_declared(table):
    assert len(first("kmeans", table("".join(f"{i}\n" for i in range(999))))["X"]) == 300
    result = hahmo.check("euclidean", math.dist, data=table("1," * 299 + "1\n" + "2," * 299 + "3"))
    assert "300 features, no labels; the cases have a sample of 256" in " ".join(
        str(result).split()
    )


def test_to_be_slow_on_a_large_table_is_no_fault(tmp_path):
    (tmp_path / "s.py").write_text(
        "import time\ndef f(X):\n    time.sleep(60 * (len(X) > 1000))\n"
        "    return [sum(column) / len(X) for column in zip(*X)]\n"
    )
    result = hahmo.check("mean", tmp_path / "s.py", data="digits", cases=5, timeout=2)
    assert (result.verdict, result.cases["hard"].undecided) == ("agrees", 1)


def test_scikit_learn(timestamps, table):
    pytest.importorskip("sklearn")
    from sklearn import covariance, datasets, metrics, naive_bayes

    result = hahmo.check("euclidean", metrics.euclidean_distances, data=timestamps)
    assert result.cause == "cancellation"
    for load in (datasets.load_wine, datasets.load_breast_cancer):
        rows = zip(*load(return_X_y=True), strict=True)
        data = table("".join(",".join(map(str, [*x, y])) + "\n" for x, y in rows))
        assert hahmo.check("covariance", covariance.EmpiricalCovariance, data=data, cases=10)
        assert hahmo.check(
            "naive-bayes", naive_bayes.GaussianNB(var_smoothing=0), data=data, cases=10
        )
