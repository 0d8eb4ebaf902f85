"""Numerically sound implementations: NumPy and SciPy, on arrays."""

import numpy as np
from scipy import linalg, special, stats

LOG_2PI = np.log(2 * np.pi)


def posterior_rescaled(priors, likelihoods):
    possible = np.where(priors > 0, likelihoods, 0.0)
    joint = priors * (possible / possible.max())
    return joint / joint.sum()


def mean_numpy(X):
    return X.mean(axis=0)


def covariance_numpy(X):
    """A 0-d array for one feature."""
    return np.cov(X.T, bias=True)


def covariance_in_place(X):
    """Centres its argument in place."""
    X = np.asarray(X, dtype=float)
    X -= X.mean(axis=0)
    return np.einsum("ni,nj->ij", X, X) / len(X)


def covariance_qr(X):
    r = np.linalg.qr(X - X.mean(axis=0), mode="r")
    return r.T @ r / X.shape[0]


def pdf_scipy(x, mean, cov):
    """Passing the factor avoids SciPy's eigenvalue cut-off."""
    factor = stats.Covariance.from_cholesky(np.linalg.cholesky(cov))
    return stats.multivariate_normal(mean, factor).pdf(x)


def pdf_solve(x, mu, sigma):
    """Standardises first: LU's choice of pivots depends on the units."""
    sd = np.sqrt(sigma.diagonal())
    r, corr = (x - mu) / sd, sigma / np.outer(sd, sd)
    log_det = np.linalg.slogdet(corr)[1] + 2 * np.log(sd).sum()
    return np.exp(-0.5 * (r @ np.linalg.solve(corr, r) + log_det + x.size * LOG_2PI))


def logpdf_inverse(x, mean, cov):
    """Explicit inverse of the correlation matrix."""
    sd = np.sqrt(np.diag(cov))
    r, corr = (x - mean) / sd, cov / np.outer(sd, sd)
    log_det = np.linalg.slogdet(corr)[1] + 2 * np.log(sd).sum()
    return -0.5 * (len(x) * LOG_2PI + log_det + r @ np.linalg.inv(corr) @ r)


def logpdf_eigh(x, mean, cov):
    """Diagonalises the correlation matrix; returns a 0-d array."""
    sd = np.sqrt(np.diag(cov))
    values, vectors = np.linalg.eigh(cov / sd / sd[:, None])
    z = vectors.T @ ((x - mean) / sd)
    return np.array(-0.5 * np.sum(z**2 / values + np.log(values) + LOG_2PI) - np.log(sd).sum())


def discriminant_cho_solve(x, mean, cov, prior):
    factor = linalg.cho_factor(cov)
    r = x - mean
    half_log_det = np.log(np.diag(factor[0])).sum()
    return (
        -r @ linalg.cho_solve(factor, r) / 2 - len(x) / 2 * LOG_2PI - half_log_det + np.log(prior)
    )


def gaussian_posterior_stacked(x, means, covs, priors):
    low = np.linalg.cholesky(covs)
    z = np.array(
        [linalg.solve_triangular(a, r, lower=True) for a, r in zip(low, x - means, strict=True)]
    )
    half_log_det = np.log(np.einsum("kii->ki", low)).sum(axis=1)
    return special.softmax(np.log(priors) - half_log_det - 0.5 * np.einsum("ki,ki->k", z, z))


def gaussian_posterior_logsumexp(x, means, covs, priors):
    g = np.array([discriminant_cho_solve(x, *c) for c in zip(means, covs, priors, strict=True)])
    return np.exp(g - special.logsumexp(g))


def euclidean_nrm2(a, b):
    """BLAS nrm2, which scales."""
    return linalg.norm(a - b)


class SvdQDA:
    """SVD of each class's standardised rows."""

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.models_ = []
        for k in self.classes_:
            rows = X[y == k]
            mean, sd = rows.mean(axis=0), rows.std(axis=0)
            _, s, vt = np.linalg.svd((rows - mean) / sd / np.sqrt(len(rows)), full_matrices=False)
            offset = np.log(len(rows) / len(X)) - np.log(s).sum() - np.log(sd).sum()
            self.models_.append((mean, sd, vt.T / s, offset))
        return self

    def _scores(self, Q):
        return np.column_stack(
            [b - 0.5 * (((Q - m) / sd @ w) ** 2).sum(axis=1) for m, sd, w, b in self.models_]
        )

    def predict(self, Q):
        return self.classes_[self._scores(Q).argmax(axis=1)]

    def predict_proba(self, Q):
        return special.softmax(self._scores(Q), axis=1)


def qda_float_labels(X, y, Q):
    """Minimises -2g; returns the labels as floats."""
    labels, best = np.zeros(len(Q)), np.full(len(Q), np.inf)
    for k in np.unique(y):
        rows = X[y == k]
        low = linalg.cholesky(np.atleast_2d(np.cov(rows.T, ddof=0)), lower=True)
        z = linalg.solve_triangular(low, (Q - rows.mean(axis=0)).T, lower=True)
        cost = (z * z).sum(axis=0) + 2 * np.log(low.diagonal()).sum() - 2 * np.log(np.mean(y == k))
        labels[cost < best] = k
        best = np.minimum(best, cost)
    return labels


def qda_posterior_qr(X, y, Q):
    scores = []
    for k, n in zip(*np.unique(y, return_counts=True), strict=True):
        mean = X[y == k].mean(axis=0)
        r = np.linalg.qr(X[y == k] - mean, mode="r") / np.sqrt(n)
        z = linalg.solve_triangular(r, (Q - mean).T, trans="T")
        scores.append(np.log(n) - np.log(np.abs(np.diag(r))).sum() - 0.5 * (z**2).sum(axis=0))
    return np.exp(special.log_softmax(scores, axis=0)).T


SOUND = [
    ("posterior", posterior_rescaled),
    ("mean", mean_numpy),
    ("covariance", covariance_numpy),
    ("covariance", covariance_in_place),
    ("covariance", covariance_qr),
    ("normal-pdf", pdf_scipy),
    ("normal-pdf", pdf_solve),
    ("normal-logpdf", logpdf_inverse),
    ("normal-logpdf", logpdf_eigh),
    ("gaussian-discriminant", discriminant_cho_solve),
    ("gaussian-posterior", gaussian_posterior_stacked),
    ("gaussian-posterior", gaussian_posterior_logsumexp),
    ("euclidean", euclidean_nrm2),
    ("qda", SvdQDA),
    ("qda", qda_float_labels),
    ("qda-posterior", SvdQDA),
    ("qda-posterior", qda_posterior_qr),
]
