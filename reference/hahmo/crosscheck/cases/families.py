"""The families of hard cases. Each makes one thing difficult, at a level from 0 to 1.

The ranges stop where rounding would excuse any answer.
"""

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from math import fsum, hypot
from operator import mul
from random import Random
from typing import NamedTuple

from hahmo.crosscheck.arguments import (
    QUERIES,
    Arguments,
    Floats,
    changed,
    features,
    moved,
    rescaled,
    shifted,
    transformed,
)

DWARFED = "a dwarfed feature"


class Maker(NamedTuple):
    draw: Callable[..., Arguments]  # a plain case, with any of the fields of `Plan` overridden
    rng: Random
    level: float
    reach: float  # of the precision

    def between(self, mild: float, severe: float) -> float:
        return mild + (severe - mild) * self.level

    def whole(self, mild: int, severe: int) -> int:
        return int(self.between(mild, severe + 1))

    def power(self, mild: float, severe: float) -> float:
        """A power of ten between these, or a milder one for single precision."""
        return float(10 ** (self.between(mild, severe) * self.reach))

    def direction(self, d: int) -> Floats:
        return [self.rng.choice([-1, 1]) * self.rng.uniform(0.5, 1) for _ in range(d)]


def _far(make: Maker) -> Arguments:
    case = make.draw()
    offset = make.power(6, 10) * (1 if make.reach == 1 else 5)
    return shifted(case, [x * offset for x in make.direction(features(case))])


def _units(mild: float, severe: float, make: Maker) -> Arguments:
    case = make.draw()
    if "likelihoods" in case:
        mild, severe = mild * 2.5, severe * (280 / 12 if make.reach == 1 else 8)
    return rescaled(case, [make.power(mild, severe)] * features(case))


def _one_unit(mild: float, severe: float, make: Maker) -> Arguments:
    case = make.draw()
    factors = [1.0] * features(case)
    factors[make.rng.randrange(len(factors))] = make.power(mild, severe) ** make.rng.choice([-1, 1])
    return rescaled(case, factors)


def _stretched(case: Arguments, stretch: float, make: Maker) -> Arguments:
    """Stretch the space along one slanted direction."""
    u = make.direction(features(case))
    stretch /= hypot(*u) ** 2
    T = [[(i == j) + stretch * a * b for j, b in enumerate(u)] for i, a in enumerate(u)]
    return transformed(case, T)


def _far_out(distance: float, x: Floats) -> Floats:
    return [a / hypot(*x) * distance for a in x]


def _outlier(make: Maker) -> Arguments:
    case = make.draw()
    *X, last = case["X"]
    return case | {"X": [*X, _far_out(make.between(80, 200) * make.reach, last)]}


def _mirrored(make: Maker) -> Arguments:
    """Two classes that mirror each other, and points on the mirror."""
    case = make.draw(classes=2)
    half = [x for x, label in zip(case["X"], case["y"], strict=True) if label == 0]
    return case | {
        "X": half + [[-first, *rest] for first, *rest in half],
        "y": [0] * len(half) + [1] * len(half),
        "Q": [[0.0, *rest] for _, *rest in case["Q"]],
    }


def _on_a_grid(make: Maker) -> Arguments:
    return moved(make.draw(features=2, whole=True), lambda x: [round(a, 0) + 0.0 for a in x])


def _lone_row(make: Maker) -> Arguments:
    case = make.draw(classes=3)
    lone = case["y"][0]
    kept = [i for i, label in enumerate(case["y"]) if not i or label != lone]
    return case | {name: [case[name][i] for i in kept] for name in ("X", "y")}


def _in_a_row(make: Maker) -> Arguments:
    c = make.whole(3, 5)
    start = make.rng.randint(-c // 2, 1 - c // 2)
    y = list(range(c)) if make.rng.random() < 0.5 else make.rng.sample(range(c), c)
    return {"X": [[float(start + label)] for label in y], "y": y}


def _with(change: Callable[[Arguments, Maker], Arguments], make: Maker) -> Arguments:
    case = make.draw()
    return case | change(case, make)


def _impossible(case: Arguments, make: Maker) -> Arguments:
    case["likelihoods"][make.rng.randrange(len(case["priors"]))] = 0.0
    return case


def _actions(case: Arguments, make: Maker) -> Arguments:
    loss = case["loss"]
    rejecting = [[make.rng.uniform(0, 5)] * len(loss)]
    return {"loss": loss[1:] if len(loss) > 2 and make.level < 0.3 else loss + rejecting}


def _rare_features(make: Maker) -> Arguments:
    """As the words of a long text are. Every likelihood underflows."""
    case = make.draw(features=round(make.between(150, 300) * make.reach), classes=2)
    chances = [10 ** -make.rng.uniform(3, 5) for _ in case["x"]]
    q = [[P * make.rng.uniform(0.9, 1.1) for P in chances] for _ in case["q"]]
    return case | {"x": [int(make.rng.random() < 0.9) for _ in chances], "q": q}


def _certain(case: Arguments, make: Maker) -> Arguments:
    case["q"][0][0] = float(make.rng.randint(0, 1))
    return case


def _thousands(case: Arguments, make: Maker) -> Arguments:
    q = make.rng.uniform(0.4, 0.6)
    d = round(make.between(1100, 3000) * make.reach)
    return {"d": d, "q1": q + make.rng.uniform(0.3, 1) / d**0.5, "q2": q}


def _tiny_error(case: Arguments, make: Maker) -> Arguments:
    q1, q2 = make.rng.uniform(0.85, 0.95), make.rng.uniform(0.05, 0.15)
    return {"d": round(make.between(60, 150) * make.reach), "q1": q1, "q2": q2}


def _on_the_edges(case: Arguments, make: Maker) -> Arguments:
    start, width = make.rng.randint(-4, 4), make.rng.choice([0.25, 0.5, 1.0, 2.0])
    edges = [start + width * k for k in range(len(case["edges"]))]
    return {"values": make.rng.choices(edges, k=len(case["values"])), "edges": edges}


def _outside(case: Arguments, make: Maker) -> Arguments:
    first, second, *_, last = case["edges"]
    beyond = [
        first - (second - first) * make.between(0.2, 3),
        last + (second - first) * make.between(0.2, 3),
    ]
    return {"values": case["values"] + make.rng.sample(beyond, make.rng.randint(1, 2))}


def _uneven(case: Arguments, make: Maker) -> Arguments:
    edges = list(accumulate(make.rng.uniform(0.3, 4) for _ in case["edges"]))
    return {
        "values": [make.rng.uniform(edges[0], edges[-1]) for _ in case["values"]],
        "edges": edges,
    }


def _on_the_cube(case: Arguments, make: Maker) -> Arguments:
    """A power of two as the side, so that no way to write the test rounds."""
    h, x = make.rng.choice([0.5, 1.0, 2.0, 4.0]), [round(a, 0) + 0.0 for a in case["x"]]
    steps = [-0.5, -0.25, 0, 0.25, 0.5]
    reach = [make.rng.choice([1, 1, 2]) for _ in case["X"]]
    return {"X": [[a + r * h * make.rng.choice(steps) for a in x] for r in reach], "x": x, "h": h}


def _high_order(direction: int, case: Arguments, make: Maker) -> Arguments:
    unit = 10.0 ** (direction * make.rng.uniform(3, 5))
    return rescaled(case, [unit] * features(case)) | {
        "p": round(make.between(60, 160) * make.reach / 2) * 2
    }


def _nearly_dependent(make: Maker) -> Arguments:
    """With no residual, which would excuse the normal equations."""
    case = _stretched(make.draw(), make.power(4, 6) * (1 if make.reach == 1 else 10), make)
    w = make.direction(features(case))
    return case | {"b": [fsum(map(mul, row, w)) for row in case["A"]]}


def _few_rows(make: Maker) -> Arguments:
    n = make.rng.randint(2, 3)
    return {name: value[:n] for name, value in make.draw(features=2 * n + 2).items()}


def _missing_label(name: str, case: Arguments, make: Maker) -> Arguments:
    c = max(case[name]) + 1
    gone = make.rng.choice([0, c - 1, make.rng.randrange(c)])
    return {name: [(label + 1) % c if label == gone else label for label in case[name]]}


def _empty_cluster(case: Arguments, make: Maker) -> Arguments:
    *centres, last = case["centres"]
    case = case | {"centres": [*centres, _far_out(make.between(100, 1000), last)]}
    return shifted(case, [make.rng.uniform(20, 40)] * len(last))


def _small_features(make: Maker) -> Arguments:
    """The determinant of the covariance underflows."""
    case = make.draw(features=round(30 * make.reach), classes=2, rows=2)
    return rescaled(
        case, [10 ** make.between(-6, -7) if make.reach == 1 else 1e-3] * features(case)
    )


def _dwarfed(make: Maker) -> Arguments:
    """As a concentration is by an income."""
    case = make.draw()
    factors = [make.power(4.3, 5)] * features(case)
    factors[make.rng.randrange(len(factors))] **= -1
    return rescaled(case, factors)


FAMILIES: dict[str, Callable[[Maker], Arguments]] = {
    "far from the origin": _far,
    "tiny units": partial(_units, -2, -12),
    "huge units": partial(_units, 2, 12),
    "mixed units": partial(_one_unit, 2, 3.3),
    "strong correlation": lambda m: _stretched(m.draw(), m.power(2, 3.3), m),
    "deep tails": lambda m: changed(m.draw(), QUERIES, partial(_far_out, 20 * m.power(0, 2.5))),
    "an outlier": _outlier,
    "many features": lambda m: m.draw(features=m.whole(6, 16), classes=m.rng.randint(2, 3)),
    "dozens of features": lambda m: m.draw(
        features=round(m.between(17, 40) * m.reach**0.5), classes=2
    ),
    "one feature": lambda m: m.draw(features=1),
    "many rows": lambda m: m.draw(rows=m.whole(100, 400), features=m.rng.randint(2, 3), classes=2),
    "one row": lambda m: m.draw(rows=1),
    "many classes": lambda m: m.draw(classes=m.whole(6, 13), features=2, rows=6),
    "a rare class": lambda m: m.draw(lopsided=m.power(2, 12)),
    "unequal classes": lambda m: m.draw(lopsided=m.between(4, 14)),
    "a class of one row": _lone_row,
    "near ties": lambda m: m.draw(
        closeness=(m.between(5, 9) * m.reach**0.7, m.between(6, 10) * m.reach**0.7)
    ),
    "ties": _mirrored,
    "whole numbers": _on_a_grid,
    "a constant feature": partial(
        _with, lambda c, m: {"X": [[c["X"][0][0], *x[1:]] for x in c["X"]]}
    ),
    "equal points": partial(_with, lambda c, m: {"b": c["a"]}),
    "a high order": partial(_with, partial(_high_order, 1)),
    "a high order in small units": partial(_with, partial(_high_order, -1)),
    "a likelihood of 0": partial(_with, _impossible),
    "more or fewer actions": partial(_with, _actions),
    "many rare features": _rare_features,
    "a chance of 0 or 1": partial(_with, _certain),
    "q1 below q2": partial(_with, lambda c, m: {"q1": c["q2"], "q2": c["q1"]}),
    "a tied count": lambda m: {
        "d": 2 * m.whole(1, 6),
        "q1": (q := m.rng.randint(17, 24) / 32),
        "q2": 1 - q,
    },
    "a tiny error": partial(_with, _tiny_error),
    "thousands of features": partial(_with, _thousands),
    "values on the edges": partial(_with, _on_the_edges),
    "values outside": partial(_with, _outside),
    "uneven cells": partial(_with, _uneven),
    "samples on the cube": partial(_with, _on_the_cube),
    "classes in a row": _in_a_row,
    "columns in mixed units": partial(_one_unit, 4, 6.9),
    "nearly dependent columns": _nearly_dependent,
    "a column of zeros": partial(_with, lambda c, m: {"A": [[0.0, *row[1:]] for row in c["A"]]}),
    "fewer rows than columns": _few_rows,
    "a class never predicted": partial(_with, partial(_missing_label, "predicted")),
    "a class only predicted": partial(_with, partial(_missing_label, "true")),
    "an empty cluster": partial(_with, _empty_cluster),
    "vast units": partial(_units, 155, 300),
    "minute units": partial(_units, -165, -300),
    DWARFED: _dwarfed,
    "very mixed units": partial(_one_unit, 4, 12),
    "many small features": _small_features,
}
