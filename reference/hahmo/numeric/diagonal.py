"""A diagonal matrix, at a cost in step with its features: naive Bayes may have very many."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial, reduce
from math import lcm, prod
from operator import mul
from typing import Any

from hahmo.numeric import interval
from hahmo.numeric.arrays import RationalMatrix, RationalVector
from hahmo.numeric.forms import EXACT_UP_TO_BITS, Forms
from hahmo.numeric.interval import Interval
from hahmo.numeric.limits import require_short
from hahmo.numeric.slots import Integers, longest


class Diagonal(RationalMatrix, Forms):
    """Its zeros are written out only on demand. The determinant and form need it definite."""

    def __init__(self, entries: Sequence[int], denominator: int) -> None:
        self.entries, self.denominator = entries, denominator
        self.height = self.width = len(entries)
        self.is_definite = min(entries) > 0
        self.all_bits = sum(map(int.bit_length, entries))
        self.is_enclosed = self.all_bits > EXACT_UP_TO_BITS
        self.weights: dict[int, tuple[int, list[int]]] = {}
        self.memo = {}

    def __getitem__(self, index: Any) -> Any:
        if type(index) is slice:
            return super().__getitem__(index)
        row = [0] * self.width
        row[index] = self.entries[index]
        return RationalVector(row, self.denominator)

    @cached_property
    def numerators(self) -> list[int]:  # type: ignore[override]
        numerators = [0] * self.width**2
        numerators[:: self.width + 1] = self.entries
        return numerators

    def dependent_features(self) -> tuple[int, ...]:
        return tuple(i for i, a in enumerate(self.entries) if not a)

    def enclosed_determinant(self, bits: int) -> Interval:
        factors = (interval.ratio(bits, a, self.denominator) for a in self.entries)
        return reduce(partial(interval.multiply, bits), factors)

    def enclosed_forms(self, vs: Sequence[Integers], unit: int, bits: int) -> list[Interval]:
        if bits not in self.weights:
            shift = bits + longest(self.entries)
            self.weights[bits] = shift, [(1 << shift) // a for a in self.entries]
        shift, weights = self.weights[bits]  # each is short by less than 2^-bits of itself
        lo, hi, e = interval.ratio(bits, self.denominator, unit**2)
        hi += (hi >> bits) + 1
        sizes = (sum(map(mul, weights, map(mul, v, v))) for v in vs)
        return [interval.trimmed(bits, size * lo, size * hi, e - shift) for size in sizes]

    def exact_determinant(self) -> Fraction:
        require_short("the exact determinant", 1, self.all_bits)
        return Fraction(prod(self.entries), self.denominator**self.width)

    def exact_form(self, v: RationalVector) -> Fraction:
        top = sum(map(mul, self._reciprocals, map(mul, v.numerators, v.numerators)))
        return Fraction(top * self.denominator, self._common * v.denominator**2)

    @cached_property
    def _common(self) -> int:
        require_short("the exact inverse", self.width, self.all_bits)
        return lcm(*self.entries)

    @cached_property
    def _reciprocals(self) -> list[int]:
        """1 / a for each entry a, over `_common`."""
        return [self._common // a for a in self.entries]
