"""What is asked of a positive definite matrix A: det A and v' A^-1 v, exact or enclosed."""

from abc import abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from hahmo.numeric.arrays import RationalVector
from hahmo.numeric.interval import Interval
from hahmo.numeric.real import Deferred, Real
from hahmo.numeric.slots import Integers

EXACT_UP_TO_BITS = 20_000  # of the whole diagonal; beyond them, results are enclosed


class Forms:
    """An enclosure is None if none can be had at so many bits."""

    is_enclosed: bool  # whether the exact results are too dear to find unless they are needed

    @cached_property
    def determinant(self) -> Any:
        if self.is_enclosed:
            return Real(Deferred(self.enclosed_determinant, self.exact_determinant))
        return self.exact_determinant()

    def inverse_form(self, v: RationalVector) -> Any:
        if self.is_enclosed:
            return Real(Deferred(partial(self._enclosed_form, v), self.exact_form, v))
        return self.exact_form(v)

    @abstractmethod
    def exact_determinant(self) -> Fraction: ...

    @abstractmethod
    def exact_form(self, v: RationalVector) -> Fraction: ...

    @abstractmethod
    def enclosed_determinant(self, bits: int) -> Interval | None: ...

    @abstractmethod
    def enclosed_forms(self, vs: Sequence[Integers], unit: int, bits: int) -> list[Interval] | None:
        """For the vectors v / unit."""

    def _enclosed_form(self, v: RationalVector, bits: int) -> Interval | None:
        found = self.enclosed_forms([v.numerators], v.denominator, bits)
        return found[0] if found else None
