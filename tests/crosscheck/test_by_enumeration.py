"""The rational operations through `compute`, against plain loops, on inputs full of ties."""

from fractions import Fraction
from math import inf, log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo import InvalidInput, compute
from hahmo.classifiers import CLASSIFIERS

POINT = st.lists(st.integers(-3, 3), min_size=2, max_size=2)
POINTS = st.lists(POINT, min_size=1, max_size=4)
SAMPLE = st.lists(st.tuples(POINT, st.integers(0, 2)), min_size=3, max_size=9)


def square(a, b):
    return sum((p - q) ** 2 for p, q in zip(a, b, strict=True))


def centre(rows):
    return [Fraction(sum(column), len(rows)) for column in zip(*rows, strict=True)]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(1, 4)), min_size=1))
def test_confusion_matrix(pairs):
    true, predicted = zip(*pairs, strict=True)
    classes = sorted({*true, *predicted})
    expected = [[pairs.count((t, p)) for t in classes] for p in classes]
    assert compute("confusion-matrix", true=true, predicted=predicted) == expected


@given(POINTS, st.fractions(0, 1))
def test_conditional_risk(loss, p):
    expected = [a * p + b * (1 - p) for a, b in loss]
    assert compute("conditional-risk", loss=loss, posteriors=[p, 1 - p]) == expected


@given(POINTS, POINT, st.integers(1, 6))
def test_hypercube_density(X, x, h):
    inside = sum(all(2 * abs(a - b) <= h for a, b in zip(row, x, strict=True)) for row in X)
    assert compute("hypercube-density", X=X, x=x, h=h) == inside / (len(X) * h**2)


@given(SAMPLE, POINTS)
def test_nearest_mean(sample, Q):
    X, y = zip(*sample, strict=True)
    means = {k: centre([x for x, label in sample if label == k]) for k in sorted(set(y))}
    expected = [min(means, key=lambda k: square(means[k], x)) for x in Q]
    assert compute("nearest-mean", X=X, y=y, Q=Q) == expected


@given(SAMPLE, POINT, st.integers(1, 3))
def test_knn_posteriors(sample, x, k):
    X, y = zip(*sample, strict=True)
    votes = [label for _, label in sorted(sample, key=lambda row: square(row[0], x))[:k]]
    shares = [votes.count(label) / k for label in sorted(set(y))]
    assert compute("knn-posterior", X=X, y=y, Q=[x], k=k) == [shares]
    [logs] = compute("knn-log-posterior", X=X, y=y, Q=[x], k=k)
    assert logs == pytest.approx([log(p) if p else -inf for p in shares], rel=1e-15)


@pytest.mark.parametrize("name", CLASSIFIERS)
@given(SAMPLE)
def test_leave_one_out_is_a_refit(name, sample):
    X, y = zip(*sample, strict=True)
    own = {"knn": {"k": 2}, "parzen": {"h": 1}, "nearest-mean": {}}.get(name, {"ridge": 0.5})
    expected = [
        compute(name, X=X[:i] + X[i + 1 :], y=y[:i] + y[i + 1 :], Q=[x], **own)[0]
        for i, x in enumerate(X)
    ]
    assert compute(f"{name}-leave-one-out", X=X, y=y, **own) == expected


@given(st.lists(POINT, min_size=1, max_size=9), POINTS)
def test_kmeans(X, start):
    old, centres = None, start
    while centres != old:
        old = centres
        nearest = [min(range(len(old)), key=lambda j: square(old[j], x)) for x in X]
        clusters = [[x for x, i in zip(X, nearest, strict=True) if i == j] for j in range(len(old))]
        centres = [centre(rows) if rows else c for rows, c in zip(clusters, old, strict=True)]
    assert compute("kmeans", X=X, centres=start) == [list(map(float, c)) for c in centres]


@given(POINTS)
def test_the_perceptrons_separate_what_a_line_labelled(extra):
    X = [[-3, 0], [3, 0], *extra]
    y = [int(2 * a + b > 0) for a, b in X]
    w = compute("perceptron", X=X, y=y)
    A = compute("multiclass-perceptron", X=X, y=y)
    for (a, b), label in zip(X, y, strict=True):
        assert (w[0] + w[1] * a + w[2] * b) * (-1) ** label > 0
        scores = [v[0] + v[1] * a + v[2] * b for v in A]
        assert scores[label] > scores[1 - label]
    with pytest.raises(InvalidInput, match="not linearly separable"):
        compute("perceptron", X=[*X, X[0]], y=[*y, 1 - y[0]])
