import numpy as np
from scipy.linalg import solve_triangular


def classify(train, labels, test):
    """Gaussian classifier with one covariance matrix per class."""
    train, labels, test = np.asarray(train, float), np.asarray(labels), np.asarray(test, float)
    origin = train.mean(axis=0)
    train, test = train - origin, test - origin
    classes = np.unique(labels)
    scores = []
    for c in classes:
        rows = train[labels == c]
        mu = rows.mean(axis=0)
        r = np.linalg.qr((rows - mu) / np.sqrt(len(rows)), mode="r")
        z = solve_triangular(r, (test - mu).T, trans="T")
        log_prior = np.log(len(rows) / len(train))
        scores.append(log_prior - np.log(np.abs(np.diag(r))).sum() - 0.5 * (z**2).sum(axis=0))
    return classes[np.argmax(scores, axis=0)]
