"""Gaussian classifiers and the Mahalanobis distance."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve, cholesky, solve_triangular
from scipy.special import softmax


def _split(X, y):
    X = np.asarray(X, dtype=float)
    classes, index, counts = np.unique(y, return_inverse=True, return_counts=True)
    return classes, [X[index == j] for j in range(len(classes))], counts


def _centred(rows):
    residuals = rows - rows.mean(axis=0)
    return residuals - residuals.mean(axis=0)


def _linear_scores(Q, means, lower):
    """Log-likelihood ratios against the class that is nearest to each query."""
    scores = []
    for q in np.asarray(Q, dtype=float):
        z = solve_triangular(lower, (q - means).T, lower=True)
        nearest = np.argmin((z**2).sum(axis=0))
        w = solve_triangular(lower, (means - means[nearest]).T, lower=True)
        scores.append(z[:, nearest] @ w - 0.5 * (w**2).sum(axis=0))
    return np.array(scores)


def _pooled_scores(X, y, Q):
    classes, groups, counts = _split(X, y)
    means = np.array([g.mean(axis=0) for g in groups])
    R = np.linalg.qr(np.vstack([_centred(g) for g in groups]), mode="r")
    return classes, _linear_scores(Q, means, R.T / np.sqrt(counts.sum())) + np.log(counts)


def lda_proba(X, y, Q):
    return softmax(_pooled_scores(X, y, Q)[1], axis=1)


def lda_jackknife(X, y):
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    out = np.empty_like(y)
    for i in range(len(y)):
        classes, scores = _pooled_scores(np.delete(X, i, axis=0), np.delete(y, i), X[[i]])
        out[i] = classes[scores.argmax()]
    return out


def fisher_predict(X, y, Q):
    classes, groups, counts = _split(X, y)
    means = np.array([g.mean(axis=0) for g in groups])
    Sw = np.mean([np.atleast_2d(np.cov(g, rowvar=False, bias=True)) for g in groups], axis=0)
    scores = _linear_scores(Q, means, np.linalg.cholesky(Sw)) + np.log(counts / counts.sum())
    return classes[scores.argmax(axis=1)]


def shared_covariance_proba(X, y, Q):
    classes, groups, counts = _split(X, y)
    n = counts.sum()
    priors = counts / n
    means = np.array([g.mean(axis=0) for g in groups])
    within = np.vstack([_centred(g) for g in groups])
    sigma = within.T @ within / (n - len(classes))
    return softmax(_linear_scores(Q, means, np.linalg.cholesky(sigma)) + priors, axis=1)


def linear_rule(X, y, Q):
    classes, groups, counts = _split(X, y)
    within = np.vstack([_centred(g) for g in groups])
    precision = np.linalg.pinv(within.T @ within / len(within))
    g = np.zeros((len(Q), len(classes)))
    for j, rows in enumerate(groups):
        diff = np.asarray(Q) - rows.mean(axis=0)
        g[:, j] = np.log(counts[j]) - 0.5 * np.einsum("ij,jk,ik->i", diff, precision, diff)
    return classes[np.argmax(g, axis=1)]


def quadratic_cv(X, y):
    X, y = np.asarray(X, dtype=float), np.asarray(y)
    predictions = []
    for i in range(len(X)):
        keep = np.arange(len(X)) != i
        classes, groups, counts = _split(X[keep], y[keep])
        g = []
        for rows, count in zip(groups, counts):
            diff = X[i] - rows.mean(axis=0)
            factor = cho_factor(np.atleast_2d(np.cov(rows.T)))
            g.append(-0.5 * diff @ cho_solve(factor, diff) + np.log(count / keep.sum()))
        predictions.append(classes[np.argmax(g)])
    return np.array(predictions)


def gnb_proba(X, y, Q, eps=1e-3):
    _, groups, counts = _split(X, y)
    mu = np.array([g.mean(axis=0) for g in groups])
    var = np.array([_centred(g).var(axis=0) for g in groups]) + eps
    diff = np.asarray(Q, dtype=float)[:, None, :] - mu
    return softmax(np.log(counts) - 0.5 * (np.log(var) + diff**2 / var).sum(axis=2), axis=1)


def whitened_distance(a, b, cov):
    L = cholesky(np.asarray(cov, dtype=float), lower=True)
    return float(np.linalg.norm(solve_triangular(L, np.subtract(a, b), lower=True)))


def mahal(a, b, cov):
    delta = np.asarray(a, dtype=float) - np.asarray(b, dtype=float)
    return delta @ cho_solve(cho_factor(cov), delta)
