import pickle
import random
from fractions import Fraction as F
from functools import partial

import mpmath
import pytest

from hahmo import digits
from hahmo.data import load
from hahmo.notes import estimation as e
from hahmo.notes.estimation import TrainingSet
from hahmo.notes.evaluation import leave_one_out
from hahmo.numeric import InvalidInput, Point, SingularCovariance, formula, ln

GAUSSIAN = [e.plug_in_classifier, e.pooled_classifier, e.naive_bayes_classifier]
NINE = [[1, 2], [2, 1], [3, 4], [4, 3], [2, 3], [5, 5], [7, 4], [6, 8], [9, 7]]
NINE_LABELS = [0] * 5 + [1] * 4
THREES = [0, 0, 0, 1, 1, 1]


@formula()
def log_posteriors(classifier, x: Point):
    return [ln(p) for p in classifier.posteriors(x)]


def from_log_scores(scores):
    """ln P_i = -ln(1 + the other terms over its own), which loses nothing near 0 or 1."""
    others = [[t - s for j, t in enumerate(scores) if j != i] for i, s in enumerate(scores)]
    return [-mpmath.log1p(mpmath.fsum(map(mpmath.exp, gaps))) for gaps in others]


def assert_log_posteriors(classifier, x, due):
    assert log_posteriors(classifier, x) == tuple(map(float, due))
    with digits(40):
        found = log_posteriors(classifier, x)
    assert all(abs(a / b - 1) < mpmath.mpf(10) ** -40 for a, b in zip(found, due, strict=True))


# Posteriors from 1e-20 to 1e-400 and far beyond, subnormal logarithms included.
FAR = [-4.5, -8, -45, -68, -69.5, -87, -1000, 1e6, 1e30]


@pytest.mark.parametrize("fit", GAUSSIAN)
@pytest.mark.parametrize("d", [1, 9])
def test_gaussian_log_posteriors_near_0_and_1(fit, d):
    # Every covariance is diagonal, so the scores are sums over the features.
    centres, radii = [0, 3, 7], [1, 1, 2]
    X = [
        [c + side * r * (i == j) for j in range(d)]
        for c, r in zip(centres, radii, strict=True)
        for i in range(d)
        for side in (-1, 1)
    ]
    classifier = fit(TrainingSet(X, [k for k in range(3) for _ in range(2 * d)]))
    squares = [2, 2, 2] if fit is e.pooled_classifier else [r * r for r in radii]
    with mpmath.workdps(200):
        for t in [*FAR, -310, -475, -480, -620]:
            scores = [
                -d * d * (mpmath.mpf(t) - c) ** 2 / (2 * s) - d * mpmath.log(s) / 2
                for c, s in zip(centres, squares, strict=True)
            ]
            assert_log_posteriors(classifier, [t] * d, from_log_scores(scores))


@pytest.mark.parametrize("h", [[0.5] * 3, [0.5, 0.25, 0.75]])
def test_parzen_log_posteriors_near_0_and_1(h):
    parts = [[0, 1, 1], [2.5, 3], [7]]
    D = TrainingSet([[v] for part in parts for v in part], [0, 0, 0, 1, 1, 2])
    classifier = e.parzen_classifier(D, h)
    with mpmath.workdps(200):
        for t in [*FAR, -71, -92]:
            sums = [
                mpmath.fsum(mpmath.exp(-(((mpmath.mpf(t) - v) / w) ** 2) / 2) for v in part) / w
                for part, w in zip(parts, h, strict=True)
            ]
            assert_log_posteriors(classifier, [t], from_log_scores(list(map(mpmath.log, sums))))


@pytest.mark.parametrize("fit", [*GAUSSIAN, partial(e.parzen_classifier, h=1)])
def test_a_certain_class_has_log_posterior_0(fit):
    classifier = fit(TrainingSet(NINE, NINE_LABELS), priors=[0, 1])
    assert log_posteriors(classifier, [1, 2]) == (float("-inf"), 0)
    assert classifier([1, 2]).admissible == (1,)


@pytest.mark.parametrize("d", [2, 9])
@pytest.mark.parametrize(
    "fit",
    [
        *GAUSSIAN,
        *(partial(fit, ridge=0.1, priors=[0.25, 0.75]) for fit in GAUSSIAN),
        partial(e.parzen_classifier, h=[1, 2]),
        partial(e.probabilistic_network, h=0.5),
    ],
)
def test_leaving_out_is_a_refit_from_scratch(fit, d):
    draw, y = random.Random(d), [0, 1] * (d + 3)
    X = [[draw.gauss(label, 1) for _ in range(d)] for label in y]
    D = TrainingSet(X, y)
    for i in 0, 3, 6:
        kept, fresh = fit(D.without(i)), fit(TrainingSet(X[:i] + X[i + 1 :], y[:i] + y[i + 1 :]))
        assert (kept(X[i]), kept.posteriors(X[i])) == (fresh(X[i]), fresh.posteriors(X[i]))
        assert getattr(kept, "covs", None) == getattr(fresh, "covs", None)


@pytest.mark.parametrize("fit", GAUSSIAN)
def test_a_tie_after_leaving_out_is_known(fit):
    draw = random.Random(0)
    A = [[draw.randint(0, 9) for _ in range(9)] for _ in range(11)]
    D = TrainingSet([[0] * 9, *A, *([-a for a in row] for row in A)], [0] * 12 + [1] * 11)
    assert next(leave_one_out(fit, D)).admissible == (0, 1)


@pytest.mark.parametrize(
    "fit", [e.nearest_mean_classifier, e.pooled_classifier, partial(e.parzen_classifier, h=1)]
)
def test_a_class_of_one_row_leaves_with_it(fit):
    D = TrainingSet([[0], [1], [2], [8], [9], [10], [11]], [*THREES, 2])
    assert list(leave_one_out(fit, D))[-1].admissible == (1,)


@pytest.mark.parametrize("fit", GAUSSIAN)
def test_the_row_that_a_covariance_rests_on_is_named(fit):
    draw = random.Random(1)
    X = [[*(draw.randint(0, 9) for _ in range(8)), int(i == 2)] for i in range(13)]
    with pytest.raises(SingularCovariance, match=r"row 3 left out.*feature 9 is constant") as error:
        list(leave_one_out(fit, TrainingSet(X, [0] * 13)))
    assert error.value.features == (8,)


def test_erratum_b9():
    D = TrainingSet([[0, 0], [2, 2]], [0, 0])
    for fit in e.plug_in_classifier, e.pooled_classifier:
        with pytest.raises(SingularCovariance, match="2 rows cannot span 2 features"):
            fit(D)
        assert fit(D, ridge=1).covs == (((2, 1), (1, 2)),)
    assert e.naive_bayes_classifier(D).covs == (((1, 0), (0, 1)),)
    with pytest.raises(SingularCovariance, match=r"class 0 .* feature 2 is constant"):
        e.naive_bayes_classifier(TrainingSet([[0, 1], [2, 1]], [0, 0]))


@pytest.mark.parametrize("fit", GAUSSIAN)
def test_bad_input(fit):
    D = TrainingSet(NINE, NINE_LABELS)
    for options in {"ridge": -1}, {"priors": [1]}, {"priors": [0.5, 0.6]}:
        with pytest.raises(InvalidInput, match=next(iter(options))):
            fit(D, **options)
    with pytest.raises(InvalidInput, match="x is for 1 feature"):
        fit(D)([1])


@pytest.mark.parametrize("fit", GAUSSIAN)
def test_a_classifier_can_be_pickled(fit):
    classifier = fit(TrainingSet(NINE, NINE_LABELS))
    assert pickle.loads(pickle.dumps(classifier)).posteriors([4, 5]) == classifier.posteriors(
        [4, 5]
    )


def test_example_iris_ten_example():
    iris, rows = load("iris"), [50 * k + i for k in range(3) for i in range(10)]
    X = [list(row) for row in iris.X]
    classifier = e.plug_in_classifier(TrainingSet([X[i] for i in rows], [iris.y[i] for i in rows]))
    assert classifier.means[1] == (F(61, 10), F(287, 100), F(437, 100), F(69, 50))
    assert classifier.covs[0][0] == (F(191, 2500), F(317, 5000), F(17, 1000), F(39, 5000))
    wrong = [i + 1 for i, x in enumerate(X) if classifier(x).label != iris.y[i]]
    assert wrong == [84, 127, 128, 132, 134, 139]


def nine(scale=0):
    return TrainingSet([[float(f"{a}e{scale}") for a in row] for row in NINE], NINE_LABELS)


def unbiased(posterior, prior, shrink):
    """The first of two posteriors, were the shared covariance divided by `shrink`."""
    odds = prior / (1 - prior)
    odds *= (posterior / (1 - posterior) / odds) ** shrink
    return odds / (1 + odds)


def test_fault_qda_small_units():
    found = e.plug_in_classifier(nine(-2)).posteriors([0.04, 0.05])
    assert found == (0.5263273722822421254601953, 0.4736726277177578745398047)


def test_fault_lda_small_units():
    found = e.pooled_classifier(nine(-5)).posteriors([4e-5, 5e-5])[0]
    assert unbiased(found, 5 / 9, 7 / 9) == pytest.approx(0.64459535399565187, rel=1e-14)


def test_fault_lda_solver_divisor():
    found = e.pooled_classifier(nine()).posteriors([4, 5])
    assert found == (0.6685678955508101158980640, 0.3314321044491898841019360)


def test_fault_lda_priors_pooling():
    found = e.pooled_classifier(nine(), [0.1, 0.9]).posteriors([4, 5])
    assert found == (0.1520447279530385987865599, 0.8479552720469614012134401)


def test_fault_lda_multiclass_softmax():
    D = TrainingSet([[0], [1], [2], [2], [3], [5], [5], [6], [8]], [*THREES, 2, 2, 2])
    due = 0.1741179592574272122581941, 0.8155401409503371365408704, 0.01034189979223565120093549
    assert e.pooled_classifier(D).posteriors([3]) == due


def test_fault_lda_loo_priors():
    found = e.pooled_classifier(nine().without(5)).posteriors([5, 5])[0]
    assert unbiased(found, 5 / 8, 6 / 8) == pytest.approx(0.38812225671061637, rel=1e-14)


def test_fault_lda_near_tie_random():
    classifier = e.pooled_classifier(TrainingSet([[-3], [-2], [-1], [1], [2], [3]], THREES))
    assert [classifier([x]).admissible for x in (1e-6, -5e-324, 0)] == [(1,), (0,), (0, 1)]


def test_fault_gnb_smoothing_mixed_units():
    X = [[1e5, 0.01], [3e5, 0.02], [5e5, 0.03], [1.5e5, 0.07], [3.5e5, 0.08], [5.5e5, 0.09]]
    found = e.naive_bayes_classifier(TrainingSet(X, THREES)).posteriors([2.5e5, 0.08])
    assert found == (2.163324407175549257317162e-12, 0.9999999999978366755928245)


def test_fault_gnb_sum_not_one():
    D = TrainingSet([[1, 0], [1, 1], [1, 2], [1, 3]], [0, 0, 1, 1])
    found = e.naive_bayes_classifier(D, ridge=1.25e-9).posteriors([1e5, 1.4])
    assert found == (0.6899744802719738121726725, 0.3100255197280261878273275)


def test_fault_gnb_underflow_floor():
    D = TrainingSet([[0], [1], [2], [99], [100], [101]], THREES)
    with digits(30):  # the ridge turns the variances 2/3 into those for the divisor n - 1
        found = e.naive_bayes_classifier(D, ridge="1/3").posteriors([6])
    assert mpmath.nstr(found[1], 20) == "5.1958903229248145653e-1914"


def test_fault_gnb_third_feature():
    X = [[0, 0, 0], [1, 1, 1], [2, 2, 2], [0, 0, 10], [1, 1, 11], [2, 2, 12]]
    assert e.naive_bayes_classifier(TrainingSet(X, THREES))([1, 1, 11]).admissible == (1,)
