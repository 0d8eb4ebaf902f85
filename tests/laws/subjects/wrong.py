"""Code that breaks a law which it owes."""

from math import dist, exp
from statistics import median

import sound


class ClaimsToBeLinear:
    def fit(self, X, y):
        self.X, self.y = X, y
        self.coef_ = [sound.mean(sound.rows_of(X, y, k)) for k in set(y)]

    def predict(self, Q):
        return sound.knn(self.X, self.y, Q, 1)


def evidence_without_priors(priors, likelihoods):
    return [P * p / sum(likelihoods) for P, p in zip(priors, likelihoods, strict=True)]


def sigmoids(X, y, Q):
    means = [sound.mean(sound.rows_of(X, y, k)) for k in sorted(set(y))]
    return [[2 / (1 + exp(dist(q, m))) for m in means] for q in Q]


def width_not_powered(X, x, h):
    return sound.parzen(X, x, h) * h ** (len(x) - 1)


def missing_half(x, mean, cov):
    return sound.normal(x, mean, cov) ** 2 / sound.normal(mean, mean, cov)


def squared(a, b):
    return dist(a, b) ** 2


def missing_abs(a, b):
    return max(u - v for u, v in zip(a, b, strict=True))


def qda_not_centred(X, y, Q):
    parts = [sound.rows_of(X, y, k) for k in sorted(set(y))]
    fits = [(sound.mean(p), sound.scatter(p, [1] * len(p), [0] * len(p[0]))) for p in parts]
    return [max(range(len(fits)), key=lambda k: sound.normal(q, *fits[k])) for q in Q]


def nearest_mean_squared_twice(X, y, Q):
    means = [sound.mean(sound.rows_of(X, y, k)) for k in sorted(set(y))]
    scores = [[sound.dot(q, m) - sound.dot(m, m) ** 2 / 2 for m in means] for q in Q]
    return [row.index(max(row)) for row in scores]


def lda_without_covariance(X, y, Q):
    model = sound.NearestMean()
    model.fit(X, y)
    return model.predict(Q)


def assumes_sorted_rows(X, y, Q):
    return lda_without_covariance(X, sorted(y), Q)


def first_feature_only(X, y, Q):
    return lda_without_covariance([x[:1] for x in X], y, [q[:1] for q in Q])


def skips_the_first_row(X, x, h):
    return sound.parzen(X[1:] or X, x, h)


def mean_never_reset(X, y, Q):
    means = [sound.mean([x for x, j in zip(X, y, strict=True) if j <= k]) for k in sorted(set(y))]
    return [min(range(len(means)), key=lambda k: dist(q, means[k])) for q in Q]


def medians(X, centres):
    return sound.kmeans(X, centres, lambda rows: list(map(median, zip(*rows, strict=True))))


def scatter_over_all_rows(X, weights, means, covs):
    weights, means, covs = sound.em_step(X, weights, means, covs)
    shrunk = [[[w * v for v in row] for row in C] for w, C in zip(weights, covs, strict=True)]
    return weights, means, shrunk
