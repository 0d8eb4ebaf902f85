"""Squared distances to all the rows of a table in one sum.

Each column is one long integer with a slot for each row, as in `slots`.
"""

from array import array
from functools import cached_property
from heapq import heapify, heappop
from itertools import accumulate, compress, count, repeat
from math import isqrt
from operator import add, ge, getitem, mul, sub
from sys import byteorder
from typing import NamedTuple

from hahmo.numeric.arrays import RationalMatrix
from hahmo.numeric.slots import Integers

# The top bit of a slot stays free, for comparisons.
SLOT_BITS = {code: 8 * array(code).itemsize - 1 for code in "HIQ"}


class Slots(NamedTuple):
    packed: int
    ones: int  # a 1 in each slot
    values: "array[int]"

    def least(self, k: int, margin: int) -> list[int]:
        """The places of all squares whose root is within `margin` of the k-th least, or more."""
        values = self.values

        def limit_from(some: list[int]) -> int:
            heapify(some)
            last = [heappop(some) for _ in range(k)][-1]
            return (isqrt(last) + 1 + margin) ** 2 if margin else last

        # The k-th least of a sample is no less than the k-th least of all.
        places = self._at_most(limit_from(values[:: 1 + isqrt(len(values) // k) // 2].tolist()))
        found = list(map(values.__getitem__, places))
        return list(compress(places, map(ge, repeat(limit_from(found[:])), found)))

    def _at_most(self, limit: int) -> list[int]:
        """In top + limit - value, the top bit survives just where value <= limit."""
        size, top = self.values.itemsize, 1 << SLOT_BITS[self.values.typecode]
        marked = (top + min(limit, top - 1)) * self.ones - self.packed
        raw = marked.to_bytes(size * len(self.values), byteorder)
        *gaps, _ = (
            raw[size - 1 if byteorder == "little" else 0 :: size].translate(_TOP_BIT).split(b"\1")
        )
        return list(map(add, accumulate(map(len, gaps)), count()))


_TOP_BIT = bytes(byte >> 7 for byte in range(256))


class Packed:
    """The numerators of a matrix, counted from the least of each column."""

    def __init__(self, X: RationalMatrix) -> None:
        self.numerators, self.width = X.numerators, X.width
        ranges = [(min(column), max(column)) for column in X.columns()]
        self.lows = [low for low, _ in ranges]
        self.spread = max(high - low for low, high in ranges) or 1
        self.packings: dict[str, Packing] = {}

    def squared_distances(self, scale: int, x: Integers) -> Slots | None:
        """|x - scale r|^2 for each row r; None if no slot is wide enough."""
        if (scale * self.spread).bit_length() > 32:
            return None
        x = list(map(sub, x, self.lows if scale == 1 else [scale * low for low in self.lows]))
        reach = max(max(x), scale * self.spread - min(min(x), 0))
        needed = (self.width * reach * reach).bit_length()
        code = next((code for code, bits in SLOT_BITS.items() if needed <= bits), None)
        if code is None:
            return None
        if code not in self.packings:
            self.packings[code] = Packing(self, code)
        return self.packings[code].squared_distances(scale, x)

    def near(self, scale: int, x: Integers, k: int) -> list[int] | None:
        """The places of some rows, among them all that are as near to x / scale as the k-th."""
        down, grid = self._grid
        step = scale << down
        # On the grid each coordinate of a difference is off by under 1, so a distance by under
        # sqrt(d). That holds for the k-th distance too.
        slots = grid.squared_distances(1, [a // step for a in x])
        return slots.least(k, 2 * (isqrt(self.width) + 1)) if slots else None

    @cached_property
    def _grid(self) -> tuple[int, "Packed"]:
        """How many bits to drop for the squared distances to fit 31, and the table without them."""
        down = max(0, self.spread.bit_length() - max(1, (29 - self.width.bit_length()) // 2))
        if not down:
            return 0, self
        return down, Packed(RationalMatrix([a >> down for a in self.numerators], self.width, 1))


class Packing:
    """A table's columns, and the squared lengths of its rows, in slots of one kind."""

    def __init__(self, table: Packed, code: str) -> None:
        def packed(values: Integers) -> int:
            return int.from_bytes(array(code, values), byteorder)

        columns = [table.numerators[j :: table.width] for j in range(table.width)]
        pairs = zip(columns, table.lows, strict=True)
        columns = [[a - low for a in column] if low else column for column, low in pairs]
        lengths = [sum(map(mul, row, row)) for row in zip(*columns, strict=True)]
        self.lengths, self.ones = packed(lengths), packed([1] * len(lengths))
        self.code, self.size = code, len(lengths) * (SLOT_BITS[code] + 1) // 8
        # The narrowest slots mean few distinct values, which come again and again.
        self.multiples = [Multiples(2 * packed(u), 16 if code == "H" else 0) for u in columns]

    def squared_distances(self, scale: int, x: Integers) -> Slots:
        xx, lengths = sum(map(mul, x, x)), self.lengths
        if scale > 1:
            x, lengths = [scale * a for a in x], scale * scale * lengths
        terms = map(getitem, compress(self.multiples, x), filter(None, x))
        result = xx * self.ones + lengths - sum(terms)
        return Slots(result, self.ones, array(self.code, result.to_bytes(self.size, byteorder)))


class Multiples(dict[int, int]):
    """Those of one number. The first few that are asked for are kept."""

    def __init__(self, number: int, kept: int) -> None:
        self.number, self.kept = number, kept

    def __missing__(self, factor: int) -> int:
        product = factor * self.number
        if len(self) < self.kept:
            self[factor] = product
        return product
