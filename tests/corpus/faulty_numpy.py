"""Faults and other conventions: NumPy and SciPy, on arrays.

Each entry names the cause a report should lead with; None where no listed cause fits.
"""

import numpy as np
from scipy import linalg, special, stats

LOG_2PI = np.log(2 * np.pi)


def _form(r, cov):
    """Squared Mahalanobis length of r, or of each of its rows."""
    z = linalg.solve_triangular(np.linalg.cholesky(cov), r.T, lower=True)
    return (z**2).sum(axis=0)


def _log_det(cov):
    return 2 * np.log(np.linalg.cholesky(cov).diagonal()).sum()


def _logpdf(x, mean, cov):
    return -0.5 * (_form(x - mean, cov) + _log_det(cov) + len(mean) * LOG_2PI)


def _fit(X, y, ddof=0):
    groups = [X[y == k] for k in np.unique(y)]
    return [
        (g.mean(axis=0), np.atleast_2d(np.cov(g.T, ddof=ddof)), len(g) / len(X)) for g in groups
    ]


def _scores(models, Q):
    return np.column_stack([_logpdf(Q, m, c) + np.log(p) for m, c, p in models])


def covariance_moments(X):
    mean = X.mean(axis=0)
    return X.T @ X / len(X) - np.outer(mean, mean)


def covariance_float32(X):
    """Also divides by n - 1."""
    centred = (X - X.mean(axis=0)).astype(np.float32)
    return centred.T @ centred / (len(X) - 1)


def covariance_regularised(X):
    return np.cov(X.T, bias=True) + 1e-6 * np.eye(X.shape[1])


def covariance_variances(X):
    """Also divides by n - 1."""
    return np.diag(X.var(axis=0, ddof=1))


def covariance_grand_mean(X):
    """The mean lacks its axis."""
    centred = X - X.mean()
    return centred.T @ centred / len(X)


def pdf_without_inverse(x, mean, cov):
    r = x - mean
    return np.exp(-0.5 * r @ cov @ r) / np.sqrt((2 * np.pi) ** len(x) * np.linalg.det(cov))


def pdf_kernel(x, mean, cov):
    return np.exp(-0.5 * _form(x - mean, cov))


def logpdf_log_of_pdf(x, mean, cov):
    return np.log(np.exp(_logpdf(x, mean, cov)))


def logpdf_precision(x, mean, precision):
    r = x - mean
    return 0.5 * (_log_det(precision) - r @ precision @ r - len(x) * LOG_2PI)


def logpdf_scipy_default(x, mean, cov):
    """SciPy's eigenvalue cut-off calls a covariance in mixed units singular."""
    return stats.multivariate_normal.logpdf(x, mean, cov)


def logpdf_normal_equations(x, mean, cov):
    """Squares the condition number of the correlation matrix."""
    sd = np.sqrt(np.diag(cov))
    a, r = cov / sd / sd[:, None], (x - mean) / sd
    return -0.5 * (r @ np.linalg.solve(a.T @ a, a.T @ r) + _log_det(cov) + len(x) * LOG_2PI)


def discriminant_expanded(x, mean, cov, prior):
    """x'Wx + w'x + w0, as in the textbooks, and without the constant."""
    inverse = np.linalg.inv(cov)
    w0 = -0.5 * mean @ inverse @ mean - 0.5 * _log_det(cov) + np.log(prior)
    return x @ (-0.5 * inverse) @ x + (inverse @ mean) @ x + w0


def discriminant_without_prior(x, mean, cov, prior):
    return _logpdf(x, mean, cov)


def discriminant_elementwise_inverse(x, mean, cov, prior):
    """cov ** -1 is not the matrix inverse."""
    r = x - mean
    return -0.5 * (r @ cov**-1.0 @ r + _log_det(cov) + len(x) * LOG_2PI) + np.log(prior)


def gaussian_posterior_without_det(x, means, covs, priors):
    forms = np.array([_form(x - m, c) for m, c in zip(means, covs, strict=True)])
    return special.softmax(np.log(priors) - forms / 2)


def gaussian_posterior_joint(x, means, covs, priors):
    return priors * np.exp([_logpdf(x, m, c) for m, c in zip(means, covs, strict=True)])


def gaussian_posterior_odds(x, means, covs, priors):
    """Odds against class 0: inf / inf once another class is far likelier."""
    g = _scores(zip(means, covs, priors, strict=True), x[None])[0]
    odds = np.exp(g - g[0])
    return odds / odds.sum()


def euclidean_dot_trick(a, b):
    scale = 2.0 ** np.frexp(np.abs([a, b]).max())[1]
    a, b = a / scale, b / scale
    return scale * np.sqrt(max(a @ a - 2 * a @ b + b @ b, 0.0))


def euclidean_squares(a, b):
    """The squares overflow above 1e154; they also underflow below 1e-154."""
    return np.sqrt(np.sum((a - b) ** 2))


def qda_unbiased(X, y, Q):
    return _scores(_fit(X, y, ddof=1), Q).argmax(axis=1)


def qda_without_det(X, y, Q):
    """Also divides by n - 1."""
    return np.argmax([np.log(p) - _form(Q - m, c) / 2 for m, c, p in _fit(X, y, ddof=1)], axis=0)


def qda_without_inverse(X, y, Q):
    g = [
        np.log(p) - 0.5 * _log_det(c) - 0.5 * np.einsum("ni,ij,nj->n", Q - m, c, Q - m)
        for m, c, p in _fit(X, y)
    ]
    return np.argmax(g, axis=0)


def qda_pseudo_inverse(X, y, Q):
    """pinv discards the features in small units."""
    g = [
        np.log(p) - 0.5 * _log_det(c) - 0.5 * np.sum((Q - m) @ np.linalg.pinv(c) * (Q - m), axis=1)
        for m, c, p in _fit(X, y)
    ]
    return np.argmax(g, axis=0)


class DiagonalQDA:
    def fit(self, X, y):
        self.models_ = [(m, c * np.eye(len(m)), p) for m, c, p in _fit(X, y)]
        return self

    def predict(self, Q):
        return _scores(self.models_, Q).argmax(axis=1)


class RegularisedQDA:
    def __init__(self, reg=1e-3):
        self.reg = reg

    def fit(self, X, y):
        self.models_ = [(m, c + self.reg * np.eye(len(m)), p) for m, c, p in _fit(X, y)]
        return self

    def predict(self, Q):
        return self.predict_proba(Q).argmax(axis=1)

    def predict_proba(self, Q):
        return special.softmax(_scores(self.models_, Q), axis=1)


def qda_posterior_uniform(X, y, Q):
    return special.softmax(np.column_stack([_logpdf(Q, m, c) for m, c, _ in _fit(X, y)]), axis=1)


def qda_posterior_uncentred(X, y, Q):
    models = []
    for k in np.unique(y):
        rows = X[y == k]
        models.append((rows.mean(axis=0), rows.T @ rows / len(rows), len(rows) / len(X)))
    return special.softmax(_scores(models, Q), axis=1)


def qda_posterior_exp(X, y, Q):
    """0 / 0 in the tails; also divides by n - 1."""
    joint = np.exp(_scores(_fit(X, y, ddof=1), Q))
    return joint / joint.sum(axis=1, keepdims=True)


FAULTY = [
    ("covariance", covariance_moments, "cancellation"),
    ("covariance", covariance_float32, "single-precision"),
    ("covariance", covariance_regularised, "ridge"),
    ("covariance", covariance_variances, "diagonal-only"),
    ("covariance", covariance_grand_mean, None),
    ("normal-pdf", pdf_without_inverse, "missing-inverse"),
    ("normal-pdf", pdf_kernel, "not-normalised"),
    ("normal-logpdf", logpdf_log_of_pdf, "underflow"),
    ("normal-logpdf", logpdf_precision, "takes-inverse"),
    ("normal-logpdf", logpdf_scipy_default, "depends-on-units"),
    ("normal-logpdf", logpdf_normal_equations, "ill-conditioning"),
    ("gaussian-discriminant", discriminant_expanded, "cancellation"),
    ("gaussian-discriminant", discriminant_without_prior, "ignores-priors"),
    ("gaussian-discriminant", discriminant_elementwise_inverse, None),
    ("gaussian-posterior", gaussian_posterior_without_det, "missing-log-det"),
    ("gaussian-posterior", gaussian_posterior_joint, "not-normalised"),
    ("gaussian-posterior", gaussian_posterior_odds, "overflow"),
    ("euclidean", euclidean_dot_trick, "cancellation"),
    ("euclidean", euclidean_squares, "overflow"),
    ("qda", qda_unbiased, "n-minus-1"),
    ("qda", qda_without_det, "missing-log-det"),
    ("qda", qda_without_inverse, "missing-inverse"),
    ("qda", qda_pseudo_inverse, "depends-on-units"),
    ("qda", DiagonalQDA, "diagonal-only"),
    ("qda-posterior", RegularisedQDA, "ridge"),
    ("qda-posterior", qda_posterior_uniform, "equal-priors"),
    ("qda-posterior", qda_posterior_uncentred, "not-centred"),
    ("qda-posterior", qda_posterior_exp, "underflow"),
]
