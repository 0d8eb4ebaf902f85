"""Chapter 4 against Arb, bit for bit, and against SciPy on plain cases."""

import random

import pytest

from hahmo.notes import decision as ch4


@pytest.fixture
def arb():
    flint = pytest.importorskip("flint")
    before, flint.ctx.prec = flint.ctx.prec, 400
    yield flint.arb
    flint.ctx.prec = before


def nearest(ball):
    assert ball.rel_accuracy_bits() > 200
    return float(ball.mid().str(80, radius=False))


@pytest.mark.parametrize(
    ("d", "q1", "q2"),
    [
        (1000, 0.3, 0.2),
        (999, 0.1, 0.9),
        (8000, 0.5, 0.51),
        (700, 1e-9, 3e-3),
        (500, 0.3, 0.3 + 1e-16),
        (60, 1e-300, 1e-3),
    ],
)
def test_binomial_error(arb, d, q1, q2):
    def masses(q):
        mass = (1 - q) ** d
        for k in range(d + 1):
            yield mass
            mass *= (d - k) * q / ((k + 1) * (1 - q))

    pairs = zip(masses(arb(q1)), masses(arb(q2)), strict=True)
    expected = nearest(sum(a.min(b) for a, b in pairs) / 2)
    assert ch4.binomial_error(d, q1, q2) == expected
    assert ch4.binomial_error_curve(d + 300, q1, q2)[d - 1] == expected


def test_bernoulli_posteriors_where_every_likelihood_underflows(arb):
    draw = random.Random(0)
    base = [draw.uniform(0.01, 0.9) for _ in range(5000)]
    q = [[p * draw.uniform(0.9, 1.1) for p in base] for _ in range(3)]
    x, priors = [draw.randrange(2) for _ in base], [0.2, 0.3, 0.5]
    joint = [arb(P) for P in priors]
    for i, row in enumerate(q):
        for bit, p in zip(x, row, strict=True):
            joint[i] *= arb(p) if bit else 1 - arb(p)
    assert ch4.bernoulli_posteriors(x, q, priors) == tuple(nearest(p / sum(joint)) for p in joint)


def test_the_error_with_a_shared_covariance():
    np, stats = pytest.importorskip("numpy"), pytest.importorskip("scipy.stats")
    draw = np.random.default_rng(0)
    A, means = draw.normal(size=(30, 10)), draw.normal(size=(2, 10))
    cov = A.T @ A / 10
    w = np.linalg.solve(cov, means[0] - means[1])
    cut, sd = w @ means.mean(axis=0) + np.log(3), np.sqrt(w @ cov @ w)
    first, second = (stats.norm(w @ mean, sd) for mean in means)
    expected = pytest.approx(first.cdf(cut) / 4 + 3 * second.sf(cut) / 4, rel=1e-12)
    assert ch4.shared_covariance_error(means, cov, [0.25, 0.75]) == expected
    assert ch4.linear_rule_error(w, -cut, means, [cov, cov], [0.25, 0.75]) == expected
