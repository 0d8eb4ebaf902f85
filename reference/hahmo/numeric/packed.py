"""Squared distances to all the rows of a table in one sum.

Each column is one long integer with a lane for each row.
"""

from functools import cached_property
from itertools import compress
from math import isqrt
from operator import getitem, mul, sub

from hahmo.numeric.arrays import RationalMatrix
from hahmo.numeric.lanes import LANE_BITS, Lanes
from hahmo.numeric.slots import Integers


class Packed:
    """The numerators of a matrix, counted from the least of each column."""

    def __init__(self, X: RationalMatrix) -> None:
        self.entries, self.width = X.numerators, X.width
        ranges = [(min(column), max(column)) for column in X.columns()]
        self.lows = [low for low, _ in ranges]
        self.spread = max(high - low for low, high in ranges) or 1
        self.packings: dict[str, Packing] = {}

    def squared_distances(self, scale: int, x: Integers) -> tuple[Lanes, int] | None:
        """|x - scale r|^2 for each row r; None if no lane is wide enough."""
        if (scale * self.spread).bit_length() > 32:
            return None
        x = list(map(sub, x, self.lows if scale == 1 else [scale * low for low in self.lows]))
        reach = max(max(x), scale * self.spread - min(min(x), 0))
        needed = (self.width * reach * reach).bit_length()
        code = next((code for code, bits in LANE_BITS.items() if needed <= bits), None)
        if code is None:
            return None
        if code not in self.packings:
            self.packings[code] = Packing(self, code)
        return self.packings[code], self.packings[code].squared_distances(scale, x)

    def near(self, scale: int, x: Integers, k: int) -> list[int] | None:
        """The places of some rows, among them all that are as near to x / scale as the k-th."""
        up, down, grid = self._grid
        step = scale << down
        # On the grid each coordinate of a difference is off by under 1, so a distance by under
        # sqrt(d). That holds for the k-th distance too.
        if not (found := grid.squared_distances(1, [(a << up) // step for a in x])):
            return None
        lanes, squares = found
        return list(lanes.least(squares, k, 2 * (isqrt(self.width) + 1)))

    @cached_property
    def _grid(self) -> tuple[int, int, "Packed"]:
        """The shifts that make squared distances about 29 bits long, and the shifted table."""
        excess = self.spread.bit_length() - max(1, (29 - self.width.bit_length()) // 2)
        up, down = max(0, -excess), max(0, excess)
        entries = [a << up for a in self.entries] if up else [a >> down for a in self.entries]
        return up, down, Packed(RationalMatrix(entries, self.width, 1))


class Packing(Lanes):
    """A table's columns, and the squared lengths of its rows, in lanes of one kind."""

    def __init__(self, table: Packed, code: str) -> None:
        pairs = ((table.entries[j :: table.width], low) for j, low in enumerate(table.lows))
        columns = [[a - low for a in column] if low else column for column, low in pairs]
        super().__init__(code, len(columns[0]))
        self.lengths = self.packed([sum(map(mul, row, row)) for row in zip(*columns, strict=True)])
        # The narrowest lanes mean few distinct values, which come again and again.
        self.multiples = [Multiples(2 * self.packed(u), 16 if code == "H" else 0) for u in columns]

    def squared_distances(self, scale: int, x: Integers) -> int:
        xx, lengths = sum(map(mul, x, x)), self.lengths
        if scale > 1:
            x, lengths = [scale * a for a in x], scale * scale * lengths
        terms = map(getitem, compress(self.multiples, x), filter(None, x))
        return xx * self.ones + lengths - sum(terms)


class Multiples(dict[int, int]):
    """Those of one number. The first few that are asked for are kept."""

    def __init__(self, number: int, kept: int) -> None:
        self.number, self.kept = number, kept

    def __missing__(self, factor: int) -> int:
        product = factor * self.number
        if len(self) < self.kept:
            self[factor] = product
        return product
