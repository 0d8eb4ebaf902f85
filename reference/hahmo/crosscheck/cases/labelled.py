"""Plain cases that have labels. Points to classify are put where the decision changes."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import chain, repeat
from math import dist, exp, sqrt
from random import Random

from hahmo.crosscheck.arguments import Arguments, Floats
from hahmo.crosscheck.cases.draws import Plan, cloud, factor, point
from hahmo.crosscheck.slips.classifiers import scores
from hahmo.notes.estimation import ml_covariance, ml_mean, ml_variances
from hahmo.numeric import Sample, Vector, formula, is_positive_definite, plus_diagonal

MAX_CLASS = 300


def training(name: str, rng: Random, plan: Plan, crossings: int | None = None) -> Arguments:
    """Unequal classes in mixed order, and points most of which are near a decision boundary."""
    d, c = plan.features, plan.classes
    least = 2 * d + 2 if name in ("qda", "lda") else 4
    sizes = [least + extra for extra in rng.sample(range(plan.rows + c), c)]
    sizes[0] = min(round(sizes[0] * plan.lopsided), MAX_CLASS)
    parts = [_class(name, rng, d, size) for size in sizes]
    rows = [(x, label) for label, part in enumerate(parts) for x in part]
    rng.shuffle(rows)
    case: Arguments = {"X": [x for x, _ in rows], "y": [label for _, label in rows]}
    if name == "knn":
        case["k"] = rng.choice([1, 1, 2, 3, 3, 4, 5, 7])
    elif name == "parzen":
        case["h"] = rng.uniform(0.5, 1.5) * max(1, sqrt(d) / 2)
    means = [list(ml_mean(part)) for part in parts]
    ends = [rng.sample(means, 2) for _ in range(crossings or c + 1)]
    Q = [point(rng, d, 3)]
    for (a, b), winner in zip(ends, _winners(name, case, ends), strict=True):
        aside = rng.choice([-1, 1]) * 10 ** -rng.uniform(*plan.closeness)
        Q.append(_between(a, b, _boundary(winner) + aside))
    return case | {"Q": Q}


def left_out(name: str, rng: Random, plan: Plan) -> Arguments:
    """Few rows, so that each one counts. The last is near a boundary that the others make."""
    plan = plan._replace(classes=min(plan.classes, 3), rows=plan.rows // 4)
    if 3 < plan.features < 6:
        plan = plan._replace(features=plan.features - 2)
    case = training(name, rng, plan._replace(lopsided=min(plan.lopsided, 6)), crossings=1)
    return case | {"X": [*case["X"], case["Q"][1]], "y": [*case["y"], rng.randrange(plan.classes)]}


def separable(classes: int | None, rng: Random, plan: Plan) -> Arguments:
    """Classes that are nearest to their own centres by a wide margin, so that few steps do."""
    d, c = plan.features, classes or (2 if plan.features == 1 else max(3, plan.classes))
    reach = 3 / sqrt(d)

    def place(offset: Floats) -> Floats:
        x = [a + b for a, b in zip(point(rng, d, reach), offset, strict=True)]
        return [round(a, 0) + 0.0 for a in x] if plan.whole else x

    while True:
        middle = point(rng, d, reach / 2)
        centres = [place(middle) for _ in range(c)]
        rows = []
        for x in [*centres, *(place(middle) for _ in range(c * plan.rows))]:
            (near, label), (other, _), *_ = sorted((dist(x, m), j) for j, m in enumerate(centres))
            rows += [(x, label)] * (other - near > 0.8)
        if len({label for _, label in rows}) == c and len(rows) > max(c + 1, min(d + 1, 6)):
            rng.shuffle(rows)
            return {"X": [x for x, _ in rows], "y": [label for _, label in rows]}


def predictions(rng: Random, plan: Plan) -> Arguments:
    def labels() -> list[int]:
        c, extra = plan.classes, rng.choices(range(plan.classes), k=plan.rows)
        return rng.sample([*range(c), *extra], c + plan.rows)

    return {"true": labels(), "predicted": labels()}


def _class(name: str, rng: Random, d: int, size: int) -> list[Floats]:
    while True:
        X = cloud(rng, point(rng, d, 2.5 if d < 17 else 1), factor(rng, d), size)
        if name in ("qda", "lda"):
            if _is_well_spread(X):
                return X
        elif name != "naive-bayes" or d > 16 or min(ml_variances(X)) > 0.1:
            return X


@formula()
def _is_well_spread(X: Sample) -> bool:
    """Whether every eigenvalue of the covariance came out above 0.1."""
    return is_positive_definite(plus_diagonal(ml_covariance(X), Fraction(-1, 10)))


def _winners(name: str, case: Arguments, ends: list[list[Floats]]) -> list[Callable[[float], int]]:
    """For each segment, the class that wins at a share t of the way. Floats will do for aiming."""
    if name in ("knn", "parzen"):
        order = sorted(range(len(case["y"])), key=case["y"].__getitem__)
        X, y = [tuple(case["X"][i]) for i in order], sorted(case["y"])
        vote = partial(_by_votes, case["k"]) if name == "knn" else partial(_by_windows, case["h"])
        return [partial(_by_distances, X, partial(vote, y), a, b) for a, b in ends]
    triples = [[tuple(_between(a, b, t)) for t in (0, 0.5, 1)] for a, b in ends]
    Q = list(dict.fromkeys(chain.from_iterable(triples)))
    known = dict(zip(Q, scores(name, {}, Q=Q, **case), strict=True))
    return [partial(_by_parabolas, [known[x] for x in triple]) for triple in triples]


def _by_distances(
    X: list[tuple[float, ...]], vote: Callable[[Floats], int], a: Floats, b: Floats, t: float
) -> int:
    return vote(list(map(dist, repeat(tuple(_between(a, b, t))), X)))


def _by_votes(k: int, y: list[int], distances: Floats) -> int:
    nearest = sorted(range(len(y)), key=distances.__getitem__)[:k]
    labels = sorted(map(y.__getitem__, nearest))
    return max(labels, key=labels.count)


def _by_windows(h: float, y: list[int], distances: Floats) -> int:
    sums = [0.0] * (y[-1] + 1)
    for r, label in zip(distances, y, strict=True):
        sums[label] += exp(-((r / h) ** 2) / 2)
    return sums.index(max(sums))


def _by_parabolas(known: list[Vector], t: float) -> int:
    """Along a line each score is a parabola, and it is known at t = 0, 1/2 and 1."""
    values = [
        a * (1 - t) * (1 - 2 * t) + 4 * m * t * (1 - t) + b * t * (2 * t - 1)
        for a, m, b in zip(*known, strict=True)
    ]
    return values.index(max(values))


def _boundary(winner: Callable[[float], int]) -> float:
    low, high, first = 0.0, 1.0, winner(0)
    for _ in range(38):
        t = (low + high) / 2
        low, high = (t, high) if winner(t) == first else (low, t)
    return low


def _between(a: Floats, b: Floats, t: float) -> Floats:
    return [p + t * (q - p) for p, q in zip(a, b, strict=True)]
