"""Claims of chapter 3 as they are printed, each with its counterexample."""

from fractions import Fraction
from itertools import product
from math import inf

import pytest

from hahmo.notes import probability as pr
from hahmo.numeric import InvalidInput, determinant

DIE = pr.equally_likely(range(1, 7))


def test_erratum_b1_exclusive_events_can_be_independent():
    loaded = pr.FiniteSpace([1, 2, 3], [0, 0.5, 0.5])
    for P, E, F in [(DIE, [], [1]), (loaded, [1], [2])]:
        assert pr.are_exclusive([E, F])
        assert pr.are_independent(P, E, F)


def test_erratum_b2_the_printed_sum_over_a_partition_has_no_value():
    parts, E = [range(1, 7), []], [1]
    assert pr.is_partition(parts, DIE.outcomes) and DIE(E) > 0
    with pytest.raises(ZeroDivisionError):
        sum(DIE(F) * (pr.joint_probability(DIE, [E, F]) / DIE(F)) for F in parts)


def test_erratum_b2_the_printed_conditional_density_has_no_value():
    pair = pr.DiscreteLaw([[0, 0], [1, 1]], [1, 0])
    assert pair.mass([1, 1]) == pair.marginal([1]).mass([1]) == 0
    with pytest.raises(InvalidInput, match="y has probability 0"):
        pair.conditional([1], [1])


def test_erratum_b3_no_nonsingular_maps_meet_the_printed_condition():
    rows = list(product((-1, 0, 1), repeat=2))
    maps, cov = list(product(rows, rows)), [[2, 1], [1, 2]]
    independent = [(A, B) for A, B in product(maps, maps) if pr.are_independent_maps(cov, A, B)]
    assert (((1, 1), (1, 1)), ((1, -1), (1, -1))) in independent
    assert not any(determinant(A) and determinant(B) for A, B in independent)


def test_erratum_b4_a_sum_of_two_normal_variables_can_have_an_atom():
    """X is N(0, 1), S is a fair sign and Y = S X. So X + Y is 0 or 2 X."""
    signs, half = (-1, 1), Fraction(1, 2)

    def P(factor, low, high):
        """P(low <= factor X <= high)."""
        if factor == 0:
            return int(low <= 0 <= high)
        return pr.normal_probability(*sorted([low / factor, high / factor]), 0, 1)

    for y in (-3, -0.5, 0, 1, 2):
        assert sum(half * P(s, -inf, y) for s in signs) == pr.normal_cdf(y, 0, 1)
    assert sum(half * P(1 + s, 0, 0) for s in signs) == half
    # The normal law with the sum's mean and variance gives that point nothing, as they all do.
    assert pr.normal_probability(0, 0, 0, 2**0.5) == 0
