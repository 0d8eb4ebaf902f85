import numpy as np


def cluster(data, initial, max_iter=300):
    data = np.asarray(data, dtype=float)
    centres = np.array(initial, dtype=float)
    for _ in range(max_iter):
        previous = centres
        nearest = np.linalg.norm(data[:, None] - centres[None], axis=2).argmin(axis=1)
        for j in range(len(centres)):
            if np.any(nearest == j):
                centres[j] = data[nearest == j].mean(axis=0)
        if np.array_equal(previous, centres):
            break
    return centres
