"""Plain cases: moderate numbers with full mantissas, in problems that are well conditioned.

Each draw may give more arguments than an operation takes.
"""

from math import fsum, sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from hahmo.crosscheck.arguments import Arguments, Floats
from hahmo.crosscheck.changes import normalised, symmetric


class Plan(NamedTuple):
    features: int
    classes: int
    rows: int
    lopsided: float = 1.0  # how many times commoner the first class is made
    closeness: tuple[float, float] = (1, 4)  # points lie 10^-this from a decision boundary
    whole: bool = False  # whether separable points lie on a grid


def weights(rng: Random, plan: Plan) -> Arguments:
    likelihoods = [rng.uniform(0.01, 2) for _ in range(plan.classes)]
    return {"priors": _priors(rng, plan), "likelihoods": likelihoods}


def losses(rng: Random, plan: Plan) -> Arguments:
    """The table is square, so that code which reads it the other way round still answers."""
    c = plan.classes
    loss = [[rng.uniform(0, 10) for _ in range(c)] for _ in range(c)]
    return {"loss": loss, "posteriors": _priors(rng, plan)}


def bits(rng: Random, plan: Plan) -> Arguments:
    d = plan.features + (plan.features == plan.classes)
    return {
        "x": [rng.randint(0, 1) for _ in range(d)],
        "q": [[rng.uniform(0.05, 0.95) for _ in range(d)] for _ in range(plan.classes)],
        "priors": _priors(rng, plan),
    }


def binomial(rng: Random, plan: Plan) -> Arguments:
    q2 = rng.uniform(0.1, 0.6)
    d = 1 if plan.features == 1 else rng.randint(2, 25)
    return {"d": d, "q1": q2 + rng.uniform(0.05, 0.3), "q2": q2}


def pair(rng: Random, plan: Plan) -> Arguments:
    a, b = point(rng, plan.features, 5), point(rng, plan.features, 5)
    return {"a": a, "b": b, "p": rng.choice([1, 1, 2, 3, 3, 4, 5, 1.5, 2.5])}


def sample(rng: Random, plan: Plan) -> Arguments:
    d = plan.features
    return {"X": cloud(rng, point(rng, d, 3), factor(rng, d), plan.rows)}


def cells(rng: Random, plan: Plan) -> Arguments:
    """Equal cells that cover the values, none of which is near an edge."""
    start, width, count = rng.uniform(-5, 5), rng.uniform(0.3, 3), rng.randint(2, 5)
    places = [rng.randrange(count) + rng.uniform(0.05, 0.95) for _ in range(plan.rows)]
    return {
        "values": [start + width * place for place in places],
        "edges": [start + width * k for k in range(count + 1)],
    }


def neighbourhood(rng: Random, plan: Plan) -> Arguments:
    """A sample, a point amid it, a width and a number of neighbours."""
    d = plan.features
    x, *X = sample(rng, plan._replace(rows=plan.rows + 1))["X"]
    h = rng.uniform(0.3, 1.5) * max(1, sqrt(d) / 2)
    return {"X": X, "x": x, "h": h, "k": rng.randint(1, min(5, plan.rows))}


def cube(rng: Random, plan: Plan) -> Arguments:
    """The cube holds some of the samples."""
    case = neighbourhood(rng, plan)
    gaps = sorted(max(abs(a - b) for a, b in zip(row, case["x"], strict=True)) for row in case["X"])
    k = rng.randrange(1 + len(gaps) // 2)
    low, high = gaps[k], [*gaps, 2 * gaps[-1]][k + 1]
    return case | {"h": 2 * (low + (high - low) * rng.uniform(0.2, 0.8))}


def normal(rng: Random, plan: Plan) -> Arguments:
    mean, L = point(rng, plan.features, 3), factor(rng, plan.features)
    [x] = cloud(rng, mean, L, 1)
    return {
        "x": x,
        "mean": mean,
        "cov": _square(L),
        "prior": rng.uniform(0.05, 0.95) / plan.lopsided,
    }


def normal_pair(rng: Random, plan: Plan) -> Arguments:
    case = normal(rng, plan)
    return {"a": case["x"], "b": case["mean"], "cov": case["cov"]}


def mixture(rng: Random, plan: Plan) -> Arguments:
    d = plan.features + (plan.features == plan.classes)
    means = [point(rng, d, 1.5) for _ in range(plan.classes)]
    covs = [_square(factor(rng, d)) for _ in means]
    x, priors = point(rng, d, 1.5), _priors(rng, plan)
    return {"x": x, "means": means, "covs": covs, "priors": priors, "weights": priors}


def mixed_sample(rng: Random, plan: Plan) -> Arguments:
    """A mixture, and rows about each of its means."""
    case = mixture(rng, plan._replace(classes=min(plan.classes, 3)))
    d, each = len(case["x"]), 2 + plan.rows // 6
    X = [x for mean in case["means"] for x in cloud(rng, mean, factor(rng, d), each)]
    return case | {"X": rng.sample(X, len(X))}


def clusters(rng: Random, plan: Plan) -> Arguments:
    """Clouds that overlap, and a start near some of the rows, so that several rounds are needed."""
    d = plan.features + (plan.features == plan.classes)
    reach, each = 4 / d**0.25, 3 + plan.rows // plan.classes
    X = [
        x
        for _ in range(plan.classes)
        for x in cloud(rng, point(rng, d, reach), factor(rng, d), each)
    ]
    rng.shuffle(X)
    return {
        "X": X,
        "centres": [[a + rng.uniform(-0.1, 0.1) for a in x] for x in rng.sample(X, plan.classes)],
    }


def equations(rng: Random, plan: Plan) -> Arguments:
    d = plan.features
    A = [point(rng, d, 3) for _ in range(2 * d + plan.rows)]
    w = point(rng, d, 3)
    return {"A": A, "b": [fsum(map(mul, row, w)) + rng.uniform(-1, 1) for row in A]}


def point(rng: Random, d: int, reach: float) -> Floats:
    return [rng.uniform(-reach, reach) for _ in range(d)]


def factor(rng: Random, d: int) -> list[Floats]:
    """The Cholesky factor of a covariance with clear correlations and a condition below 100."""
    reach = 1 / max(1, d - 1) ** 0.5
    return [[*point(rng, i, reach), rng.uniform(0.9, 2)] for i in range(d)]


def cloud(rng: Random, mean: Floats, L: list[Floats], n: int) -> list[Floats]:
    noises = [point(rng, len(mean), 2) for _ in range(n)]
    return [[m + fsum(map(mul, row, z)) for m, row in zip(mean, L, strict=True)] for z in noises]


def _square(L: list[Floats]) -> list[Floats]:
    return symmetric([[fsum(map(mul, a, b)) for b in L] for a in L])


def _priors(rng: Random, plan: Plan) -> Floats:
    raw = [rng.uniform(0.1, 1) for _ in range(plan.classes)]
    return normalised([raw[0] * plan.lopsided, *raw[1:]])
