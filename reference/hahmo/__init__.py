"""hahmo: a correctly rounded reference for statistical pattern recognition, and a checker.

The formulas are in `hahmo.notes`. The names below load on first use, so importing is instant.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hahmo.companion.explain import explain
    from hahmo.crosscheck.answers import compute
    from hahmo.crosscheck.checker import check
    from hahmo.experiment import evaluate
    from hahmo.numeric import InvalidInput, digits
    from hahmo.tour import demo

__all__ = ["InvalidInput", "check", "compute", "demo", "digits", "evaluate", "explain"]

_HOMES = {
    "InvalidInput": "numeric",
    "check": "crosscheck.checker",
    "compute": "crosscheck.answers",
    "demo": "tour",
    "digits": "numeric",
    "evaluate": "experiment",
    "explain": "companion.explain",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'hahmo' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"hahmo.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
