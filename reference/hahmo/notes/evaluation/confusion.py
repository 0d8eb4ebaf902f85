"""Section 7.2: the confusion matrix."""

from hahmo.numeric import Confusion, Labels, Scalar, formula, require, total
from hahmo.numeric.limits import MAX_ENTRIES, require_at_most


@formula("confusion-matrix")
def confusion_matrix(true: Labels, predicted: Labels) -> tuple[tuple[int, ...], ...]:
    """Count the test samples by decision and by true class.

        S[i][j] = the number of samples put in class i whose true class is j

    Rows are decisions; many libraries use the transpose. The classes are those of both
    arguments, in sorted order.

    >>> confusion_matrix(true=["a", "a", "b"], predicted=["a", "b", "b"])
    ((1, 0), (1, 1))
    """
    require(type(true[0]) is type(predicted[0]), "true and predicted mix integer and text labels")
    classes = sorted({*true, *predicted})
    require_at_most(MAX_ENTRIES, len(classes) ** 2, "entries of a confusion matrix")
    S = {i: dict.fromkeys(classes, 0) for i in classes}
    for i, j in zip(predicted, true, strict=True):
        S[i][j] += 1
    return tuple(tuple(row.values()) for row in S.values())


@formula("confusion-error")
def error_rate(S: Confusion) -> Scalar:
    """Return the share of test samples that lie off the diagonal of the confusion matrix.

        E = (sum over i, j of S[i][j] - sum over i of S[i][i]) / sum over i, j of S[i][j]

    >>> error_rate([[3, 1], [0, 4]])
    0.125
    """
    n = total(map(total, S))
    require(n > 0, "S counts no samples")
    return (n - total(S[i][i] for i in range(len(S)))) / n
