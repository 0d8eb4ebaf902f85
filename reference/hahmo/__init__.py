"""hahmo: a correctly rounded reference for statistical pattern recognition, and a checker.

The formulas are in `hahmo.notes`. The names below load on first use, so importing is instant.
"""

from hahmo.notes import on_first_use

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hahmo.companion.explain import explain
    from hahmo.crosscheck.answers import compute
    from hahmo.crosscheck.checker import check
    from hahmo.experiment import evaluate
    from hahmo.numeric import InvalidInput, digits
    from hahmo.tour import demo
else:
    __getattr__, __dir__ = on_first_use(__name__)

__all__ = ["InvalidInput", "check", "compute", "demo", "digits", "evaluate", "explain"]
