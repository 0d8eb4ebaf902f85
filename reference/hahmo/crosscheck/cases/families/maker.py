"""What a family makes its cases with."""

from collections.abc import Callable
from math import hypot
from random import Random
from typing import NamedTuple

from hahmo.crosscheck.arguments import Arguments, Floats


class Maker(NamedTuple):
    draw: Callable[..., Arguments]  # a plain case, with any of the fields of `Plan` overridden
    rng: Random
    level: float
    reach: float  # of the precision

    def between(self, mild: float, severe: float) -> float:
        return mild + (severe - mild) * self.level

    def whole(self, mild: int, severe: int) -> int:
        return int(self.between(mild, severe + 1))

    def power(self, mild: float, severe: float) -> float:
        """A power of ten between these, or a milder one for single precision."""
        return float(10 ** (self.between(mild, severe) * self.reach))

    def direction(self, d: int) -> Floats:
        return [self.rng.choice([-1, 1]) * self.rng.uniform(0.5, 1) for _ in range(d)]


def far_out(distance: float, x: Floats) -> Floats:
    return [a / hypot(*x) * distance for a in x]


Family = Callable[[Maker], Arguments]


def plain_but(change: Callable[[Arguments, Maker], Arguments]) -> Family:
    """The family of plain cases with some arguments replaced."""
    return lambda make: (case := make.draw()) | change(case, make)
