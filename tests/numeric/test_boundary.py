"""The number model, as a caller meets it."""

import math
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from typing import Annotated

import mpmath
import pytest

import hahmo
from hahmo.crosscheck.arguments import leaves, mapped
from hahmo.notes.decision import gaussian_discriminant, gaussian_posteriors
from hahmo.notes.estimation import (
    TrainingSet,
    euclidean_distance,
    ml_covariance,
    ml_mean,
    plug_in_classifier,
)
from hahmo.notes.probability import normal_density, posteriors
from hahmo.numeric import Callback, InvalidInput, Number, formula
from hahmo.numeric.readers import Kind
from hahmo.numeric.rounding import to_float
from opaque import Opaque

X, Y = [[0], [1], [3], [5], [8], [9]], [0, 0, 0, 1, 1, 1]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ([[0], [0], [1]], 1 / 3),
        (((0.0,), (0,), ("1",)), 1 / 3),
        ([[0], [0.0], [Fraction(1)]], Fraction(1, 3)),
        ([[0], [0], [Decimal("0.1")]], Fraction(1, 30)),
        ((range(k, k + 1) for k in (0, 0, 1)), 1 / 3),
        ([[1e308], [1e308], [1e308]], 1e308),
        ([[2**53 + 1], [1.0], [-(2**53)]], 2 / 3),
        ([[mpmath.mpf(0)], [0], [mpmath.mpf(-1)]], -1 / 3),
    ],
)
def test_the_result_follows_the_input(rows, expected):
    [mean] = ml_mean(rows)
    assert (mean, type(mean)) == (expected, type(expected))


def test_fractions_give_a_float_only_where_the_value_is_irrational():
    assert repr(euclidean_distance([Fraction(0), 0], [1, 1])) == repr(math.sqrt(2))
    third = Fraction(1, 3)
    assert gaussian_posteriors([0], [[-1], [1]], [[[1]]] * 2, [third, 2 * third]) == (
        third,
        2 * third,
    )


def test_bayes_rule_holds_where_every_likelihood_underflows():
    assert posteriors([0.5, 0.5], ["1e-2000", "3e-2000"]) == (0.25, 0.75)


def test_a_prior_of_zero():
    assert gaussian_discriminant([0], [0], [[1]], 0) == -math.inf
    classifier = plug_in_classifier(TrainingSet(X, Y), priors=[0, 1])
    assert (classifier([0]), classifier.posteriors([0])) == ((1, (1,)), (0, 1))


def test_floats_may_miss_a_condition_in_their_last_bits_and_exact_numbers_may_not():
    assert posteriors([0.1] * 10, [1] * 10) == (0.1,) * 10
    assert posteriors([1 / 3] * 3, [1] * 3) == (1 / 3,) * 3
    uneven = [[2, 1 - 2**-52], [1 + 2**-52, 2]]
    assert normal_density([1, 0], [0, 0], uneven) == normal_density(
        [1, 0], [0, 0], [[2, 1], [1, 2]]
    )
    for covs in ([uneven, [[2, 1], [1, 2]]], [[[2, 1], [1, 2]], uneven]):
        assert gaussian_posteriors([1, 0], [[0, 0]] * 2, covs, [0.5, 0.5]) == (0.5, 0.5)
    with pytest.raises(InvalidInput, match="sum to 1"):
        posteriors([Fraction(0.1)] * 10, [1] * 10)
    with pytest.raises(InvalidInput, match="not symmetric"):
        normal_density([1, 0], [0, 0], mapped(Fraction, uneven))


def test_digits_ignore_mpmaths_precision_and_other_threads():
    with mpmath.workdps(5), hahmo.digits(200), ThreadPoolExecutor(1) as pool:
        density = normal_density([1000], [0], [[1]])
        assert pool.submit(normal_density, [1000], [0], [[1]]).result() == 0.0
        assert mpmath.mp.dps == 5
    with mpmath.workdps(250):
        assert abs(density / mpmath.npdf(1000) - 1) < mpmath.mpf(10) ** -200
    assert type(normal_density([0], [0], [[1]])) is float


def test_threads_can_share_a_model():
    classifier = plug_in_classifier(TrainingSet(X, Y))

    def ask(n):
        with hahmo.digits(n):
            return classifier.posteriors([4])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, range(10, 400, 10))) == list(map(ask, range(10, 400, 10)))


def test_a_model_keeps_exact_parameters_and_remembers_its_fractions():
    far = plug_in_classifier(TrainingSet([[10**20 + x] for [x] in X], Y))
    assert far.posteriors([10**20 + 4]) == plug_in_classifier(TrainingSet(X, Y)).posteriors([4])
    assert far.means == ((1e20,), (1e20,))
    exact = plug_in_classifier(TrainingSet(mapped(Fraction, X), Y))
    assert exact.means == ((Fraction(4, 3),), (Fraction(22, 3),))
    with pytest.raises(AttributeError):
        exact.means = [[0], [1]]


def test_a_used_model_can_be_pickled():
    rows = [[(i * i * j + i // (j + 1)) % 101 for j in range(10)] for i in range(60)]
    classifier = plug_in_classifier(TrainingSet(rows, [0, 1] * 30))
    before = classifier.posteriors(rows[0])
    assert pickle.loads(pickle.dumps(classifier)).posteriors(rows[0]) == before


def test_generators_round_what_they_yield_and_leave_the_caller_outside():
    @formula()
    def thirds(x: Number):
        yield ml_mean([[x], [0], [0]])[0] * 3
        yield x / 3

    steps = thirds(0.1)
    assert next(steps) == 0.1
    assert type(ml_mean([[1]])[0]) is float
    assert list(steps) == [0.1 / 3]


def test_callbacks_run_outside_the_boundary():
    @formula()
    def tripled(f: Annotated[object, Callback(Kind(""))], x: Number):
        return 3 * f(x / 3)

    seen = []
    assert tripled(lambda x: seen.append(x) or ml_mean([[x]])[0], 0.75) == 0.75
    assert repr(seen) == "[0.25]"
    with pytest.raises(InvalidInput, match="the result of f is NaN"):
        tripled(lambda x: math.nan, 1)


def _qda_posteriors(X, x):
    return plug_in_classifier(TrainingSet(X, Y)).posteriors(x)


COV = [[2, 1], [1, 3]]


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (posteriors, [[0.25, 0.75], [2, 5]]),
        (ml_covariance, [[[1, 2], [4, 3], [0, 7]]]),
        (euclidean_distance, [[1, 2], [4, 3]]),
        (normal_density, [[1, 2], [0, 5], COV]),
        (gaussian_discriminant, [[1, 2], [0, 5], COV, 0.25]),
        (gaussian_posteriors, [[1, 2], [[0, 5], [1, 1]], [COV, COV], [0.25, 0.75]]),
        (_qda_posteriors, [X, [4]]),
    ],
)
def test_formulas_run_on_symbols_unchanged(function, arguments):
    symbolic = function(*mapped(lambda x: Opaque(Fraction(x)), arguments))
    assert [to_float(x.value) for x in leaves(symbolic)] == list(leaves(function(*arguments)))


def test_importing_loads_neither_mpmath_nor_hypothesis():
    code = "import sys, hahmo, hahmo.notes.estimation as e; e.ml_mean([[1]]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"mpmath", "hypothesis", "numpy", "tqdm"}.intersection(loaded)
