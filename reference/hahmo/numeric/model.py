"""Fitted models: they keep exact parameters, and round them only for a caller who looks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from inspect import get_annotations
from typing import Any, ClassVar, Generic, TypeVar, dataclass_transform

from hahmo.numeric.arrays import RationalMatrix
from hahmo.numeric.boundary import current_call, formula, inside, kind_of, rounded, rounding_for
from hahmo.numeric.errors import InvalidInput
from hahmo.numeric.reading import Reading

T = TypeVar("T")


class derived(Generic[T]):
    """A parameter of a model that is worked out from the others when first needed."""

    def __init__(self, function: Callable[[Any], T], name: str = "") -> None:
        self.function, self.name = function, name or function.__name__
        self.__doc__ = function.__doc__

    def __get__(self, model: Any, owner: type | None = None) -> T:
        if model is None:
            return self  # type: ignore[return-value]
        known = model.__dict__
        if self.name not in known:
            known[self.name] = inside(self.function, model)
        value: T = known[self.name]
        if current_call.get() is None:
            value = rounded(value, rounding_for(model._fractions))
        return value

    def __set__(self, model: Any, value: T) -> None:
        reading = current_call.get()
        if reading is None:
            raise AttributeError(f"{self.name} cannot be changed: a model is fitted once")
        model.__dict__[self.name] = value
        model._fractions = reading.fractions


@dataclass_transform()
class Model:
    """A dataclass whose fields are read as a formula's arguments are."""

    _fractions = False
    _features_in: ClassVar[tuple[str, int] | None] = None  # a field, and its axis of features

    def __init_subclass__(cls) -> None:
        if fields := get_annotations(cls):
            dataclass(cls, eq=False)
            cls.__init__ = formula()(cls.__init__)  # type: ignore[method-assign]
            for name, annotation in reversed(fields.items()):
                setattr(cls, name, derived(lambda model: None, name))
                axes = getattr(kind_of(annotation)[0], "axes", "")
                if "d" in axes:
                    cls._features_in = name, axes.index("d")

    @classmethod
    def read(cls, name: str, model: Any, reading: Reading) -> Any:
        """Be the kind of an argument: a model hands on its Fractions and its number of features."""
        if not isinstance(model, cls):
            raise InvalidInput(f"{name} must be a {cls.__name__}, not a {type(model).__name__}")
        reading.fractions |= model._fractions
        if model._features_in and vars(model):
            reading.bind(f"the {cls.__name__}", "d", model._features)
        return model

    @cached_property
    def _features(self) -> int:
        field, axis = self._features_in  # type: ignore[misc]
        return _length(getattr(self, field), axis)


def _length(array: Any, axis: int) -> int:
    if axis == 1 and isinstance(array, RationalMatrix):
        return array.width
    return _length(array[0], axis - 1) if axis else len(array)
