import numpy as np


def predict(X, y, X_new):
    X, y, X_new = np.array(X), np.array(y), np.array(X_new)
    classes, counts = np.unique(y, return_counts=True)
    # all classes share one covariance matrix
    sigma = np.mean([np.atleast_2d(np.cov(X[y == c].T)) for c in classes], axis=0)
    g = np.zeros((len(X_new), len(classes)))
    for i, c in enumerate(classes):
        diff = X_new - X[y == c].mean(axis=0)
        dist = np.sum(diff * np.linalg.solve(sigma, diff.T).T, axis=1)
        g[:, i] = -dist / 2 + np.log(counts[i] / len(y))
    return classes[g.argmax(axis=1)]
