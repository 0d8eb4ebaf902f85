"""Section 6.6: least squares."""

import random
import re
from decimal import Decimal
from fractions import Fraction as F

import pytest

from hahmo.notes import linear as L
from hahmo.notes.estimation import TrainingSet
from hahmo.notes.evaluation import leave_one_out
from hahmo.numeric import InvalidInput

Y = [[1, 1, 1], [1, 2, 2], [1, 2, 1], [-1, -1, 1], [-1, -1, 2], [-1, -2, 2]]


def inner(u, v):
    return sum(a * b for a, b in zip(u, v, strict=True))


def greville(A, b):
    """The pseudoinverse times b, with the pseudoinverse built up column by column."""
    P, seen = [], []
    for column in zip(*[map(F, row) for row in A], strict=True):
        d = [inner(row, column) for row in P]
        c = [x - inner(d, [u[i] for u in seen]) for i, x in enumerate(column)]
        if any(c):
            new = [x / inner(c, c) for x in c]
        else:
            new = [F(inner(d, [row[i] for row in P])) / (1 + inner(d, d)) for i in range(len(A))]
        P = [
            [p - k * x for p, x in zip(row, new, strict=True)] for row, k in zip(P, d, strict=True)
        ]
        P.append(new)
        seen.append(column)
    return [inner(row, list(map(F, b))) for row in P]


def test_example_least_squares_example():
    a = L.least_squares_weights([[F(x) for x in y] for y in Y])
    assert a == (0, F(1, 15), F(3, 5))
    assert L.squared_error(Y, a) == L.squared_residual_norm(Y, a) == F(8, 15)
    assert L.misclassified(Y, a) == () and L.on_decision_surface([-9, 1], a[1:], a[0])
    X = [[1, 1], [2, 2], [2, 1], [1, -1], [1, -2], [2, -2]]
    classifier = L.least_squares_classifier(TrainingSet(X, [1, 1, 1, 2, 2, 2]))
    assert classifier.weights[0] == (1 / 15, 3 / 5) and classifier([-9, 1]).admissible == (1, 2)


def test_erratum_b18():
    Y = L.signed_samples([[F(1), 1], [2, 2], [3, 3]], [1, 1, 2])
    a = L.least_squares_weights(Y)
    assert a == (F(7, 3), F(-1, 2), F(-1, 2)) and L.squared_error(Y, a) == F(2, 3)


def test_fault_lsq_mixed_units():
    X = [[1e6, 0.01], [3e6, 0.04], [2e6, 0.02], [5e6, 0.03], [4e6, 0.07], [6e6, 0.05]]
    assert L.least_squares([[1, *x] for x in X], [2, 7, 4, 8, 11, 11]) == (
        1.372316064561039428490944e-16,
        0.000001000000000000000070790248,
        99.99999999999998505286872,
    )


def test_fault_lsq_timestamp():
    A = [[1, 1700000000 + t] for t in (0, 10, 25, 31)]
    expected = -307537687.4271356783919598, 0.1809045226130653266331658
    assert L.least_squares(A, [1, 3, 5, 7]) == expected


@pytest.mark.parametrize(
    ("name", "count"),
    [("Norris", 2), ("Pontius", 3), ("Longley", 7), ("Wampler1", 6), ("Filip", 11)],
)
def test_nist_certified_coefficients(outside_data, name, count):
    text = (outside_data / "nist" / f"{name}.dat").read_text()
    certified = re.findall(r"^\s*B\d+\s+(\S+)", text, re.MULTILINE)
    rows = [list(map(F, line.split())) for line in text.splitlines()[60:] if line.strip()]
    A = [[1, *x] if x[1:] else [x[0] ** k for k in range(count)] for _, *x in rows]
    found = L.least_squares(A, [row[0] for row in rows])
    assert len(certified) == count
    for w, digits in zip(found, map(Decimal, certified), strict=True):
        assert abs(w - F(digits)) <= F(10) ** (digits.adjusted() - 14) / 2


def test_any_shape_and_rank_against_greville():
    draw = random.Random(0)
    for _ in range(150):
        n, d, rank = draw.randint(1, 6), draw.randint(1, 6), draw.randint(0, 6)
        U, V = ([[draw.randint(-3, 3) for _ in range(rank)] for _ in range(k)] for k in (n, d))
        units = [2.0 ** draw.choice([0, 0, -200, 150]) for _ in V]
        A = [[inner(u, v) * unit for v, unit in zip(V, units, strict=True)] for u in U]
        b = [draw.gauss(0, 1) for _ in A]
        assert L.least_squares(A, b) == tuple(map(float, greville(A, b)))


def test_leave_one_out_equals_refitting():
    draw = random.Random(1)
    for _ in range(25):
        n, d = draw.randint(2, 7), draw.randint(1, 4)
        X = [[draw.choice([0, 0, 1, 2.5]) for _ in range(d)] for _ in range(n)]
        y = [draw.randrange(3) for _ in X]
        for i, decision in enumerate(leave_one_out(L.least_squares_classifier, TrainingSet(X, y))):
            A, labels = [[1, *x] for x in X[:i] + X[i + 1 :]], y[:i] + y[i + 1 :]
            scores = {
                k: inner(greville(A, [1 if j == k else -1 for j in labels]), map(F, [1, *X[i]]))
                for k in sorted(set(labels))
            }
            assert decision.admissible == tuple(
                k for k in scores if scores[k] == max(scores.values())
            )


def test_bad_input():
    with pytest.raises(InvalidInput, match="b is for 1 row, but A for 2"):
        L.least_squares([[1], [2]], [1])
    with pytest.raises(InvalidInput, match=r"n = 400 unknowns.*past the limit"):
        L.least_squares([[1] * 400] * 400, [1] * 400)


def test_a_classifier_with_fewer_rows_than_weights_meets_its_targets():
    X = [[1, 0, 2], [0, 3, 1]]
    classifier = L.least_squares_classifier(TrainingSet([list(map(F, x)) for x in X], ["a", "b"]))
    assert [classifier.discriminants(x) for x in X] == [(1, -1), (-1, 1)]
