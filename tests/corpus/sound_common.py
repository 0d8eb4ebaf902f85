"""Everyday NumPy and SciPy, with no special care taken. None of it may raise an alarm."""

import numpy as np
from scipy import special, stats


def logpdf_inverse(x, mean, cov):
    v = x - mean
    return -(v @ np.linalg.inv(cov) @ v + np.log(np.linalg.det(2 * np.pi * cov))) / 2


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


SOUND = [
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
