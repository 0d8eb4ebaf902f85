"""Every operation equals Arb bit for bit. HAHMO_ARB_CASES sets the number of cases in all."""

import os
from math import fsum
from random import Random

import pytest

import hahmo
from arb_route import arb, column, exact_matrix, fmpq, log_density, moments, nearest, q, softmax

CASES = int(os.environ.get("HAHMO_ARB_CASES", 1000))
STYLES = ["plain", "offset", "mixed units", "deep tail", "correlated", "small integers", "extreme"]


class Space:
    """Random points and covariances in one style. It shares nothing with the checker's cases."""

    def __init__(self, rng, style):
        self.rng, self.style = rng, style
        self.d = rng.choice([1, 1, 2, 2, 3, 4, 5, 6, 9, 12])  # from 9 on, forms are enclosed
        reach = {"mixed units": 12, "extreme": 140}.get(style, 0)
        self.units = [10 ** rng.uniform(-reach, reach) for _ in range(self.d)]
        self.offset = 1e9 * (style == "offset")

    def direction(self):
        if self.style == "small integers":
            return [float(self.rng.randint(-9, 9)) for _ in range(self.d)]
        common = self.rng.gauss(0, 1e5) * (self.style == "correlated")
        return [(self.rng.gauss(0, 1) + common) * unit for unit in self.units]

    def point(self):
        return [self.offset + x for x in self.direction()]

    def query(self):
        # 1e9 standard deviations out, the exponent of a density is near -1e18.
        far = self.rng.choice([30, 1e3, 1.4e9]) if self.style == "deep tail" else 1
        return [x * far for x in self.point()]

    def cov(self):
        V = [self.direction() for _ in range(2 * self.d + 5)]
        return [
            [fsum(v[i] * v[j] for v in V) / len(V) for j in range(self.d)] for i in range(self.d)
        ]

    def priors(self, c):
        raw = [10 ** self.rng.uniform(-6, 0) for _ in range(c)]
        return [x / fsum(raw) for x in raw]


def posterior(space):
    c = space.rng.randint(1, 6)
    reach = 300 if space.style in ("extreme", "deep tail") else 3
    priors, likelihoods = (
        space.priors(c),
        [10 ** space.rng.uniform(-reach, reach) for _ in range(c)],
    )
    joint = [q(P) * q(p) for P, p in zip(priors, likelihoods, strict=True)]
    return {"priors": priors, "likelihoods": likelihoods}, lambda: [x / sum(joint) for x in joint]


def mean(space):
    X = [space.point() for _ in range(space.rng.randint(1, 30))]
    return {"X": X}, lambda: moments(X)[0].entries()


def covariance(space):
    X = [space.point() for _ in range(space.rng.randint(1, 30))]
    return {"X": X}, lambda: moments(X)[1].tolist()


def normal_logpdf(space):
    x, mean, cov = space.query(), space.point(), space.cov()
    arguments = {"x": x, "mean": mean, "cov": cov}
    return arguments, lambda: log_density(column(x), column(mean), exact_matrix(cov))


def normal_pdf(space):
    arguments, log = normal_logpdf(space)
    return arguments, lambda: log().exp()


def gaussian_discriminant(space):
    (arguments, log), prior = normal_logpdf(space), space.priors(2)[0]
    return arguments | {"prior": prior}, lambda: log() + arb(prior).log()


def gaussian_posterior(space):
    c, x = space.rng.randint(1, 4), space.query()
    means, covs, priors = (
        [space.point() for _ in range(c)],
        [space.cov() for _ in range(c)],
        space.priors(c),
    )
    if space.style == "deep tail":  # like classes, so that the answer is not just 0 or 1
        covs, means = [covs[0]] * c, [[a / max(map(abs, x)) for a in m] for m in means]
    laws = list(zip(map(column, means), map(exact_matrix, covs), priors, strict=True))
    arguments = {"x": x, "means": means, "covs": covs, "priors": priors}
    return arguments, lambda: softmax(
        [log_density(column(x), m, S) + arb(P).log() for m, S, P in laws]
    )


def euclidean(space):
    a, b = space.query(), space.point()
    square = sum((q(x) - q(y)) ** 2 for x, y in zip(a, b, strict=True))
    return {"a": a, "b": b}, lambda: abs(q(a[0]) - q(b[0])) if len(a) == 1 else arb(square).sqrt()


def _trained(space):
    parts = [
        [space.point() for _ in range(space.d + space.rng.randint(5, 9))]
        for _ in range(space.rng.randint(2, 3))
    ]
    X, y = [x for part in parts for x in part], [i for i, part in enumerate(parts) for _ in part]
    Q = [space.query() for _ in range(2)]
    laws = [(*moments(part), fmpq(len(part), len(X))) for part in parts]
    return {"X": X, "y": y, "Q": Q}, lambda: [
        [log_density(column(x), m, S) + arb(P).log() for m, S, P in laws] for x in Q
    ]


def qda(space):
    arguments, scores = _trained(space)

    def winner(row):
        [best] = [i for i, s in enumerate(row) if all(s is t or s > t for t in row)]
        return fmpq(best)

    return arguments, lambda: list(map(winner, scores()))


def qda_posterior(space):
    arguments, scores = _trained(space)
    return arguments, lambda: list(map(softmax, scores()))


ROUTES = [posterior, mean, covariance, normal_pdf, normal_logpdf, gaussian_discriminant]
ROUTES += [gaussian_posterior, euclidean, qda, qda_posterior]


@pytest.mark.parametrize("route", ROUTES)
def test_operation_equals_arb(route):
    operation = route.__name__.replace("_", "-")
    rng = Random(operation)
    for k in range(CASES // len(ROUTES)):
        arguments, truth = route(Space(rng, STYLES[k % len(STYLES)]))
        assert hahmo.compute(operation, **arguments) == nearest(truth), arguments
