"""A diagonal matrix, at a cost in step with its features: naive Bayes may have very many."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial, reduce
from math import lcm, prod
from operator import mul
from typing import Any

from hahmo.numeric import interval
from hahmo.numeric.arrays import RationalMatrix, RationalVector
from hahmo.numeric.interval import Interval
from hahmo.numeric.limits import require_short
from hahmo.numeric.real import Deferred, Real

EXACT_UP_TO_BITS = 20_000  # of all the entries; beyond them, results are enclosed


class Diagonal(RationalMatrix):
    """Its zeros are written out only on demand. The determinant and form need it definite."""

    def __init__(self, entries: Sequence[int], denominator: int) -> None:
        self.entries, self.denominator = entries, denominator
        self.height = self.width = len(entries)
        self.is_definite = min(entries) > 0
        self.bits = sum(map(int.bit_length, entries))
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

    @cached_property
    def determinant(self) -> Any:
        if self.bits > EXACT_UP_TO_BITS:
            return Real(Deferred(self._enclosed_determinant, self._exact_determinant))
        return self._exact_determinant()

    def inverse_form(self, v: RationalVector) -> Any:
        if self.bits > EXACT_UP_TO_BITS:
            return Real(Deferred(partial(self._enclosed_form, v), partial(self._exact_form, v)))
        return self._exact_form(v)

    def dependent_features(self) -> tuple[int, ...]:
        return tuple(i for i, a in enumerate(self.entries) if not a)

    def _enclosed_determinant(self, bits: int) -> Interval:
        factors = (interval.ratio(bits, a, self.denominator) for a in self.entries)
        return reduce(partial(interval.multiply, bits), factors)

    def _enclosed_form(self, v: RationalVector, bits: int) -> Interval:
        squares = map(mul, v.numerators, v.numerators)
        size = interval.add(bits, *map(partial(interval.ratio, bits), squares, self.entries))
        unit = interval.ratio(bits, self.denominator, v.denominator**2)
        return interval.multiply(bits, size, unit)

    def _exact_determinant(self) -> Fraction:
        require_short("the exact determinant", 1, self.bits)
        return Fraction(prod(self.entries), self.denominator**self.width)

    def _exact_form(self, v: RationalVector) -> Fraction:
        top = sum(map(mul, self._reciprocals, map(mul, v.numerators, v.numerators)))
        return Fraction(top * self.denominator, self._common * v.denominator**2)

    @cached_property
    def _common(self) -> int:
        require_short("the exact inverse", self.width, self.bits)
        return lcm(*self.entries)

    @cached_property
    def _reciprocals(self) -> list[int]:
        """1 / a for each entry a, over `_common`."""
        return [self._common // a for a in self.entries]
