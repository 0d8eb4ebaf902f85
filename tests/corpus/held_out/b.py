import numpy as np
from scipy.linalg import solve_triangular
from scipy.special import softmax


def update(X, weights, means, covs):
    """One EM iteration for a Gaussian mixture."""
    X = np.asarray(X, dtype=float)
    means = np.array(means, dtype=float)
    covs = np.array(covs, dtype=float)
    log_r = np.full((len(X), len(weights)), -np.inf)
    for j in np.flatnonzero(weights):
        chol = np.linalg.cholesky(covs[j])
        z = solve_triangular(chol, (X - means[j]).T, lower=True)
        log_r[:, j] = np.log(weights[j]) - np.log(np.diag(chol)).sum() - 0.5 * (z * z).sum(axis=0)
    resp = softmax(log_r, axis=1)
    counts = resp.sum(axis=0)
    for j in np.flatnonzero(counts):
        w = resp[:, j] / counts[j]
        means[j] = w @ X
        dev = X - means[j]
        covs[j] = (dev.T * w) @ dev
    return counts / len(X), means, covs
