"""Chapter 8 against Arb, bit for bit, and against scikit-learn on plain cases."""

from fractions import Fraction
from random import Random

import pytest

import hahmo
from hahmo.data import load
from hahmo.notes.clustering import em_step, em_steps, k_means, log_mixture_density

flint = pytest.importorskip("flint")
arb, arb_mat = flint.arb, flint.arb_mat


def joint(x, weights, means, covs):
    terms = []
    for weight, mean, cov in zip(weights, means, covs, strict=True):
        v, S = arb_mat([[arb(a) - arb(m)] for a, m in zip(x, mean, strict=True)]), arb_mat(cov)
        form = (v.transpose() * S.solve(v))[0, 0]
        terms.append(weight * (-form / 2).exp() / ((2 * arb.pi()) ** len(x) * S.det()).sqrt())
    return terms


def arb_em_step(X, weights, means, covs):
    rows = [joint(x, weights, means, covs) for x in X]
    rows = [[term / sum(row) for term in row] for row in rows]
    sizes, centres, spreads = [], [], []
    for shares in zip(*rows, strict=True):
        r, size = arb_mat([list(shares)]), sum(shares)
        mean = (r * arb_mat(X) / size).entries()
        U = [[a - m for a, m in zip(x, mean, strict=True)] for x in X]
        weighted = arb_mat([[share * a for a in u] for share, u in zip(shares, U, strict=True)])
        sizes.append(size / len(X))
        centres += mean
        spreads += (weighted.transpose() * arb_mat(U) / size).entries()
    return sizes + centres + spreads


def exact(point):
    mantissa, exponent = map(int, point.man_exp())
    return mantissa * Fraction(2) ** exponent


def nearest_float(ball):
    if not ball.is_finite() or not ball.rad() < 1e300:
        return None
    if abs(ball) < arb(2) ** -1080:
        return 0.0
    low, high = (float(exact(end)) for end in (ball.lower(), ball.upper()))
    return low if low == high else None


def by_arb(function, *arguments, precisions=(256, 2500, 10_000, 30_000)):
    """The nearest floats; None for one that stays undecided, as an exact midpoint does."""
    for bits in precisions:
        with flint.ctx.workprec(bits):
            found = [nearest_float(ball) for ball in function(*arguments)]
        if None not in found:
            break
    return found


def flat(value):
    return [a for part in value for a in flat(part)] if isinstance(value, tuple) else [value]


DIFFICULTIES = {
    "plain": {},
    "far clusters": {"gap": 100, "n": 4, "d": 2, "c": 2},
    "past the cap": {"gap": 170, "n": 4, "d": 1, "c": 2},
    "far from the origin": {"origin": 1e12},
    "tiny units": {"unit": 1e-140},
    "huge units": {"unit": 1e140},
    "many features": {"d": 10, "c": 2},
    "far from every row": {"miss": 300},
    "exponents near -1e18": {"miss": 1e9},
    "one row": {"n": 1},
    "one component": {"c": 1, "n": 7},
}


def case(seed, n=9, d=3, c=3, gap=1, origin=0, unit=1, miss=0):
    random = Random(seed)

    def point(j, off=0):
        return [origin + unit * (gap * (j + 1) / d**0.5 + off + random.random()) for _ in range(d)]

    def covariance():
        A = [[random.uniform(-0.3, 0.3) for _ in range(d)] for _ in range(d)]
        return [[unit**2 * (A[i][j] * A[j][i] + (i == j)) for j in range(d)] for i in range(d)]

    sizes = [random.uniform(1, 2) for _ in range(c)]
    return (
        [point(i % c) for i in range(n)],
        [size / sum(sizes) for size in sizes],
        [point(j, miss) for j in range(c)],
        [covariance() for _ in range(c)],
    )


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_em_step_equals_arb(difficulty):
    for seed in range(3):
        arguments = case(seed, **DIFFICULTIES[difficulty])
        assert flat(em_step(*arguments)) == by_arb(arb_em_step, *arguments)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_log_mixture_density_equals_arb(difficulty):
    for seed in range(3):
        X, *mixture = case(seed, **DIFFICULTIES[difficulty])
        due = by_arb(lambda *arguments: [sum(joint(*arguments)).log()], X[0], *mixture)
        assert [log_mixture_density(X[0], *mixture)] == due


def test_identical_components_beside_a_far_one_equal_arb():
    for seed in range(3):
        X, _, (a, b), (A, B) = case(seed, **DIFFICULTIES["past the cap"])
        arguments = X, [0.1, 0.6, 0.3], [a, b, a], [A, B, A]
        assert flat(em_step(*arguments)) == by_arb(arb_em_step, *arguments)


def test_entries_that_are_zero_but_for_a_tail_have_their_digits():
    X = [[-1, 0], [0, 0], [1, 0], [200, 1], [201, 1], [202, 1]]
    arguments = X, [0.5, 0.5], [[0, 0], [201, 1]], [[[1, 0], [0, 1]]] * 2
    with hahmo.digits(30):
        found = flat(em_step(*arguments))
    with flint.ctx.workprec(70_000):
        for value, due in zip(found, arb_em_step(*arguments), strict=True):
            assert abs(arb(value) / due - 1) < 1e-30


def test_each_state_of_em_is_the_rounded_step_from_the_last():
    X, *start = case(0, n=30, d=2, c=2)
    for _, fit, _ in list(em_steps(X, *start, tolerance=0, limit=4))[1:]:
        reached = fit.mixture.weights, fit.mixture.means, fit.mixture.covs
        assert flat(reached) == by_arb(arb_em_step, X, *start)
        start = reached


def test_k_means_and_em_on_iris_agree_with_scikit_learn():
    np = pytest.importorskip("numpy")
    cluster = pytest.importorskip("sklearn.cluster")
    mixture = pytest.importorskip("sklearn.mixture")
    X = np.array([[float(a) for a in row] for row in load("iris").X])
    weights, means, covs = [1 / 3] * 3, X[[0, 50, 100]], np.array([np.eye(4)] * 3)

    peer = cluster.KMeans(3, init=means, n_init=1, tol=0).fit(X)
    np.testing.assert_allclose(k_means(X, means), peer.cluster_centers_, rtol=1e-12)

    *_, end = em_steps(X, weights, means, covs, tolerance=0, limit=3)
    start = {"weights_init": weights, "means_init": means, "precisions_init": covs}
    with pytest.warns(UserWarning, match="converge"):
        peer = mixture.GaussianMixture(3, reg_covar=0, tol=0, max_iter=3, **start).fit(X)
    np.testing.assert_allclose(end.state.mixture.covs, peer.covariances_, rtol=1e-9)
    assert end.state.log_likelihood == pytest.approx(peer.score(X) * len(X), rel=1e-12)
    assert [end.state.mixture(x).label for x in X] == list(peer.predict(X))
