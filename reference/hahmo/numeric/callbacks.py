"""A caller's own functions, which a formula calls back across the boundary."""

from inspect import signature
from types import FunctionType
from typing import Any, NamedTuple

from hahmo.numeric.arrays import Scalar
from hahmo.numeric.boundary import current_call, is_model, kind_of, rounded, rounding_to, setting
from hahmo.numeric.errors import InvalidInput, brief
from hahmo.numeric.readers import Kind
from hahmo.numeric.reading import Reading
from hahmo.numeric.rounding import to_float, to_fraction_or_float


class Callback(NamedTuple):
    """The kind of a function that the caller passes in.

    It runs outside the boundary, on floats (on Fractions, if the caller gave those), and what it
    returns is read as the kind `returns`. Only models, and formulas that have no condition to
    check, stay inside and exact.
    """

    returns: Any
    takes: tuple[str, ...] = ()  # what it will be called with, if that is to be checked

    def read(self, name: str, function: Any, reading: Reading) -> Any:
        if not callable(function):
            raise InvalidInput(f"{name} must be a function, but is {brief(function)}")
        if self.takes and not _can_take(function, len(self.takes)):
            raise InvalidInput(
                f"{name} must be a function of ({', '.join(self.takes)}) alone, but "
                f"{getattr(function, '__name__', type(function).__name__)} is not"
            )
        if is_model(function):
            return function.read(name, function, reading)
        if _gives_a_number_for_any_points(function) and _is_number(self.returns):
            return function

        def call(*args: Any) -> Any:
            if current_call.get() is None:  # the caller took it back out of a model
                return function(*args)
            plain = rounded(args, to_fraction_or_float if reading.fractions else to_float)
            with setting(current_call, None), rounding_to(None):
                result = function(*plain)
            return self.returns.read(f"the result of {name}", result, Reading())

        return call


def _can_take(function: Any, count: int) -> bool:
    try:
        signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # some compiled functions do not tell
        pass
    return not isinstance(function, type)


def _gives_a_number_for_any_points(function: Any) -> bool:
    if not isinstance(function, FunctionType) or not hasattr(function, "ids"):
        return False
    kinds = [kind_of(a)[0] for name, a in function.__annotations__.items() if name != "return"]
    are_points = all(type(k) is Kind and k.axes == "d" and not k.condition for k in kinds)
    return are_points and function.__annotations__.get("return") is Scalar


def _is_number(kind: Any) -> bool:
    return type(kind) is Kind and not kind.axes
