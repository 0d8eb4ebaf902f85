"""The work that `evaluate` refuses before it trains anything."""

from collections import Counter
from operator import itemgetter

from hahmo.data import Table
from hahmo.data.labels import WAY_OUT
from hahmo.numeric import Array, Label, Scalar, SingularCovariance, counted, require

MAX_CLASSES = 1_000  # of a confusion matrix
SHORT = 30  # digits, up to which the length of a number costs little
MAX_INVERSION = 10**9  # covariances x features^3 x (digits / SHORT)^2: about five minutes


def require_few_classes(table: Table, tested: Table) -> None:
    count = len({*table.y, *tested.y})
    require(count <= MAX_CLASSES, f"{count} classes are past the limit of {MAX_CLASSES}. {WAY_OUT}")


def require_feasible(classifier: str, table: Table, y: Array[Label], ridge: Scalar) -> None:
    """Refuse at once what would take hours, or be refused only after minutes. `y` is trained on."""
    if classifier not in ("qda", "lda"):
        return
    sizes, d = Counter(y), len(table.features)
    count = len(sizes) if classifier == "qda" else 1
    digits = max(map(abs, table.X.numerators)).bit_length() * 3 // 10
    require(
        count * d**3 * max(1, digits / SHORT) ** 2 <= MAX_INVERSION,
        f"{classifier} on {d} features of {counted(max(1, digits), 'digit')}, with "
        f"{counted(count, 'covariance')}, is past the limit for exact arithmetic. "
        "Use fewer features or digits, or naive-bayes, nearest-mean or knn",
    )
    if ridge:
        return
    label, rows = min(sizes.items(), key=itemgetter(1))
    if classifier == "qda" and rows <= d:
        name, cause = f"class {label!r}", counted(rows, "row")
    elif classifier == "lda" and len(y) - len(sizes) < d:
        name = "the data less its class means"
        cause = f"{counted(len(y), 'row')} in {counted(len(sizes), 'class')}"
    else:
        return
    raise SingularCovariance(
        f"{name} has a singular covariance: {cause} cannot span {counted(d, 'feature')}"
    )
