"""The laws for other people's code: no false alarm, and a wrong subject for each."""

import math
import random
import runpy
import sys
from pathlib import Path

import pytest
from hypothesis import Phase

from hahmo import InvalidInput
from hahmo.laws import NotJudged, run, running
from hahmo.laws.portable.duties import LAWS
from hahmo.laws.portable.examination import examining
from hahmo.notes.estimation import parzen_density

SUBJECTS = Path(__file__).with_name("subjects")
SOUND = runpy.run_path(SUBJECTS / "sound.py")
ORDERS = "row-order feature-order label-order"
OWED = {
    "NearestMean": f"shift scale {ORDERS}",
    "knn": f"shift scale {ORDERS}",
    "majority": ORDERS,
    "stump": f"shift scale unit {ORDERS}",
    "qda": f"posteriors-sum-to shift scale unit {ORDERS}",
    "Rosenblatt": f"linear-regions {ORDERS}",
    "Subsampled": ORDERS,
    "manhattan": "metric shift scale feature-order",
    "posterior": "posteriors-sum-to scale label-order",
    "log_window": "density-integrates-to shift row-order feature-order",
    "cauchy_window": "density-integrates-to shift row-order feature-order",
    "normal": "density-integrates-to shift scale unit feature-order",
    "kmeans": "k-means",
    "em_step": f"shift {ORDERS} em",
}
WRONG = {
    "ClaimsToBeLinear": "linear-regions-convex",
    "evidence_without_priors": "posteriors-sum-to-one",
    "sigmoids": "posteriors-sum-to-one",
    "width_not_powered": "density-integrates-to-one",
    "missing_half": "density-integrates-to-one",
    "squared": "metric-axioms",
    "missing_abs": "metric-axioms",
    "qda_not_centred": "shift-invariance",
    "nearest_mean_squared_twice": "scale-invariance",
    "lda_without_covariance": "unit-invariance",
    "assumes_sorted_rows": "row-order-invariance",
    "skips_the_first_row": "row-order-invariance",
    "first_feature_only": "feature-order-invariance",
    "mean_never_reset": "label-order-invariance",
    "medians": "k-means-monotone",
    "scatter_over_all_rows": "em-monotone",
}


@pytest.fixture(scope="module")
def wrong():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(SUBJECTS)
        patch.setattr(sys, "dont_write_bytecode", True)
        return runpy.run_path(SUBJECTS / "wrong.py")


@pytest.mark.parametrize("name", OWED)
def test_sound_code_keeps_the_laws_that_it_owes(name):
    with examining(SOUND[name]) as examination:
        owed = [id for id in LAWS if id not in examination.excuses()]
        assert [id.rpartition("-")[0] for id in owed] == OWED[name].split()
        for id in owed:
            assert (verdict := examination.run(id, 4, 0)), f"\n{verdict}"


def test_every_law_has_a_wrong_subject():
    assert set(WRONG.values()) == set(LAWS)


@pytest.mark.parametrize(("name", "id"), WRONG.items())
def test_wrong_code_breaks_a_law_that_it_owes(name, id, wrong, monkeypatch):
    monkeypatch.setattr(running, "PHASES", [Phase.generate])  # shrinking takes most of the time
    with examining(wrong[name]) as examination:
        assert id not in examination.excuses()
        assert examination.run(id, 50, 0).verdict == "fails"


def test_a_counterexample_is_small_and_true(wrong):
    a, b, c = sorted(run("metric-axioms", on=wrong["squared"]).counterexample.values())
    assert (a, b, c) in [([-1], [0], [1]), ([0], [1], [2])]
    found = run("row-order-invariance", on=(f := wrong["skips_the_first_row"])).counterexample
    X, [x], h = found["X"], found["Q"], found["h"]
    assert len(X) == 2
    assert f(X, x, h) != pytest.approx(f([X[i] for i in found["order"]], x, h))


def test_a_jump_is_integrated_and_a_spike_is_not_judged():
    assert run("density-integrates-to-one", on=SOUND["hypercube"], cases=2)
    with pytest.raises(NotJudged, match="too peaked"):
        run("density-integrates-to-one", on=SOUND["narrow_window"], cases=1)


def test_a_subject_may_call_hahmo_and_a_named_law_runs_on_hahmo():
    assert run("scale-invariance", on=lambda X, x, h: parzen_density(X, x, h), cases=2)
    assert run("unit-invariance", cases=2).cases == 6  # lda, qda and the normal density


def test_a_law_that_got_no_answer_does_not_hold():
    def picky(a, b):
        return math.dist(a, b) if a == [1, 2, 4] else math.nan

    with pytest.raises(NotJudged, match="no case got an answer: it gave nan"):
        run("metric-axioms", on=picky, call="f(list(a), list(b))", cases=3)


def test_refused_cases_are_counted_apart():
    verdict = run("metric-axioms", on=lambda a, b: math.dist(a, b) + 0 * a[1], cases=10)
    assert verdict.cases > 0 < verdict.unanswered == 10 - verdict.cases
    assert "got no answer: IndexError" in str(verdict)


def test_randomness_is_not_blamed():
    rng = random.Random(0)
    with pytest.raises(NotJudged, match="vary from call to call"):
        run("row-order-invariance", on=lambda X, y, Q: [rng.choice(y) for _ in Q])
    with pytest.raises(NotJudged, match="vary from call to call"):  # not on the first, plain case
        run("metric-axioms", on=lambda a, b: math.dist(a, b) + (len(a) != 3) * rng.random())


def test_a_tie_that_no_shaking_undoes_is_not_blamed():
    def by_sign(X, y, Q):
        return [y[min(range(len(X)), key=lambda i: X[i][0] * q[0] < 0)] for q in Q]

    assert run("row-order-invariance", on=by_sign, cases=3)


def test_further_settings_excuse_a_function():
    def qda(X, y, Q, ridge=1, priors=(0.9, 0.1)):
        return SOUND["qda"](X, y, Q)

    with examining(qda) as examination:
        assert {"unit-invariance", "label-order-invariance"} <= examination.excuses().keys()


def test_code_for_lists_is_not_blamed_for_arrays():
    pytest.importorskip("numpy")

    def manhattan(a, b):
        spare = a[:]  # a copy of a list, but a view of an array
        spare[0] += len(a) == 1
        return SOUND["manhattan"](a, b)

    assert run("metric-axioms", on=manhattan, cases=5)


@pytest.mark.parametrize(
    ("id", "options", "message"),
    [
        ("em-monotone", {"on": math.dist}, "it needs an EM step"),
        ("thm-5", {"on": math.dist}, "about hahmo's own formulas"),
        ("metric-axiom", {"on": math.dist}, "Did you mean metric-axioms"),
        ("metric-axioms", {"on": 3}, "neither a function nor an estimator"),
        ("metric-axioms", {"on": math.sqrt}, "cannot tell what kind"),
        ("metric-axioms", {"on": lambda a, b: math.exp(-math.dist(a, b))}, "what kind"),
        ("metric-axioms", {"on": math.dist, "call": "f(a,"}, "SyntaxError"),
        ("metric-axioms", {"on": math.dist, "timeout": 0}, "timeout must be"),
        ("thm-5", {"call": "f"}, "needs a subject"),
        ("thm-5", {"cases": 0}, "cases must be"),
        ("thm-5", {"seed": "1"}, "seed must be"),
        ("thm5", {}, "Did you mean thm-5"),
    ],
)
def test_bad_input(id, options, message):
    with pytest.raises(InvalidInput, match=message):
        run(id, **options)


def test_a_posterior_that_zips_its_arguments_is_no_k_means():
    pytest.importorskip("numpy")

    def bayes(prior, likelihood):
        joint = [p * q for p, q in zip(prior, likelihood, strict=False)]
        return [p / sum(joint) for p in joint]

    assert run("posteriors-sum-to-one", on=bayes, cases=3)


def test_posteriors_that_underflow_far_away_are_still_judged():
    class Narrow:
        def fit(self, X, y):
            self.classes = len(set(y))

        def predict(self, Q):
            return [0] * len(Q)

        def predict_proba(self, Q):
            return [[math.nan if list(q) == [5, 10] else 1.0] * self.classes for q in Q]

    assert run("posteriors-sum-to-one", on=Narrow, cases=3).verdict == "fails"


def test_a_class_that_needs_settings_is_told_so():
    class Neighbours:
        def __init__(self, k): ...

        def fit(self, X, y): ...

    with pytest.raises(InvalidInput, match=r"argument: 'k'\. --call can give settings"):
        run("shift-invariance", on=Neighbours)


def nearest(X, y, q):
    return min(zip((math.dist(q, x) for x in X), y, strict=True))[1]


def test_a_classifier_may_take_one_point_at_a_time():
    class Nearest:
        def fit(self, X, y):
            self.data = X, y

        def predict(self, q):
            return nearest(*self.data, q)

    for subject in nearest, Nearest:
        assert run("shift-invariance", on=subject, cases=3).cases == 3


def test_a_tie_excuses_a_stump_but_not_a_neighbour_that_ignores_a_feature(monkeypatch):
    def first(X, y, Q):
        return [nearest([x[:1] for x in X], y, q[:1]) for q in Q]

    monkeypatch.setattr(running, "PHASES", [Phase.generate])
    assert not run("feature-order-invariance", on=first)
    verdict = run("feature-order-invariance", on=SOUND["stump"], cases=10)
    assert verdict and f"in {verdict.excused}, a label changed" in str(verdict)


def test_a_law_that_most_cases_got_no_answer_to_is_not_judged():
    def in_the_plane(X, y, Q):
        return [[0.5, 0.5] if (len(q), len(set(y))) == (2, 2) else [math.nan] * 2 for q in Q]

    with pytest.raises(NotJudged, match="of 25 cases got no answer"):
        run("posteriors-sum-to-one", on=in_the_plane)


def test_nan_is_no_posterior_at_a_training_row(monkeypatch):
    def posteriors(X, y, Q):
        c = len(set(y))
        return [[math.nan if list(q) == [0] else 1 / c] * c for q in Q]

    def bayes(priors, likelihoods):
        return SOUND["posterior"](priors, likelihoods) if len(priors) > 2 else [math.nan] * 2

    monkeypatch.setattr(running, "PHASES", [Phase.generate])
    assert "nan] at a row of X" in run("posteriors-sum-to-one", on=posteriors).failure
    assert not run("posteriors-sum-to-one", on=bayes)
