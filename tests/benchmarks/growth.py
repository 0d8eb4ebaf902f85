"""Every operation through `compute`, as each size grows, and on awkward numbers."""

from contextlib import suppress
from functools import partial
from itertools import accumulate
from random import Random
from typing import NamedTuple

from timing import ms, print_table, seconds

import hahmo
from hahmo.crosscheck.answers import ANSWERS

PATIENCE = 0.5  # seconds, after which a size is not made larger still

NUMBERS = {
    "plain": lambda rng: rng.gauss(0, 1),
    "wide": lambda rng: rng.gauss(0, 1) * 10.0 ** rng.randint(-100, 100),
    "tied": lambda rng: float(rng.randint(0, 1)),
}


class Shape(NamedTuple):
    n: int = 50
    d: int = 3
    c: int = 3
    numbers: str = "plain"
    is_singular: bool = False


COLUMNS = {
    "50 rows, 3 features, 3 classes": [Shape()],
    "Rows x 10, x 100": [Shape(n=500), Shape(n=5000)],
    "Features x 10, x 100": [Shape(d=30), Shape(d=300)],
    "Classes x 10, x 100": [Shape(c=30), Shape(c=300)],
    "500 x 10: exponents of ±100": [Shape(500, 10, numbers="wide")],
    "zeros and ones": [Shape(500, 10, numbers="tied")],
    "a repeated feature": [Shape(500, 10, is_singular=True)],
}


def arguments(operation, shape, seed=0):
    rng, (n, d, c, numbers, is_singular) = Random(seed), shape
    n, c = max(n, 2 * c), 2 if operation == "perceptron" else c
    number = partial(NUMBERS[numbers], rng)

    def point():
        x = [number() for _ in range(d)]
        return [*x[:-1], x[0]] if is_singular else x

    def rows(count):
        return lambda: [point() for _ in range(count)]

    def shares():
        weights = [rng.random() + 0.1 for _ in range(c)]
        return [weight / sum(weights) for weight in weights]

    def covariance():
        units, rho = [abs(number()) or 1.0 for _ in range(d)], 1 if is_singular else rng.random()
        return [
            [u * v * rho ** abs(i - j) for j, v in enumerate(units)] for i, u in enumerate(units)
        ]

    def separable():
        centres = [[rng.gauss(0, 1) for _ in range(d)] for _ in range(c)]
        centres = [[50 * a / sum(b * b for b in v) ** 0.5 for a in v] for v in centres]
        return [[m + number() / 100 for m in centres[i % c]] for i in range(n)]

    makers = {
        "X A": rows(n),
        "Q": rows(20),
        "means centres": rows(c),
        "x a b mean": point,
        "cov": covariance,
        "covs": lambda: [covariance() for _ in range(c)],
        "y true": lambda: [i % c for i in range(n)],
        "predicted": lambda: [rng.randrange(c) for _ in range(n)],
        "priors posteriors weights": shares,
        "likelihoods": lambda: [abs(number()) or 1.0 for _ in range(c)],
        "loss": lambda: [[number() for _ in range(c)] for _ in range(c)],
        "q": lambda: [[1 / (2 + abs(a)) for a in point()] for _ in range(c)],
        "values": lambda: [number() for _ in range(n)],
        "edges": lambda: list(accumulate([4 / c] * c, initial=-2.0)),
        "prior q1 q2 h": lambda: rng.uniform(0.2, 0.8),
        "k p": lambda: 3,
        "d": lambda: 10 * d,
    }
    maker = {name: make for names, make in makers.items() for name in names.split()}
    maker |= {
        "least-squares": {"b": maker["values"]},
        "bernoulli-posterior": {"x": lambda: [rng.randint(0, 1) for _ in range(d)]},
    }.get(operation, {"X": separable} if "perceptron" in operation else {})
    answer = ANSWERS[operation]
    ridge = {"ridge": 0.5} if "ridge" in answer.options and n <= c * (d + 2) else {}
    return {name: maker[name]() for name in answer.arguments.split()} | ridge


def cell(operation, shapes):
    times = []
    for shape in shapes:
        given, answers = arguments(operation, shape), []

        def route(given=given, answers=answers):
            with suppress(hahmo.InvalidInput):
                answers.append(hahmo.compute(operation, **given))

        time = seconds(route)
        time = min(time, seconds(route)) if time < PATIENCE / 10 else time
        times.append(ms(time) + ("" if answers else " (refused)"))
        if time > PATIENCE:
            break
    return "; ".join(times)


def report(wanted):
    rows = (
        (f"`{operation}`", *(cell(operation, shapes) for shapes in COLUMNS.values()))
        for operation in filter(wanted, ANSWERS)
    )
    print_table(["Operation, in ms", *(f"{name}:" for name in COLUMNS)], rows)
