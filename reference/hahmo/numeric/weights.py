"""Irrational weights, such as the shares of a mixture's components in the rows of a table.

Between far clusters a weight is 1 - exp(-5000), and a weighted mean may miss the midpoint of two
floats by as little. No affordable precision sees that. So each weight is split into a rational
part and a rest, and a mean is the exact mean under the rational parts plus a correction, which is
enclosed to its own scale.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, partial
from itertools import repeat
from operator import mul, sub
from typing import Any

from hahmo.numeric import interval
from hahmo.numeric.arrays import (
    Matrix,
    Scalar,
    Vector,
    over_one_denominator,
)
from hahmo.numeric.cancel import cancelled
from hahmo.numeric.interval import Interval, TooWide
from hahmo.numeric.real import FINITE, Real, enclose, enclosures
from hahmo.numeric.scalar import ln, total


class Weights(Sequence[Scalar]):
    """Weights that are not negative, each given as a rational part, not negative, and a rest."""

    def __init__(self, values: Vector, parts: Sequence[tuple[Scalar, Scalar]]) -> None:
        self.values = values
        self.rational, self.denominator = over_one_denominator([q for q, _ in parts])
        self.rests = [rest for _, rest in parts]
        self.is_rational = not any(type(rest) is Real or rest for rest in self.rests)
        self.aligned: dict[int, tuple[list[int], int, int]] = {}

    def __len__(self) -> int:
        return len(self.rests)

    def __getitem__(self, i: Any) -> Any:
        return self.values[i]

    @cached_property
    def total(self) -> Scalar:
        return Fraction(sum(self.rational), self.denominator) + self.correction([1] * len(self), 1)

    @cached_property
    def leading(self) -> list[int]:
        """The rational parts; where there are none, all the weight on the heaviest row."""
        if any(self.rational):
            return self.rational
        heaviest = _greatest(self.rests)
        return [int(i == heaviest) for i in range(len(self))]

    def centred(self, values: Sequence[int], unit: int) -> tuple[Fraction, "Deviations", int]:
        """For the numbers values / unit: their leading mean, and their deviations from it."""
        size, moment = sum(self.leading), sum(map(mul, self.leading, values))
        return Fraction(moment, size * unit), Deviations(values, size, moment), size * unit

    def correction(self, values: Iterable[int], unit: int) -> Scalar:
        """The sum of rest * value / unit. It has no operands, so it is never multiplied out."""
        if self.is_rational or not any(values):
            return Fraction()
        return Real(partial(self._enclosed, values)) / unit

    def _enclosed(self, values: Iterable[int], bits: int) -> Interval:
        values = list(values)
        if bits not in self.aligned:
            self.aligned[bits] = aligned_lows(self._enclosed_rests(bits), bits)
        lows, width, e = self.aligned[bits]
        centre, radius = sum(map(mul, lows, values)), width * sum(map(abs, values))
        if abs(centre) >> (bits - 32) > radius:
            return centre - radius, centre + radius, e
        # The greatest rests may have met zeros, and the scale is then that of the others.
        pairs = zip(self._enclosed_rests(bits), values, strict=True)
        return interval.add(bits, *(interval.multiply(bits, x, (v, v, 0)) for x, v in pairs))

    def _enclosed_rests(self, bits: int) -> list[Any]:
        found = [enclose(rest, bits) for rest in self.rests]
        if None in found:
            raise TooWide
        return found


class Deviations:
    """size * v - moment for each value v. Every correction keeps some, so they are not stored."""

    def __init__(self, values: Iterable[int], size: int, moment: int) -> None:
        self.values, self.size, self.moment = values, size, moment

    def __iter__(self) -> Iterator[int]:
        return map(sub, map(mul, self.values, repeat(self.size)), repeat(self.moment))


def columns_of_shares(R: Matrix) -> tuple[Vector, ...]:
    """The columns of R. Each row that is not rational must sum to exactly 1."""
    columns = tuple(zip(*R, strict=True))
    if all(type(r) in FINITE for row in R for r in row):
        families = _families(columns)
        return tuple(map(Weights, columns, zip(*(_split(row, families) for row in R), strict=True)))
    return columns


def total_weight(weights: Vector) -> Scalar:
    """The sum of the weights."""
    return weights.total if type(weights) is Weights else total(weights)


def logs_of_shares(shares: Vector) -> Vector:
    """ln of each of some numbers that sum to exactly 1. The greatest may be too near 1 to tell."""
    greatest = _greatest(shares) if Real in map(type, shares) else None
    others = total(r for j, r in enumerate(shares) if j != greatest)
    return [
        Real(interval.ln1p, -others) if j == greatest and type(others) is Real else ln(r)
        for j, r in enumerate(shares)
    ]


def _split(row: Vector, families: dict[int, dict[int, Fraction]]) -> list[tuple[Scalar, Scalar]]:
    """Write the greatest share, together with its multiples, as 1 less the other shares."""
    if Real not in map(type, row):
        return [(r, 0) for r in row]
    parts: list[tuple[Scalar, Scalar]] = [(0, r) for r in row]
    fractions = families[_greatest(row)]
    others = total(r for j, r in enumerate(row) if j not in fractions)
    for j, q in fractions.items():
        parts[j] = q, others * -q
    return parts


def _families(columns: Sequence[Vector]) -> dict[int, dict[int, Fraction]]:
    """For each column: its rational multiples, and the part of their sum that each is.

    Identical components of a mixture have such shares.
    """
    families: dict[int, dict[int, Fraction]] = {}
    for j, column in enumerate(columns):
        ratios = ((k, q) for k in families if (q := _ratio(column, columns[k])))
        first, q = next(ratios, (j, Fraction(1)))
        families.setdefault(first, {})[j] = q
    parts = [{j: q / sum(f.values()) for j, q in f.items()} for f in families.values()]
    return {j: part for part in parts for j in part}


def _ratio(u: Vector, v: Vector) -> Fraction | None:
    """The rational q with u = q v, if cancellation shows one. The cheap test comes first."""
    if type(v[0]) is not Real or not v[0] or u[0] * v[-1] != u[-1] * v[0]:
        return None
    q = cancelled(u[0] / v[0])
    gaps = (cancelled(a - q * b) for a, b in zip(u, v, strict=True))
    return q if type(q) is Fraction and all(type(x) is Fraction and not x for x in gaps) else None


def _greatest(values: Vector) -> int:
    """The index of a value that is about the greatest. Speed depends on it; soundness does not."""
    found = (
        x.enclosure if type(x) is Real and x.enclosure else next(enclosures(x)) for x in values
    )
    sizes = [(hi > 0, e + hi.bit_length()) for _, hi, e in found]
    return sizes.index(max(sizes))


def aligned_lows(xs: list[Interval], bits: int) -> tuple[list[int], int, int]:
    """Return lows, width and e such that x_i / 2^e lies between lows[i] and lows[i] + width."""
    e = max((f + max(-lo, hi).bit_length() for lo, hi, f in xs if lo or hi), default=0) - bits

    def floor(m: int, f: int) -> int:
        return m >> (e - f) if f < e else m and m << (f - e)

    return [floor(lo, f) for lo, _, f in xs], max(floor(hi - lo, f) for lo, hi, f in xs) + 2, e
