import math
import re
from fractions import Fraction
from functools import partial
from itertools import combinations
from random import Random

import pytest

from hahmo.notes.estimation.metrics import Mahalanobis, Minkowski, chebyshev_distance
from hahmo.notes.estimation.neighbours import (
    knn_classifier,
    knn_density,
    nearest_neighbour_classifier,
    nearest_neighbours,
)
from hahmo.notes.estimation.training import TrainingSet
from hahmo.notes.evaluation import leave_one_out
from hahmo.numeric import InvalidInput

# Each metric, and an integer that grows with it as a function of the difference (u, v).
METRICS = [
    (Minkowski(2), lambda u, v: u * u + v * v),
    (Minkowski(1), lambda u, v: abs(u) + abs(v)),
    (Minkowski(100), lambda u, v: u**100 + v**100),
    (Minkowski(1.5), lambda u, v: round(1e9 * (abs(u) ** 1.5 + abs(v) ** 1.5))),
    (chebyshev_distance, lambda u, v: max(abs(u), abs(v))),
    (Mahalanobis([[2, 1], [1, 1]]), lambda u, v: u * u - 2 * u * v + 2 * v * v),
    (lambda a, b: (a[0] != b[0]) + (a[1] != b[1]), lambda u, v: bool(u) + bool(v)),
]
D = TrainingSet([[0], [0], [5]], [0, 1, 1])


@pytest.mark.parametrize(("metric", "key"), METRICS)
def test_the_rule_against_every_resolution_of_ties(metric, key):
    rng = Random(1)
    for _ in range(120):
        n = rng.randint(1, 9)
        x, *X = ([rng.randint(-1, 1), rng.randint(0, 2)] for _ in range(n + 1))
        y, k = [rng.randrange(4) for _ in X], rng.randint(1, n)
        keys = [key(a - x[0], b - x[1]) for a, b in X]
        admissible = set()
        for rows in combinations(range(n), k):
            if sorted(keys[i] for i in rows) == sorted(keys)[:k]:
                votes = [y[i] for i in rows]
                admissible |= {c for c in votes if votes.count(c) == max(map(votes.count, votes))}
        votes = [y[i] for i in sorted(range(n), key=keys.__getitem__)[:k]]
        classifier = knn_classifier(TrainingSet(X, y), k, metric)
        assert classifier(x) == (max(sorted(votes), key=votes.count), tuple(sorted(admissible)))
        assert classifier.posteriors(x) == tuple(votes.count(c) / k for c in sorted(set(y)))


@pytest.mark.parametrize("scale", [1, 0.1])
@pytest.mark.parametrize("metric", [Minkowski(2), chebyshev_distance])
def test_leave_one_out_is_a_refit(scale, metric):
    rng = Random(2)
    X = [[scale * rng.randrange(5), scale * rng.randrange(5)] for _ in range(45)]
    y = [*(rng.randrange(3) for _ in X[1:]), 9]
    train = partial(knn_classifier, k=4, metric=metric)
    refits = [train(TrainingSet(X[:i] + X[i + 1 :], y[:i] + y[i + 1 :]))(X[i]) for i in range(45)]
    assert list(leave_one_out(train, TrainingSet(X, y))) == refits


def test_the_published_accuracies_on_optdigits(outside_data):
    def read(name):
        return [list(map(int, row.split(","))) for row in (outside_data / name).read_text().split()]

    names = (outside_data / "optdigits.names").read_text()
    published = re.findall(r"k = +(\d+) +: (\S+)", names)
    training, test = read("optdigits.tra"), read("optdigits.tes")
    digits = TrainingSet([row[:-1] for row in training], [row[-1] for row in training])
    assert len(published) == 11
    for k, accuracy in published:
        classifier = knn_classifier(digits, int(k))
        right = sum(classifier(row[:-1]).label == row[-1] for row in test)
        assert f"{100 * right / len(test):.2f}" == accuracy


def test_fault_knn_timestamp():
    times = TrainingSet([[1700000000], [1700000010], [1700000025], [1700000031]], [0, 1, 2, 3])
    assert knn_classifier(times, 1)([1700000008]) == (1, (1,))


def test_fault_knn_minkowski_overflow():
    far = TrainingSet([[9000, 9000], [3000, 4000]], [0, 1])
    assert knn_classifier(far, 1, Minkowski(100))([0, 0]) == (1, (1,))


def test_fault_knn_vote_tie():
    assert knn_classifier(TrainingSet([[1], [2], [9]], [1, 0, 0]), 2)([0]) == (0, (0, 1))


@pytest.mark.parametrize("p", [1.1, 1.5, 2, 100, 1e6, 1e18])
def test_distances_that_round_alike_do_not_tie(p):
    X = [[3, 2e-200], [1e-200, 3], [3, -1e-200]]
    assert nearest_neighbours(X, [0, 0], 1, Minkowski(p)) == ((1,), (1, 2))


def test_erratum_b14():
    assert knn_density([[-1], [1]], [1], 1) == math.inf
    for x in map(Fraction, (0, "1/3", -1, 50)):
        assert knn_density([[-1], [1]], [x], 2) == 1 / (2 * (1 + abs(x)))


def test_erratum_b16():
    # Each row in turn comes first. The lowest class would be wrong 9 times in 10.
    y = [0] + [1] * 9
    rules = [
        nearest_neighbour_classifier(TrainingSet([[0]] * 10, y[i:] + y[:i])) for i in range(10)
    ]
    errors = sum(rule([0]).label != label for rule in rules for label in y)
    assert Fraction(errors, 100) == Fraction(9, 50)


def test_the_density_uses_the_ball_of_its_metric():
    X, x = [[1, 2], [9, 9]], [Fraction(0), 0]
    assert knn_density(X, x, 1, chebyshev_distance) == Fraction(1, 2 * 16)
    assert knn_density(X, x, 1, Minkowski(1)) == Fraction(1, 2 * 18)
    assert knn_density(X, x, 1, lambda a, b: abs(b[0]) + abs(b[1]), 2) == Fraction(1, 2 * 18)
    ellipse = 2 * math.pi * 2  # half-axes sqrt 2 and 2 sqrt 2
    assert knn_density(X, x, 1, Mahalanobis([[1, 0], [0, 4]])) == pytest.approx(1 / (2 * ellipse))


def test_joint_densities():
    assert knn_classifier(D, 3).joint_densities([Fraction(1)]) == (Fraction(1, 24), Fraction(1, 12))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: knn_classifier(D, 4), "k is 4, but must not exceed the 3 rows"),
        (lambda: knn_classifier(D, 0), "k is 0"),
        (lambda: knn_classifier(D, 1.5), "k is 1.5"),
        (lambda: knn_classifier(D, 1, "euclidean"), "metric must be a function"),
        (lambda: knn_classifier(D, 1, Mahalanobis([[1, 0], [0, 1]])), "2 features"),
        (lambda: knn_classifier(D, 1)([0, 0]), "x is for 2 features"),
        (lambda: knn_classifier(D, 2).joint_densities([0]), "V is 0"),
        (lambda: list(leave_one_out(partial(knn_classifier, k=3), D)), "row 1 left out, k is 3"),
        (lambda: knn_density([[0]], [1], 2), "k is 2"),
        (lambda: knn_density([[0]], [1], 1, math.dist), "unit_volume is missing"),
        (lambda: knn_density([[0]], [1], 1, lambda a, b: -1, 2), "negative distance"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InvalidInput, match=message):
        call()


def test_the_metric_decides_who_is_nearest():
    # From the origin, (5, 0) and (4, 4) lie at 5 and 5.66; at 5 and 4 in the greatest component.
    X, origin = [[5, 0], [4, 4]], [0, 0]
    classifier = nearest_neighbour_classifier(TrainingSet(X, ["a", "b"]), chebyshev_distance)
    assert classifier(origin).label == "b"
    assert knn_density(X, origin, 1, chebyshev_distance) == 1 / (2 * 8**2)
    assert knn_density(X, origin, 1) == pytest.approx(1 / (2 * math.pi * 5**2), rel=1e-15)


def test_joint_densities_under_a_metric_of_ones_own():
    # The nearest sample is at 1, so V = 2 and k_i / (n V) = 1/6 for its class.
    classifier = knn_classifier(D, 1, lambda a, b: abs(a[0] - b[0]))
    assert classifier.joint_densities([4], unit_volume=2) == (0, 1 / 6)
    assert repr(classifier) == "<KnnClassifier: k = 1, 3 rows>"
