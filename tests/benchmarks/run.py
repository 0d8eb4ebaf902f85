"""Time hahmo beside the pure-Python route to an equally exact answer, and beside compiled Arb.

    python tests/benchmarks/run.py        (needs the extra "peers")

Every time includes the conversion from Python floats, and the three answers must be equal.
"""

from fractions import Fraction
from heapq import nsmallest
from math import lcm
from operator import mul, sub
from random import Random
from time import process_time
from timeit import Timer

import mpmath
from flint import arb, arb_mat, ctx

import hahmo
from hahmo.crosscheck.arguments import leaves

mpmath.mp.dps, ctx.prec = 50, 170
rng = Random(0)


def table(n, d):
    return [[rng.gauss(3, 2) for _ in range(d)] for _ in range(n)]


def law(d):
    X = table(3 * d, d)
    return hahmo.compute("mean", X=X), hahmo.compute("covariance", X=X)


def integers(values):
    ratios = [x.as_integer_ratio() for x in values]
    common = lcm(*{q for _, q in ratios})
    return [p * (common // q) for p, q in ratios], common


def _voted(y, k, distances):
    votes = ([y[i] for i in nsmallest(k, range(len(y)), key=s.__getitem__)] for s in distances)
    return [max(sorted(labels), key=labels.count) for labels in votes]


class Pure:
    """Fractions where the answer is rational; else mpmath at 50 digits, through Cholesky."""

    def posterior(priors, likelihoods):
        joint = [Fraction(P) * Fraction(p) for P, p in zip(priors, likelihoods, strict=True)]
        evidence = sum(joint)
        return [float(x / evidence) for x in joint]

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
        gaps = ([a - b for a, b in zip(x, row, strict=True)] for row in X)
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
        flat, d = integers([a for x in X + Q for a in x])[0], len(X[0])
        rows = [flat[i : i + d] for i in range(0, len(flat), d)]
        return _voted(
            y,
            k,
            ([sum(g * g for g in map(sub, x, r)) for r in rows[: len(X)]] for x in rows[len(X) :]),
        )

    def _log_densities(Q, mean, cov):
        L = mpmath.cholesky(mpmath.matrix(cov)).tolist()
        scale = len(L) * mpmath.log(2 * mpmath.pi) / 2
        scale += mpmath.log(mpmath.fprod(row[i] for i, row in enumerate(L)))
        for x in Q:
            z = []
            for i, row in enumerate(L):
                z.append((mpmath.mpf(x[i]) - mean[i] - mpmath.fdot(row[:i], z)) / row[i])
            yield -mpmath.fdot(z, z) / 2 - scale

    def _moments(X):
        columns = [list(map(mpmath.mpf, u)) for u in zip(*X, strict=True)]
        mean = [mpmath.fsum(u) / len(X) for u in columns]
        D = [[x - m for x in u] for u, m in zip(columns, mean, strict=True)]
        return mean, [[mpmath.fdot(u, v) / len(X) for v in D] for u in D]

    number, log, exp = mpmath.mpf, mpmath.log, mpmath.exp


class Arb:
    def posterior(priors, likelihoods):
        joint = [arb(P) * p for P, p in zip(priors, likelihoods, strict=True)]
        evidence = sum(joint)
        return [x / evidence for x in joint]

    def mean(X):
        return (arb_mat(1, len(X), [1] * len(X)) * arb_mat(X) / len(X)).entries()

    def covariance(X):
        return Arb._moments(X)[1]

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
        return _voted(y, k, Arb._squares(X, Q))

    def _squares(X, Q):
        A, ones = arb_mat(X), arb_mat(len(X[0]), 1, [1] * len(X[0]))
        lengths = arb_mat([[a * a for a in row] for row in A.tolist()]) * ones
        for x in Q:
            v = arb_mat(len(x), 1, x)
            own = (v.transpose() * v)[0, 0]
            yield [s + own for s in (lengths - 2 * (A * v)).entries()]

    def _log_densities(Q, mean, cov):
        S, centre = arb_mat(cov), arb_mat([mean])
        scale = (len(mean) * (2 * arb.pi()).log() + S.det().log()) / 2
        inverse = S.inv() if Q[1:] else None
        for x in Q:
            v = (arb_mat([x]) - centre).transpose()
            yield -(v.transpose() * (inverse * v if Q[1:] else S.solve(v)))[0, 0] / 2 - scale

    def _moments(X):
        A, ones = arb_mat(X), arb_mat(1, len(X), [1] * len(X))
        mean = ones * A / len(X)
        return mean.entries(), (A.transpose() * A / len(X) - mean.transpose() * mean).tolist()

    number, log, exp = arb, arb.log, arb.exp


def by(peer, operation, **a):
    """The Gaussian operations, from a peer's log densities."""
    if own := getattr(peer, operation.replace("-", "_"), None):
        return own(**a)
    if "cov" in a:
        [log] = peer._log_densities([a["x"]], a["mean"], a["cov"])
        log += peer.log(peer.number(a["prior"])) if "prior" in a else 0
        return peer.exp(log) if operation == "normal-pdf" else log
    if "covs" in a:
        Q, laws = [a["x"]], zip(a["means"], a["covs"], map(peer.number, a["priors"]), strict=True)
    else:
        Q, pairs = a["Q"], list(zip(a["X"], a["y"], strict=True))
        parts = [[x for x, y in pairs if y == k] for k in sorted(set(a["y"]))]
        laws = [(*peer._moments(part), peer.number(len(part)) / len(pairs)) for part in parts]
    columns = [
        [log + shift for log in peer._log_densities(Q, m, S)]
        for m, S, shift in ((m, S, peer.log(P)) for m, S, P in laws)
    ]
    rows = list(zip(*columns, strict=True))
    if operation == "qda":
        return [max(range(len(row)), key=row.__getitem__) for row in rows]
    joints = [list(map(peer.exp, row)) for row in rows]
    return [
        [x / evidence for x in row] for row, evidence in zip(joints, map(sum, joints), strict=True)
    ]


def workloads():
    yield "posterior", "c = 3", {"priors": [0.2, 0.3, 0.5], "likelihoods": [0.1, 0.7, 1.3]}
    for operation in ("mean", "covariance"):
        for n, d in [(20, 3), (10_000, 10)]:
            yield operation, f"{n} x {d}", {"X": table(n, d)}
    for d in (3, 1000):
        yield "euclidean", f"d = {d}", dict(zip("ab", table(2, d), strict=True))
    for operation, d in [("normal-pdf", 4), ("normal-logpdf", 4), ("normal-logpdf", 64)]:
        yield (
            operation,
            f"d = {d}",
            dict(zip(["x", "mean", "cov"], [*table(1, d), *law(d)], strict=True)),
        )
    means, covs = zip(law(4), law(4), law(4), strict=True)
    [x] = table(1, 4)
    yield "gaussian-discriminant", "d = 4", {"x": x, "mean": means[0], "cov": covs[0], "prior": 0.3}
    mixture = {"x": x, "means": means, "covs": covs, "priors": [0.2, 0.3, 0.5]}
    yield "gaussian-posterior", "d = 4, c = 3", mixture
    for operation in ("qda", "qda-posterior"):
        for n, d in [(150, 4), (3000, 16)]:
            training = {"X": table(n, d), "y": [i % 3 for i in range(n)], "Q": table(200, d)}
            yield operation, f"{n} x {d}, 200 points", training
    yield "parzen-density", "2000 x 4", {"X": table(2000, 4), "x": x, "h": 0.7}
    voters = {"X": table(2000, 16), "y": [i % 3 for i in range(2000)], "Q": table(50, 16), "k": 5}
    yield "knn", "2000 x 16, 50 points", voters
    yield "least-squares", "1000 x 10", {"A": table(1000, 10), "b": table(1, 1000)[0]}


def floats(result):
    return [float(x) for x in leaves(result)]


def main():
    print("| Operation | Size | hahmo, ms | Faster than pure Python by | Time over Arb's |")
    print("|---|---|--:|--:|--:|")
    for operation, size, arguments in workloads():
        routes = [
            lambda o=operation, a=arguments: floats(hahmo.compute(o, **a)),
            lambda o=operation, a=arguments: floats(by(Pure, o, **a)),
            lambda o=operation, a=arguments: floats(by(Arb, o, **a)),
        ]
        assert routes[0]() == routes[1]() == routes[2](), operation
        timers = [Timer(route, timer=process_time) for route in routes]
        loops = [max(1, int(0.03 / max(timer.timeit(1), 1e-5))) for timer in timers]
        rounds = [[t.timeit(n) / n for t, n in zip(timers, loops, strict=True)] for _ in range(5)]
        ours, pure, compiled = map(min, zip(*rounds, strict=True))
        ratios = f"{pure / ours:.1f} | {ours / compiled:.1f}"
        print(f"| `{operation}` | {size} | {ours * 1000:.3g} | {ratios} |")


if __name__ == "__main__":
    main()
