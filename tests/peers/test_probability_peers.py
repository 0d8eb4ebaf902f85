import random
from fractions import Fraction

import pytest

from arb_route import arb, flint, nearest_float
from hahmo.notes import probability as pr
from hahmo.numeric.real import enclose
from hahmo.numeric.special import erfc

np = pytest.importorskip("numpy")


@pytest.fixture(autouse=True)
def precision():
    with flint.ctx.workprec(3000):
        yield


@pytest.mark.parametrize("bits", [96, 453, 2000])
def test_erfc_encloses_arb(bits):
    rng = random.Random(bits)
    switch = (bits + 24) ** 0.5  # where the series changes
    for x in [switch - 0.01, switch + 0.01, 3e3, *(10 ** rng.uniform(-6, 2.5) for _ in range(25))]:
        for thirds in (3, 1):
            lo, hi, e = enclose(erfc(Fraction(x) * thirds / 3), bits)
            true = (arb(x) * thirds / 3).erfc() * arb(2) ** -e
            assert lo <= true <= hi < lo + max(1, lo >> bits - 70)


def test_the_normal_law_in_one_dimension_bit_for_bit():
    rng = random.Random(0)
    for _ in range(150):
        sd = 10 ** rng.uniform(-100, 100)
        mean = sd * rng.choice([0, 1, 1e9]) * rng.random()
        x = mean + sd * rng.choice([1e-9, 3, 39]) * rng.uniform(-1, 1)
        y = x + sd * rng.choice([1e-12, 1])
        u, v = ((arb(t) - mean) / sd / arb(2).sqrt() for t in (x, y))
        assert pr.normal_cdf(x, mean, sd) == nearest_float((-u).erfc() / 2)
        assert pr.normal_probability(x, y, mean, sd) == nearest_float((u.erfc() - v.erfc()) / 2)
        density = (-u * u).exp() / (2 * arb.pi()).sqrt() / sd
        assert pr.univariate_normal_density(x, mean, sd) == nearest_float(density)


@pytest.mark.parametrize("d", [1, 2, 5, 12])
def test_the_normal_density_bit_for_bit(d):
    rng = np.random.default_rng(d)
    for ridge in (1, 1e-10):
        root, units = rng.normal(size=(d, max(d - 1, 1))), 10.0 ** rng.integers(-9, 9, d)
        cov = (root @ root.T + ridge * np.eye(d)) * np.outer(units, units)
        cov, mean = (cov + cov.T) / 2, 1e3 * units
        x = mean + units * (root @ rng.normal(size=root.shape[1]))
        S = flint.arb_mat(cov.tolist())
        v = flint.arb_mat([[arb(a) - b] for a, b in zip(x.tolist(), mean.tolist(), strict=True)])
        peak = 1 / ((2 * arb.pi()) ** d * S.det()).sqrt()
        form = (v.transpose() * S.solve(v))[0, 0]
        assert pr.normal_peak(cov) == nearest_float(peak)
        assert pr.normal_density(x, mean, cov) == nearest_float(peak * (-form / 2).exp())


def test_posteriors_bit_for_bit():
    rng = np.random.default_rng(0)
    for _ in range(50):
        priors, likelihoods = rng.dirichlet([1] * 3), 10 ** rng.uniform(-323, -290, 3)
        joint = [arb(p) * q for p, q in zip(priors.tolist(), likelihoods.tolist(), strict=True)]
        assert pr.posteriors(priors, likelihoods) == tuple(
            nearest_float(p / sum(joint)) for p in joint
        )


@pytest.mark.parametrize("d", [2, 6, 12])
def test_maps_and_sums_against_integer_matrices(d):
    rng = np.random.default_rng(d)
    root, A, mean = (rng.integers(1, 99, size) for size in ((d, d), (d - 1, d), d))
    cov, k = root @ root.T + np.eye(d, dtype=int), d // 2
    X, Y = (mean[:k], cov[:k, :k]), (mean[k:], cov[k:, k:])
    for law, expected in [
        (pr.normal_linear_map(mean, cov, A), (A @ mean, A @ cov @ A.T)),
        (pr.normal_marginal(mean, cov, range(d)[::-1]), (mean[::-1], cov[::-1, ::-1])),
        (pr.independent_normal_sum(*X, *Y), (X[0] + Y[0], X[1] + Y[1])),
        (pr.normal_sum(mean, cov), (X[0] + Y[0], X[1] + Y[1] + cov[:k, k:] + cov[k:, :k])),
    ]:
        assert all(map(np.array_equal, law, expected))
