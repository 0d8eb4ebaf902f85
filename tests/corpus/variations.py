"""Other ordinary ways to write the operations, and to get them wrong, in plain Python."""

from collections import Counter
from math import dist


def _labels_by_distance(X, y, x):
    return [y[i] for i in sorted(range(len(X)), key=lambda i: dist(X[i], x))]


def knn_until_one_leads(X, y, Q, k):
    def decide(labels):
        for more in range(k, len(labels) + 1):
            (best, votes), *rivals = Counter(labels[:more]).most_common(2)
            if not rivals or rivals[0][1] < votes:
                break
        return best

    return [decide(_labels_by_distance(X, y, x)) for x in Q]


def knn_with_confidence(X, y, Q, k):
    tops = [Counter(_labels_by_distance(X, y, x)[:k]).most_common(1)[0] for x in Q]
    return [label for label, _ in tops], [votes / k for _, votes in tops]


def knn_skipping_the_nearest(X, y, Q, k):
    return [Counter(_labels_by_distance(X, y, x)[1 : k + 1]).most_common(1)[0][0] for x in Q]


def knn_voting_for_itself(X, y, k):
    return knn_with_confidence(X, y, X, k)[0]


def _perceptron(X, signs, is_wrong=lambda margin, sign: margin <= 0):
    w0, w, errors = 0.0, [0.0] * len(X[0]), 1
    while errors:
        errors = 0
        for x, sign in zip(X, signs):
            if is_wrong(sign * (w0 + sum(a * b for a, b in zip(w, x))), sign):
                w0, w, errors = w0 + sign, [a + sign * b for a, b in zip(w, x)], errors + 1
    return w0, w


def perceptron_in_two_pieces(X, y):
    return _perceptron(X, [1 - 2 * label for label in y])


def perceptron_with_bias_last(X, y):
    return perceptron_in_two_pieces(X, y)[::-1]


def perceptron_for_class_one(X, y):
    return _perceptron(X, [2 * label - 1 for label in y])


def perceptron_by_the_step_rule(X, y):
    signs = [1 - 2 * label for label in y]
    return _perceptron(X, signs, lambda margin, sign: margin < 0 or (not margin and sign > 0))


def nearest_mean_without_the_half(X, y, Q):
    classes = sorted(set(y))
    parts = [[x for x, label in zip(X, y) if label == i] for i in classes]
    means = [[sum(column) / len(part) for column in zip(*part)] for part in parts]
    return [max(classes, key=lambda i: sum((a - m) * m for a, m in zip(x, means[i]))) for x in Q]


SOUND = [
    ("knn", knn_until_one_leads),
    ("knn", knn_with_confidence),
    ("perceptron", perceptron_in_two_pieces),
]
FAULTY = [
    ("knn", knn_skipping_the_nearest, "k-off-by-one"),
    ("knn-leave-one-out", knn_voting_for_itself, "not-left-out"),
    ("perceptron", perceptron_with_bias_last, "constant-last"),
    ("perceptron", perceptron_for_class_one, "positive-on-second"),
    ("perceptron", perceptron_by_the_step_rule, None),
    ("nearest-mean", nearest_mean_without_the_half, "missing-half"),
]
