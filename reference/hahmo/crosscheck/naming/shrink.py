"""Shrinking a failing case to one that a person can check by hand.

Any candidate that is simpler and fails in the same way replaces the case, until none does.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

from hahmo.crosscheck.arguments import (
    CHANCES,
    LABELS,
    LINE,
    SETTINGS,
    SHARES,
    SPREADS,
    Arguments,
    anchor,
    features,
    leaves,
    length,
    mapped,
    measured,
    places,
    points,
    size,
    spreads,
)
from hahmo.crosscheck.changes import (
    changed,
    kept,
    moved,
    rescaled,
    shifted,
    symmetric,
    tidied,
    unit_factors,
)

MAX_TRIES = 1500
MAX_NUMBERS = 400_000  # in all the cases tried


def shrink(case: Arguments, still_fails: Callable[[Arguments], bool]) -> Arguments:
    tried: set[str] = set()
    best, improved, room = complexity(case), True, MAX_NUMBERS + 20 * size(case)
    while improved:
        improved = False
        for simpler in (_smaller, _milder, _regridded, _rounder, _entry_by_entry):
            candidates = simpler(case)
            while len(tried) < MAX_TRIES and room > 0 and (candidate := next(candidates, None)):
                if (key := repr(candidate)) in tried or (cost := complexity(candidate)) >= best:
                    continue
                tried.add(key)
                room -= size(candidate)
                if still_fails(candidate):
                    case, best, improved = candidate, cost, True
                    candidates = simpler(case)
    if "y" in case:
        by_class = kept(case, "n", sorted(range(len(case["y"])), key=case["y"].__getitem__))
        return by_class if still_fails(by_class) else case
    return case


def complexity(case: Arguments) -> tuple[float, ...]:
    """Features, then rows, then numbers in all, then how hard these are to read."""
    awkwardness = sum(map(_awkwardness, leaves(list(case.values()))))
    return length(case, "d"), length(case, "n"), size(case), case.get("d", 0), awkwardness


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
            yield _relabelled(kept(case, "n", [i for i, y in enumerate(case["y"]) if y != label]))
    if "loss" in case and len(case["loss"]) == length(case, "c") > 2:
        for j in range(len(case["loss"])):
            others = [i for i in range(len(case["loss"])) if i != j]
            yield kept(kept(case, "a", others), "c", others)
    for axis, least in (("m", 1), ("d", 1), ("c", 2), ("a", 2), ("e", 2), ("n", 1)):
        count = length(case, axis)
        step = (count + 1) // 2
        while step:
            for start in range(0, count, step):
                keep = [*range(start), *range(start + step, count)]
                fewer = kept(case, axis, keep)
                if len(keep) >= least and set(fewer.get("y", ())) == set(case.get("y", ())):
                    yield _relabelled(fewer)
                    if axis != "m" and "Q" in case and length(fewer, "d") == 1:
                        yield _swept(fewer)
                    if axis == "n" and case.get("k", 0) > 1:
                        yield fewer | {"k": case["k"] - 1}
            step //= 2


def _relabelled(case: Arguments) -> Arguments:
    """The labels are 0 to c - 1, with none missing."""
    used = sorted({label for name in LABELS for label in case.get(name, ())})
    return changed(case, LABELS, used.index, rank=0)


def _swept(case: Arguments) -> Arguments:
    """Points all along the one feature, since the decision boundary has moved."""
    [low], [high] = min(case["X"]), max(case["X"])
    return case | {"Q": [[low + (high - low) * (k - 8) / 32] for k in range(49)]}


def _milder(case: Arguments) -> Iterator[Arguments]:
    """Lower settings, and short products in place of long ones."""
    for name in SETTINGS.intersection(case):
        now = int(case[name])
        for lower in (1, 2, 3, now // 2, now * 9 // 10, now - 1, int(float(f"{now:.1g}"))):
            if lower >= 1:
                yield case | {name: lower}
    if length(case, "d") > 20 and any(spreads(case)):  # two minute features do what many small do
        two = kept(case, "d", [0, 1])
        yield rescaled(two, [1e-90 / (width or 1) for width in spreads(two)])
    if "q" in case and length(case, "d") > 2:  # two very rare features underflow as many do
        q = [[(i + 1) * 1e-200, 1e-200] for i in range(length(case, "c"))]
        yield case | {"x": [1, 1], "q": q}


def _regridded(case: Arguments) -> Iterator[Arguments]:
    """The same pattern in small whole numbers, with a round offset or a round unit."""
    if not anchor(case) or size(case) > 200:
        return
    d, widths = features(case), spreads(case)
    columns = [sorted(set(column)) for column in zip(*points(case), strict=True)]
    ranks = moved(case, lambda p: [float(columns[j].index(x)) for j, x in enumerate(p)])
    identity = [[float(i == j) for j in range(d)] for i in range(d)]
    ranks = changed(ranks, SPREADS, lambda C: identity, rank=2)
    grids = [changed(ranks, {"h"}, lambda _, h=h: h, rank=0) for h in (1.0, 2.0)]  # type: ignore[misc]
    centred = shifted(case, [-x for x in anchor(case)])
    units = unit_factors([max(widths)] * d if "h" in case else widths, 10.0)
    for fineness in (1, 10):
        standard = rescaled(centred, [fineness * unit for unit in units])
        lengths = places(case) | SPREADS | LINE | {"h"}
        grids.append(changed(standard, lengths, lambda x: round(x, 0) + 0.0, rank=0))
    for grid in grids:
        yield grid
        for power in range(1, 13):
            yield tidied(rescaled(grid, [10.0**-power] * d))
            yield tidied(rescaled(grid, [10.0**power] * d))
            if power > 3:
                yield shifted(grid, [10.0**power] * d)


def _rounder(case: Arguments) -> Iterator[Arguments]:
    """Whole arguments with fewer digits."""
    for name in SHARES.intersection(case):
        c = len(case[name])
        yield case | {name: [1 / c] * c}
        for first in (0.25, 0.75, 0.1, 0.9):
            yield tidied(case | {name: [first, *[(1 - first) / (c - 1)] * (c - 1)]})
    if {"likelihoods", "loss"}.intersection(case):
        for power in (100, 10, 1):
            for direction in (1, -1):
                yield tidied(rescaled(case, [10.0 ** (direction * power)]))
    for digits in (1, 2, 3, 5, 8, 12):
        short = tidied(case, digits)
        for name in SHARES.intersection(case):
            *rest, _ = short[name]
            short[name] = [*rest, round(1 - sum(rest), 15)]
            if min(short[name]) <= 0:
                short[name] = case[name]
        if not any(P in (0, 1) for name in CHANCES & {*case} for P in leaves(short[name])):
            yield short
        for name in case:
            if name not in CHANCES or not {0, 1}.intersection(leaves(short[name])):
                yield case | {name: short[name]}


def _entry_by_entry(case: Arguments) -> Iterator[Arguments]:
    names = [name for name in case if name in measured(case) - SHARES]
    for name in names if size(case) <= 60 else ():
        for index, x in enumerate(leaves(case[name])):
            for other in _simpler_numbers(x):
                if name not in CHANCES or 0 < other < 1:  # a certainty is a difficulty of its own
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
