"""Every certificate is verified here in plain Fractions, which proves the answer with it."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hahmo.numeric import matrix, vector
from hahmo.numeric.entrywise import not_positive
from hahmo.numeric.feasibility import Budget, Undecided, alternative


def verified(Y):
    answer = alternative(matrix(Y), Budget(5))
    if answer:
        assert answer.witness is None
        assert all(sum(a * x for a, x in zip(answer.weights, y, strict=True)) > 0 for y in Y)
    else:
        assert answer.weights is None and min(answer.witness) >= 0 and any(answer.witness)
        for column in zip(*Y, strict=True):
            assert sum(k * x for k, x in zip(answer.witness, column, strict=True)) == 0
    return answer.separable


entries = st.sampled_from([0, 1, -1, 2, Fraction(-1, 3), Fraction(1e-300), -(10**40), 10**40 + 1])
widths = st.integers(1, 4).map(lambda d: st.lists(entries, min_size=d, max_size=d))


@given(widths.flatmap(lambda row: st.lists(row, min_size=1, max_size=8)))
def test_the_certificate_holds(Y):
    verified(Y)


def test_degenerate_programs_end():
    draw, answers = random.Random(0), []
    for _ in range(500):
        n, d = draw.randint(1, 16), draw.randint(1, 7)
        answers.append(verified([[draw.randint(-1, 1) for _ in range(d)] for _ in range(n)]))
    assert 100 < sum(answers) < 400


def test_many_rows_and_one_that_spoils_them():
    draw = random.Random(1)
    Y = [[Fraction(draw.gauss(0, 1)) for _ in range(5)] for _ in range(400)]
    Y = [y if sum(y) > 0 else [-x for x in y] for y in Y]
    assert verified(Y)
    assert not verified([*Y, [-a - b for a, b in zip(Y[7], Y[300], strict=True)]])


def test_the_work_is_limited():
    draw = random.Random(2)
    Y = [[draw.getrandbits(30_000) - 2**29_999 for _ in range(12)] for _ in range(40)]
    with pytest.raises(Undecided, match="effort is 1"):
        alternative(matrix(Y), Budget(1))


@given(st.lists(entries, min_size=1))
def test_not_positive_equals_its_definition(v):
    assert not_positive(vector(v)) == not_positive(v) == tuple(j for j, x in enumerate(v) if x <= 0)
