"""Work on vectors, entry by entry. Each kernel ends in its definition."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import repeat
from operator import mul
from typing import Any

from hahmo.numeric import interval
from hahmo.numeric.arrays import RationalVector, Scalar, Vector
from hahmo.numeric.linear import minus, scaled
from hahmo.numeric.real import RATIONAL, Real
from hahmo.numeric.scalar import total

SHORT_SUM_BITS = 10_000


def plus(a: Vector, b: Vector) -> Vector:
    """a + b."""
    return minus(a, scaled(b, -1))


def products(a: Vector, b: Vector) -> Vector:
    """a_i b_i for each i."""
    if type(a) is RationalVector and type(b) is RationalVector and len(a) == len(b):
        entries = list(map(mul, a.numerators, b.numerators))
        return RationalVector(entries, a.denominator * b.denominator)
    return tuple(x * y for x, y in zip(a, b, strict=True))


def magnitudes(v: Vector) -> Vector:
    """|v_i| for each i."""
    if type(v) is RationalVector:
        return RationalVector(list(map(abs, v.numerators)), v.denominator)
    return tuple(map(abs, v))


def proportions(v: Vector) -> Sequence[Any]:
    """A positive multiple of v, in whole numbers if it can be: the same signs, order and ratios."""
    return v.numerators if type(v) is RationalVector else tuple(v)


def long_total(terms: Iterable[Scalar]) -> Scalar:
    """The sum of terms whose denominators may have little in common.

    Written out, it would grow with every term. So it is enclosed, and worked out only on demand.
    """
    terms = tuple(terms)
    if all(type(x) is Fraction for x in terms):
        length = sum(map(int.bit_length, {x.denominator for x in terms}))
        if length > SHORT_SUM_BITS:
            return Real(interval.add, *terms)
    return total(terms)


def not_positive(v: Vector) -> tuple[int, ...]:
    """The indices of the entries that are 0 or less."""
    return tuple([j for j, entry in enumerate(proportions(v)) if entry <= 0])


def cells(values: Vector, edges: Vector) -> list[int]:
    """For each value the i with edges[i - 1] <= value < edges[i]; but the last cell is closed.

    So it is 0 before the first edge, and len(edges) after the last.
    """
    edges = tuple(edges)
    if type(values) is RationalVector and all(type(edge) in RATIONAL for edge in edges):
        n = values.denominator
        *lows, (top, bottom) = [edge.as_integer_ratio() for edge in edges]
        starts = [*(-(-p * n // q) for p, q in lows), top * n // bottom + 1]  # the least numerators
        return list(map(bisect_right, repeat(starts), values.numerators))
    return [
        len(edges) if x > edges[-1] else bisect_right(edges, x, hi=len(edges) - 1) for x in values
    ]
