"""Cases that code may not have thought of: unusual sizes, ties, edges and missing classes."""

from functools import partial
from itertools import accumulate

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.cases.families.maker import Family, Maker, far_out, plain_but
from hahmo.crosscheck.changes import moved, shifted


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


def _impossible(case: Arguments, make: Maker) -> Arguments:
    case["likelihoods"][make.rng.randrange(len(case["priors"]))] = 0.0
    return case


def _actions(case: Arguments, make: Maker) -> Arguments:
    loss = case["loss"]
    rejecting = [[make.rng.uniform(0, 5)] * len(loss)]
    return {"loss": loss[1:] if len(loss) > 2 and make.level < 0.3 else loss + rejecting}


def _certain(case: Arguments, make: Maker) -> Arguments:
    case["q"][0][0] = float(make.rng.randint(0, 1))
    return case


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


def _few_rows(make: Maker) -> Arguments:
    n = make.rng.randint(2, 3)
    return {name: value[:n] for name, value in make.draw(features=2 * n + 2).items()}


def _missing_label(name: str, case: Arguments, make: Maker) -> Arguments:
    c = max(case[name]) + 1
    gone = make.rng.choice([0, c - 1, make.rng.randrange(c)])
    return {name: [(label + 1) % c if label == gone else label for label in case[name]]}


def _empty_cluster(case: Arguments, make: Maker) -> Arguments:
    *centres, last = case["centres"]
    case = case | {"centres": [*centres, far_out(make.between(100, 1000), last)]}
    return shifted(case, [make.rng.uniform(20, 40)] * len(last))


CORNERS: dict[str, Family] = {
    "many features": lambda m: m.draw(features=m.whole(6, 16), classes=m.rng.randint(2, 3)),
    "dozens of features": lambda m: m.draw(
        features=round(m.between(17, 40) * m.reach**0.5), classes=2
    ),
    "one feature": lambda m: m.draw(features=1),
    "many rows": lambda m: m.draw(rows=m.whole(100, 400), features=m.rng.randint(2, 3), classes=2),
    "one row": lambda m: m.draw(rows=1),
    "many classes": lambda m: m.draw(classes=m.whole(6, 13), features=2, rows=6),
    "unequal classes": lambda m: m.draw(lopsided=m.between(4, 14)),
    "a class of one row": _lone_row,
    "ties": _mirrored,
    "whole numbers": _on_a_grid,
    "a constant feature": plain_but(lambda c, m: {"X": [[c["X"][0][0], *x[1:]] for x in c["X"]]}),
    "equal points": plain_but(lambda c, m: {"b": c["a"]}),
    "a likelihood of 0": plain_but(_impossible),
    "more or fewer actions": plain_but(_actions),
    "a chance of 0 or 1": plain_but(_certain),
    "q1 below q2": plain_but(lambda c, m: {"q1": c["q2"], "q2": c["q1"]}),
    "a tied count": lambda m: {
        "d": 2 * m.whole(1, 6),
        "q1": (q := m.rng.randint(17, 24) / 32),
        "q2": 1 - q,
    },
    "values on the edges": plain_but(_on_the_edges),
    "values outside": plain_but(_outside),
    "uneven cells": plain_but(_uneven),
    "samples on the cube": plain_but(_on_the_cube),
    "classes in a row": _in_a_row,
    "a column of zeros": plain_but(lambda c, m: {"A": [[0.0, *row[1:]] for row in c["A"]]}),
    "fewer rows than columns": _few_rows,
    "a class never predicted": plain_but(partial(_missing_label, "predicted")),
    "a class only predicted": plain_but(partial(_missing_label, "true")),
    "an empty cluster": plain_but(_empty_cluster),
}
