"""Section 5.5: the k-nearest-neighbour estimates of density and posterior, and their rule.

A `metric` is `euclidean_distance`, `chebyshev_distance`, a `Minkowski`, a `Mahalanobis`, or any
function of two points. At equal distance the earlier row is the nearer (erratum B16).
"""

from collections import Counter

from hahmo.notes.estimation.metric_kinds import Distance
from hahmo.notes.estimation.metrics import as_model, euclidean_distance, search
from hahmo.notes.estimation.training import TrainingSet
from hahmo.numeric import (
    INFINITY,
    Count,
    Decision,
    InvalidInput,
    Label,
    Labels,
    Model,
    Point,
    Positive,
    Sample,
    Scalar,
    Vector,
    arg_max,
    counted,
    derived,
    divided,
    formula,
    require,
    vector,
)
from hahmo.numeric.distances import Neighbours
from hahmo.numeric.powers import power


@formula("knn-rule")
def nearest_neighbours(
    X: Sample, x: Point, k: Count, metric: Distance = euclidean_distance
) -> Neighbours:
    """Return the k rows of X that are nearest to x, and all rows that tie with the last of them.

        d(x, x_(1)) <= d(x, x_(2)) <= ... <= d(x, x_(k)) <= d(x, any other row)

    Rows are counted from 0.

    >>> nearest_neighbours([[3], [9], [1], [-3]], [0], 2)
    Neighbours(rows=(2, 0), tied=(0, 3))
    """
    _require_rows(k, len(X))
    return search(metric, X, x, k)


@formula("5.19")
def knn_density(
    X: Sample,
    x: Point,
    k: Count,
    metric: Distance = euclidean_distance,
    unit_volume: Positive | None = None,
) -> Scalar:
    """Return the density estimated from the least ball about x that holds k samples.

        p_n(x) = k / (n V),  V = unit_volume r^d,  r = the k-th least distance from x

    It is infinite where r = 0, and does not integrate to 1 (erratum B14). Further samples on the
    ball's surface do not add to k. A metric of your own must come from a norm, and needs
    `unit_volume`, the volume of its ball of radius 1.

    >>> knn_density([[0], [1], [4], [9]], [2], 2)
    0.125
    """
    n, d = len(X), len(x)
    if unit_volume is None:
        if not (model := as_model(metric)):
            raise InvalidInput("unit_volume is missing, but a metric of your own needs it")
        unit_volume = model.unit_volume(d)
    r = metric(x, X[nearest_neighbours(X, x, k, metric).rows[-1]])
    require(r >= 0, "metric gave a negative distance")
    return k / (n * unit_volume * power(r, d)) if r > 0 else INFINITY


class KnnClassifier(Model):
    """The k-nearest-neighbour rule on samples X with labels y. Call it on a point.

    >>> classifier = KnnClassifier([[1], [2], [9]], ["b", "a", "a"], 2)
    >>> classifier([0])
    Decision(label='a', admissible=('a', 'b'))
    """

    X: Sample
    y: Labels
    k: Count
    metric: Distance = euclidean_distance

    def __post_init__(self) -> None:
        _require_rows(self.k, len(self.y))

    def __repr__(self) -> str:
        return f"<KnnClassifier: k = {self.k}, {counted(len(self.y), 'row')}>"

    @derived
    def classes(self) -> tuple[Label, ...]:
        """The labels that occur, in sorted order."""
        return tuple(sorted(set(self.y)))

    @formula("knn-joint")
    def joint_densities(self, x: Point, unit_volume: Positive | None = None) -> Vector:
        """Return the estimated density of x and each class together, under mixture sampling.

            p_n(x, w_i) = k_i / (n V) = (k_i / k) p_n(x)

        V is as in `knn_density`, and must not be 0.

        >>> KnnClassifier([[0], [1], [4], [9]], ["a", "b", "b", "c"], 2).joint_densities([2])
        (0.0625, 0.0625, 0.0)
        """
        p_x = knn_density(self.X, x, self.k, self.metric, unit_volume)
        require(p_x != INFINITY, f"k is {self.k}, but as many samples lie at x: V is 0")
        return tuple(P * p_x for P in self.posteriors(x))

    @formula("5.20")
    def posteriors(self, x: Point) -> Vector:
        """Return the share of each class among the k nearest samples.

            P_n(w_i | x) = k_i / k

        >>> KnnClassifier([[0], [1], [2], [3], [9]], ["a", "b", "b", "b", "c"], 4).posteriors([0])
        (0.25, 0.75, 0.0)
        """
        rows = nearest_neighbours(self.X, x, self.k, self.metric).rows
        votes = Counter(self.y[i] for i in rows)
        return divided(vector([votes[label] for label in self.classes]), self.k)

    @formula("knn-rule")
    def __call__(self, x: Point) -> Decision:
        """Return the commonest class among the k nearest samples; on a tied vote, the lowest.

            alpha(x) = arg max over i of k_i

        Every class is admissible that wins, or shares the win, under some choice among the
        samples that tie at the k-th distance.
        """
        rows, tied = nearest_neighbours(self.X, x, self.k, self.metric)
        y = self.y
        votes = Counter(y[i] for i in rows)
        running = sorted(votes)
        decision = arg_max([votes[label] for label in running], running)
        if len({y[i] for i in tied}) == 1:
            return decision
        sure, open_to = Counter(y[i] for i in {*rows} - {*tied}), Counter(y[i] for i in tied)
        winners = (i for i in sorted({*sure, *open_to}) if _can_win(i, sure, open_to, self.k))
        return Decision(decision.label, tuple(winners))


@formula("knn-rule")
def knn_classifier(
    D: TrainingSet, k: Count, metric: Distance = euclidean_distance
) -> KnnClassifier:
    """Return the classifier that lets the k nearest training samples vote.

        x goes to the class with the greatest k_i, and so the greatest posterior (5.20)

    >>> D = TrainingSet([[0], [3], [4], [9]], ["a", "b", "b", "a"])
    >>> knn_classifier(D, 1)([1]).label, knn_classifier(D, 3)([1]).label
    ('a', 'b')
    """
    return KnnClassifier(D.X, D.y, k, metric)


@formula("5.21")
def nearest_neighbour_classifier(
    D: TrainingSet, metric: Distance = euclidean_distance
) -> KnnClassifier:
    """Return the classifier that gives x the class of its nearest training sample.

        alpha(x) = arg min over i of min over j of d(x, x_ij)

    A tie goes to the earlier row, not to the lower class (erratum B16).

    >>> nearest_neighbour_classifier(TrainingSet([[0], [2]], ["b", "a"]))([1])
    Decision(label='b', admissible=('a', 'b'))
    """
    return knn_classifier(D, 1, metric)


def _can_win(label: Label, sure: Counter[Label], open_to: Counter[Label], k: int) -> bool:
    """The label takes all the open seats that it can. The rest must fit without outvoting it."""
    best = sure[label] + min(open_to[label], k - sure.total())
    seats = sum(min(sure[other] + open_to[other], best) for other in {*sure, *open_to})
    return best >= max(sure.values(), default=0) and seats >= k


def _require_rows(k: int, n: int) -> None:
    require(k <= n, f"k is {k}, but must not exceed the {counted(n, 'row')} of the sample")
