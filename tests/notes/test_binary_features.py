"""Section 4.7, against enumeration in exact fractions."""

import random
from fractions import Fraction as F
from itertools import pairwise, product
from math import comb, inf, log, prod

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hahmo
from hahmo.notes import decision as ch4
from hahmo.numeric import InvalidInput, formula, ln

Q1, Q2, HALF = F(3, 10), F(1, 5), F(1, 2)
twelfths = st.fractions(0, 1, max_denominator=12)
chances = st.one_of(st.floats(0, 1), st.sampled_from([0.0, 1.0, 0.25, 0.75, 5e-324, 1 - 2**-53]))


def likelihood(x, q):
    return prod(F(p) ** b * (1 - F(p)) ** (1 - b) for b, p in zip(x, q, strict=True))


def masses(d, q):
    return [comb(d, k) * F(q) ** k * (1 - F(q)) ** (d - k) for k in range(d + 1)]


def overlap(d, q1, q2):
    return sum(map(min, masses(d, q1), masses(d, q2))) / 2


def test_example_binomial_curve():
    expected = (F(9, 20), F(17, 40), F(831, 2000), F(1661, 4000), F(39547, 100000))
    curve = ch4.binomial_error_curve(100, Q1, Q2)
    assert curve[:5] == expected
    assert curve[19] == F(607859514974932597, 2000000000000000000)
    assert all(a > b for a, b in pairwise(curve))
    thresholds = [ch4.binomial_threshold(d, Q1, Q2) for d in (1, 4, 5, 9, 13, 17, 50, 100)]
    assert thresholds == [0, 0, 1, 2, 3, 4, 12, 24]
    assert ch4.binomial_error(1000, "0.3", "0.2") == 1.1956934478511756e-4


def test_example_half_threshold_example():
    errors = [ch4.threshold_error(d // 2, d, Q1, Q2) for d in range(1, 121)]
    assert errors[:5] == [F(9, 20), F(19, 40), F(111, 250), F(1887, 4000), F(22371, 50000)]
    assert errors[19] == F(1966837194532803509, 4000000000000000000)
    assert [a < b for a, b in pairwise(errors)] == [d % 2 == 1 for d in range(1, 120)]
    assert ch4.threshold_error(500, 1000, 0.3, 0.2) == 0.5


def test_erratum_a3():
    laws = [([F(3, 5)], F(1, 5)), ([F(2, 5)], F(4, 5))]
    assert [ch4.bernoulli_discriminant([1], *law) for law in laws] == [F(3, 25), F(8, 25)]
    g = [ch4.linear_discriminant([1], *ch4.bernoulli_weights(*law)) for law in laws]
    assert g == pytest.approx([log(3 / 25), log(8 / 25)])


def test_erratum_a4():
    assert [sum(ch4.count_probability(k, d, Q1) for k in range(d + 1)) for d in (1, 2, 3)] == [
        1
    ] * 3


def test_erratum_a5():
    assert sum(ch4.bernoulli_likelihood(x, [Q1, Q1]) for x in product((0, 1), repeat=2)) == 1


def test_erratum_b5():
    assert ch4.binomial_error_curve(4, F(7, 10), Q1) == (Q1, Q1, F(27, 125), F(27, 125))


def test_erratum_b7():
    assert ch4.bernoulli_likelihood([0], [0]) == 1
    with pytest.raises(InvalidInput, match=r"q\[0\] is 0, but must lie strictly"):
        ch4.bernoulli_log_discriminant([0], [0], 0.5)


def test_erratum_c1():
    assert ch4.threshold_error(0, 1, Q1, Q2) == F(9, 20)


def test_fault_bernoulli_alpha_zero():
    assert ch4.bernoulli_posteriors([1, 1], [[1, "1/2"], ["1/3", "2/3"]], ["2/5", "3/5"]) == (
        0.6,
        0.4,
    )


def test_fault_bernoulli_denominator():
    q = [["3/4", "1/2"], ["2/5", "3/5"], ["1/3", "1/3"]]
    truth = (0.5164498852333588370313695, 0.3305279265493496557000765, 0.1530221882172915072685539)
    assert ch4.bernoulli_posteriors([1, 0], q, ["1/3", "1/2", "1/6"]) == truth


def test_fault_binomial_log_tail():
    log_tail = formula()(lambda: ln(ch4.count_cdf(38, 2000, HALF)))
    assert log_tail() == -1200.762446462183780915623


@given(st.integers(1, 8), chances, chances)
def test_binomial_error_is_correctly_rounded(d, q1, q2):
    assert ch4.binomial_error(d, q1, q2) == float(overlap(d, q1, q2))


@given(twelfths, twelfths)
def test_the_curve_is_exact(q1, q2):
    exact = tuple(overlap(d, q1, q2) for d in range(1, 13))
    assert ch4.binomial_error_curve(12, q1, q2) == exact
    assert ch4.binomial_error_curve(12, str(q1), str(q2)) == tuple(map(float, exact))


@given(st.integers(1, 20), twelfths, twelfths)
def test_the_threshold_is_the_last_count_that_goes_to_the_second_class(d, a, b):
    if a != b:
        q2, q1 = sorted([a, b])
        pairs = enumerate(zip(masses(d, q1), masses(d, q2), strict=True))
        assert ch4.binomial_threshold(d, q1, q2) == min(k for k, (p, r) in pairs if p > r) - 1


@given(st.integers(-1, 8), st.integers(1, 6), twelfths, twelfths)
def test_the_error_of_any_threshold(t, d, q1, q2):
    right = sum(masses(d, q2)[: t + 1]) + sum(masses(d, q1)[t + 1 :])
    assert ch4.threshold_error(t, d, q1, q2) == 1 - F(right) / 2


def test_an_error_below_the_range_of_floats_keeps_its_digits():
    with hahmo.digits(30):
        found = ch4.binomial_error(2001, "0.99", "0.01")
    with mpmath.workdps(50):
        top = sum(comb(2001, k) * 99**k for k in range(1001))
        assert abs(found / (mpmath.mpf(top) / 100**2001) - 1) < 1e-30


@pytest.mark.parametrize("d", [1, 5, 40, 400])
def test_posteriors_are_correctly_rounded(d):
    draw = random.Random(d)
    q = [[draw.random() ** 8 for _ in range(d)] for _ in range(3)]
    x, priors = [draw.randrange(2) for _ in range(d)], [0.125, 0.5, 0.375]
    joint = [F(P) * likelihood(x, row) for P, row in zip(priors, q, strict=True)]
    assert ch4.bernoulli_posteriors(x, q, priors) == tuple(float(p / sum(joint)) for p in joint)


def test_a_tie_between_long_products_is_known():
    q = [j / 301 for j in range(1, 301)]
    assert ch4.BernoulliClassifier([0, 1], [q, q[::-1]], [0.5, 0.5])([True] * 300).admissible == (
        0,
        1,
    )


def test_the_linear_forms_are_the_logarithm():
    q, priors = [[0.1, 0.7, 0.5], [0.6, 0.2, 0.9]], [0.25, 0.75]
    for x in product((0, 1), repeat=3):
        g = [log(P * likelihood(x, row)) for P, row in zip(priors, q, strict=True)]
        assert ch4.bernoulli_log_discriminant(x, q[0], 0.25) == pytest.approx(g[0])
        weights = ch4.bernoulli_two_class_weights(q, priors)
        assert ch4.linear_discriminant(x, *weights) == pytest.approx(g[0] - g[1])
    assert ch4.bernoulli_two_class_weights(q, [1, 0]).w0 == inf


@given(st.lists(st.tuples(twelfths, twelfths, twelfths), min_size=1, max_size=4))
def test_the_bayes_error_by_enumeration(columns):
    q, priors = list(zip(*columns, strict=True)), [HALF, Q1, Q2]
    laws = list(zip(priors, q, strict=True))
    space = product((0, 1), repeat=len(columns))
    exact = 1 - sum(max(P * likelihood(x, row) for P, row in laws) for x in space)
    assert ch4.bernoulli_bayes_error(q, priors) == exact
    rule = ch4.BernoulliClassifier([0, 1, 2], q, priors)
    assert ch4.classification_error(ch4.bernoulli_problem(q, priors), rule) == exact


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (ch4.bernoulli_posteriors, ([0.5], [[0.5]], [1]), r"x\[0\] is 0.5, but must be 0 or 1"),
        (ch4.bernoulli_posteriors, ([1], [[1.5]], [1]), r"q\[0\]\[0\] is 1.5"),
        (ch4.bernoulli_posteriors, ([1], [[0]], [1]), "the evidence is 0"),
        (ch4.bernoulli_posteriors, ([1, 0], [[0.5]], [1]), "q is for 1 feature"),
        (ch4.bernoulli_two_class_weights, ([[0.5]], [1]), "q must have 2 rows"),
        (ch4.bernoulli_bayes_error, ([[0.5] * 17], [1]), "q has 17 features"),
        (ch4.binomial_error, (0, 0.3, 0.2), "d is 0"),
        (ch4.binomial_error, (10**6, 0.3, 0.2), "from 1 to 100000"),
        (ch4.binomial_error, (3, 0.3, -0.2), "q2 is -0.2"),
        (ch4.binomial_threshold, (3, 0.2, 0.3), "must exceed q2"),
        (ch4.count_probability, (4, 3, 0.2), "k is 4"),
    ],
)
def test_bad_input(function, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        function(*arguments)


def test_the_posteriors_of_a_classifier():
    # The joint masses of x = (1, 0) are 1/4 * 1/2 * 3/4 and 3/4 * 1/4 * 1/2.
    q = [[HALF, F(1, 4)], [F(1, 4), HALF]]
    classifier = ch4.BernoulliClassifier(["a", "b"], q, [F(1, 4), F(3, 4)])
    assert classifier.posteriors([1, 0]) == (HALF, HALF)
    assert classifier.posteriors([0, 1]) == (F(1, 10), F(9, 10))
