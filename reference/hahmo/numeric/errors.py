"""The one family of errors that bad input raises."""

import reprlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager


class InvalidInput(ValueError):
    """An argument breaks a condition. The message names the argument, the value and the cause."""


class SingularCovariance(InvalidInput):
    """A sample has no normal density. `features` holds the indices of those to blame."""

    def __init__(self, message: str, features: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.features = features


def require(condition: object, message: str) -> None:
    """Raise `InvalidInput` unless the condition holds."""
    if not condition:
        raise InvalidInput(message)


def require_count(name: str, value: int, most: int) -> None:
    """For an option, such as a number of cases."""
    require(
        type(value) is int and 1 <= value <= most,
        f"{name} must be a whole number from 1 to {most}, but is {brief(value)}",
    )


def require_seed(seed: int) -> None:
    require(type(seed) is int, f"seed must be a whole number, but is {brief(seed)}")


def one_of(noun: str, name: str, known: Collection[str]) -> str:
    """Return a name that is among those known; refuse any other."""
    if isinstance(name, str) and name in known:
        return name
    from difflib import get_close_matches

    hint = "".join(f"Did you mean {x}? " for x in get_close_matches(str(name).lower(), known, 1))
    raise InvalidInput(f"unknown {noun} {name!r}. {hint}Choose from: {', '.join(known)}")


@contextmanager
def in_context(context: str) -> Iterator[None]:
    """Say where it was that the input proved invalid."""
    try:
        yield
    except InvalidInput as error:
        error.args = (f"{context}, {error}",)
        raise


def brief(value: object) -> str:
    """Return a short repr of anything."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print a very long int
        return "a very long number"


def counted(number: int, noun: str) -> str:
    """Return "1 row", "2 rows", "2 classes"."""
    ending = "" if number == 1 else "es" if noun.endswith("s") else "s"
    return f"{number} {noun}{ending}"
