"""Least squares, k-means and Gaussian mixtures."""

import numpy as np
from scipy import linalg
from scipy.special import logsumexp, softmax


def min_norm_solution(A, b):
    A, b = np.asarray(A, dtype=float), np.asarray(b, dtype=float)
    scale = np.abs(A).max(axis=0)
    w = np.zeros(A.shape[1])
    # Zero columns get no weight; the others go largest first, which suits the QR below.
    used = np.argsort(-scale)[: np.count_nonzero(scale)]
    if used.size == 0:
        return w
    scale = scale[used]
    U, s, Vt = linalg.svd(A[:, used] / scale, full_matrices=False)
    rank = np.count_nonzero(s > s[0] * max(A.shape) * np.finfo(float).eps)
    c = U[:, :rank].T @ b / s[:rank]
    if rank == used.size:
        w[used] = Vt.T @ c / scale
    else:
        Q, R, order = linalg.qr((Vt[:rank] * scale).T, mode="economic", pivoting=True)
        w[used] = Q @ linalg.solve_triangular(R, c[order], trans="T")
    return w


def ols(A, b):
    A, b = np.asarray(A, dtype=float), np.asarray(b, dtype=float)
    try:
        if np.linalg.matrix_rank(A / np.maximum(np.abs(A).max(axis=0), 1e-300)) == A.shape[1]:
            return np.linalg.inv(A.T @ A) @ A.T @ b
    except np.linalg.LinAlgError:
        pass
    return np.linalg.pinv(A.T @ A) @ A.T @ b


def lloyd(X, centres, max_iter=10_000):
    X = np.asarray(X, dtype=float)
    centres = np.array(centres, dtype=float)
    labels = None
    for _ in range(max_iter):
        nearest = np.linalg.norm(X[:, None] - centres, axis=2).argmin(axis=1)
        if np.array_equal(nearest, labels):
            return centres
        labels = nearest
        for j in np.unique(labels):
            centres[j] = X[labels == j].mean(axis=0)
    raise RuntimeError("k-means did not converge")


def build_codebook(vectors, init):
    data = np.ascontiguousarray(vectors, dtype=np.float32)
    book = np.array(init, dtype=np.float32)
    for _ in range(1000):
        codes = ((data[:, None, :] - book[None, :, :]) ** 2).sum(-1).argmin(1)
        new = np.array([data[codes == j].mean(0) if j in codes else c for j, c in enumerate(book)])
        if (new == book).all():
            break
        book = new
    return book.astype(float)


def _log_gaussian(X, mean, cov):
    L = linalg.cholesky(cov, lower=True)
    z = linalg.solve_triangular(L, (X - mean).T, lower=True)
    return -0.5 * ((z**2).sum(axis=0) + len(L) * np.log(2 * np.pi)) - np.log(L.diagonal()).sum()


def _log_responsibilities(X, weights, means, covs):
    with np.errstate(divide="ignore"):
        joint = np.log(weights) + np.array([_log_gaussian(X, *p) for p in zip(means, covs)]).T
    joint -= joint.max(axis=1, keepdims=True)
    return joint - logsumexp(joint, axis=1, keepdims=True)


def em_update(X, weights, means, covs):
    X, weights, means, covs = (np.array(a, dtype=float) for a in (X, weights, means, covs))
    log_r = _log_responsibilities(X, weights, means, covs)
    for j in np.flatnonzero(weights):
        share = softmax(log_r[:, j])
        anchor = X[share.argmax()]
        step = share @ (X - anchor)
        diff = X - anchor - step
        means[j] = anchor + step
        covs[j] = (share * diff.T) @ diff
    return np.exp(log_r).mean(axis=0), means, covs


def gmm_iteration(X, pi, mu, sigma):
    X, pi, mu, sigma = (np.array(a, dtype=float) for a in (X, pi, mu, sigma))
    log_gamma = _log_responsibilities(X, pi, mu, sigma)
    new_mu, new_sigma = mu.copy(), sigma.copy()
    for k in range(len(pi)):
        if pi[k] > 0:
            gamma = softmax(log_gamma[:, k])
            new_mu[k] = gamma @ X
            new_sigma[k] = (X - mu[k]).T @ (gamma[:, None] * (X - mu[k]))
    return np.exp(log_gamma).sum(axis=0) / len(X), new_mu, new_sigma


def gmm_loglik(x, weights, means, covs):
    x = np.atleast_2d(np.asarray(x, dtype=float))
    p = sum(w * np.exp(_log_gaussian(x, m, S)[0]) for w, m, S in zip(weights, means, covs))
    return float(np.log(p))
