"""What one would write without `check`: a Hypothesis test against a 50-digit formula."""

import math

from exact_peers import Pure
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture import engine
from timing import seconds

from corpus.sound_plain import PlainQDA, covariance_two_pass, logpdf_cholesky
from hahmo.crosscheck.arguments import leaves, size
from hahmo.crosscheck.cases.generated import cases
from hahmo.crosscheck.operations import OPERATIONS

CASES = 150
engine.BUFFER_SIZE = 2**20  # or it would draw the large shapes only to throw them away


def parzen(X, x, h):
    windows = math.fsum(math.exp(-((math.dist(row, x) / h) ** 2) / 2) for row in X)
    return windows / (len(X) * (h * math.sqrt(math.tau)) ** len(x))


def qda(X, y, Q):
    (model := PlainQDA()).fit(X, y)
    return model.predict_proba(Q)


SUBJECTS = {
    "covariance": (covariance_two_pass, lambda X: Pure.moments(X)[1]),
    "normal-logpdf": (logpdf_cholesky, Pure.normal_logpdf),
    "parzen-density": (parzen, Pure.parzen_density),
    "qda-posterior": (qda, Pure.qda_posterior),
}


def drawn_like(case, draw):
    """Arguments of the same shapes, in moderate numbers. No covariance is singular."""

    def table(n, d):
        row = st.lists(st.floats(-3, 3), min_size=d, max_size=d)
        return draw(st.lists(row, min_size=n, max_size=n))

    if "cov" in case:
        d = len(case["x"])
        (x, mean), L = table(2, d), [table(1, i + 1)[0] for i in range(d)]
        cov = [[sum(map(float.__mul__, L[i], L[j])) + (i == j) for j in range(d)] for i in range(d)]
        return {"x": x, "mean": mean, "cov": cov}
    X = table(len(case["X"]), d := len(case["X"][0]))
    if "h" in case:
        return {"X": X, "x": table(1, d)[0], "h": draw(st.floats(0.5, 3))}
    if "y" in case:
        y = sorted(case["y"])
        for first in map(y.index, set(y)):
            for j in range(d):
                X[first + j][j] += 8 * d
        return {"X": X, "y": y, "Q": table(len(case["Q"]), d)}
    return {"X": X}


def seconds_a_case(operation):
    """On the shapes of the check's cases. It is not charged for drawing large ones too often."""
    subject, formula = SUBJECTS[operation]
    shapes, sizes = [case.arguments for case in cases(OPERATIONS[operation], 0, CASES)], []

    @seed(0)
    @settings(max_examples=CASES, database=None, deadline=None, suppress_health_check=HealthCheck)
    @given(st.data())
    def test(data):
        case = drawn_like(shapes[data.draw(st.sampled_from(range(CASES)))], data.draw)
        for got, true in zip(leaves(subject(**case)), leaves(formula(**case)), strict=True):
            assert abs(got - true) <= 1e-6 * (1 + abs(true))
        sizes.append(size(case))

    return seconds(test) / max(len(sizes), CASES * sum(sizes) / sum(map(size, shapes)))
