"""A long list of small integers as one integer, so that one operation acts on them all."""

from array import array
from functools import cached_property
from math import isqrt
from sys import byteorder

from hahmo.numeric.slots import Integers

# The top bit of a lane stays free, for comparisons.
LANE_BITS = {code: 8 * array(code).itemsize - 1 for code in "HIQ"}
_TOP_BIT = bytes(byte >> 7 for byte in range(256))


class Lanes:
    """So many lanes of one kind, and what can be done to all of them at once."""

    def __init__(self, code: str, length: int) -> None:
        self.code, self.length, self.bits = code, length, LANE_BITS[code]
        self.ones = self.packed([1] * length)
        self.tops = self.ones << self.bits
        self.rests = self.tops - self.ones

    def packed(self, values: Integers) -> int:
        return int.from_bytes(array(self.code, values), byteorder)

    def unpacked(self, packed: int) -> "array[int]":
        return array(self.code, packed.to_bytes(self.length * (self.bits + 1) // 8, byteorder))

    def least(self, squares: int, k: int, margin: int) -> dict[int, int]:
        """By place, all the squares whose root is within `margin` of the k-th least, or more."""
        limit, top = self._at_least_the_kth(squares, k), 1 << self.bits
        limit = min((isqrt(limit) + 1 + margin) ** 2, top - 1) if margin else limit
        # In top + limit - square, the top bit survives just where square <= limit.
        marked = self.unpacked((top + limit) * self.ones - squares)
        first, size = marked.itemsize - 1 if byteorder == "little" else 0, marked.itemsize
        find = marked.tobytes()[first::size].translate(_TOP_BIT).find
        found, place = {}, -1
        while (place := find(1, place + 1)) >= 0:
            found[place] = top + limit - marked[place]
        return found

    def _at_least_the_kth(self, packed: int, k: int) -> int:
        """Keep the lesser of each lane and its fellow in the other half, until few are left."""
        if self.length < 16 * k:
            return sorted(self.unpacked(packed))[k - 1]
        half = self._half
        upper = packed >> (self.length - half.length) * (self.bits + 1)
        gaps = (packed & half.rests | half.tops) - upper
        less = gaps & half.tops ^ half.tops  # the top bit is borrowed where the lower is less
        return half._at_least_the_kth(upper + (gaps & less - (less >> self.bits)) - less, k)

    @cached_property
    def _half(self) -> "Lanes":
        return Lanes(self.code, self.length // 2)
