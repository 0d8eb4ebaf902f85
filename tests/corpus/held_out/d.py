import numpy as np
from scipy.spatial.distance import cdist


def class_probabilities(X, y, Q, h):
    y = np.asarray(y)
    kernel = np.exp(-cdist(Q, X, "sqeuclidean") / (2 * h**2))
    # the kernel constant and 1/n cancel in Bayes' rule
    votes = np.column_stack([kernel[:, y == c].sum(axis=1) for c in np.unique(y)])
    total = votes.sum(axis=1, keepdims=True)
    total[total == 0] = 1
    return votes / total
