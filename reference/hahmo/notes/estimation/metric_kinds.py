"""The kinds of argument that metrics and nearest neighbours need."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any

from hahmo.numeric import INFINITY, Callback, InvalidInput, Scalar, Vector
from hahmo.numeric.conditions import positive, shown_number
from hahmo.numeric.readers import Kind
from hahmo.numeric.reading import Reading, native

MAX_ORDER = 10**18


class OrderKind(Kind):
    """A positive number, or infinity."""

    def read(self, name: str, value: Any, reading: Reading) -> Any:
        value = native(value)
        spelled = isinstance(value, float | str | Decimal) or hasattr(value, "_mpf_")
        if spelled and str(value).lower().removeprefix("+") in ("inf", "infinity"):
            return INFINITY
        p = positive(name, reading.array(name, value, ""), reading)
        if type(p) is Fraction and not Fraction(1, MAX_ORDER) <= p <= MAX_ORDER:
            raise InvalidInput(
                f"{name} is {shown_number(p)}, but must be from 1e-18 to 1e18, or infinite"
            )
        return p


Order = Annotated[Scalar, OrderKind("")]
Distance = Annotated[
    Callable[[Vector, Vector], Scalar], Callback(returns=Kind(""), takes=("a", "b"))
]
