from random import Random

import pytest

from arb_route import nearest_float
from hahmo.notes.estimation.metrics import (
    Minkowski,
    chebyshev_distance,
    mahalanobis_distance,
    minkowski_distance,
)
from hahmo.notes.estimation.neighbours import knn_classifier, knn_density
from hahmo.notes.estimation.training import TrainingSet

flint = pytest.importorskip("flint")
arb = flint.arb


@pytest.fixture(autouse=True)
def precision(monkeypatch):
    monkeypatch.setattr(flint.ctx, "prec", 3000)


def points(rng, n, d):
    """Plain, tiny, huge, far from the origin, or in mixed units."""
    scale, offset = rng.choice([(1, 0), (1e-200, 0), (1e200, 0), (1, 1e9), (None, 0)])
    units = [scale or 10.0 ** rng.randint(-2, 2) for _ in range(d)]
    return [[offset + unit * rng.gauss(0, 1) for unit in units] for _ in range(n)]


def distance(a, b, p):
    return sum(abs(arb(s) - arb(t)) ** p for s, t in zip(a, b, strict=True)) ** (1 / arb(p))


@pytest.mark.parametrize("p", [0.5, 1.1, 1.5, 2, 3, 7.25, 100])
def test_minkowski_and_chebyshev_against_arb(p):
    rng = Random(3)
    for _ in range(25):
        a, b = points(rng, 2, rng.randint(2, 8))
        assert minkowski_distance(a, b, p) == nearest_float(distance(a, b, p))
        assert chebyshev_distance(a, b) == max(abs(s - t) for s, t in zip(a, b, strict=True))


@pytest.mark.parametrize("d", [1, 2, 5, 12])
def test_mahalanobis_against_arb(d):
    rng = Random(d)
    for _ in range(15):
        a, b = points(rng, 2, d)
        unit = rng.uniform(1, 9)
        cov = [[unit / (i + j + 1) + 1e-13 * (i == j) for j in range(d)] for i in range(d)]
        v = flint.arb_mat([[arb(s) - arb(t)] for s, t in zip(a, b, strict=True)])
        form = (v.transpose() * flint.arb_mat(cov).solve(v))[0, 0]
        assert mahalanobis_distance(a, b, cov) == nearest_float(form.sqrt())


@pytest.mark.parametrize("d", [1, 2, 3, 8, 101])
def test_the_density_against_arb(d):
    rng = Random(d)
    for _ in range(8):
        x, *X = points(rng, rng.choice([2, 6, 40]), d)
        k = rng.randint(1, len(X))
        r = sorted((distance(x, row, 2) for row in X), key=arb.mid)[k - 1]
        volume = arb.pi() ** (arb(d) / 2) * r**d / (arb(d) / 2 + 1).gamma()
        assert knn_density(X, x, k) == nearest_float(k / (len(X) * volume))


@pytest.mark.parametrize("p", [0.75, 1.5, 3, 100])
def test_minkowski_balls_against_arb(p):
    for d in (1, 2, 3, 50):
        volume = (2 * (1 + 1 / arb(p)).gamma()) ** d / (1 + d / arb(p)).gamma()
        assert Minkowski(p).unit_volume(d) == nearest_float(volume)


@pytest.mark.parametrize("p", [1, 1.5, 2, float("inf")])
def test_the_rule_against_scikit_learn(p):
    neighbors = pytest.importorskip("sklearn.neighbors")
    rng = Random(4)
    rows = [[rng.gauss(0, 1) for _ in range(3)] for _ in range(100)]
    X, Q, y = rows[:80], rows[80:], [rng.randrange(3) for _ in range(80)]
    theirs = neighbors.KNeighborsClassifier(4, p=p, algorithm="kd_tree").fit(X, y)
    ours = knn_classifier(TrainingSet(X, y), 4, Minkowski(p))
    assert [ours(x).label for x in Q] == theirs.predict(Q).tolist()
    assert [list(ours.posteriors(x)) for x in Q] == theirs.predict_proba(Q).tolist()
