"""Other routes to the same floats. They convert their input, but validate nothing."""

from fractions import Fraction
from heapq import nsmallest
from itertools import chain
from math import floor, lcm
from operator import mul, sub

import mpmath
from flint import arb, arb_mat, ctx
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

mpmath.mp.dps, ctx.prec = 50, 170
assert ZZ.dtype is int and mpmath.libmp.BACKEND == "python", "a pure-Python peer is compiled"


def integers(values):
    ratios = [x.as_integer_ratio() for x in values]
    common = lcm(*{q for _, q in ratios})
    return [p * (common // q) for p, q in ratios], common


def voted(y, k, distances):
    votes = ([y[i] for i in nsmallest(k, range(len(y)), key=s.__getitem__)] for s in distances)
    return [max(sorted(labels), key=labels.count) for labels in votes]


class SymPy:
    """DomainMatrix over ZZ."""

    def covariance(X):
        (A, unit), n = SymPy._whole(X), len(X)
        sums = DomainMatrix.ones((1, n), ZZ) * A
        scatter = A.transpose() * A * n - sums.transpose() * sums
        return [[a / (n * unit) ** 2 for a in row] for row in scatter.to_list()]

    def least_squares(A, b):
        (A, p), (b, q) = SymPy._whole(A), SymPy._whole([[v] for v in b])
        x, divisor = (A.transpose() * A).solve_den(A.transpose() * b)
        return [v * p / (divisor * q) for [v] in x.to_list()]

    def _whole(X):
        (flat, unit), d = integers(chain.from_iterable(X)), len(X[0])
        return DomainMatrix(
            [flat[i : i + d] for i in range(0, len(flat), d)], (len(X), d), ZZ
        ), unit


class Gaussians:
    """The operations that follow from a peer's `log_densities` and `moments`."""

    @classmethod
    def normal_logpdf(peer, x, mean, cov):
        return next(peer.log_densities([x], mean, cov))

    @classmethod
    def normal_pdf(peer, x, mean, cov):
        return peer.exp(peer.normal_logpdf(x, mean, cov))

    @classmethod
    def gaussian_posterior(peer, x, means, covs, priors):
        return peer._shares([x], zip(means, covs, priors, strict=True))

    @classmethod
    def qda(peer, X, y, Q):
        rows = peer._discriminants(Q, peer._fitted(X, y))
        return [max(range(len(row)), key=row.__getitem__) for row in rows]

    @classmethod
    def qda_posterior(peer, X, y, Q):
        return peer._shares(Q, peer._fitted(X, y))

    @classmethod
    def em_step(peer, X, weights, means, covs):
        shares = list(zip(*peer._shares(X, zip(means, covs, weights, strict=True)), strict=True))
        laws = [peer.moments(X, r) for r in shares]
        return [sum(r) / len(X) for r in shares], *zip(*laws, strict=True)

    @classmethod
    def _fitted(peer, X, y):
        parts = [[x for x, label in zip(X, y, strict=True) if label == k] for k in sorted(set(y))]
        return [(*peer.moments(part), peer.number(len(part)) / len(X)) for part in parts]

    @classmethod
    def _discriminants(peer, Q, laws):
        shifted = ((m, S, peer.log(peer.number(P))) for m, S, P in laws)
        columns = [[g + shift for g in peer.log_densities(Q, m, S)] for m, S, shift in shifted]
        return zip(*columns, strict=True)

    @classmethod
    def _shares(peer, Q, laws):
        joints = [list(map(peer.exp, row)) for row in peer._discriminants(Q, laws)]
        return [[x / p for x in row] for row, p in zip(joints, map(sum, joints), strict=True)]


class Pure(Gaussians):
    """Integers or Fractions where the answer is rational; else mpmath at 50 digits."""

    number, log, exp = mpmath.mpf, staticmethod(mpmath.log), staticmethod(mpmath.exp)

    def posterior(priors, likelihoods):
        joint = [Fraction(P) * Fraction(p) for P, p in zip(priors, likelihoods, strict=True)]
        evidence = sum(joint)
        return [x / evidence for x in joint]

    def mean(X):
        return [sum(u) / (p * len(X)) for u, p in map(integers, zip(*X, strict=True))]

    def covariance(X):
        n, columns = len(X), [(u, sum(u), p) for u, p in map(integers, zip(*X, strict=True))]
        return [
            [(n * sum(map(mul, u, v)) - s * t) / (n * n * p * q) for v, t, q in columns]
            for u, s, p in columns
        ]

    def euclidean(a, b):
        v = [mpmath.mpf(x) - y for x, y in zip(a, b, strict=True)]
        return mpmath.sqrt(mpmath.fdot(v, v))

    def parzen_density(X, x, h):
        x, rate = list(map(mpmath.mpf, x)), -1 / (2 * mpmath.mpf(h) ** 2)
        gaps = (list(map(sub, x, row)) for row in X)
        windows = mpmath.fsum(mpmath.exp(mpmath.fdot(v, v) * rate) for v in gaps)
        return windows / len(X) / (h * mpmath.sqrt(2 * mpmath.pi)) ** len(x)

    def least_squares(A, b):
        *columns, (v, q) = map(integers, [*zip(*A, strict=True), b])
        normal = [
            [mpmath.mpf(sum(map(mul, s, t))) / (p * r) for t, r in columns] for s, p in columns
        ]
        side = [mpmath.mpf(sum(map(mul, s, v))) / (p * q) for s, p in columns]
        return list(mpmath.cholesky_solve(mpmath.matrix(normal), side))

    def knn(X, y, Q, k):
        flat, d = integers(chain.from_iterable(X + Q))[0], len(X[0])
        rows = [flat[i : i + d] for i in range(0, len(flat), d)]
        X, Q = rows[: len(X)], rows[len(X) :]
        return voted(y, k, ([sum(g * g for g in map(sub, x, r)) for r in X] for x in Q))

    def binomial_errors(ds, q1, q2):
        q1, q2 = mpmath.mpf(q1), mpmath.mpf(q2)
        slope = mpmath.log((1 - q2) / (1 - q1)) / mpmath.log(q1 * (1 - q2) / (q2 * (1 - q1)))
        for d in ds:
            t = floor(d * slope)
            first = mpmath.betainc(d - t, t + 1, 0, 1 - q1, regularized=True)
            yield (first + mpmath.betainc(t + 1, d - t, 0, q2, regularized=True)) / 2

    def log_densities(Q, mean, cov):
        L = mpmath.cholesky(mpmath.matrix(cov)).tolist()
        mean = list(map(mpmath.mpf, mean))
        scale = len(L) * mpmath.log(2 * mpmath.pi) / 2
        scale += mpmath.log(mpmath.fprod(row[i] for i, row in enumerate(L)))
        for x in Q:
            z = []
            for i, row in enumerate(L):
                z.append((x[i] - mean[i] - mpmath.fdot(row[:i], z)) / row[i])
            yield -mpmath.fdot(z, z) / 2 - scale

    def moments(X, r=None):
        columns = [list(map(mpmath.mpf, u)) for u in zip(*X, strict=True)]
        n = mpmath.fsum(r) if r else len(X)
        mean = [(mpmath.fdot(r, u) if r else mpmath.fsum(u)) / n for u in columns]
        D = [[x - m for x in u] for u, m in zip(columns, mean, strict=True)]
        weighted = [list(map(mul, r, u)) for u in D] if r else D
        lower = [[mpmath.fdot(u, v) / n for v in D[: i + 1]] for i, u in enumerate(weighted)]
        return mean, [[lower[max(i, j)][min(i, j)] for j in range(len(D))] for i in range(len(D))]


class Arb(Gaussians):
    """Compiled ball arithmetic at 170 bits."""

    number, log, exp = arb, staticmethod(arb.log), staticmethod(arb.exp)

    def posterior(priors, likelihoods):
        joint = [arb(P) * p for P, p in zip(priors, likelihoods, strict=True)]
        evidence = sum(joint)
        return [x / evidence for x in joint]

    def mean(X):
        return (arb_mat(1, len(X), [1] * len(X)) * arb_mat(X) / len(X)).entries()

    def covariance(X):
        return Arb.moments(X)[1]

    def euclidean(a, b):
        v = arb_mat([a]) - arb_mat([b])
        return (v * v.transpose())[0, 0].sqrt()

    def parzen_density(X, x, h):
        rate, scale = -1 / (2 * arb(h) ** 2), len(X) * (h * (2 * arb.pi()).sqrt()) ** len(x)
        return sum((s * rate).exp() for s in next(Arb._squares(X, [x]))) / scale

    def least_squares(A, b):
        transpose = (A := arb_mat(A)).transpose()
        return (transpose * A).solve(transpose * arb_mat(len(b), 1, b)).entries()

    def knn(X, y, Q, k):
        return voted(y, k, Arb._squares(X, Q))

    def log_densities(Q, mean, cov):
        S, centre = arb_mat(cov), arb_mat([mean])
        scale = (len(mean) * (2 * arb.pi()).log() + S.det().log()) / 2
        inverse = S.inv() if Q[1:] else None
        for x in Q:
            v = (arb_mat([x]) - centre).transpose()
            yield -(v.transpose() * (inverse * v if Q[1:] else S.solve(v)))[0, 0] / 2 - scale

    def moments(X, r=None):
        A, ones, n = arb_mat(X), arb_mat(1, len(X), r or [1] * len(X)), sum(r) if r else len(X)
        weighted = arb_mat([[w * a for a in x] for w, x in zip(r, X, strict=True)]) if r else A
        mean = ones * A / n
        return mean.entries(), (A.transpose() * weighted / n - mean.transpose() * mean).tolist()

    def _squares(X, Q):
        A, ones = arb_mat(X), arb_mat(len(X[0]), 1, [1] * len(X[0]))
        lengths = arb_mat([[a * a for a in row] for row in A.tolist()]) * ones
        for x in Q:
            v = arb_mat(len(x), 1, x)
            own = (v.transpose() * v)[0, 0]
            yield [s + own for s in (lengths - 2 * (A * v)).entries()]
