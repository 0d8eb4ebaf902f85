"""Kernel and neighbour methods."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import logsumexp, softmax


def score_sample(X, x, h):
    u = (np.asarray(X, dtype=float) - np.asarray(x, dtype=float)) / h
    n, d = u.shape
    return logsumexp(-0.5 * (u * u).sum(axis=1)) - np.log(n) - d * np.log(h * np.sqrt(2 * np.pi))


def kernel_classify(X, y, Q, h):
    y = np.asarray(y)
    classes = np.unique(y)
    log_kernel = -0.5 * (cdist(Q, X) / h) ** 2
    scores = np.column_stack([logsumexp(log_kernel[:, y == c], axis=1) for c in classes])
    return classes[scores.argmax(axis=1)]


def pnn_outputs(X, y, Q, sigma):
    X, y = np.asarray(X), np.asarray(y)
    layer = []
    for c in np.unique(y):
        patterns = -cdist(Q, X[y == c], "sqeuclidean") / (2 * sigma**2)
        layer.append(logsumexp(patterns, axis=1) - np.log(patterns.shape[1]))
    return softmax(np.array(layer).T, axis=1)


def knn_vectorised(X_train, y_train, X_test, k):
    A, B = np.asarray(X_test, dtype=float), np.asarray(X_train, dtype=float)
    dists = np.sum(A**2, axis=1, keepdims=True) - 2 * A @ B.T + np.sum(B**2, axis=1)
    closest = np.asarray(y_train)[np.argsort(dists, axis=1, kind="stable")[:, :k]]
    return np.array([np.bincount(row).argmax() for row in closest])
