"""The two formats that a subject may compute in."""

from array import array
from math import log
from typing import NamedTuple


class Precision(NamedTuple):
    eps: float
    slack: float  # the relative change of the input, and of the result, that rounding may make
    tiny: float  # the least number with all its digits
    huge: float
    reach: float  # the share of each hard family's range of exponents that the format can bear

    @property
    def log_tiny(self) -> float:
        return log(self.tiny)


DOUBLE = Precision(2.0**-52, 1024 * 2.0**-52, 2.0**-1022, 2.0**1023, 1.0)
SINGLE = Precision(2.0**-23, 32 * 2.0**-23, 2.0**-126, 2.0**127, 0.3)

PRECISIONS = {"double": DOUBLE, "single": SINGLE}


def to_single(x: float) -> float:
    return array("f", [x])[0]
