"""Distances from one point to all the rows of a table, and the rows that are nearest."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from heapq import nsmallest
from itertools import repeat
from math import lcm
from operator import mul, sub
from typing import Any, NamedTuple

from hahmo.numeric.arrays import (
    AllButOne,
    Matrix,
    RationalMatrix,
    RationalVector,
    Scalar,
    Vector,
    in_common,
)
from hahmo.numeric.entrywise import magnitudes
from hahmo.numeric.linear import dot, minus, remembered, vector
from hahmo.numeric.packed import Packed
from hahmo.numeric.powers import EXACT_BITS, power
from hahmo.numeric.real import RATIONAL
from hahmo.numeric.scalar import Infinity, maximum, total
from hahmo.numeric.slots import Integers
from hahmo.numeric.ties import arg_min

# Below this many rows, packing a table costs more than it saves.
PACK_FROM = 32


class Neighbours(NamedTuple):
    """The k nearest rows, nearest first and earlier first; and all rows as far as the k-th."""

    rows: tuple[int, ...]
    tied: tuple[int, ...]


def squared_distances(X: Matrix, x: Vector) -> Vector:
    """|x - x_i|^2 for each row x_i of X."""
    if isinstance(X, RationalMatrix) and type(x) is RationalVector and len(x) == X.width:
        p, point = _with_table(X, x)
        return RationalVector(_squared(X, p, point), (p * X.denominator) ** 2)
    return vector([dot(v, v) for v in (minus(x, row) for row in X)])


def least(values: Vector, k: int) -> Neighbours:
    """The places of the k least values."""
    keys: Any = values.numerators if type(values) is RationalVector else values
    rows = nsmallest(k, range(len(keys)), key=keys.__getitem__)
    last = keys[rows[-1]]
    return Neighbours(tuple(rows), tuple(i for i, key in enumerate(keys) if key == last))


def least_columns(columns: Sequence[Vector]) -> tuple[int, ...]:
    """For each row, the index of the first column that holds its least entry."""
    if whole := in_common(columns):
        return tuple([row.index(min(row)) for row in zip(*whole[0], strict=True)])
    return tuple(arg_min(row).label for row in zip(*columns, strict=True))


def nearest(X: Matrix, x: Vector, k: int, p: Scalar = 2) -> Neighbours:
    """The k rows x_i of X with the least Minkowski distance from x. Its root is never taken."""
    if isinstance(X, RationalMatrix) and type(x) is RationalVector and len(x) == X.width:
        places, keys = _shortlist(X, *_with_table(X, x), k, p)
        rows, tied = least(keys, k)
        return Neighbours(tuple([places[i] for i in rows]), tuple([places[i] for i in tied]))
    if type(p) is Infinity:
        return least([maximum(magnitudes(minus(x, row))) for row in X], k)
    if p == 2:
        return least(squared_distances(X, x), k)
    return least([total(power(abs(a), p) for a in minus(x, row)) for row in X], k)


def _with_table(X: RationalMatrix, x: RationalVector) -> tuple[int, Integers]:
    """The factor for the numerators of X, and those of x, over their common denominator."""
    common = lcm(X.denominator, x.denominator)
    q = common // x.denominator
    return common // X.denominator, x.numerators if q == 1 else [a * q for a in x.numerators]


def _squared(X: RationalMatrix, scale: int, x: Integers) -> list[int]:
    """|x - scale r|^2 for the numerators r of each row."""
    if isinstance(X, AllButOne):
        found = _squared(X.whole, scale, x)
        del found[X.index_left_out]
        return found
    if len(X) >= PACK_FROM and (packed := remembered(Packed, X).squared_distances(scale, x)):
        lanes, squares = packed
        return lanes.unpacked(squares).tolist()
    return _multiplied_out(X, scale, x, range(len(X)))


def _multiplied_out(X: RationalMatrix, scale: int, x: Integers, places: Integers) -> list[int]:
    rows, lengths = X.rows, remembered(_squared_lengths, X)
    xx, ss, twice = sum(map(mul, x, x)), scale * scale, 2 * scale
    return [xx + ss * lengths[i] - twice * sum(map(mul, x, rows[i])) for i in places]


def _squared_lengths(X: RationalMatrix) -> list[int]:
    return [sum(map(mul, r, r)) for r in X.rows]


def _power_sums(gaps: list[list[int]], p: Scalar) -> Vector:
    """The sum of g^p over each row of gaps; the greatest g for an infinite p."""
    if type(p) is Infinity:
        return [max(row) for row in gaps]
    whole = type(p) in RATIONAL and p.denominator == 1
    if whole and max(map(max, gaps)).bit_length() * p <= EXACT_BITS:
        return [sum(map(pow, row, repeat(int(p)))) for row in gaps]
    raised = cache(lambda g: power(Fraction(g), p))
    return [total(map(raised, row)) for row in gaps]


def _shortlist(
    X: RationalMatrix, scale: int, x: Integers, k: int, p: Scalar
) -> tuple[Integers, Vector]:
    """The places of some rows, among them all that are as near as the k-th; and keys to sort by."""
    if isinstance(X, AllButOne):
        out = X.index_left_out
        pairs = zip(*_shortlist(X.whole, scale, x, k + 1, p), strict=True)
        kept = [(i - (i > out), key) for i, key in pairs if i != out]
        return [i for i, _ in kept], [key for _, key in kept]
    places: Integers = range(len(X))
    if type(p) not in RATIONAL or p != 2:
        rows = X.rows if scale == 1 else ([scale * a for a in row] for row in X.rows)
        return places, _power_sums([list(map(abs, map(sub, x, row))) for row in rows], p)
    if len(X) >= PACK_FROM:
        table = remembered(Packed, X)
        if packed := table.squared_distances(scale, x):
            lanes, squares = packed
            found = lanes.least(squares, k, margin=0)
            return list(found), list(found.values())
        places = table.near(scale, x, k) or places
    return places, _multiplied_out(X, scale, x, places)
