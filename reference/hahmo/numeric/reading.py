"""The way in: a caller's numbers and arrays become exact, or are refused with the cause."""

import re
from collections.abc import Iterable, Mapping, Set
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from itertools import chain
from math import isfinite
from typing import Any

from hahmo.numeric.arrays import (
    RationalMatrix,
    RationalVector,
    floats_over_one_denominator,
    over_one_denominator,
)
from hahmo.numeric.errors import InvalidInput, brief, counted
from hahmo.numeric.limits import FLOAT_BITS, require_short
from hahmo.numeric.scalar import Symbol
from hahmo.numeric.slots import longest

# Exact arithmetic writes a number out in full, so its size needs a limit.
MAX_DIGITS = 10_000
MAX_BITS = MAX_DIGITS * 3322 // 1000

AXES = {"a": "action", "c": "class", "d": "feature", "k": "value", "m": "point", "n": "row"}
FREE_AXIS = "*"

SHAPES = {1: "a list of numbers", 2: "a list of rows of numbers", 3: "a list of matrices"}


class Reading:
    """What the arguments of one call have shown so far."""

    __slots__ = ("floats", "fractions", "sizes")

    def __init__(self) -> None:
        self.fractions = False  # any Fraction or Decimal, in any argument
        self.floats = False  # any rounded number, in the argument being read
        self.sizes: dict[str, tuple[int, str]] = {}

    def bind(self, name: str, axis: str, size: int) -> None:
        """Note the length of an axis. All arguments that have that axis must agree on it."""
        if axis == FREE_AXIS:
            return
        known, source = self.sizes.setdefault(axis, (size, name))
        if size == known:
            return
        if source == name:
            raise InvalidInput(f"{name} must be square, but is {known} by {size}")
        raise InvalidInput(f"{name} is for {counted(size, AXES[axis])}, but {source} for {known}")

    def array(self, name: str, value: Any, axes: str) -> Any:
        """Read an array with these axes: a number if there are none."""
        self.floats = False
        if not axes:
            x = self.number(name, value)
            return Fraction(x) if type(x) in (int, float) else x
        if type(value) is RationalMatrix and len(axes) == 2:  # a table read from a file
            self.bind(name, axes[0], value.height)
            self.bind(name, axes[1], value.width)
            return value
        items = listed(name, value, SHAPES[len(axes)])
        self.bind(name, axes[0], len(items))
        if len(axes) == 1:
            return self._entries(name, items, 0)
        if len(axes) > 2:
            return tuple(self.array(f"{name}[{i}]", x, axes[1:]) for i, x in enumerate(items))
        if not {list, tuple}.issuperset(map(type, items)) or not items[0]:
            items = [listed(f"{name}[{i}]", row, SHAPES[1]) for i, row in enumerate(items)]
        width = len(items[0])
        if len(set(map(len, items))) > 1:
            i = next(i for i, row in enumerate(items) if len(row) != width)
            raise InvalidInput(
                f"{name} is ragged: {name}[{i}] has {counted(len(items[i]), 'number')}, "
                f"but {name}[0] has {width}"
            )
        self.bind(name, axes[1], width)
        entries = self._entries(name, list(chain.from_iterable(items)), width)
        if type(entries) is RationalVector:
            return RationalMatrix(entries.numerators, width, entries.denominator)
        return tuple(entries[i : i + width] for i in range(0, len(entries), width))

    def _entries(self, name: str, values: Any, width: int) -> Any:
        types = set(map(type, values))
        if types == {int} and longest(values) <= FLOAT_BITS:
            return RationalVector(list(values), 1)
        are_floats = types == {float} or (types == {float, int} and _are_short(values))
        if are_floats and isfinite(sum(values)):
            self.floats = True
            return RationalVector(*floats_over_one_denominator(values))
        numbers = []
        for k, x in enumerate(values):
            try:
                numbers.append(self.number("", x, among=len(values)))
            except InvalidInput as error:
                place = "[{}][{}]".format(*divmod(k, width)) if width else f"[{k}]"
                raise InvalidInput(f"{name}{place}{error}") from None
        if {float, int, Fraction}.issuperset(map(type, numbers)):
            return RationalVector(*over_one_denominator(numbers, name))
        return tuple(x if isinstance(x, Symbol) else Fraction(x) for x in numbers)

    def number(self, name: str, x: Any, among: int = 1) -> Any:
        """Return a finite float, an int, a Fraction or a Symbol with the exact value of x."""
        x = native(x)
        if type(x) is int:
            pass
        elif type(x) is float:
            self.floats = True
        elif isinstance(x, Decimal | Fraction):
            self.fractions = True
        elif isinstance(x, str):
            x = _from_text(name, x)
        elif isinstance(x, Symbol):
            return x
        elif isinstance(x, bool) or not (hasattr(x, "as_integer_ratio") or hasattr(x, "_mpf_")):
            raise InvalidInput(f"{name} must be a number, but is {brief(x)}")
        elif not isinstance(x, int):
            self.floats = True
        if type(x) is float and isfinite(x):
            return x
        return exact_value(name, x, among)


def exact_value(name: str, x: Any, among: int = 1) -> Any:
    """Return the int or Fraction that a number of any type equals. Its array has `among`."""
    is_decimal = isinstance(x, Decimal) and x.is_finite() and x
    if is_decimal and (abs(x.adjusted()) > MAX_DIGITS or len(str(x)) > 2 * MAX_DIGITS):
        raise _too_long(name)
    try:
        if hasattr(x, "_mpf_"):
            negative, mantissa, exponent, _ = x._mpf_
            if not mantissa and exponent:
                raise ValueError
            if abs(exponent) > 2 * MAX_BITS:
                raise _too_long(name)
            x = (-1) ** negative * int(mantissa) * Fraction(2) ** exponent
        top, bottom = map(int, x.as_integer_ratio())
    except InvalidInput:
        raise
    except (ValueError, OverflowError):
        shown = "NaN" if "nan" in str(x).lower() else x
        raise InvalidInput(f"{name} is {shown}, but must be a finite number") from None
    if (bits := max(top.bit_length(), bottom.bit_length())) > 2 * MAX_BITS:
        raise _too_long(name)
    if bits > FLOAT_BITS:  # now, since even reading many such numbers is slow
        require_short(f"{name} is too long for its array", among, bits)
    return x if type(x) is Fraction else top if bottom == 1 else Fraction(top, bottom)


def native(value: Any) -> Any:
    """Return a NumPy scalar or array as Python's own numbers and lists; anything else as it is."""
    return value.tolist() if hasattr(value, "tolist") else value


def listed(name: str, value: Any, wanted: str) -> Any:
    """Return the items of a non-empty array-like, as a list or a tuple."""
    if type(value) not in (list, tuple):
        if hasattr(value, "__array__") and not hasattr(value, "tolist"):
            value = value.__array__()
        value = native(value)
        if not isinstance(value, Iterable) or isinstance(value, str | bytes | Mapping | Set):
            raise InvalidInput(f"{name} must be {wanted}, but is {brief(value)}")
        value = list(value)
    if not value:
        raise InvalidInput(f"{name} is empty")
    return value


def _are_short(values: Any) -> bool:
    """Whether each int among them is also a float."""
    return longest([x for x in values if type(x) is int]) <= 53


def _from_text(name: str, text: str) -> Any:
    if len(text) > MAX_DIGITS:
        raise _too_long(name)
    try:
        if ratio := re.fullmatch(r"\s*([+-]?\d+)\s*/\s*(\d+)\s*", text):
            return Fraction(int(Decimal(ratio[1])), int(Decimal(ratio[2])))
        return Decimal(text)
    except (InvalidOperation, ZeroDivisionError):
        raise InvalidInput(f"{name} must be a number, but is {brief(text)}") from None


def _too_long(name: str) -> InvalidInput:
    return InvalidInput(f"{name} is past the limit of {MAX_DIGITS} digits, or 1e±{MAX_DIGITS}")
