"""The cases of a check: plain ones, then hard ones with one difficulty each.

A family is asked for cases at evenly spaced levels, so every run covers its whole range.
"""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any, NamedTuple

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.cases.draws import Plan
from hahmo.crosscheck.cases.families import FAMILIES, Maker
from hahmo.crosscheck.changes import in_single_precision
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.precision import SINGLE

PLAIN = "plain"
PLAIN_SHARE = 0.4


class Case(NamedTuple):
    family: str
    arguments: Arguments


def families_of(operation: Operation) -> list[str]:
    return [family for family in operation.families.split(", ") if family]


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
            make = Maker(partial(_draw, operation, rng), rng, level, operation.precision.reach)
            yield Case(family, representable(operation, FAMILIES[family](make)))


def plain_cases(operation: Operation, seed: int | str, count: int) -> list[Case]:
    so_far = operation.memo.plain if operation.memo else {}
    rng, drawn = so_far.setdefault(seed, (Random(f"{operation.name} {seed}"), []))
    while len(drawn) < count:
        drawn.append(Case(PLAIN, representable(operation, _draw(operation, rng))))
    return drawn[:count]


def representable(operation: Operation, arguments: Arguments) -> Arguments:
    """The subject and the oracle must get the same numbers."""
    return in_single_precision(arguments) if operation.precision == SINGLE else arguments


def _draw(operation: Operation, rng: Random, **fields: Any) -> Arguments:
    # No table is square, so that rows cannot pass for columns.
    plan = Plan(features=rng.randint(2, 5), classes=rng.randint(2, 4), rows=rng.randint(6, 20))
    drawn = operation.draw(rng, plan._replace(**fields))
    return {name: drawn[name] for name in operation.arguments}
