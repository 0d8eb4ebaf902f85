"""Each strategy gives valid values: by an independent route, and by the formulas' own boundary."""

from fractions import Fraction as F
from itertools import permutations
from math import prod

import pytest
from hypothesis import HealthCheck, find, given, settings
from hypothesis import strategies as st

from hahmo import InvalidInput
from hahmo import strategies as hs
from hahmo.notes.clustering import log_mixture_density
from hahmo.notes.decision import conditional_risks
from hahmo.notes.estimation import TrainingSet, plug_in_classifier
from hahmo.notes.linear import linear_separability
from hahmo.notes.probability import normal_density

quick = settings(max_examples=15, suppress_health_check=[HealthCheck.too_slow])


def det(A):
    def sign(p):
        return (-1) ** sum(a > b for i, a in enumerate(p) for b in p[i:])

    return sum(sign(p) * prod(map(list.__getitem__, A, p)) for p in permutations(range(len(A))))


def is_definite(A):
    minors = [det([row[:k] for row in A[:k]]) for k in range(1, len(A) + 1)]
    return list(map(list, zip(*A, strict=True))) == A and min(minors) > 0


def less(A, value):
    return [[a - value * (i == j) for j, a in enumerate(row)] for i, row in enumerate(A)]


@quick
@given(hs.distributions(), hs.distributions(1), hs.distributions(3, positive=True))
def test_distributions(any_one, certain, positive):
    assert sum(any_one) == sum(positive) == 1 and min(any_one) >= 0 < min(positive)
    assert (certain, len(positive)) == ([1], 3)


@quick
@given(hs.numbers(), hs.positives(), hs.probabilities(inner=True), hs.matrices(2, 3))
def test_numbers(x, positive, p, A):
    assert abs(x) <= 8 and hs.as_floats([x, A]) == [x, A] and positive > 0 < p < 1
    assert list(map(len, A)) == [3, 3]


@quick
@given(hs.positive_definite())
def test_positive_definite(A):
    assert is_definite(A)
    assert normal_density(mean := [0] * len(A), mean, hs.as_floats(A)) > 0


@quick
@given(st.sampled_from([1, F(7, 2), 1e12]), st.data())
def test_the_extreme_eigenvalues_are_1_and_the_condition(condition, data):
    A, greatest = data.draw(hs.positive_definite(condition=condition)), F(condition)
    hair = F(1, 10**30)
    assert det(less(A, 1)) == det(less(A, greatest)) == 0
    assert is_definite(less(A, 1 - hair))
    assert is_definite([[-a for a in row] for row in less(A, greatest + hair)])
    assert normal_density(mean := [0] * len(A), mean, hs.as_floats(A)) > 0


@quick
@given(hs.labelled_samples(3, 2, spanning=True))
def test_each_class_spans_the_space(sample):
    X, y = sample
    for label in range(3):
        rows = [[1, *x] for x, k in zip(X, y, strict=True) if k == label]
        assert det([[sum(r[i] * r[j] for r in rows) for j in range(3)] for i in range(3)]) > 0
    assert plug_in_classifier(TrainingSet(*hs.as_floats(sample))).classes == (0, 1, 2)


@quick
@given(hs.separable_sets(), hs.separable_sets(3, 1))
def test_separable_sets(two, on_a_line):
    assert linear_separability(*two).separable
    labels = [label for _, label in sorted(zip(*on_a_line, strict=True))]
    assert labels == sorted(labels, key=labels.index) and set(labels) == {0, 1, 2}
    assert len({x for [x] in on_a_line.X}) == len(
        {(*x, k) for x, k in zip(*on_a_line, strict=True)}
    )


@quick
@given(hs.loss_tables(3, 2), hs.mixtures())
def test_loss_tables_and_mixtures(loss, mixture):
    assert conditional_risks(loss, [0, 1]) == tuple(b for _, b in loss)
    assert min(map(min, loss)) >= 0
    assert sum(mixture.weights) == 1 and all(map(is_definite, mixture.covs))
    assert log_mixture_density(mixture.means[0], *hs.as_floats(mixture)) > -30


def test_values_shrink_to_readable_ones():
    assert find(hs.distributions(), lambda p: p[0] != p[1]) == [0, 1]
    assert find(hs.positive_definite(2), lambda A: A[0][1] != 0) == [[1, 1], [1, 2]]
    assert find(hs.positive_definite(condition=100), bool) == [[100, 0], [0, 1]]
    assert find(hs.separable_sets(), bool) == ([[0], [1]], [0, 1])


@pytest.mark.parametrize(
    "strategy",
    [
        hs.points(0),
        hs.distributions(2.0),
        hs.matrices(st.just(-1)),
        hs.mixtures(True),
        hs.positive_definite(1, condition=2),
        hs.positive_definite(condition=0.5),
        hs.positive_definite(condition=float("nan")),
        hs.positive_definite(condition="2"),
        hs.separable_sets(66, 1),
    ],
)
def test_bad_sizes(strategy):
    with pytest.raises(InvalidInput, match=r"must be|has the condition"):
        find(strategy, bool)
