"""Several integers side by side in one, so that a single product serves them all.

Python spends more on handling a short integer than on multiplying it. Carries and borrows between
the slots do no harm if each slot of the result fits.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from operator import mul
from struct import Struct

Integers = Sequence[int]

PAYS_FROM = 12  # terms in a sum
PAYS_UP_TO_BITS = 256  # half of each slot is padding, which longer numbers cannot afford


def inner_products(columns: Sequence[Integers], bits: int) -> list[list[int]]:
    """u'v for each column u and each v up to it. No entry has more than so many bits."""
    n = len(columns[0])
    if n < PAYS_FROM or len(columns) < 5 or bits > PAYS_UP_TO_BITS:
        return [[sum(map(mul, u, v)) for v in columns[: i + 1]] for i, u in enumerate(columns)]
    size = _slot_bytes(2 * bits, n)
    rows, shift, products = [0] * n, 8 * size, []
    for count, u in enumerate(columns, 1):
        rows = [(row << shift) + a for row, a in zip(rows, u, strict=True)]
        products.append(_unpacker(count, size)(sum(map(mul, u, rows))))
    return products


class Triangle:
    """A lower triangular matrix of integers, for multiplying many vectors."""

    def __init__(self, rows: Sequence[Integers]) -> None:
        self.rows, self.bits = rows, max(map(longest, rows))
        self.packings: dict[int, list[int]] = {}

    def times(self, vectors: Sequence[Integers]) -> Iterator[list[int]]:
        """Its product with each of them."""
        rows, d = self.rows, len(self.rows)
        if d < PAYS_FROM or (bits := self.bits + max(map(longest, vectors))) > 2 * PAYS_UP_TO_BITS:
            return ([sum(map(mul, row, v)) for row in rows] for v in vectors)
        size = _slot_bytes(bits, d) | 1  # so that fewer packings are made
        if size not in self.packings:
            self.packings[size] = [_packed([row[j] for row in rows[j:]], size) for j in range(d)]
        columns = self.packings[size]
        return map(_unpacker(d, size), (sum(map(mul, v, columns)) for v in vectors))


def longest(values: Integers) -> int:
    """The most bits that any of them has."""
    return max(map(int.bit_length, values))


def _slot_bytes(bits: int, terms: int) -> int:
    """Enough for the sum of so many terms, and its sign."""
    return (bits + terms.bit_length()) // 8 + 1


def _packed(values: Integers, size: int) -> int:
    return reduce(lambda packed, a: (packed << 8 * size) + a, values)


def _unpacker(count: int, size: int) -> Callable[[int], list[int]]:
    """It gives the slots, highest first. Each is raised by half its range, so that none borrows."""
    read, half, split = (
        int.from_bytes,
        b"\x80".ljust(size, b"\0"),
        Struct(f"{size}s" * count).unpack,
    )
    bias, biases = read(half), read(half * count)
    return lambda packed: [read(x) - bias for x in split((packed + biases).to_bytes(count * size))]
