"""Numerically sound implementations: standard library only, on lists."""

import math
import statistics
from collections import defaultdict
from decimal import Decimal, localcontext
from fractions import Fraction


def _cholesky(a):
    d = len(a)
    low = [[0.0] * d for _ in range(d)]
    for i in range(d):
        for j in range(i + 1):
            s = a[i][j] - sum(low[i][k] * low[j][k] for k in range(j))
            low[i][j] = math.sqrt(s) if i == j else s / low[j][j]
    return low


def _log_density(x, mean, low):
    z = []
    for i, row in enumerate(low):
        z.append((x[i] - mean[i] - sum(row[k] * z[k] for k in range(i))) / row[i])
    half_log_det = sum(math.log(row[i]) for i, row in enumerate(low))
    return -0.5 * sum(t * t for t in z) - half_log_det - 0.5 * len(z) * math.log(math.tau)


def _log(p):
    return math.log(p) if p > 0 else -math.inf


def _softmax(scores):
    top = max(scores)
    weights = [math.exp(s - top) for s in scores]
    total = math.fsum(weights)
    return [w / total for w in weights]


def posterior_fractions(priors, likelihoods):
    """Exact; returns Fractions."""
    joint = [Fraction(p) * Fraction(v) for p, v in zip(priors, likelihoods, strict=True)]
    evidence = sum(joint)
    return [j / evidence for j in joint]


def posterior_logs(priors, likelihoods):
    """In the log domain; returns a tuple."""
    return tuple(_softmax([_log(p) + _log(v) for p, v in zip(priors, likelihoods, strict=True)]))


def mean_fsum(X):
    """Returns a generator."""
    return (math.fsum(column) / len(X) for column in zip(*X, strict=True))


def mean_statistics(data):
    """Prints as it goes."""
    print("averaging", len(data), "rows")
    centre = [statistics.mean(column) for column in zip(*data, strict=True)]
    print(centre)
    return centre


def covariance_two_pass(X):
    n, d = len(X), len(X[0])
    m = [sum(row[j] for row in X) / n for j in range(d)]
    return [
        [sum((row[i] - m[i]) * (row[j] - m[j]) for row in X) / n for j in range(d)]
        for i in range(d)
    ]


def covariance_welford(samples):
    d = len(samples[0])
    mean = [0.0] * d
    scatter = [[0.0] * d for _ in range(d)]
    for n, row in enumerate(samples, 1):
        delta = [row[i] - mean[i] for i in range(d)]
        for i in range(d):
            mean[i] += delta[i] / n
        for i in range(d):
            for j in range(d):
                scatter[i][j] += delta[i] * (row[j] - mean[j])
    return [[s / len(samples) for s in line] for line in scatter]


def covariance_fractions(X):
    """The one-pass formula, harmless in exact arithmetic; returns tuples."""
    n = len(X)
    columns = [[Fraction(v) for v in column] for column in zip(*X, strict=True)]

    def entry(a, b):
        products = sum(s * t for s, t in zip(a, b, strict=True))
        return float(products / n - sum(a) * sum(b) / n**2)

    return tuple(tuple(entry(a, b) for b in columns) for a in columns)


def pdf_decimal(x, mean, cov):
    """Symmetric elimination at 60 digits."""
    with localcontext() as context:
        context.prec = 60
        tau = 2 * Decimal("3.14159265358979323846264338327950288419716939937510582097494")
        a = [[Decimal(v) for v in row] for row in cov]
        r = [Decimal(s) - Decimal(t) for s, t in zip(x, mean, strict=True)]
        form, volume = Decimal(0), Decimal(1)
        for k in range(len(r)):
            form += r[k] ** 2 / a[k][k]
            volume *= tau * a[k][k]
            for i in range(k + 1, len(r)):
                factor = a[i][k] / a[k][k]
                r[i] -= factor * r[k]
                a[i] = [s - factor * t for s, t in zip(a[i], a[k], strict=True)]
        return float((-form / 2).exp() / volume.sqrt())


def logpdf_cholesky(x, mean, cov):
    return _log_density(x, mean, _cholesky(cov))


def discriminant_cholesky(x, mu, sigma, prior):
    return _log_density(x, mu, _cholesky(sigma)) + _log(prior)


def gaussian_posterior_softmax(x, means, covs, priors):
    classes = zip(means, covs, priors, strict=True)
    return _softmax([discriminant_cholesky(x, m, c, p) for m, c, p in classes])


def euclidean_dist(a, b):
    return math.dist(a, b)


def euclidean_scaled(u, v):
    gaps = [abs(s - t) for s, t in zip(u, v, strict=True)]
    largest = max(gaps)
    if largest == 0:
        return 0
    return largest * math.sqrt(sum((g / largest) ** 2 for g in gaps))


class PlainQDA:
    """An estimator whose fit returns None."""

    def fit(self, X, y):
        groups = defaultdict(list)
        for row, label in zip(X, y, strict=True):
            groups[label].append(row)
        self.labels = sorted(groups)
        self.models = [
            (list(mean_fsum(rows)), _cholesky(covariance_two_pass(rows)), len(rows) / len(X))
            for rows in map(groups.get, self.labels)
        ]

    def _scores(self, x):
        return [_log_density(x, m, low) + math.log(p) for m, low, p in self.models]

    def predict(self, Q):
        return [self.labels[s.index(max(s))] for s in map(self._scores, Q)]

    def predict_proba(self, Q):
        return [_softmax(self._scores(x)) for x in Q]


def qda_generator(train, labels, test):
    """Yields labels; a tie goes to the last class."""
    models = []
    for label in set(labels):
        rows = [row for row, k in zip(train, labels, strict=True) if k == label]
        models.append((label, list(mean_fsum(rows)), covariance_welford(rows), len(rows)))
    for x in test:
        yield max((discriminant_cholesky(x, m, c, n / len(train)), k) for k, m, c, n in models)[1]


SOUND = [
    ("posterior", posterior_fractions),
    ("posterior", posterior_logs),
    ("mean", mean_fsum),
    ("mean", mean_statistics),
    ("covariance", covariance_two_pass),
    ("covariance", covariance_welford),
    ("covariance", covariance_fractions),
    ("normal-pdf", pdf_decimal),
    ("normal-logpdf", logpdf_cholesky),
    ("gaussian-discriminant", discriminant_cholesky),
    ("gaussian-posterior", gaussian_posterior_softmax),
    ("euclidean", euclidean_dist),
    ("euclidean", euclidean_scaled),
    ("qda", PlainQDA),
    ("qda", qda_generator),
    ("qda-posterior", PlainQDA),
]
