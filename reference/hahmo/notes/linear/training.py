"""Sections 6.4.2 and 6.5: the perceptron run to its end, with an answer that can be relied on."""

from functools import partial

from hahmo.notes.estimation import TrainingSet
from hahmo.notes.linear.descent import SEPARATED
from hahmo.notes.linear.ending import affordable_steps, affordable_sweeps, until_separated
from hahmo.notes.linear.geometry import LinearClassifier, from_augmented
from hahmo.notes.linear.kinds import Steps
from hahmo.notes.linear.multiclass import indexed_samples, sweep
from hahmo.notes.linear.separability import misclassified, signed_samples
from hahmo.numeric import (
    Labels,
    Matrix,
    Sample,
    Stop,
    Vector,
    formula,
    matrix,
    rows_at,
    scaled,
    sum_of_rows,
    vector,
)
from hahmo.numeric.entrywise import plus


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

    def step(a: Vector) -> Vector | Stop:
        M = misclassified(Y, a)
        return plus(a, sum_of_rows(rows_at(Y, M))) if M else Stop(SEPARATED)

    zero = vector([0] * len(Y[0]))
    return until_separated(X, y, step, zero, affordable_steps(Y) if limit is None else limit)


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
    step = partial(sweep, indexed_samples(X, y), all_rivals=False)
    zero = matrix([[0] * (d + 1)] * c)
    return until_separated(X, y, step, zero, affordable_sweeps(X, c) if limit is None else limit)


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
