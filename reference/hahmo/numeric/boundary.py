"""The one boundary: arguments become exact on the way in, and results are rounded on the way out.

Inside it, formulas call each other with exact values and nothing is checked or rounded.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from fractions import Fraction
from functools import partial, wraps
from itertools import repeat
from types import GeneratorType
from typing import Any, ParamSpec, TypeVar, get_args

from hahmo.numeric.arrays import RationalMatrix, RationalVector
from hahmo.numeric.errors import require_count
from hahmo.numeric.interval import float_ratio
from hahmo.numeric.reading import MAX_DIGITS, Reading
from hahmo.numeric.real import Real
from hahmo.numeric.rounding import Rounding, to_float, to_fraction_or_float, to_mpf
from hahmo.numeric.scalar import Infinity

P = ParamSpec("P")
T = TypeVar("T")

_ARRAYS = tuple, list, RationalVector, RationalMatrix

# The outermost call in progress in this thread; None outside all formulas.
current_call: ContextVar[Reading | None] = ContextVar("current_call", default=None)
_chosen_rounding: ContextVar[Rounding | None] = ContextVar("chosen_rounding", default=None)


def formula(*ids: str) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Mark a function as the formula with these catalogue ids, and put the boundary round it."""

    def decorate(body: Callable[P, T]) -> Callable[P, T]:
        names = body.__code__.co_varnames[: body.__code__.co_argcount]
        readers = {name: _reader(annotation) for name, annotation in body.__annotations__.items()}

        @wraps(body)
        def call(*args: Any, **kwargs: Any) -> Any:
            if current_call.get() is not None:
                return body(*args, **kwargs)
            reading = Reading()
            token = current_call.set(reading)
            try:
                exact = list(args)
                for i, name in enumerate(names[: len(args)]):
                    exact[i] = readers.get(name, _as_it_is)(name, args[i], reading)
                for name, value in kwargs.items():
                    kwargs[name] = readers.get(name, _as_it_is)(name, value, reading)
                result = body(*exact, **kwargs)
            finally:
                current_call.reset(token)
            if isinstance(result, GeneratorType):
                return _steps(result, reading, rounding_for(reading.fractions))
            return rounded(result, rounding_for(reading.fractions))

        call.ids = ids  # type: ignore[attr-defined]
        return call

    return decorate


def kind_of(annotation: Any) -> tuple[Any, bool]:
    """Return the kind that an annotation carries, if any, and whether None will do instead."""
    for option in (annotation, *get_args(annotation)):
        if hasattr(option, "__metadata__"):
            return option.__metadata__[-1], type(None) in get_args(annotation)
    return annotation if is_model(annotation) else None, False


def _reader(annotation: Any) -> Any:
    kind, optional = kind_of(annotation)
    if kind is None:
        return _as_it_is
    if not optional:
        return kind.read
    return lambda name, value, reading: None if value is None else kind.read(name, value, reading)


def _as_it_is(name: str, value: Any, reading: Reading) -> Any:
    return value.read(name, value, reading) if is_model(value) else value


def is_model(x: Any) -> bool:
    return hasattr(x, "_features_in")


def rounding_for(fractions: bool) -> Rounding:
    return _chosen_rounding.get() or (to_fraction_or_float if fractions else to_float)


def rounded(value: Any, rounding: Rounding) -> Any:
    """Round every scalar in a result. Ints are counts, indices or labels, and stay."""
    kind = type(value)
    if kind is Real or kind is Fraction or kind is Infinity:
        return rounding(value)
    if kind is int or kind is str:
        return value
    if kind is RationalVector and rounding is to_float:
        return tuple(map(float_ratio, value.numerators, repeat(value.denominator)))
    if isinstance(value, _ARRAYS):
        parts = [rounded(x, rounding) for x in value]
        return kind(*parts) if hasattr(value, "_fields") else tuple(parts)
    if kind is dict:
        return {key: rounded(x, rounding) for key, x in value.items()}
    return value


@contextmanager
def setting(variable: ContextVar[Any], value: Any) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def _steps(steps: Iterator[Any], reading: Reading, rounding: Rounding) -> Iterator[Any]:
    """A generator's body runs after its call has returned, so each step crosses the boundary."""
    while (step := _within(reading, next, steps, reading)) is not reading:
        yield rounded(step, rounding)


def inside(function: Callable[..., T], *args: Any) -> T:
    """Call a function as a formula would, for work that was put off until after the call."""
    return _within(Reading(), function, *args)


def _within(reading: Reading, function: Callable[..., T], *args: Any) -> T:
    token = current_call.set(reading)
    try:
        return function(*args)
    finally:
        current_call.reset(token)


def rounding_to(rounding: Rounding | None) -> AbstractContextManager[None]:
    """Round results with this function, in this thread."""
    return setting(_chosen_rounding, rounding)


def digit_count(n: int) -> int:
    require_count("digits", n, MAX_DIGITS)
    return n


def digits(n: int) -> AbstractContextManager[None]:
    """Make formulas return an `mpmath.mpf` with n correct digits, in this thread.

    >>> import hahmo, mpmath
    >>> with hahmo.digits(30):
    ...     mpmath.nstr(hahmo.compute("euclidean", a=[0, 0], b=[1, 1]), 30)
    '1.41421356237309504880168872421'
    """
    return rounding_to(partial(to_mpf, digit_count(n)))
