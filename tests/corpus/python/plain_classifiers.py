"""Small classifiers on lists of lists."""

import math
from collections import Counter, defaultdict
from statistics import NormalDist, fmean, pstdev


def _by_class(X, y):
    groups = defaultdict(list)
    for row, label in zip(X, y):
        groups[label].append(row)
    return dict(sorted(groups.items()))


def vote(X, y, Q, k):
    """A tied vote goes to the class of the nearest of the tied neighbours."""
    answers = []
    for q in Q:
        order = sorted(range(len(X)), key=lambda i: math.dist(X[i], q))
        answers.append(Counter(y[i] for i in order[:k]).most_common(1)[0][0])
    return answers


def predict_neighbours(train, labels, test, k):
    predictions = []
    for point in test:
        ranked = sorted((math.dist(row, point), label) for row, label in zip(train, labels))
        votes = {}
        for rank, (_, label) in enumerate(ranked):
            if rank > k:
                break
            votes[label] = votes.get(label, 0) + 1
        predictions.append(max(votes, key=votes.get))
    return predictions


def nb_log_proba(X, y, Q):
    models = [
        (math.log(len(rows) / len(X)), [(fmean(col), pstdev(col)) for col in zip(*rows)])
        for rows in _by_class(X, y).values()
    ]
    table = []
    for q in Q:
        joint = [
            log_prior
            - math.fsum(math.log(s) + ((v - m) / s) ** 2 / 2 for v, (m, s) in zip(q, features))
            for log_prior, features in models
        ]
        *others, top = sorted(joint)
        rest = math.log1p(sum(math.exp(g - top) for g in others))
        table.append([g - top - rest for g in joint])
    return table


def nb_predict(X, y, Q):
    summaries = {}
    for label, rows in _by_class(X, y).items():
        summaries[label] = len(rows) / len(X), [NormalDist(fmean(c), pstdev(c)) for c in zip(*rows)]
    out = []
    for q in Q:
        probabilities = {}
        for label, (prior, normals) in summaries.items():
            probabilities[label] = prior
            for value, normal in zip(q, normals):
                probabilities[label] *= normal.pdf(value)
        out.append(max(probabilities, key=probabilities.get))
    return out


def centroid_cross_validation(X, y):
    groups = _by_class(X, y)
    centroids = {label: [fmean(col) for col in zip(*rows)] for label, rows in groups.items()}
    predicted = []
    for row, own in zip(X, y):
        candidates = [label for label in groups if label != own or len(groups[own]) > 1]
        predicted.append(min(candidates, key=lambda label: math.dist(row, centroids[label])))
    return predicted


def _dot(u, v):
    return math.fsum(a * b for a, b in zip(u, v))


def _decorrelate(columns):
    """Orthogonal columns of mean square 1, and the recipe of each in the given columns."""
    n, d = len(columns[0]), len(columns)
    basis, recipes = [], []
    for j, col in enumerate(columns):
        before = math.hypot(*col)
        recipe = [float(i == j) for i in range(d)]
        for b, r in zip(basis, recipes):
            share = _dot(col, b) / n
            col = [u - share * v for u, v in zip(col, b)]
            recipe = [u - share * v for u, v in zip(recipe, r)]
        if math.hypot(*col) > 1e-12 * before:
            size = math.hypot(*col) / math.sqrt(n)
            basis.append([u / size for u in col])
            recipes.append([u / size for u in recipe])
    return basis, recipes


def _fixed_increment(rows, y, epochs):
    first = min(y)
    signed = [[v if label == first else -v for v in row] for row, label in zip(rows, y)]
    w = [0.0] * len(signed[0])
    for _ in range(epochs):
        clean = True
        for z in signed:
            if _dot(w, z) < 1:
                w = [a + b for a, b in zip(w, z)]
                clean = False
        if clean:
            return w
    raise ValueError("no separating hyperplane found")


def train_perceptron(X, y, epochs=200_000):
    centre = [fmean(col) for col in zip(*X)]
    basis, recipes = _decorrelate([[v - m for v in col] for col, m in zip(zip(*X), centre)])
    bias, *v = _fixed_increment([(1.0, *row) for row in zip(*basis)], y, epochs)
    w = [_dot(v, col) for col in zip(*recipes)]
    return [bias - _dot(w, centre), *w]


def fit_line(X, y, epochs=2000):
    basis, recipes = _decorrelate(list(zip(*X)))
    v = _fixed_increment(list(zip(*basis)), y, epochs)
    return [0.0] + [_dot(v, col) for col in zip(*recipes)]
