"""What `evaluate` refuses before it trains anything."""

from collections import Counter
from operator import itemgetter

from hahmo.data import Table
from hahmo.data.limits import MAX_INVERSION, SHORT
from hahmo.notes.estimation import TrainingSet
from hahmo.notes.linear.kinds import Steps
from hahmo.numeric import (
    Count,
    NonNegative,
    Positive,
    Scalar,
    SingularCovariance,
    counted,
    formula,
    require,
)


@formula()
def checked_ridge(
    ridge: NonNegative = 0, k: Count = 1, h: Positive = 1, limit: Steps = 0
) -> Scalar:
    """Check the settings by themselves, so that a bad one is not blamed on a row left out."""
    return ridge


def require_feasible(classifier: str, D: TrainingSet, table: Table, ridge: Scalar) -> None:
    """Refuse at once what would take hours, or be refused only after minutes."""
    if classifier not in ("qda", "lda"):
        return
    sizes, d = Counter(D.y), len(table.features)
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
    elif classifier == "lda" and len(D.y) - len(sizes) < d:
        name = "the data less its class means"
        cause = f"{counted(len(D.y), 'row')} in {counted(len(sizes), 'class')}"
    else:
        return
    raise SingularCovariance(
        f"{name} has a singular covariance: {cause} cannot span {counted(d, 'feature')}"
    )
