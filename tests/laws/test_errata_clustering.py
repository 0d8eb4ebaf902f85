"""Chapter 8 as printed is false, or undefined."""

from fractions import Fraction as F
from itertools import product

import pytest

from hahmo.notes.clustering import k_means, k_means_assignment, k_means_criterion, partition


def test_erratum_b20_the_printed_update_divides_by_zero_without_any_tie():
    X = [[F(x)] for x in (0, 1, 10, 11, 12, 20)]

    def printed_round(centres):
        for (x,) in X:
            nearest, second, _ = sorted(abs(x - m) for (m,) in centres)
            assert nearest < second
        clusters = partition(X, k_means_assignment(X, centres), 3)
        return [[sum(x for (x,) in D) / len(D)] for D in clusters]

    centres = printed_round([[0], [1], [20]])
    with pytest.raises(ZeroDivisionError):
        printed_round(centres)


def test_erratum_b20_the_result_depends_on_the_tie_rule():
    X = [[0], [2], [4]]

    assert k_means(X, [[0], [4]]) == ((1,), (4,))
    assert k_means(X, [[4], [0]]) == ((3,), (0,))


def test_erratum_b21_unequal_sizes_need_not_mislead_k_means():
    X, truth = [[0]] * 20 + [[10]], (0,) * 20 + (1,)

    assert k_means_criterion(X, truth) == 0
    for start in product([[0], [10]], repeat=2):
        assert k_means_assignment(X, k_means(X, start)) in (truth, tuple(1 - i for i in truth))
