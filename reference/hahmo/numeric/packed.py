"""A column of a table as one long integer, a slot for each row, so that one sum serves all rows.

Sums and multiples of such integers act slot by slot. Carries and borrows on the way do no harm
if each slot of the result fits.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from heapq import nsmallest
from math import isqrt
from operator import mul
from sys import byteorder

from hahmo.numeric.arrays import RationalMatrix

SLOT_BITS = {code: 8 * array(code).itemsize for code in "HIQ"}


class Packed:
    """The numerators of a matrix, counted from the least of each column."""

    def __init__(self, X: RationalMatrix) -> None:
        self.numerators, self.height, self.width = X.numerators, X.height, X.width
        ranges = [(min(column), max(column)) for column in self._columns()]
        self.lows = [low for low, _ in ranges]
        self.spread = max(high - low for low, high in ranges) or 1
        self.steps = 1 << max(1, (30 - X.width.bit_length()) // 2)  # so that the grid fits 32 bits
        self.packings: dict[str, tuple[list[int], int, int]] = {}

    def squared_distances(self, scale: int, x: Sequence[int]) -> "array[int] | None":
        """|x - scale r|^2 for each row r; None if no slot is wide enough."""
        x = [a - scale * low for a, low in zip(x, self.lows, strict=True)]
        reach = max(max(x), scale * self.spread - min(min(x), 0))
        needed = (self.width * reach * reach).bit_length()
        code = next((code for code, bits in SLOT_BITS.items() if needed <= bits), None)
        if code is None:
            return None
        if code not in self.packings:
            self.packings[code] = self._packing(code)
        columns, lengths, ones = self.packings[code]
        groups: dict[int, int] = {}  # columns that share a factor are added first
        for a, column in zip(x, columns, strict=True):
            if a:
                groups[a] = groups[a] + column if a in groups else column
        products = sum(map(mul, groups, groups.values()))
        result = sum(map(mul, x, x)) * ones + scale * scale * lengths - 2 * scale * products
        return array(code, result.to_bytes(self.height * SLOT_BITS[code] // 8, byteorder))

    @cached_property
    def grid(self) -> "Packed":
        """The same table, rounded down to a grid with `steps` steps across its widest column."""
        pairs = zip(self.numerators, self.lows * self.height, strict=True)
        steps, spread = self.steps, self.spread
        rounded = [(a - low) * steps // spread for a, low in pairs]
        return Packed(RationalMatrix(rounded, self.width, 1))

    def on_grid(self, scale: int, x: Sequence[int]) -> list[int]:
        """The point x / scale, rounded down to that grid."""
        pairs = zip(x, self.lows, strict=True)
        return [(a - scale * low) * self.steps // (scale * self.spread) for a, low in pairs]

    def _columns(self) -> list[Sequence[int]]:
        return [self.numerators[j :: self.width] for j in range(self.width)]

    def _packing(self, code: str) -> tuple[list[int], int, int]:
        """The columns, the squared lengths of the rows, and a column of ones."""

        def packed(values: Sequence[int]) -> int:
            return int.from_bytes(array(code, values), byteorder)

        pairs = zip(self._columns(), self.lows, strict=True)
        columns = [[a - low for a in column] if low else column for column, low in pairs]
        lengths = [sum(map(mul, row, row)) for row in zip(*columns, strict=True)]
        return list(map(packed, columns)), packed(lengths), packed([1] * self.height)


def least_slots(squares: "array[int]", k: int, margin: int) -> list[int]:
    """The places of all squares whose root is within `margin` of the k-th least, or a few more."""

    def limit_from(some: Iterable[int]) -> int:
        last = nsmallest(k, some)[-1]
        return (isqrt(last) + 1 + margin) ** 2 if margin else last

    # The k-th least of a sample is no less than the k-th least of all.
    places = _about_at_most(squares, limit_from(squares[:: 1 + isqrt(len(squares) // k) // 3]))
    limit = limit_from(map(squares.__getitem__, places))
    return [i for i in places if squares[i] <= limit]


def _about_at_most(values: "array[int]", limit: int) -> list[int]:
    """The places of the values that do not exceed the limit in or above its leading byte."""
    size, raw = values.itemsize, values.tobytes()
    over = 0  # a byte for each value
    for j in reversed(range(size)):
        allowed = min(255, limit >> 8 * j)
        plane = raw[j if byteorder == "little" else size - 1 - j :: size]
        over |= int.from_bytes(plane.translate(bytes(allowed + 1).ljust(256, b"\1")))
        if allowed:
            break
    marks, places, place = over.to_bytes(len(values)), [], -1
    while (place := marks.find(0, place + 1)) >= 0:
        places.append(place)
    return places
