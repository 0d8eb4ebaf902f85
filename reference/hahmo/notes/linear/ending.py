"""How a perceptron ends: with weights that separate also once rounded, or with the reason."""

from collections.abc import Callable
from typing import TypeVar

from hahmo.notes.linear.descent import SEPARATED
from hahmo.notes.linear.errors import Inseparable, inseparable
from hahmo.notes.linear.multiclass import multiclass_separability
from hahmo.numeric import Labels, Matrix, Stop, counted, iterate, last, require
from hahmo.numeric.feasibility import Undecided, affordable_passes
from hahmo.numeric.iteration import in_float_range, rounded_entries, rounder
from hahmo.numeric.rounding import to_float

EFFORT = 3  # about so many seconds for the steps, and as many for the exact test
# The exact test costs about as much as these, so it waits until then.
LEAST_STEPS, STEPS_PER_FEATURE = 100, 15

W = TypeVar("W")


def affordable_steps(Y: Matrix) -> int:
    return affordable_passes(Y, EFFORT, 2 * len(Y[0]), overhead=8)


def affordable_sweeps(X: Matrix, c: int) -> int:
    return affordable_passes(X, EFFORT, c * (len(X[0]) + 1), overhead=80 + 40 * c)


def until_separated(X: Matrix, y: Labels, rule: Callable[[W], W | Stop], start: W, limit: int) -> W:
    """Run a rule until its weights, a vector or a matrix, separate the classes as floats too."""

    def step(weights: W) -> W | Stop:
        following = rule(weights)
        if isinstance(following, Stop):  # rounding can close a narrow margin; then go on from there
            return rule(rounded_entries(in_float_range(weights), rounder(to_float)))
        return following

    patience = max(LEAST_STEPS, STEPS_PER_FEATURE * len(X[0]))
    end = last(iterate(step, start, min(limit, patience)))
    if end.stopped != SEPARATED:
        known = _separability_in_words(X, y)
        end = last(iterate(step, end.state, limit - end.t))
        require(
            end.stopped == SEPARATED,
            f"the perceptron reached its limit of {counted(limit, 'step')}; {known}",
        )
    weights: W = in_float_range(end.state)
    require(
        isinstance(rule(rounded_entries(weights, rounder())), Stop),
        "at so few digits the weights do not separate the classes",
    )
    return weights


def _separability_in_words(X: Matrix, y: Labels) -> str:
    """Refuse classes that no number of steps can separate."""
    try:
        witness = multiclass_separability(X, y, EFFORT).witness
    except Undecided:
        return "the data are too large for a quick exact test of whether more steps would help"
    if witness is None:
        return "the classes are linearly separable, and centring and scaling X may save steps"
    rows = sorted({k // (len(set(y)) - 1) for k, weight in enumerate(witness) if weight})
    raise Inseparable(f"{inseparable(rows)}, counting the rows that it was trained on", rows)
