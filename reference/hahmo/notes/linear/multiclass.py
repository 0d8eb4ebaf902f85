"""Section 6.5: more than two classes. Classes come in sorted order, and no sample is negated."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from heapq import nlargest
from itertools import combinations

from hahmo.notes.estimation import TrainingSet
from hahmo.notes.linear.descent import SEPARATED
from hahmo.notes.linear.kinds import ClassWeights
from hahmo.notes.linear.separability import signed_samples
from hahmo.numeric import (
    Count,
    Labels,
    Matrix,
    Means,
    Point,
    Sample,
    Scalar,
    Step,
    Stop,
    Vector,
    Whole,
    formula,
    iterate,
    matrix,
    require,
    rows_at,
    scaled,
    times,
)
from hahmo.numeric.entrywise import proportions
from hahmo.numeric.feasibility import Budget, Separability, alternative
from hahmo.numeric.limits import MAX_ENTRIES
from hahmo.numeric.matrices import plus_in_row, with_ones


def indexed_samples(X: Matrix, y: Labels) -> list[tuple[Vector, int]]:
    """Each augmented sample, with the index of its class."""
    index = {label: i for i, label in enumerate(sorted(set(y)))}
    return [(sample, index[label]) for sample, label in zip(with_ones(X), y, strict=True)]


def _require_shape(name: str, A: Matrix, X: Matrix, y: Labels) -> None:
    c, d = len(set(y)), len(X[0])
    require(
        (len(A), len(A[0])) == (c, d + 1),
        f"{name} is {len(A)} by {len(A[0])}, but must be {c} by {d + 1}: "
        "a row for each class, with the threshold first",
    )


def _rivals(A: Matrix, y: Vector, i: int) -> dict[int, Scalar]:
    """Each other class j with a_j'y >= a_i'y, and its score."""
    scores = proportions(times(A, y))
    return {j: score for j, score in enumerate(scores) if j != i and score >= scores[i]}


@formula("6.7")
def separates_classes(X: Sample, y: Labels, A: ClassWeights) -> bool:
    """Return whether the augmented weights a_1 ... a_c, the rows of A, separate the classes.

        a_i'y > a_j'y for every augmented sample y of each class i, and every j other than i

    >>> separates_classes([[-2], [0], [2]], ["a", "b", "c"], [[0, -1], [1, 0], [0, 1]])
    True
    """
    _require_shape("A", A, X, y)
    return not any(_rivals(A, sample, i) for sample, i in indexed_samples(X, y))


@formula("kesler")
def kesler_vectors(X: Sample, y: Labels) -> Matrix:
    """Return the signed samples that turn (6.7) into (6.4) for the stacked a_1 ... a_c.

        for each y of class i, and each other j: y in block i, -y in block j, and 0 elsewhere

    There are n(c - 1) of them, row by row, of length c(d + 1) (erratum A12). They may have
    twenty million entries in all.

    >>> kesler_vectors([[5], [7]], ["a", "b"])
    ((1.0, 5.0, -1.0, -5.0), (-1.0, -7.0, 1.0, 7.0))
    """
    c, size = len(set(y)), _kesler_entries(X, y)
    require(c > 1, "y has 1 class, but must have two or more")
    require(
        size <= MAX_ENTRIES,
        f"X and y give Kesler's vectors {size} entries, past the limit of {MAX_ENTRIES}",
    )
    rows = []
    for sample, i in indexed_samples(X, y):
        own, opposite, zeros = list(sample), list(scaled(sample, -1)), [Fraction()] * len(sample)
        for j in (j for j in range(c) if j != i):
            blocks = [own if k == i else opposite if k == j else zeros for k in range(c)]
            rows.append([entry for block in blocks for entry in block])
    return matrix(rows)


def _kesler_entries(X: Matrix, y: Labels) -> int:
    c = len(set(y))
    return len(X) * (c - 1) * c * (len(X[0]) + 1)


@formula("6.7")
def multiclass_separability(X: Sample, y: Labels, effort: Count = 30) -> Separability:
    """Decide exactly whether c classes are linearly separable, with a certificate either way.

        the classes are separable iff Kesler's vectors satisfy (6.4)

    `weights` is a_1 ... a_c end to end, and `witness` weighs Kesler's vectors; see
    `signed_separability`.

    >>> multiclass_separability([[0], [1], [2], [3]], ["a", "b", "a", "c"]).witness
    (1, 0, 2, 0, 1, 0, 0, 0)
    """
    budget, parts = Budget(effort), list(TrainingSet(X, y).rows_by_class.values())
    c = len(parts)
    # Two classes that overlap settle it, and their problem is far smaller than Kesler's.
    for i, j in combinations(range(c), 2):
        rows, sides = parts[i] + parts[j], [0] * len(parts[i]) + [1] * len(parts[j])
        pair = alternative(signed_samples(rows_at(X, rows), sides), budget)
        if pair.witness:
            witness = [0] * (len(X) * (c - 1))
            for row, side, k in zip(rows, sides, pair.witness, strict=True):
                witness[row * (c - 1) + (i if side else j - 1)] = k
            return Separability(False, None, tuple(witness))
        if pair.weights and c == 2:
            return Separability(True, pair.weights + (0,) * len(pair.weights), None)
    budget.spend(10 * _kesler_entries(X, y))
    return alternative(kesler_vectors(X, y), budget)


@formula("multiclass-perceptron")
def multiclass_update(A: Means, y: Point, i: Whole, all_rivals: bool = False) -> Matrix:
    """Return the weights once they have seen the augmented sample y of class i, counted from 0.

        for a rival j, one with a_j'y >= a_i'y:  a_i <- a_i + y,  a_j <- a_j - y

    The rival is the strongest, and the first of those; or each in turn, with `all_rivals`. The
    notes subtract y from every rival but add it only once, which can cycle (erratum A11).

    >>> multiclass_update([[0, 0], [0, 0], [0, 0]], [1, 5], 2)
    ((-1.0, -5.0), (0.0, 0.0), (1.0, 5.0))
    """
    require(i < len(A), f"i is {i}, but must be a class from 0 to {len(A) - 1}")
    rivals = _rivals(A, y, i)
    for j in rivals if all_rivals else nlargest(1, rivals, key=rivals.__getitem__):
        A = plus_in_row(A, i, y)
        A = plus_in_row(A, j, scaled(y, -1))
    return A


def sweep(samples: Sequence[tuple[Vector, int]], A: Matrix, all_rivals: bool) -> Matrix | Stop:
    """One pass through the samples, or the end if none of them is an error."""
    before = A
    for y, i in samples:
        A = multiclass_update(A, y, i, all_rivals)
    return Stop(SEPARATED) if A is before else A


@formula("multiclass-perceptron")
def multiclass_perceptron_steps(
    X: Sample, y: Labels, start: ClassWeights, all_rivals: bool = False, limit: Whole = 1000
) -> Iterator[Step]:
    """Yield the start, and the weights after each sweep through the rows in their order.

        while some y of class i has a rival j:  a_i <- a_i + y,  a_j <- a_j - y

    The last step says "separated" or "limit reached". See `multiclass_update`.

    >>> [*multiclass_perceptron_steps([[-2], [2]], ["a", "b"], [[0, 0], [0, 0]])][-1]
    Step(t=1, state=((1.0, -2.0), (-1.0, 2.0)), stopped='separated')
    """
    _require_shape("start", start, X, y)
    yield from iterate(partial(sweep, indexed_samples(X, y), all_rivals=all_rivals), start, limit)
