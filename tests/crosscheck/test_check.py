import math
import pickle
import statistics
from functools import partial

import pytest

import hahmo
from hahmo.crosscheck.checker import Checker
from hahmo.data.faulty import one_pass_covariance
from hahmo.testing import assert_agrees


def unbiased(X):
    columns = list(zip(*X, strict=True))
    return [[statistics.covariance(u, v) for v in columns] for u in columns]


def test_a_convention_is_a_finding_until_accepted():
    result = hahmo.check("covariance", unbiased)
    assert (result.verdict, result.cause, result.conventions) == (
        "convention",
        "n-minus-1",
        ["n-minus-1"],
    )
    assert not result
    assert_agrees("covariance", unbiased, accept=["n-minus-1"])
    with pytest.raises(AssertionError, match=r"Convention \[n-minus-1\]"):
        assert_agrees("covariance", unbiased, accept=["ridge"])


def test_the_counterexample_is_true_and_its_code_runs():
    example = hahmo.check("covariance", "hahmo.data.faulty:one_pass_covariance").counterexample
    [[a], [b]] = example.arguments["X"]
    assert example.expected == [[(a - b) ** 2 / 4]] != example.got
    *setup, call = example.code.splitlines()
    exec("\n".join(setup), names := {})
    assert eval(call, names) == example.got


def test_several_faults_are_listed_gravest_first():
    def subject(X):
        if len(X[0]) == 1 and len(X) > 5:
            raise IndexError("one feature")
        return [[s * len(X) / (len(X) - 1) for s in row] for row in one_pass_covariance(X)]

    findings = hahmo.check("covariance", subject).findings
    assert [(f.verdict, f["cause"]) for f in findings] == [
        ("inaccurate", "cancellation"),
        ("raises", None),
        ("convention", "n-minus-1"),
    ]


def test_a_fixed_threshold_depends_on_units():
    def guarded(priors, likelihoods):
        joint = [P * p for P, p in zip(priors, likelihoods, strict=True)]
        return [x / max(sum(joint), 1e-100) for x in joint]

    result = hahmo.check("posterior", guarded)
    assert (result.verdict, result.cause) == ("inaccurate", "depends-on-units")


def test_the_order_of_the_arguments_is_found_and_said():
    def swapped(S, m, v):
        return hahmo.compute("normal-pdf", x=v, mean=m, cov=S)

    result = hahmo.check("normal-pdf", swapped, cases=20)
    assert result.verdict == "agrees"
    assert result.called_as.startswith("swapped(cov, ")
    assert hahmo.check("euclidean", lambda *, b, a: math.dist(a, b)).called_as == "f(a=a, b=b)"


@pytest.mark.parametrize(
    "subject",
    [
        lambda priors, likelihoods: [P / sum(priors) for P in priors],
        lambda u, v: [P / sum(u) for P in u],
    ],
)
def test_swapping_the_arguments_makes_up_no_cause(subject):
    result = hahmo.check("posterior", subject)
    assert (result.cause, result.called_as) == (None, "f(priors, likelihoods)")


def _logpdf(x, mean, cov):
    return hahmo.compute("normal-logpdf", x=x, mean=mean, cov=cov)


@pytest.mark.parametrize(
    ("operation", "subject"),
    [
        (
            "euclidean",
            lambda a, b: (
                0 if all(map(partial(math.isclose, rel_tol=1e-5), a, b)) else math.dist(a, b)
            ),
        ),
        (
            "euclidean",
            lambda a, b: math.dist(*([max(-1e6, min(x, 1e6)) for x in p] for p in (a, b))),
        ),
        ("normal-logpdf", lambda x, mean, cov: max(_logpdf(x, mean, cov), -2500)),
    ],
)
def test_a_threshold_on_large_numbers_is_neither_cancellation_nor_underflow(operation, subject):
    result = hahmo.check(operation, subject)
    assert result.verdict == "inaccurate"
    assert not {"cancellation", "underflow"}.intersection(f.cause for f in result.findings)


@pytest.mark.parametrize("answer", [None, "1.0", math.nan, 1j, [1, [2]], {"d": 1}, 10**400])
def test_nonsense_is_a_finding_with_no_cause(answer):
    result = hahmo.check("euclidean", lambda a, b: answer, cases=10)
    assert result.verdict in ("differs", "raises")
    assert result.cause is None
    assert "Cause unknown" in str(result)


def test_an_error_that_cannot_be_printed_is_still_a_finding():
    class Mute(Exception):
        def __str__(self):
            return self.message

    def subject(a, b):
        raise Mute

    result = hahmo.check("euclidean", subject, cases=10)
    assert (result.verdict, result.counterexample.error) == ("raises", "Mute")


def test_no_ridge_is_tried_on_answers_that_underflow():
    def subject(x, mean, cov):
        density = hahmo.compute("normal-pdf", x=x, mean=mean, cov=cov)
        return _logpdf(x, mean, cov) if density else -math.inf

    checker = Checker("normal-logpdf", cases=60)
    assert checker.check(subject).cause == "underflow"
    assert not any(judge.slips for judge in checker._memo.judges.values())


def test_a_second_subject_needs_no_new_case_or_true_answer(monkeypatch):
    checker = Checker("covariance", cases=30)
    first = checker.check(unbiased)
    monkeypatch.delattr("hahmo.crosscheck.cases.generated._draw")
    monkeypatch.delattr("hahmo.crosscheck.judging.truth.Truth._oracle")
    assert checker.check(unbiased) == first


def test_a_checker_with_a_table_can_be_sent_to_a_spawned_process():
    checker = Checker("euclidean", data="iris", cases=10)
    assert pickle.loads(pickle.dumps(checker)).check(math.dist) == checker.check(math.dist)


def test_a_check_inside_digits_is_the_same_check():
    with hahmo.digits(3):
        assert hahmo.check("euclidean", math.dist)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"call": "f(a,"}, "not a Python expression"),
        ({"call": "f(x, y)"}, "unknown name x"),
        ({"call": "sum(a)"}, "never uses f"),
        ({"accept": ["cancellation"]}, "unknown convention"),
        ({"cases": 0}, "cases must be"),
        ({"timeout": None}, "timeout must be"),
        ({"call": len}, "call must be a text"),
        ({"timeout": math.nan}, "timeout must be"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(hahmo.InvalidInput, match=message):
        hahmo.check("euclidean", math.dist, **options)
