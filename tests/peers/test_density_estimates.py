import random
from itertools import islice

import pytest

from arb_route import nearest_float
from hahmo.notes import estimation as e
from hahmo.notes.evaluation import leave_one_out
from hahmo.numeric import Point, formula, ln

flint = pytest.importorskip("flint")
np = pytest.importorskip("numpy")
pytest.importorskip("sklearn")
arb, arb_mat = flint.arb, flint.arb_mat

# (offset, unit, how far away the query lies in units)
SETTINGS = [(0, 1, 1), (1e9, 1, 1), (0, 1e-150, 1), (0, 1e120, 3), (0, 1, 25)]


@pytest.fixture(autouse=True)
def precision():
    before, flint.ctx.prec = flint.ctx.prec, 2000
    yield
    flint.ctx.prec = before


def problem(d, offset, unit, far):
    draw = random.Random(f"{d} {offset} {unit} {far}")
    parts = [
        [[offset + unit * draw.gauss(k, 1) for _ in range(d)] for _ in range(d + 3 + k)]
        for k in range(3)
    ]
    X, y = zip(*((row, k) for k, part in enumerate(parts) for row in part), strict=True)
    return parts, e.TrainingSet(X, y), [offset + unit * draw.gauss(0, far) for _ in range(d)]


def parzen(X, x, h):
    squares = [sum((arb(a) - b) * (arb(a) - b) for a, b in zip(r, x, strict=True)) for r in X]
    scale = len(X) * (h * (2 * arb.pi()).sqrt()) ** len(x)
    return sum((-s / h / h / 2).exp() for s in squares) / scale


@formula()
def log_posteriors(classifier, x: Point):
    return [ln(p) for p in classifier.posteriors(x)]


def assert_posteriors(classifier, x, scores):
    shares = [s / sum(scores) for s in scores]
    assert classifier.posteriors(x) == tuple(map(nearest_float, shares))
    assert log_posteriors(classifier, x) == tuple(nearest_float(p.log()) for p in shares)
    assert classifier(x).admissible == (max(range(3), key=lambda i: scores[i].mid()),)


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("d", [1, 3, 10])
@pytest.mark.parametrize("width", [1e-20, 1e-3, 0.7, 1e4])
def test_parzen_against_arb(d, setting, width):
    (parts, D, x), h = problem(d, *setting), width * setting[1]
    due = parzen(parts[0], x, h)
    assert e.parzen_density(parts[0], x, h) == nearest_float(due)
    assert e.parzen_log_density(parts[0], x, h) == nearest_float(due.log())
    widths = [h, 1.5 * h, h]
    scores = [len(X) * parzen(X, x, w) for X, w in zip(parts, widths, strict=True)]
    assert_posteriors(e.parzen_classifier(D, widths), x, scores)


@pytest.mark.parametrize("setting", SETTINGS)
@pytest.mark.parametrize("d", [1, 3, 10])
@pytest.mark.parametrize("name", ["plug_in", "pooled", "naive_bayes"])
def test_gaussian_classifiers_against_arb_with_a_row_left_out(name, d, setting):
    parts, D, x = problem(d, *setting)
    del parts[0][0]
    means = [arb_mat([[1] * len(X)]) * arb_mat(X) / len(X) for X in parts]
    centred = [arb_mat(X) - arb_mat([[1]] * len(X)) * m for X, m in zip(parts, means, strict=True)]
    scatters, scores = [C.transpose() * C for C in centred], []
    for X, mean, S in zip(parts, means, scatters, strict=True):
        cov = S / len(X)
        if name == "pooled":
            cov = sum(scatters[1:], scatters[0]) / sum(map(len, parts))
        if name == "naive_bayes":
            cov = arb_mat([[cov[i, j] * (i == j) for j in range(d)] for i in range(d)])
        u = arb_mat([x]) - mean
        scores.append(len(X) * (-(u * cov.solve(u.transpose()))[0, 0] / 2).exp() / cov.det().sqrt())
    assert_posteriors(getattr(e, f"{name}_classifier")(D.without(0)), x, scores)


def test_histogram_against_numpy():
    values, edges = np.random.default_rng(0).integers(0, 9, 200), np.array([0, 1, 4, 8])
    assert e.histogram(values, edges) == pytest.approx(np.histogram(values, edges, density=True)[0])


def test_widths_may_come_from_numpy():
    D = e.TrainingSet([[0], [1]], [0, 1])
    for h in np.float32(2), np.array(2), np.array([2, 2]):
        assert e.parzen_classifier(D, h).widths == (2, 2)


def test_leaving_out_on_digits_against_scikit_learn():
    from sklearn.datasets import load_digits
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.naive_bayes import GaussianNB
    from sklearn.neighbors import NearestCentroid

    X, y = load_digits(return_X_y=True)
    X = X[:, X.std(axis=0) > 0.5]
    D = e.TrainingSet(X, y)
    for fit, peer in [
        (e.nearest_mean_classifier, NearestCentroid()),
        (e.pooled_classifier, LinearDiscriminantAnalysis()),
        (
            lambda D: e.naive_bayes_classifier(D, ridge=X.var(0).max() / 100),
            GaussianNB(var_smoothing=0.01),
        ),
    ]:
        for i, decision in enumerate(islice(leave_one_out(fit, D), 3)):
            peer.fit(np.delete(X, i, 0), np.delete(y, i))
            assert decision.label == peer.predict(X[i : i + 1])[0]
