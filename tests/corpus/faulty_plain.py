"""Faults and other conventions: standard library only, on lists.

Each entry names the cause a report should lead with; None where no listed cause fits.
"""

import math
import statistics
from array import array


def _mean(X):
    return [math.fsum(column) / len(X) for column in zip(*X, strict=True)]


def _covariance(X, ddof=0):
    m = _mean(X)
    d = range(len(m))
    return [[sum((r[i] - m[i]) * (r[j] - m[j]) for r in X) / (len(X) - ddof) for j in d] for i in d]


def _terms(x, mean, cov):
    """The squared Mahalanobis distance and ln det, both sound."""
    a = [list(row) for row in cov]
    r = [s - t for s, t in zip(x, mean, strict=True)]
    form = log_det = 0.0
    for k in range(len(r)):
        form += r[k] / a[k][k] * r[k]
        log_det += math.log(a[k][k])
        for i in range(k + 1, len(r)):
            factor = a[i][k] / a[k][k]
            r[i] -= factor * r[k]
            a[i] = [s - factor * t for s, t in zip(a[i], a[k], strict=True)]
    return form, log_det


def _logpdf(x, mean, cov):
    return -0.5 * (sum(_terms(x, mean, cov)) + len(x) * math.log(math.tau))


def _fit(X, y, ddof=0):
    groups = [[r for r, k in zip(X, y, strict=True) if k == c] for c in range(max(y) + 1)]
    return [(_mean(rows), _covariance(rows, ddof), len(rows) / len(X)) for rows in groups]


def _argmax(scores):
    return scores.index(max(scores))


def _softmax(scores):
    weights = [math.exp(s - max(scores)) for s in scores]
    return [w / sum(weights) for w in weights]


def posterior_joint(priors, likelihoods):
    return [p * v for p, v in zip(priors, likelihoods, strict=True)]


def posterior_likelihood_share(priors, likelihoods):
    return [v / sum(likelihoods) for v in likelihoods]


def posterior_rounded(priors, likelihoods):
    """Rounds to four decimals."""
    joint = posterior_joint(priors, likelihoods)
    return [round(j / sum(joint), 4) for j in joint]


def mean_float_buffer(X):
    """Accumulates in C floats."""
    total = array("f", [0.0] * len(X[0]))
    for row in X:
        for j, value in enumerate(row):
            total[j] += value
    return [t / len(X) for t in total]


def mean_skips_first(X):
    """A loop from 1, carried over from MATLAB."""
    return [sum(X[i][j] for i in range(1, len(X))) / len(X) for j in range(len(X[0]))]


def covariance_statistics(X):
    columns = list(zip(*X, strict=True))
    return [[statistics.covariance(a, b) for b in columns] for a in columns]


def covariance_calculator(X):
    """Sums of products, over n - 1."""
    n, columns = len(X), list(zip(*X, strict=True))

    def entry(a, b):
        return (sum(s * t for s, t in zip(a, b, strict=True)) - sum(a) * sum(b) / n) / (n - 1)

    return [[entry(a, b) for b in columns] for a in columns]


def covariance_second_moment(X):
    d = range(len(X[0]))
    return [[sum(r[i] * r[j] for r in X) / len(X) for j in d] for i in d]


def covariance_upper_triangle(X):
    """Never mirrors the triangle."""
    m = _mean(X)
    cov = [[0.0] * len(m) for _ in m]
    for i in range(len(m)):
        for j in range(i, len(m)):
            cov[i][j] = sum((r[i] - m[i]) * (r[j] - m[j]) for r in X) / len(X)
    return cov


def pdf_short_pi(x, mean, cov):
    form, log_det = _terms(x, mean, cov)
    return math.exp(-0.5 * (form + log_det)) / (2 * 3.14159) ** (len(x) / 2)


def pdf_marginals(x, mean, cov):
    return math.prod(
        statistics.NormalDist(mean[i], math.sqrt(cov[i][i])).pdf(x[i]) for i in range(len(x))
    )


def pdf_full_exponent(x, mean, cov):
    form, log_det = _terms(x, mean, cov)
    return math.exp(-form - 0.5 * log_det) / math.tau ** (len(x) / 2)


def logpdf_short_pi(x, mean, cov):
    form, log_det = _terms(x, mean, cov)
    return -form / 2 - log_det / 2 - len(x) / 2 * math.log(2 * 3.14)


def logpdf_univariate_constant(x, mean, cov):
    """Counts ln 2 pi once, whatever the dimension."""
    form, log_det = _terms(x, mean, cov)
    return -0.5 * (form + log_det + math.log(2 * math.pi))


def discriminant_adds_prior(x, mean, cov, prior):
    return _logpdf(x, mean, cov) + prior


def discriminant_without_constant(x, mean, cov, prior):
    form, log_det = _terms(x, mean, cov)
    return -0.5 * form - 0.5 * log_det + math.log(prior)


def discriminant_distance_and_prior(x, mean, cov, prior):
    """Drops the determinant along with the constant."""
    return math.log(prior) - 0.5 * _terms(x, mean, cov)[0]


def gaussian_posterior_ratio(x, means, covs, priors):
    """Divides by zero in the tails."""
    joint = [p * math.exp(_logpdf(x, m, c)) for m, c, p in zip(means, covs, priors, strict=True)]
    return [j / sum(joint) for j in joint]


def gaussian_posterior_likelihoods(x, means, covs, priors):
    return _softmax([_logpdf(x, m, c) for m, c in zip(means, covs, strict=True)])


def euclidean_without_root(a, b):
    return sum((s - t) * (s - t) for s, t in zip(a, b, strict=True))


def euclidean_root_inside(a, b):
    """The city-block distance, by accident."""
    return sum(math.sqrt((s - t) ** 2) for s, t in zip(a, b, strict=True))


def qda_maximum_likelihood(X, y, Q):
    models = _fit(X, y)
    return [_argmax([_logpdf(x, m, c) for m, c, _ in models]) for x in Q]


def qda_adds_prior(X, y, Q):
    models = _fit(X, y)
    return [_argmax([_logpdf(x, m, c) + p for m, c, p in models]) for x in Q]


def qda_densities(X, y, Q):
    """In the tails every density is 0 and class 0 wins."""
    models = _fit(X, y)
    return [_argmax([p * math.exp(_logpdf(x, m, c)) for m, c, p in models]) for x in Q]


def qda_full_distance(X, y, Q):
    def score(x, mean, cov, prior):
        form, log_det = _terms(x, mean, cov)
        return -form - 0.5 * log_det + math.log(prior)

    models = _fit(X, y)
    return [_argmax([score(x, *model) for model in models]) for x in Q]


def qda_posterior_adds_prior(X, y, Q):
    """Also divides by n - 1."""
    models = _fit(X, y, ddof=1)
    return [_softmax([_logpdf(x, m, c) + p for m, c, p in models]) for x in Q]


def qda_posterior_by_class(X, y, Q):
    """One row a class."""
    models = _fit(X, y)
    rows = [_softmax([_logpdf(x, m, c) + math.log(p) for m, c, p in models]) for x in Q]
    return list(zip(*rows, strict=True))


FAULTY = [
    ("posterior", posterior_joint, "not-normalised"),
    ("posterior", posterior_likelihood_share, "ignores-priors"),
    ("posterior", posterior_rounded, None),
    ("mean", mean_float_buffer, "single-precision"),
    ("mean", mean_skips_first, None),
    ("covariance", covariance_statistics, "n-minus-1"),
    ("covariance", covariance_calculator, "cancellation"),
    ("covariance", covariance_second_moment, "not-centred"),
    ("covariance", covariance_upper_triangle, None),
    ("normal-pdf", pdf_short_pi, "approximate-pi"),
    ("normal-pdf", pdf_marginals, "diagonal-only"),
    ("normal-pdf", pdf_full_exponent, "missing-half"),
    ("normal-logpdf", logpdf_short_pi, "approximate-pi"),
    ("normal-logpdf", logpdf_univariate_constant, None),
    ("gaussian-discriminant", discriminant_adds_prior, "prior-not-logged"),
    ("gaussian-discriminant", discriminant_without_constant, "drops-constant"),
    ("gaussian-discriminant", discriminant_distance_and_prior, "missing-log-det"),
    ("gaussian-posterior", gaussian_posterior_ratio, "underflow"),
    ("gaussian-posterior", gaussian_posterior_likelihoods, "ignores-priors"),
    ("euclidean", euclidean_without_root, "squared-distance"),
    ("euclidean", euclidean_root_inside, None),
    ("qda", qda_maximum_likelihood, "equal-priors"),
    ("qda", qda_adds_prior, "prior-not-logged"),
    ("qda", qda_densities, "underflow"),
    ("qda", qda_full_distance, "missing-half"),
    ("qda-posterior", qda_posterior_adds_prior, "prior-not-logged"),
    ("qda-posterior", qda_posterior_by_class, "transposed"),
]
