"""Section 5.1: the training set, and the priors that it suggests."""

from bisect import bisect_left

from hahmo.numeric import (
    Label,
    Labels,
    Matrix,
    Model,
    Sample,
    Vector,
    Whole,
    derived,
    divided,
    formula,
    require,
    require_length,
    rows_at,
    vector,
    without,
)


class TrainingSet(Model):
    """Samples X, one a row, with their labels y. Classes come in sorted order.

    >>> D = TrainingSet([[1], [5], [2]], ["b", "a", "b"])
    >>> D.by_class
    {'a': ((5.0,),), 'b': ((1.0,), (2.0,))}
    """

    X: Sample
    y: Labels

    @derived
    def rows_by_class(self) -> dict[Label, list[int]]:
        """The indices of each class's rows."""
        rows: dict[Label, list[int]] = {label: [] for label in sorted(set(self.y))}
        for i, label in enumerate(self.y):
            rows[label].append(i)
        return rows

    @derived
    def by_class(self) -> dict[Label, Matrix]:
        """The samples D_i of each class."""
        return {label: rows_at(self.X, rows) for label, rows in self.rows_by_class.items()}

    @derived
    def classes(self) -> tuple[Label, ...]:
        """The labels that occur."""
        return tuple(self.by_class)

    @formula("training-set")
    def without(self, i: Whole) -> "TrainingSet":
        """Return the training set less row i, counted from 0."""
        n = len(self.y)
        require(n > 1, "a training set of one row has none to spare")
        require(i < n, f"i must be a row from 0 to {n - 1}, but is {i!r}")
        return _AllButOne(self, i)


class _AllButOne(TrainingSet):
    """Shares the other classes with the whole set, so that they need not be fitted again."""

    def __init__(self, whole: TrainingSet, i: int) -> None:
        self._whole, self._i, self._fractions = whole, i, whole._fractions

    X = derived(lambda self: without(self._whole.X, self._i), "X")
    y = derived(lambda self: without(self._whole.y, self._i), "y")

    @derived
    def by_class(self) -> dict[Label, Matrix]:
        parts, label = dict(self._whole.by_class), self._whole.y[self._i]
        place = bisect_left(self._whole.rows_by_class[label], self._i)
        parts[label] = without(parts[label], place)
        return {label: part for label, part in parts.items() if len(part)}


@formula("5.1")
def class_frequencies(D: TrainingSet) -> Vector:
    """Return the estimated prior of each class, which is sound under mixture sampling.

        P(w_i) = n_i / sum over j of n_j

    >>> class_frequencies(TrainingSet([[1], [5], [2], [3]], ["b", "a", "b", "b"]))
    (0.25, 0.75)
    """
    sizes = [len(part) for part in D.by_class.values()]
    return divided(vector(sizes), sum(sizes))


def class_priors(D: TrainingSet, priors: Vector | None) -> Vector:
    """The priors given, or else the class frequencies."""
    priors = class_frequencies(D) if priors is None else priors
    require_length("priors", priors, len(D.classes), one_per="class")
    return priors
