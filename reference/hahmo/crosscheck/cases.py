"""The cases of a check: plain ones, then hard ones with one difficulty each.

A family is asked for cases at evenly spaced levels from 0 (mild) to 1 (severe), so every run
covers its whole range. The ranges stop where rounding would excuse any answer.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import hypot
from random import Random
from typing import NamedTuple

from hahmo.crosscheck.arguments import (
    QUERIES,
    Arguments,
    changed,
    length,
    rescaled,
    shifted,
    transformed,
)
from hahmo.crosscheck.draws import Plan
from hahmo.crosscheck.operations import Operation

PLAIN = "plain"
PLAIN_SHARE = 0.4

Draw = Callable[..., Arguments]  # a plain case, with any of the fields of `Plan` overridden


class Case(NamedTuple):
    family: str
    arguments: Arguments


def _far(draw: Draw, rng: Random, level: float) -> Arguments:
    case = draw()
    offset = [rng.choice([-1, 1]) * rng.uniform(0.5, 1) for _ in range(length(case, "d"))]
    return shifted(case, [x * 10 ** (6 + 4 * level) for x in offset])


def _units(direction: int, draw: Draw, rng: Random, level: float) -> Arguments:
    case = draw()
    if "likelihoods" in case:
        return rescaled(case, [10 ** (direction * (5 + 275 * level))])
    return rescaled(case, [10 ** (direction * (2 + 10 * level))] * length(case, "d"))


def _mixed_units(draw: Draw, rng: Random, level: float) -> Arguments:
    case = draw()
    factors = [1.0] * length(case, "d")
    factors[rng.randrange(len(factors))] = 10 ** (rng.choice([-1, 1]) * (2 + 1.3 * level))
    return rescaled(case, factors)


def _tails(draw: Draw, rng: Random, level: float) -> Arguments:
    """From some ten standard deviations out to thousands; most densities there underflow."""

    def far_out(x: list[float]) -> list[float]:
        return [a / hypot(*x) * 20 * 10 ** (2.5 * level) for a in x]

    return changed(draw(), QUERIES, far_out)


def _correlated(draw: Draw, rng: Random, level: float) -> Arguments:
    """Stretch the space along one slanted direction, to a condition of 1e4 to 1e8."""
    case = draw()
    d = length(case, "d")
    u = [rng.choice([-1, 1]) * rng.uniform(0.5, 1) for _ in range(d)]
    stretch = 10 ** (2 + 1.3 * level) / hypot(*u) ** 2
    return transformed(
        case, [[(i == j) + stretch * u[i] * u[j] for j in range(d)] for i in range(d)]
    )


def _tie(draw: Draw, rng: Random, level: float) -> Arguments:
    """Two classes that mirror each other, and points on the mirror."""
    case = draw(classes=2)
    half = [x for x, label in zip(case["X"], case["y"], strict=True) if label == 0]
    return {
        "X": half + [[-first, *rest] for first, *rest in half],
        "y": [0] * len(half) + [1] * len(half),
        "Q": [[0.0, *rest] for _, *rest in case["Q"]],
    }


def _constant(draw: Draw, rng: Random, level: float) -> Arguments:
    X = draw()["X"]
    return {"X": [[X[0][0], *rest] for _, *rest in X]}


def _same_point(draw: Draw, rng: Random, level: float) -> Arguments:
    a = draw()["a"]
    return {"a": a, "b": a}


def _impossible_class(draw: Draw, rng: Random, level: float) -> Arguments:
    case = draw()
    case["likelihoods"][rng.randrange(length(case, "c"))] = 0.0
    return case


def _planned(**fields: Callable[[float], object]) -> Callable[[Draw, Random, float], Arguments]:
    return lambda draw, rng, level: draw(**{name: at(level) for name, at in fields.items()})


# Each family: the arguments of which an operation needs one, those that rule it out, the maker.
FAMILIES: dict[str, tuple[str, str, Callable[[Draw, Random, float], Arguments]]] = {
    "far from the origin": ("X x a", "", _far),
    "tiny units": ("X x a likelihoods", "", partial(_units, -1)),
    "huge units": ("X x a likelihoods", "", partial(_units, 1)),
    "mixed units": ("X x a", "", _mixed_units),
    "deep tails": ("x Q", "", _tails),
    "strong correlation": ("X x", "", _correlated),
    "many features": ("X x a", "", _planned(features=lambda level: 9 + int(8 * level))),
    "one feature": ("X x a", "", _planned(features=lambda level: 1)),
    "many rows": ("X", "y", _planned(rows=lambda level: 100 + int(400 * level))),
    "one row": ("X", "y", _planned(rows=lambda level: 1)),
    "a constant feature": ("X", "y", _constant),
    "equal points": ("a", "", _same_point),
    "a rare class": ("prior priors", "", _planned(lopsided=lambda level: 10 ** (2 + 10 * level))),
    "unequal classes": ("y", "", _planned(lopsided=lambda level: 4 + 10 * level)),
    "many classes": ("priors", "", _planned(classes=lambda level: 6 + int(6 * level))),
    "a likelihood of 0": ("likelihoods", "", _impossible_class),
    "near ties": ("Q", "", _planned(closeness=lambda level: (5 + 4 * level, 6 + 4 * level))),
    "ties": ("Q", "", _tie),
}


def families_of(operation: Operation) -> list[str]:
    names = set(operation.arguments)
    return [
        family
        for family, (needs, excludes, _) in FAMILIES.items()
        if names.intersection(needs.split()) and names.isdisjoint(excludes.split())
    ]


def cases(operation: Operation, seed: int, count: int) -> Iterator[Case]:
    """Yield `count` cases. They depend on nothing but the operation, the seed and the count."""
    plain = max(1, round(count * PLAIN_SHARE))
    yield from plain_cases(operation, seed, plain)
    families = families_of(operation)
    for position, family in enumerate(families):
        rng = Random(f"{operation.name} {family} {seed}")
        quota = len(range(position, count - plain, len(families)))
        for k in range(quota):
            level = (k + rng.random()) / quota
            yield Case(family, FAMILIES[family][2](partial(_draw, operation, rng), rng, level))


def plain_cases(operation: Operation, seed: int, count: int) -> list[Case]:
    rng = Random(f"{operation.name} {seed}")
    return [Case(PLAIN, _draw(operation, rng)) for _ in range(count)]


def _draw(operation: Operation, rng: Random, **fields: object) -> Arguments:
    # No table is square, so that rows cannot pass for columns.
    plan = Plan(features=rng.randint(2, 5), classes=rng.randint(2, 4), rows=rng.randint(6, 20))
    drawn = operation.draw(rng, plan._replace(**fields))  # type: ignore[arg-type]
    return {name: drawn[name] for name in operation.arguments}
