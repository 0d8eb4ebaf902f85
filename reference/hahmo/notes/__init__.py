"""The mathematics of J. Tohka, *Johdatus hahmontunnistukseen* (TUT 2009), a package a chapter."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module


def on_first_use(name: str) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return `__getattr__` and `__dir__` for a package that imports under `if TYPE_CHECKING:`.

    Each of those imports is carried out when its name is first used, so that a program loads
    only the topics that it needs.
    """
    package = sys.modules[name]

    @cache
    def homes() -> dict[str, str]:
        # Compiled code lists the names that it uses in order: a module, then what comes from it.
        found, home = {}, ""
        for word in package.__loader__.get_code(name).co_names:  # type: ignore[union-attr]
            found[word] = home = word if "." in word else home
        return found

    def find(attribute: str) -> object:
        if attribute not in package.__all__:
            raise AttributeError(f"module {name!r} has no attribute {attribute!r}")
        setattr(package, attribute, getattr(import_module(homes()[attribute]), attribute))
        return getattr(package, attribute)

    return find, lambda: sorted({*vars(package), *package.__all__})
