"""The formulas as people vary them, or get them wrong.

A subject that matches one of these on every case has that convention or mistake. With no slips,
each equals its formula in `hahmo.notes`. They run inside the boundary, so they too are exact.
"""

from fractions import Fraction
from typing import Any

from hahmo.numeric import PI, Scalar

Form = tuple[str, Any]  # one way to make a slip: a description, and the value that it involves
Slips = dict[str, Form]  # by cause
Variants = dict[str, list[Form]]  # the slips that a formula knows

# No fault, but the judge's way to allow for rounding in a fitted covariance, or the like.
ROUNDED_FIT = "rounded-fit"

ONE_WAY: list[Form] = [("", None)]

_PIS = "3.14 3.141 3.142 3.1415 3.1416 3.14159 3.141592 3.141593 3.1415926 3.1415927 3.14159265"
SHORT_PI: Variants = {
    "approximate-pi": [
        (f"pi = {pi}", Fraction(pi)) for pi in [*_PIS.split(), "3.141592654", "22/7", "355/113"]
    ]
}


def plainly(causes: str) -> Variants:
    return dict.fromkeys(causes.split(), ONE_WAY)


def value_of(slips: Slips, cause: str, otherwise: Any) -> Any:
    return slips[cause][1] if cause in slips else otherwise


def pi_of(slips: Slips) -> Scalar:
    return value_of(slips, "approximate-pi", PI)
