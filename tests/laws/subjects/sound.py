"""Sound code as people write it, in plain Python, with its ties, ridges and randomness."""

import random
from collections import Counter
from math import dist, exp, log, pi, sqrt


def mean(rows):
    return [sum(column) / len(rows) for column in zip(*rows, strict=True)]


def dot(a, b):
    return sum(u * v for u, v in zip(a, b, strict=True))


def rows_of(X, y, label):
    return [x for x, k in zip(X, y, strict=True) if k == label]


def normal(x, mean, cov):
    """By elimination on [cov | x - mean]."""
    A = [[*row, u - m] for row, u, m in zip(cov, x, mean, strict=True)]
    density = 1.0
    for i in range(len(A)):
        density *= exp(-(A[i][-1] ** 2) / A[i][i] / 2) / sqrt(2 * pi * A[i][i])
        for j in range(i + 1, len(A)):
            A[j] = [u - v * A[j][i] / A[i][i] for u, v in zip(A[j], A[i], strict=True)]
    return density


def scatter(X, shares, centre, ridge=0.0):
    D = [[u - m for u, m in zip(x, centre, strict=True)] for x in X]
    d = range(len(centre))
    return [
        [dot(shares, [e[i] * e[j] for e in D]) / sum(shares) + ridge * (i == j) for j in d]
        for i in d
    ]


class NearestMean:
    def fit(self, X, y):  # returns nothing
        self.means = {k: mean(rows_of(X, y, k)) for k in sorted(set(y))}

    def predict(self, Q):
        return [min(self.means, key=lambda k: dist(q, self.means[k])) for q in Q]


def knn(X, y, Q, k=4):
    """Votes often tie, and the lowest label wins."""
    votes = [[y[i] for i in sorted(range(len(X)), key=lambda i: dist(q, X[i]))[:k]] for q in Q]
    return [max(sorted(set(vote)), key=vote.count) for vote in votes]


def majority(X, y, Q):
    """The first row settles a tie."""
    return [Counter(y).most_common(1)[0][0]] * len(Q)


def stump(X, y, Q):
    """Splits often tie, and the first feature wins."""

    def split(j, t):
        sides = [[k for x, k in zip(X, y, strict=True) if (x[j] > t) == s] for s in (0, 1)]
        best = [Counter(side).most_common(1)[0] for side in sides]
        return sum(count for _, count in best), j, t, [label for label, _ in best]

    values = [sorted(set(column)) for column in zip(*X, strict=True)]
    splits = [
        split(j, (v[i] + v[i + 1]) / 2) for j, v in enumerate(values) for i in range(len(v) - 1)
    ]
    _, j, t, labels = max(splits, key=lambda found: found[0])
    return [labels[bool(q[j] > t)] for q in Q]


def qda(X, y, Q):
    """Posteriors, with a ridge that it does not tell of."""
    parts = [rows_of(X, y, k) for k in sorted(set(y))]
    fits = [(len(p), mean(p), scatter(p, [1] * len(p), mean(p), 1e-3)) for p in parts]
    joints = [[n * normal(q, m, C) for n, m, C in fits] for q in Q]
    return [[p / (sum(row) or 1) for p in row] for row in joints]


class Rosenblatt:
    """Two classes only, and its result depends on the order of the rows."""

    def fit(self, X, y):
        self.w = [0.0] * (len(X[0]) + 1)
        for x, k in list(zip(X, y, strict=True)) * 20:
            sign = 1 if k == 1 else -1
            if sign * dot(self.w, [1, *x]) <= 0:
                self.w = [w + sign * u for w, u in zip(self.w, [1, *x], strict=True)]
        self.coef_ = self.w[1:]
        return self

    def predict(self, Q):
        return [int(dot(self.w, [1, *q]) > 0) for q in Q]


class Subsampled:
    def __init__(self, seed=None):
        self.seed = seed

    def fit(self, X, y):
        kept = random.Random(self.seed).sample(range(len(X)), len(X) // 2)
        self.X, self.y = [X[i] for i in kept], [y[i] for i in kept]

    def predict(self, Q):
        return knn(self.X, self.y, Q, 1)


def manhattan(u, v):
    return sum(abs(p - q) for p, q in zip(u, v, strict=True))


def posterior(priors, likelihoods):
    joint = [P * p for P, p in zip(priors, likelihoods, strict=True)]
    return [round(p / sum(joint), 6) for p in joint]


def parzen(X, x, h):
    return sum(exp(-((dist(x, u) / h) ** 2) / 2) for u in X) / len(X) / (h * sqrt(2 * pi)) ** len(x)


def log_window(point, data, width):
    density = parzen(data, point, width)
    return log(density) if density else float("-inf")


def hypercube(X, x, h):
    inside = sum(all(abs(p - q) <= h / 2 for p, q in zip(x, u, strict=True)) for u in X)
    return inside / len(X) / h ** len(x)


def cauchy_window(X, x, h):
    terms = [1.0] * len(X)
    for j, p in enumerate(x):
        terms = [t / (pi * h * (1 + ((p - u[j]) / h) ** 2)) for t, u in zip(terms, X, strict=True)]
    return sum(terms) / len(X)


def narrow_window(X, x, h):
    """A spike that a grid would miss, on a broad base."""
    return (parzen(X, x, h) + parzen(X, x, h / 1000)) / 2


def kmeans(X, centres, centre_of=mean):
    for _ in range(10):
        y = [min(range(len(centres)), key=lambda k: dist(x, centres[k])) for x in X]
        centres = [centre_of(rows_of(X, y, k) or [X[0]]) for k in range(len(centres))]
    return centres


def em_step(X, weights, means, covs):
    joints = [
        [w * normal(x, m, C) for w, m, C in zip(weights, means, covs, strict=True)] for x in X
    ]
    shares = list(zip(*([p / sum(row) for p in row] for row in joints), strict=True))
    means = [[dot(r, column) / sum(r) for column in zip(*X, strict=True)] for r in shares]
    covs = [scatter(X, r, m, 1e-4) for r, m in zip(shares, means, strict=True)]
    return [sum(r) / len(X) for r in shares], means, covs
