"""The documented limits are the code's, and what is past them is refused at little cost."""

import json
import math
import re
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from random import Random

import mpmath
import pytest

from hahmo import InvalidInput, check, compute, digits
from hahmo.cli.compute import MAX_LINE
from hahmo.crosscheck import checker, pool, worker
from hahmo.crosscheck.calling import layouts
from hahmo.crosscheck.cases import own_data, portions
from hahmo.crosscheck.judging import excuses
from hahmo.crosscheck.subjects import driven, process
from hahmo.crosscheck.subjects.drivers import bridge
from hahmo.data import cells, features, source
from hahmo.data.numbers import MAX_PLACES
from hahmo.experiment import limits as experiment
from hahmo.laws import running
from hahmo.notes.clustering.kinds import MAX_CLUSTERS
from hahmo.notes.decision.binary import MAX_ENUMERATED
from hahmo.notes.decision.kinds import MAX_FEATURES
from hahmo.notes.estimation.likelihoods import MAX_FACTORS
from hahmo.notes.estimation.metric_axioms import MAX_POINTS
from hahmo.notes.estimation.metric_kinds import MAX_ORDER
from hahmo.notes.probability.axioms import MAX_OUTCOMES_CHECKED
from hahmo.notes.probability.continuous import MAX_DIFFERENCED
from hahmo.notes.probability.independence import MAX_EVENTS
from hahmo.numeric import SingularCovariance, limits
from hahmo.numeric.definite import LEAST_COUNTED
from hahmo.numeric.echelon import LIFT_ABOVE
from hahmo.numeric.least_squares import MAX_WORK
from hahmo.numeric.readers import WholeKind
from hahmo.numeric.reading import MAX_DIGITS
from hahmo.numeric.real import CAP_BITS

# The start of each row, and the figures in it.
FIGURES = {
    "length of a number": [MAX_DIGITS],
    "magnitude": [Fraction(1, 10**MAX_DIGITS), 10**MAX_DIGITS],
    "`digits(n)`": [MAX_DIGITS],
    "working precision": [CAP_BITS],
    "an array": [limits.MAX_PRODUCTS, limits.FLOAT_BITS],
    "features of a covariance": [limits.MAX_COVARIED, limits.MAX_FACTORED],
    "exact elimination": [limits.MAX_ELIMINATION, LEAST_COUNTED],
    "least squares": [MAX_WORK[3], MAX_WORK[5], LIFT_ABOVE],
    "entries of": [limits.MAX_ENTRIES],
    "a perceptron's": [limits.MAX_STEPS],
    "any other count": [WholeKind(0).most],
    "binomial d": [MAX_FEATURES],
    "clusters": [MAX_CLUSTERS],
    "features in the Bayes error": [MAX_ENUMERATED],
    "features in a density": [MAX_DIFFERENCED],
    "outcomes": [MAX_OUTCOMES_CHECKED, MAX_EVENTS],
    "points in a check": [MAX_POINTS],
    "rows in a likelihood": [MAX_FACTORS],
    "a finite Minkowski": [Fraction(1, MAX_ORDER), MAX_ORDER],
    "a table's file": [
        source.MAX_BYTES / 2**20,
        cells.MAX_LINES,
        cells.MAX_COLUMNS,
        cells.MAX_CELLS,
    ],
    "a table's line": [cells.MAX_LINE_LENGTH],
    "a table's numbers": [MAX_PLACES, features.MAX_DIGITS],
    "`evaluate`: classes": [experiment.MAX_CLASSES],
    "`evaluate`: `qda`": [experiment.MAX_INVERSION, experiment.SHORT],
    "a line that": [MAX_LINE / 2**20],
    "`--cases`": [checker.MAX_CASES, running.MAX_CASES],
    "`--jobs`": [pool.MAX_JOBS],
    "`--timeout`": [checker.MAX_TIMEOUT],
    "a call of": [checker.DEFAULT_TIMEOUT],
    "loading": [driven.LOADING_SECONDS],
    "a subject's result": [worker.MAX_NUMBERS, process.MAX_DEPTH, bridge.MAX_LINE / 10**6],
    "a subject's memory": [process.MAX_MEMORY / 2**30],
    "calls to find": [layouts.MAX_CALLS],
    "`check --data`: size": [portions.MAX_NUMBERS, portions.MAX_REFITTED],
    "`check --data`: classes": [own_data.MAX_CLASSES],
    "`check --data`: features": [portions.MAX_FEATURES, portions.MAX_INVERTED],
    "`check --data`: a large": [excuses.LARGE],
}


def test_each_documented_figure_is_the_codes():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8")
    table = page.partition("|---|---|---|\n")[2].partition("\n\n")[0]
    hard = check("euclidean", math.dist, cases=100).cases["hard"]["run"]
    figures, documented = FIGURES | {"`check --data`: hard": [hard]}, {}
    for of, limit, _ in (row[2:].split(" | ") for row in table.splitlines()):
        numbers = re.findall(r"(?<![\w^])\d+(?:,\d{3})*(?:e-?\d+)?", limit)
        start = next(filter(of.startswith, figures), of)
        documented[start] = [Fraction(x.replace(",", "")) for x in numbers]
    assert documented == figures


def mean_of(rows):
    return "mean", json.dumps({"X": rows})


def long_fractions():
    random = Random(0)
    return mean_of([[f"1/{random.getrandbits(14_000)}"] for _ in range(300)])


def normal(d):
    cov = [[1 + (i == j) for j in range(d)] for i in range(d)]
    return "normal-pdf", json.dumps({"x": [0] * d, "mean": [0] * d, "cov": cov})


def line(operation, **arguments):
    return lambda: (operation, json.dumps(arguments))


EXPLOSIONS = {
    "a huge exponent": (line("mean", X=[["1e999999999"]]), "10000 digits"),
    "a million digits": (lambda: ("mean", '{"X": [[' + "7" * 10**6 + "]]}"), "10000 digits"),
    "many denominators": (long_fractions, "over one denominator"),
    "a wide range": (line("mean", X=[["1e-9999", "1e9999"]] * 50_000), "too long for its array"),
    "long products": (line("covariance", X=[["1e9999"] * 500] * 2), "products of the features"),
    "a huge order": (line("minkowski", a=[1], b=[2], p=1e19), "p is"),
    "a huge d": (line("binomial-error", d=10**9, q1=0.3, q2=0.4), "to 100000"),
    "a huge k": (line("knn-density", X=[[1]], x=[0], k=10**9), "must not exceed"),
    "a huge limit": (line("perceptron", X=[[1], [2]], y=[0, 1], limit=10**9), "to 10000000"),
    "a tiny h": (line("parzen-density", X=[[1] * 999], x=[0] * 999, h="3e-9999"), "too extreme"),
    "deep JSON": (lambda: ("mean", "[" * 10**6), "nested too deeply"),
    "a wide covariance": (line("covariance", X=[[1] * 50_000] * 2), "50000 features"),
    "a wide inverse": (lambda: normal(1025), "1025 features"),
    "a vast confusion": (
        lambda: ("confusion-matrix", json.dumps(dict.fromkeys(["true", "predicted"], MANY))),
        "entries of a confusion matrix",
    ),
    "vast posteriors": (
        line("knn-posterior", X=[[0]] * 5000, y=list(range(5000)), Q=[[0]] * 5000, k=1),
        "25000000 posteriors",
    ),
}
MANY = list(range(50_000))


def capped(*words, **streams):
    """Run `compute` with 1 GiB. A refusal takes under a second; 5 allow for a slow machine."""
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    command = [sys.executable, "-m", "hahmo", "compute", *words]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, **streams)


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="caps the memory")


@on_linux
@pytest.mark.parametrize(("make", "message"), EXPLOSIONS.values(), ids=EXPLOSIONS)
def test_refusals_are_cheap(make, message):
    operation, text = make()
    done = capped(operation, input=text)
    assert (done.returncode, done.stderr) == (2, "")
    assert message in json.loads(done.stdout)["error"]


@on_linux
def test_an_endless_line_and_endless_digits_are_refused():
    with open("/dev/zero") as zeros:
        done = capped("mean", stdin=zeros)
    assert (done.returncode, done.stderr) == (2, "")
    assert "200 MiB" in json.loads(done.stdout)["error"]
    assert "from 1 to 10000" in capped("mean", "X=[[1]]", "--digits", "1000000000").stderr


def test_a_decimal_of_a_million_digits_is_refused():
    with pytest.raises(InvalidInput, match="10000 digits"):
        compute("mean", X=[[Decimal("0." + "7" * 10**6)]])


def test_floats_of_any_range_and_the_documented_long_numbers_pass():
    assert compute("mean", X=[[5e-324, 1e308, 1]] * 20_000) == [5e-324, 1e308, 1]
    assert compute("mean", X=[["1e-9999"]] + [[2700]] * 2699) == [2699]
    assert compute("chebyshev", a=["1e-9999", "1e9999"] + [0] * 668, b=[0] * 670) == math.inf


def test_a_tiny_window_in_many_features_is_cheap():
    d = 1000
    got = compute("parzen-logdensity", X=[[0] * d], x=[0] * d, h="1e-9999")
    assert got == pytest.approx(d * (9999 * math.log(10) - math.log(2 * math.pi) / 2), rel=1e-14)


def test_naive_bayes_takes_more_features_than_a_covariance():
    """Both classes have the variances s^2, and the means 0 and 2 s."""
    random = Random(0)
    s = [random.getrandbits(40) + 1 for _ in range(limits.MAX_COVARIED + 1)]
    X, y = [[k * a for a in s] for k in (-1, 1, 1, 3)], [0, 0, 1, 1]
    Q = [[2 * s[0], *s[1:]], s]
    [shares, tied] = compute("naive-bayes-posterior", X=X, y=y, Q=Q)
    assert shares == pytest.approx([1 / (1 + math.e**2), 1 / (1 + math.e**-2)], rel=1e-15)
    assert tied == [0.5, 0.5]


@pytest.mark.parametrize("coupling", [0, 1], ids=["diagonal", "full"])
def test_long_entries_are_enclosed_rightly(coupling):
    a, b, x, y = Fraction(3**9000, 5**6140), Fraction(7**5000, 11**4055), 3, 5
    det = a * b - coupling
    form = (b * x * x - 2 * coupling * x * y + a * y * y) / det
    got = compute("normal-logpdf", x=[x, y], mean=[0, 0], cov=[[a, coupling], [coupling, b]])
    assert got == pytest.approx(-(form + math.log(det)) / 2 - math.log(2 * math.pi), rel=1e-14)


def test_a_feature_that_is_a_rounded_sum_needs_no_elimination(monkeypatch):
    random = Random(0)
    rows = [[random.gauss(0, 1) for _ in range(9)] for _ in range(30)]
    X = [[*row, sum(row)] for row in rows]
    arguments = {"X": X, "y": [0, 1] * 15, "Q": X[:3]}
    eliminated = compute("qda-log-posterior", **arguments)
    monkeypatch.setattr("hahmo.numeric.definite.QUICK_ELIMINATION", 0)
    monkeypatch.delattr("hahmo.numeric.definite.Symmetric.triangle")
    assert compute("qda-log-posterior", **arguments) == eliminated


@pytest.mark.parametrize(("copied", "message"), [(1, "features 1, 2 are"), (11, "limit of work")])
def test_a_singular_covariance_past_the_limit_is_refused(copied, message):
    random = Random(0)
    X = [[random.getrandbits(6000) for _ in range(12)] for _ in range(14)]
    for row in X:
        row[copied] = row[0]
    with pytest.raises(SingularCovariance, match=message):
        compute("qda", X=X, y=[0] * 14, Q=X[:1])


def test_fractions_give_floats_where_elimination_is_past_the_limit(monkeypatch):
    cov = [[Fraction(1 + (i == j)) for j in range(9)] for i in range(9)]
    arguments = {"a": [2] + [0] * 8, "b": [0, 2] + [0] * 7, "cov": cov}
    monkeypatch.setattr("hahmo.numeric.definite.MAX_ELIMINATION", 0)
    assert compute("mahalanobis", **arguments) == math.sqrt(8)
    with digits(1000), pytest.raises(InvalidInput, match="needs exact elimination"):
        compute("mahalanobis", **arguments)


@on_linux
def test_many_digits_of_a_huge_whole_exponent_are_cheap():
    """The density is exp(-x^2 / 2) / sqrt(2 pi), and its first digits come from its logarithm."""
    done = capped("normal-pdf", 'x=["1e2000"]', "mean=[0]", "cov=[[1]]", "--digits=5000")
    mantissa, exponent = json.loads(done.stdout)["result"].split("e")
    with mpmath.workdps(4100):
        log10 = (-mpmath.mpf(10**4000) - mpmath.log(2 * mpmath.pi)) / 2 / mpmath.log(10)
        assert int(exponent) == int(mpmath.floor(log10))
        assert float(mantissa) == pytest.approx(float(10 ** mpmath.frac(log10)), rel=1e-15)
