"""Shrinking a failing case to one that a person can check by hand.

Any candidate that is simpler and fails in the same way replaces the case, until none does.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

from hahmo.crosscheck.arguments import (
    AXES,
    LABELS,
    PLACES,
    SPREADS,
    Arguments,
    anchor,
    changed,
    leaves,
    length,
    mapped,
    normalised,
    points,
    rescaled,
    shifted,
    size,
    symmetric,
    tidied,
    unit_factors,
)

MAX_TRIES = 1500


def shrink(case: Arguments, still_fails: Callable[[Arguments], bool]) -> Arguments:
    tried: set[str] = set()
    best, improved = complexity(case), True
    while improved:
        improved = False
        for simpler in (_smaller, _regridded, _rounder, _entry_by_entry):
            candidates = simpler(case)
            while (candidate := next(candidates, None)) and len(tried) < MAX_TRIES:
                if (key := repr(candidate)) in tried or (cost := complexity(candidate)) >= best:
                    continue
                tried.add(key)
                if still_fails(candidate):
                    case, best, improved = candidate, cost, True
                    candidates = simpler(case)
    if "y" in case:
        by_class = _kept(case, "n", sorted(range(len(case["y"])), key=case["y"].__getitem__))
        return by_class if still_fails(by_class) else case
    return case


def complexity(case: Arguments) -> tuple[float, ...]:
    """Features, then rows, then numbers in all, then how hard these are to read."""
    awkwardness = sum(map(_awkwardness, leaves(list(case.values()))))
    return length(case, "d"), length(case, "n"), size(case), awkwardness


@lru_cache(maxsize=4096)
def _awkwardness(x: float) -> float:
    if not x:
        return 0
    decimal = Decimal(repr(x)).normalize()
    figures = decimal.as_tuple().digits
    return len(figures) + abs(decimal.adjusted()) / 2 + (x < 0) / 4 + figures[0] / 50


def _smaller(case: Arguments) -> Iterator[Arguments]:
    """Fewer points, features, classes or rows: halves first, single ones last."""
    if "y" in case and max(case["y"]) > 1:
        for label in range(max(case["y"]) + 1):
            fewer = _kept(case, "n", [i for i, y in enumerate(case["y"]) if y != label])
            yield fewer | {"y": [y - (y > label) for y in fewer["y"]]}
    for axis, least in (("m", 1), ("d", 1), ("c", 2), ("n", 1)):
        count = length(case, axis)
        step = (count + 1) // 2
        while step:
            for start in range(0, count, step):
                keep = [*range(start), *range(start + step, count)]
                fewer = _kept(case, axis, keep)
                if len(keep) >= least and set(fewer.get("y", ())) == set(case.get("y", ())):
                    yield fewer
                    if axis != "m" and "Q" in case and length(fewer, "d") == 1:
                        yield _swept(fewer)
            step //= 2


def _swept(case: Arguments) -> Arguments:
    """Points all along the one feature, since the decision boundary has moved."""
    [low], [high] = min(case["X"]), max(case["X"])
    return case | {"Q": [[low + (high - low) * (k - 8) / 32] for k in range(49)]}


def _kept(case: Arguments, axis: str, keep: list[int]) -> Arguments:
    fewer = dict(case)
    for name in case:
        for depth, letter in enumerate(AXES[name]):
            if letter == axis:
                fewer[name] = mapped(lambda items: [items[i] for i in keep], fewer[name], depth)
    return changed(fewer, {"priors"}, normalised) if axis == "c" else fewer


def _regridded(case: Arguments) -> Iterator[Arguments]:
    """The same pattern in small whole numbers, with a round offset or a round unit."""
    d = length(case, "d")
    if not d or size(case) > 200:
        return
    columns = [sorted(set(column)) for column in zip(*points(case), strict=True)]
    ranks = changed(case, PLACES, lambda p: [float(columns[j].index(x)) for j, x in enumerate(p)])
    identity = [[float(i == j) for j in range(d)] for i in range(d)]
    grids = [changed(ranks, SPREADS, lambda C: identity, rank=2)]
    centred = shifted(case, [-x for x in anchor(case)])
    for fineness in (1, 10):
        standard = rescaled(centred, [fineness * unit for unit in unit_factors(case, 10.0)])
        grids.append(changed(standard, PLACES | SPREADS, lambda x: round(x, 0) + 0.0, rank=0))
    for grid in grids:
        yield grid
        for power in range(1, 13):
            yield tidied(rescaled(grid, [10.0**-power] * d))
            yield tidied(rescaled(grid, [10.0**power] * d))
            if power > 3:
                yield shifted(grid, [10.0**power] * d)


def _rounder(case: Arguments) -> Iterator[Arguments]:
    """Whole arguments with fewer digits."""
    if c := len(case.get("priors", ())):
        yield case | {"priors": [1 / c] * c}
        for first in (0.25, 0.75, 0.1, 0.9):
            yield tidied(case | {"priors": [first, *[(1 - first) / (c - 1)] * (c - 1)]})
    if "likelihoods" in case:
        for power in (100, 10, 1):
            for direction in (1, -1):
                yield tidied(rescaled(case, [10.0 ** (direction * power)]))
    for digits in (1, 2, 3, 5, 8, 12):
        short = tidied(case, digits)
        if "priors" in case:
            *rest, _ = short["priors"]
            short["priors"] = [*rest, round(1 - sum(rest), 15)]
            if min(short["priors"]) <= 0:
                short["priors"] = case["priors"]
        yield short
        for name in case:
            yield case | {name: short[name]}


def _entry_by_entry(case: Arguments) -> Iterator[Arguments]:
    names = [name for name in case if name not in LABELS and name != "priors"]
    for name in names if size(case) <= 60 else ():
        for index, x in enumerate(leaves(case[name])):
            for other in _simpler_numbers(x):
                if other or name != "prior":
                    entries = (other if i == index else y for i, y in enumerate(leaves(case[name])))
                    edited = case | {name: _refilled(case[name], entries)}
                    yield changed(edited, SPREADS, symmetric, rank=2)


def _simpler_numbers(x: float) -> list[float]:
    shorter = [float(f"{x:.{digits}g}") for digits in (1, 2, 3, 4, 6, 9)]
    power = float(f"1e{Decimal(repr(x)).adjusted()}")
    moved = [float(f"{x * factor:.15g}") for factor in (0.1, 10)]
    return [0.0, 1.0, 2.0, 3.0, 0.5, power, -x, *shorter, round(x, 0), *moved]


def _refilled(value: Any, entries: Iterator[float]) -> Any:
    return mapped(lambda _: next(entries), value)
