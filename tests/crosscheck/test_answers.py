"""Every operation through `compute`, on a case that can be checked by hand."""

import json
from math import e, inf, log, pi, sqrt

import mpmath
import pytest

import hahmo
from hahmo.crosscheck.answers import ANSWERS, reply
from hahmo.crosscheck.arguments import leaves

NORMAL = {"x": [2], "mean": [0], "cov": [[4]]}
POINTS = {"a": [0, 0], "b": [3, 4]}
LINE = {"X": [[0], [1], [4]], "x": [0]}
MIXTURE = {"weights": [0.5, 0.5], "means": [[-1], [1]], "covs": [[[1]], [[1]]]}
TWO = {"X": [[1], [-1]], "y": ["a", "b"]}
WINDOWS = (1 + e**-0.5 + e**-8) / 3 / sqrt(2 * pi)

CASES = {
    "posterior": ({"priors": [0.25, 0.75], "likelihoods": [3, 1]}, [0.5, 0.5]),
    "conditional-risk": ({"loss": [[0, 8], [4, 0], [1, 1]], "posteriors": [0.75, 0.25]}, [2, 3, 1]),
    "normal-pdf": (NORMAL, 1 / sqrt(8 * pi * e)),
    "normal-logpdf": (NORMAL, -log(8 * pi * e) / 2),
    "gaussian-discriminant": (NORMAL | {"prior": 0.5}, -log(32 * pi * e) / 2),
    "gaussian-posterior": (
        {"x": [0], "means": [[0], [0]], "covs": [[[1]], [[9]]], "priors": [0.5, 0.5]},
        [0.75, 0.25],
    ),
    "bernoulli-posterior": (
        {"x": [1, 0], "q": [[0.5, 0.25], [0.25, 0.5]], "priors": [0.5, 0.5]},
        [0.75, 0.25],
    ),
    "binomial-error": ({"d": 2, "q1": "0.3", "q2": "0.2"}, 0.425),
    "mean": ({"X": [[1, 2], [3, 8]]}, [2, 5]),
    "covariance": ({"X": [[1, 2], [3, 8]]}, [[1, 3], [3, 9]]),
    "histogram": ({"values": [0, 1, 3, 9], "edges": [0, 1, 3]}, [0.25, 0.25]),
    "hypercube-density": (LINE | {"h": 2}, 1 / 3),
    "parzen-density": (LINE | {"h": 1}, WINDOWS),
    "parzen-logdensity": (LINE | {"h": 1}, log(WINDOWS)),
    "knn-density": (LINE | {"k": 3}, 1 / 8),
    "euclidean": (POINTS, 5),
    "chebyshev": (POINTS, 4),
    "minkowski": (POINTS | {"p": 3}, 91 ** (1 / 3)),
    "mahalanobis": (POINTS | {"cov": [[9, 0], [0, 16]]}, sqrt(2)),
    "perceptron": (TWO, [0, 2]),
    "multiclass-perceptron": ({"X": [[-2], [2]], "y": [0, 1]}, [[1, -2], [-1, 2]]),
    "least-squares": ({"A": [[1, 1], [1, 1]], "b": [1, 3]}, [1, 1]),
    "confusion-matrix": (
        {"true": [0, 0, 1], "predicted": [0, 2, 1]},
        [[1, 0, 0], [0, 1, 0], [1, 0, 0]],
    ),
    "kmeans": (
        {"X": [[0], [1], [2], [10], [11], [15]], "centres": [[1], [11], [100]]},
        [[1], [12], [100]],
    ),
    "mixture-logpdf": (MIXTURE | {"x": [0]}, -log(2 * pi * e) / 2),
    "em-step": (
        {"X": [[0], [2]], "weights": [1], "means": [[9]], "covs": [[[5]]]},
        [[1], [[1]], [[[1]]]],
    ),
}

# Mirrored classes of variance 2/3 about -2 and 2. At 1 the squared distances differ by 8.
MIRRORED = {"X": [[3], [2], [1], [-1], [-2], [-3]], "y": [7, 7, 7, 3, 3, 3]}
SETTINGS = {"knn": {"k": 3}, "parzen": {"h": 1}}
ODDS = dict.fromkeys(["lda", "qda", "naive-bayes"], e**6)
ODDS |= {"knn": 2, "parzen": (1 + e**-0.5 + e**-2) / (e**-2 + e**-4.5 + e**-8)}
for name in ["nearest-mean", *ODDS]:
    given = MIRRORED | SETTINGS.get(name, {})
    CASES[name] = (given | {"Q": [[1], [-5]]}, [7, 3])
    far = given | {"X": [[x + 9 * x / abs(x)] for [x] in given["X"]]}
    CASES[f"{name}-leave-one-out"] = (far, given["y"])
    if odds := ODDS.get(name):
        shares = [1 / (1 + odds), odds / (1 + odds)]
        at = given | {"Q": [[0.9 if name == "knn" else 1]]}
        CASES[f"{name}-posterior"] = (at, [shares])
        CASES[f"{name}-log-posterior"] = (at, [list(map(log, shares))])


@pytest.mark.parametrize("operation", ANSWERS)
def test_by_hand(operation):
    arguments, expected = CASES[operation]
    result = hahmo.compute(operation, **arguments)
    assert list(leaves(result)) == pytest.approx(list(leaves(expected)), rel=1e-13)
    assert repr(result).count("[") == repr(expected).count("[")
    assert json.loads(json.dumps(result)) == result


def test_decisions_list_every_admissible_answer():
    assert reply("knn", {"X": [[1], [-1]], "y": [7, 3], "Q": [[0]], "k": 1}) == {
        "result": [7],
        "admissible": [[3, 7]],
    }
    assert hahmo.compute("knn-log-posterior", **TWO, Q=[[1]], k=1) == [[0, -inf]]


def test_leaving_out_a_whole_class_keeps_the_other_priors_in_proportion():
    X, y = [[-2], [-1], [1], [2], [0]], [0, 0, 1, 1, 2]
    for priors, last in [([0.25, 0.5, 0.25], [1]), ([0.25, 0.25, 0.5], [0, 1])]:
        found = reply("parzen-leave-one-out", {"X": X, "y": y, "h": 1, "priors": priors})
        assert found["admissible"][-1] == last


def test_digits_of_a_log_posterior_that_is_all_but_zero(hahmo_command):
    words = "compute parzen-log-posterior X=[[0],[100]] y=[0,1] Q=[[0]] h=0.0009765625 --digits 5"
    with mpmath.workdps(40):
        expected = mpmath.nstr(-mpmath.exp(-5000 * 2**20), 5, strip_zeros=False)
    assert json.loads(hahmo_command(*words.split()).stdout)["result"] == [[expected, "-5.2429e+9"]]


def test_perceptron_weights_are_refused_at_too_few_digits_to_separate(hahmo_command):
    done = hahmo_command("compute", "perceptron", "X=[[10],[11]]", "y=[0,1]", "--digits", 1)
    assert (done.returncode, "do not separate" in done.stderr) == (2, True)


def test_equal_priors_leave_the_results_floats():
    found = hahmo.compute(
        "lda-posterior", X=[[0], [2], [4], [6]], y=[0, 0, 1, 1], Q=[[3]], priors="equal"
    )
    assert repr(found) == "[[0.5, 0.5]]"
