"""Everyday NumPy and SciPy, with no special care taken. None of it may raise an alarm."""

import numpy as np
from scipy import linalg, special, stats
from scipy.spatial import distance


def logpdf_inverse(x, mean, cov):
    v = x - mean
    return -(v @ np.linalg.inv(cov) @ v + np.linalg.slogdet(2 * np.pi * cov)[1]) / 2


def pdf_textbook(x, mean, cov):
    v = x - mean
    scale = np.sqrt((2 * np.pi) ** len(x) * np.linalg.det(cov))
    return np.exp(-v @ np.linalg.inv(cov) @ v / 2) / scale


def posterior_textbook(priors, likelihoods):
    return priors * likelihoods / (priors @ likelihoods)


def gaussian_posterior_scipy(x, means, covs, priors):
    logs = [stats.multivariate_normal.logpdf(x, m, S) for m, S in zip(means, covs)]
    return special.softmax(logs + np.log(priors))


def _scores(logpdf, X, y, Q):
    parts = [X[y == k] for k in np.unique(y)]
    laws = [(p.mean(0), np.atleast_2d(np.cov(p.T, ddof=0)), len(p) / len(X)) for p in parts]
    return np.array([[logpdf(x, m, S) + np.log(P) for m, S, P in laws] for x in Q])


def qda_inverse(X, y, Q):
    return _scores(logpdf_inverse, X, y, Q).argmax(axis=1)


def qda_posterior_scipy(X, y, Q):
    scores = _scores(stats.multivariate_normal.logpdf, X, y, Q)
    return np.exp(scores - special.logsumexp(scores, axis=1, keepdims=True))


def qda_posterior_inverse(X, y, Q):
    return special.softmax(_scores(logpdf_inverse, X, y, Q), axis=1)


def euclidean_textbook(a, b):
    return np.sqrt(((a - b) ** 2).sum())


def logpdf_eigenvalues(x, mean, cov):
    w, V = np.linalg.eigh(cov)
    return -(((x - mean) @ V) ** 2 / w + np.log(2 * np.pi * w)).sum() / 2


def qda_eigenvalues(X, y, Q):
    return _scores(logpdf_eigenvalues, X, y, Q).argmax(axis=1)


def mahalanobis_inverse(a, b, cov):
    return distance.mahalanobis(a, b, np.linalg.inv(cov))


def _lda_scores(X, y, Q):
    means = np.array([X[y == k].mean(0) for k in np.unique(y)])
    R = X - means[y]
    inverse = np.linalg.inv(R.T @ R / len(X))
    squares = distance.cdist(Q, means, "mahalanobis", VI=inverse) ** 2
    return np.log(np.bincount(y) / len(y)) - squares / 2


def lda_log_posterior(X, y, Q):
    return special.log_softmax(_lda_scores(X, y, Q), axis=1)


def lda_linear(X, y, Q):
    centre = X.mean(0)
    X, Q = X - centre, Q - centre
    means = np.array([X[y == k].mean(0) for k in np.unique(y)])
    R = X - means[y]
    W = np.linalg.solve(R.T @ R / len(X), means.T)
    return (Q @ W - (means.T * W).sum(0) / 2 + np.log(np.bincount(y))).argmax(1)


def _left_out(classify, X, y, *own):
    others = ~np.eye(len(X), dtype=bool)
    return [classify(X[m], y[m], X[~m], *own)[0] for m in others]


def lda_left_out(X, y):
    return _left_out(lda_linear, X, y)


def naive_bayes_posterior(X, y, Q):
    parts = [X[y == k] for k in np.unique(y)]
    logs = [stats.norm.logpdf(Q, p.mean(0), p.std(0)).sum(1) + np.log(len(p)) for p in parts]
    return special.softmax(np.array(logs).T, axis=1)


def knn_partition(X, y, Q, k):
    nearest = np.argpartition(distance.cdist(Q, X), k - 1, axis=1)[:, :k]
    return [np.bincount(y[rows]).argmax() for rows in nearest]


def knn_left_out(X, y, k):
    return _left_out(knn_partition, X, y, k)


def knn_posterior_all_ties(X, y, Q, k):
    D = distance.cdist(Q, X)
    votes = (D <= np.sort(D)[:, [k - 1]]) @ np.eye(y.max() + 1)[y]
    return votes / votes.sum(1, keepdims=True)


def knn_density_textbook(X, x, k):
    n, d = X.shape
    r = np.sort(np.linalg.norm(X - x, axis=1))[k - 1]
    return k / (n * np.pi ** (d / 2) / special.gamma(d / 2 + 1) * r**d)


def parzen_textbook(X, x, h):
    return stats.norm.pdf(x, X, h).prod(1).mean()


def parzen_scaled_first(X, x, h):
    u = x / h - X / h
    return np.exp(-(u**2).sum(1) / 2).mean() / (h * np.sqrt(2 * np.pi)) ** len(x)


def cube_scaled_first(X, x, h):
    return (np.abs(X / h - x / h) <= 0.5).all(1).mean() / h ** len(x)


def histogram_counts(values, edges):
    return np.histogram(values, edges)[0] / len(values) / np.diff(edges)


def binomial_scipy(d, q1, q2):
    k = np.arange(d + 1)
    return np.minimum(stats.binom.pmf(k, d, q1), stats.binom.pmf(k, d, q2)).sum() / 2


def bernoulli_scipy(x, q, priors):
    return special.softmax(stats.bernoulli.logpmf(x, q).sum(1) + np.log(priors))


def perceptron_online(X, y, epochs=100):
    Y = np.c_[np.ones(len(X)), X] * np.where(y == 0, 1, -1)[:, None]
    a = np.zeros(Y.shape[1])
    for _ in range(epochs):
        for row in Y:
            a += row * (a @ row <= 0)
        if (Y @ a > 0).all():
            return a
    raise RuntimeError("no convergence")


def perceptron_batch(X, y):
    Y = np.c_[np.ones(len(X)), X] * np.where(y == 0, 1, -1)[:, None]
    a = np.ones(Y.shape[1])
    for _ in range(1000):
        a += 0.1 * Y[Y @ a <= 0].sum(0)
    return a


def linear_machine(X, y):
    Y, A = np.c_[np.ones(len(X)), X], np.zeros((y.max() + 1, X.shape[1] + 1))
    for _ in range(1000):
        before, errors = A.copy(), 0
        for row, i in zip(Y, y):
            g = A @ row
            j = np.where(np.arange(len(A)) == i, -np.inf, g).argmax()
            if g[j] >= g[i]:
                A[i] += row
                A[j] -= row
                errors += 1
        if not errors:
            return before
    raise RuntimeError("no convergence")


def pseudo_inverse(A, b):
    return np.linalg.pinv(A) @ b


def lloyd(X, centres):
    for _ in range(300):
        labels = distance.cdist(X, centres).argmin(1)
        new = [X[labels == j].mean(0) if j in labels else m for j, m in enumerate(centres)]
        if np.array_equal(new, centres):
            break
        centres = np.array(new)
    return centres


def em_inverse(X, weights, means, covs):
    logs = [[logpdf_inverse(x, m, S) for m, S in zip(means, covs)] for x in X]
    r = special.softmax(logs + np.log(weights), axis=1)
    covs = [np.atleast_2d(np.cov(X.T, aweights=column, ddof=0)) for column in r.T]
    return r.mean(0), r.T @ X / r.sum(0)[:, None], covs


SOUND = [
    ("normal-logpdf", logpdf_eigenvalues),
    ("qda", qda_eigenvalues),
    ("mahalanobis", mahalanobis_inverse),
    ("chebyshev", distance.chebyshev),
    ("lda-log-posterior", lda_log_posterior),
    ("lda", lda_linear),
    ("lda-leave-one-out", lda_left_out),
    ("naive-bayes-posterior", naive_bayes_posterior),
    ("knn", knn_partition),
    ("knn-leave-one-out", knn_left_out),
    ("knn-posterior", knn_posterior_all_ties),
    ("knn-density", knn_density_textbook),
    ("parzen-density", parzen_textbook),
    ("parzen-density", parzen_scaled_first),
    ("hypercube-density", cube_scaled_first),
    ("histogram", histogram_counts),
    ("binomial-error", binomial_scipy),
    ("bernoulli-posterior", bernoulli_scipy),
    ("perceptron", perceptron_online),
    ("perceptron", perceptron_batch),
    ("multiclass-perceptron", linear_machine),
    ("least-squares", pseudo_inverse),
    ("least-squares", np.linalg.lstsq),
    ("least-squares", linalg.lstsq),
    ("kmeans", lloyd),
    ("em-step", em_inverse),
    ("normal-logpdf", logpdf_inverse),
    ("normal-logpdf", stats.multivariate_normal.logpdf),
    ("normal-pdf", pdf_textbook),
    ("normal-pdf", stats.multivariate_normal.pdf),
    ("posterior", posterior_textbook),
    ("gaussian-posterior", gaussian_posterior_scipy),
    ("qda", qda_inverse),
    ("qda-posterior", qda_posterior_scipy),
    ("qda-posterior", qda_posterior_inverse),
    ("euclidean", euclidean_textbook),
]
