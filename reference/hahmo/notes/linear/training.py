"""Sections 6.4.2 and 6.5: the perceptron run to its end, with an answer that can be relied on."""

from collections.abc import Callable
from functools import partial

from hahmo.notes.estimation import TrainingSet
from hahmo.notes.linear.descent import SEPARATED, batch_step
from hahmo.notes.linear.geometry import LinearClassifier, from_augmented
from hahmo.notes.linear.kinds import Steps
from hahmo.notes.linear.multiclass import indexed_samples, multiclass_separability, sweep
from hahmo.notes.linear.separability import signed_samples
from hahmo.numeric import (
    InvalidInput,
    Labels,
    Matrix,
    Sample,
    Stop,
    Vector,
    counted,
    formula,
    iterate,
    last,
    require,
    scaled,
    vector,
)
from hahmo.numeric.feasibility import Undecided, affordable_passes, in_float_range, nearest_floats
from hahmo.numeric.iteration import rounder

EFFORT = 3  # about so many seconds for the steps, and as many for the exact test
FIRST_STEPS = 100  # easy data are separated by now, so the exact test waits until then

Rule = Callable[[Matrix], Matrix | Stop]


@formula("perceptron")
def perceptron(X: Sample, y: Labels, limit: Steps | None = None) -> Vector:
    """Return weights (w0, w_1, ..., w_d) that are positive on the first of two classes only.

        from a = 0, while M = {j: a'y_j <= 0} is not empty:  a <- a + sum over M of y_j

    The weights separate the classes strictly, also as floats. Otherwise the error says whether
    the classes are not separable or the limit of steps was reached. The default limit falls with
    the size of the data, and takes a few seconds.

    >>> perceptron([[1], [-1]], ["a", "b"])
    (0.0, 2.0)
    """
    Y = signed_samples(X, y)

    def rule(A: Matrix) -> Matrix | Stop:
        a = batch_step(Y, 1, A[0])
        return a if isinstance(a, Stop) else (a,)

    if limit is None:
        limit = affordable_passes(Y, EFFORT, len(Y[0]) * 2, overhead=8)
    return _trained(rule, X, y, vectors=1, limit=limit)[0]


@formula("multiclass-perceptron")
def multiclass_perceptron(X: Sample, y: Labels, limit: Steps | None = None) -> Matrix:
    """Return weights (w_i0, w_i1, ..., w_id) for each class, which satisfy (6.7).

        from 0, while some y of class i has a rival j:  a_i <- a_i + y,  a_j <- a_j - y

    A step is a sweep through the rows, and j is the strongest rival (erratum A11). The promise,
    the errors and the limit are those of `perceptron`.

    >>> multiclass_perceptron([[-2], [2]], ["a", "b"])
    ((1.0, -2.0), (-1.0, 2.0))
    """
    c, d = len(set(y)), len(X[0])
    if limit is None:
        limit = affordable_passes(X, EFFORT, c * (d + 1), overhead=80 + 40 * c)
    return _trained(partial(sweep, indexed_samples(X, y), False), X, y, vectors=c, limit=limit)


@formula("perceptron", "multiclass-perceptron")
def perceptron_classifier(D: TrainingSet, limit: Steps | None = None) -> LinearClassifier:
    """Train a linear classifier that makes no error on D, which must be separable.

        two classes: g_1 = a'y and g_2 = -a'y, by the batch rule; otherwise g_i = a_i'y

    >>> perceptron_classifier(TrainingSet([[1], [-1]], ["a", "b"]))([-5]).label
    'b'
    """
    if len(D.classes) != 2:
        return from_augmented(D.classes, multiclass_perceptron(D.X, D.y, limit))
    a = perceptron(D.X, D.y, limit)
    return from_augmented(D.classes, [a, scaled(a, -1)])


def _trained(rule: Rule, X: Matrix, y: Labels, vectors: int, limit: int) -> Matrix:
    """Run a rule from 0 until its weights separate the classes as floats too, or say why not."""
    step, zero = partial(_until_floats_separate, rule), vector([0] * (len(X[0]) + 1))
    end = last(iterate(step, (zero,) * vectors, min(limit, FIRST_STEPS)))
    if end.stopped != SEPARATED:
        known = _separability_in_words(X, y)
        end = last(iterate(step, end.state, limit - end.t))
        require(
            end.stopped == SEPARATED,
            f"the perceptron reached its limit of {counted(limit, 'step')}; {known}",
        )
    A, nearest = in_float_range(end.state), rounder()
    shown = tuple(vector([nearest(w) for w in a]) for a in A)
    require(
        isinstance(rule(shown), Stop), "at so few digits the weights do not separate the classes"
    )
    return A


def _until_floats_separate(rule: Rule, A: Matrix) -> Matrix | Stop:
    """Rounding can close a narrow margin. The rule then goes on from the rounded weights."""
    following = rule(A)
    return rule(nearest_floats(in_float_range(A))) if isinstance(following, Stop) else following


def _separability_in_words(X: Matrix, y: Labels) -> str:
    """Refuse classes that no number of steps can separate."""
    try:
        witness = multiclass_separability(X, y, EFFORT).witness
    except Undecided:
        return "the data are too large for a quick exact test of whether more steps would help"
    if witness is None:
        return "the classes are linearly separable, and centring and scaling X may save steps"
    rows = sorted({k // (len(set(y)) - 1) + 1 for k, weight in enumerate(witness) if weight})
    shown = ", ".join(map(str, rows[:12])) + (f" and {len(rows) - 12} more" if rows[12:] else "")
    raise InvalidInput(
        f"the classes are not linearly separable: no linear classifier gets all of rows {shown} "
        "right, counting the rows that it was trained on"
    )
