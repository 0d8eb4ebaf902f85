"""Decision theory and evaluation, without dependencies."""

import math


def expected_losses(loss, posteriors):
    return [math.fsum(cost * p for cost, p in zip(row, posteriors)) for row in loss]


def _ln(p):
    return math.log(p) if p > 0 else -math.inf


def _pattern_loglik(bits, probs):
    total = 0.0
    for bit, p in zip(bits, probs):
        if bit:
            total += _ln(p)
        else:
            total += math.log1p(-p) if p < 1 else -math.inf
    return total


def _softmax(scores):
    top = max(scores)
    weights = [math.exp(s - top) for s in scores]
    total = sum(weights)
    return [w / total for w in weights]


def binary_feature_posterior(x, q, priors):
    return _softmax([_ln(prior) + _pattern_loglik(x, row) for row, prior in zip(q, priors)])


def spam_probabilities(x, q, priors):
    """Probability of each folder, given which of the words occur."""
    scores = []
    for j in range(len(priors)):
        scores.append(_pattern_loglik(x, q[j]))
    return _softmax(scores)


def _binomial_pmf(n, k, p):
    if p == 0:
        return float(k == 0)
    if p == 1:
        return float(k == n)
    return math.exp(math.log(math.comb(n, k)) + k * math.log(p) + (n - k) * math.log1p(-p))


def bayes_error(d, q1, q2):
    overlap = (min(_binomial_pmf(d, k, q1), _binomial_pmf(d, k, q2)) for k in range(d + 1))
    return math.fsum(overlap) / 2


def error_probability(d, q1, q2):
    err = 0.0
    for k in range(d + 1):
        ways = math.gamma(d + 1) / (math.gamma(k + 1) * math.gamma(d - k + 1))
        p1 = ways * q1**k * (1 - q1) ** (d - k)
        p2 = ways * q2**k * (1 - q2) ** (d - k)
        err += 0.5 * min(p1, p2)
    return err


def decision_table(true, predicted):
    labels = sorted(set(true) | set(predicted))
    pairs = list(zip(predicted, true))
    return [[pairs.count((said, was)) for was in labels] for said in labels]


def confusion(y_true, y_pred):
    index = {label: i for i, label in enumerate(sorted({*y_true, *y_pred}))}
    table = [[0] * len(index) for _ in index]
    for t, p in zip(y_true, y_pred):
        table[index[t]][index[p]] += 1
    return table
