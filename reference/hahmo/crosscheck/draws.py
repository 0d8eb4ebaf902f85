"""Plain cases: moderate numbers with full mantissas, in problems that are well conditioned.

Each draw may give more arguments than an operation takes.
"""

from fractions import Fraction
from math import fsum
from operator import mul
from random import Random
from typing import NamedTuple

from hahmo.crosscheck.arguments import Arguments, Floats, normalised, symmetric
from hahmo.notes.estimation import TrainingSet, plug_in_classifier
from hahmo.numeric import Covariance, Vector, formula, is_positive_definite, plus_diagonal


class Plan(NamedTuple):
    features: int
    classes: int
    rows: int
    lopsided: float = 1.0  # how many times commoner the first class is made
    closeness: tuple[float, float] = (1, 4)  # points lie 10^-this from a decision boundary


def weights(rng: Random, plan: Plan) -> Arguments:
    likelihoods = [rng.uniform(0.01, 2) for _ in range(plan.classes)]
    return {"priors": _priors(rng, plan), "likelihoods": likelihoods}


def pair(rng: Random, plan: Plan) -> Arguments:
    return {"a": _point(rng, plan.features, 5), "b": _point(rng, plan.features, 5)}


def sample(rng: Random, plan: Plan) -> Arguments:
    d = plan.features
    return {"X": _cloud(rng, _point(rng, d, 3), _factor(rng, d), plan.rows)}


def normal(rng: Random, plan: Plan) -> Arguments:
    mean, L = _point(rng, plan.features, 3), _factor(rng, plan.features)
    [x] = _cloud(rng, mean, L, 1)
    return {
        "x": x,
        "mean": mean,
        "cov": _square(L),
        "prior": rng.uniform(0.05, 0.95) / plan.lopsided,
    }


def mixture(rng: Random, plan: Plan) -> Arguments:
    d = plan.features
    means = [_point(rng, d, 1.5) for _ in range(plan.classes)]
    covs = [_square(_factor(rng, d)) for _ in means]
    return {"x": _point(rng, d, 1.5), "means": means, "covs": covs, "priors": _priors(rng, plan)}


def training(rng: Random, plan: Plan) -> Arguments:
    """Unequal classes in mixed order, and points most of which are near a decision boundary."""
    d, c = plan.features, plan.classes
    sizes = [2 * d + 2 + extra for extra in rng.sample(range(plan.rows + c), c)]
    sizes[0] = min(round(sizes[0] * plan.lopsided), 300)
    while True:
        rows = [
            (x, label)
            for label, size in enumerate(sizes)
            for x in _cloud(rng, _point(rng, d, 2.5), _factor(rng, d), size)
        ]
        rng.shuffle(rows)
        X, y = [x for x, _ in rows], [label for _, label in rows]
        classifier = plug_in_classifier(TrainingSet(X, y))
        if all(map(_is_well_spread, classifier.covs)):
            break
    Q = [_point(rng, d, 3)]
    for _ in range(c + 1):
        a, b = rng.sample(list(classifier.means), 2)
        ends = [classifier.discriminants(_between(a, b, t)) for t in (0, 0.5, 1)]
        aside = rng.choice([-1, 1]) * 10 ** -rng.uniform(*plan.closeness)
        Q.append(_between(a, b, _boundary(*map(list, ends)) + aside))
    return {"X": X, "y": y, "Q": Q}


def _boundary(start: Floats, middle: Floats, end: Floats) -> float:
    """Where along a segment the winner changes. Each score is a parabola, known at three points."""

    def winner(t: float) -> int:
        scores = [
            a * (1 - t) * (1 - 2 * t) + 4 * m * t * (1 - t) + b * t * (2 * t - 1)
            for a, m, b in zip(start, middle, end, strict=True)
        ]
        return scores.index(max(scores))

    low, high, first = 0.0, 1.0, winner(0)
    for _ in range(42):
        t = (low + high) / 2
        low, high = (t, high) if winner(t) == first else (low, t)
    return low


@formula()
def _is_well_spread(cov: Covariance) -> bool:
    """Whether every eigenvalue of a sample's covariance came out above 0.1."""
    return is_positive_definite(plus_diagonal(cov, Fraction(-1, 10)))


def _between(a: Vector, b: Vector, t: float) -> Floats:
    return [p + t * (q - p) for p, q in zip(a, b, strict=True)]


def _point(rng: Random, d: int, reach: float) -> Floats:
    return [rng.uniform(-reach, reach) for _ in range(d)]


def _factor(rng: Random, d: int) -> list[Floats]:
    """The Cholesky factor of a covariance with clear correlations and a condition below 100."""
    reach = 1 / max(1, d - 1) ** 0.5
    return [[*_point(rng, i, reach), rng.uniform(0.9, 2)] for i in range(d)]


def _square(L: list[Floats]) -> list[Floats]:
    return symmetric([[fsum(map(mul, a, b)) for b in L] for a in L])


def _cloud(rng: Random, mean: Floats, L: list[Floats], n: int) -> list[Floats]:
    noises = [_point(rng, len(mean), 2) for _ in range(n)]
    return [[m + fsum(map(mul, row, z)) for m, row in zip(mean, L, strict=True)] for z in noises]


def _priors(rng: Random, plan: Plan) -> Floats:
    raw = [rng.uniform(0.1, 1) for _ in range(plan.classes)]
    return normalised([raw[0] * plan.lopsided, *raw[1:]])
