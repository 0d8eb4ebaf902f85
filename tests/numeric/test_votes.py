from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import sqrt
from hahmo.numeric.rounding import to_float
from hahmo.numeric.votes import winning_chances


@given(st.lists(st.integers(0, 5), min_size=1, max_size=4).filter(any), st.integers(1, 5))
def test_the_chances_are_those_of_all_sequences_of_votes(weights, k):
    P, labels = [Fraction(w, sum(weights)) for w in weights], range(len(weights))
    expected = [0] * len(P)
    for votes in product(labels, repeat=k):
        expected[max(labels, key=votes.count)] += prod(weights[i] for i in votes)
    assert list(winning_chances(P, k)) == [Fraction(w, sum(weights) ** k) for w in expected]


def test_irrational_probabilities():
    P = sqrt(Fraction(1, 2))
    assert to_float(winning_chances([1 - P, P], 2)[1]) == 0.5
