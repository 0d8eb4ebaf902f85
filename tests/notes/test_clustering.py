from fractions import Fraction
from fractions import Fraction as F
from itertools import pairwise, product
from math import exp, log, pi, sqrt

import mpmath
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hahmo
from hahmo.notes.clustering import (
    GaussianMixture,
    cluster_similarity,
    e_step,
    em_step,
    em_steps,
    k_means,
    k_means_assignment,
    k_means_criterion,
    k_means_start,
    k_means_steps,
    k_means_update,
    log_mixture_density,
    m_step,
    mixture_density,
    mixture_log_likelihood,
    normal_mixture_density,
    partition,
)
from hahmo.numeric import InvalidInput, last

UNIT = [[1]]
HALVES = [0.5, 0.5]
X7 = [[0], [1], [2], [3.5], [5], [6], [8]]
START = HALVES, [[1], [5]], [UNIT, UNIT]


def column(*values):
    return tuple((value,) for value in values)


def lloyd(X, centres):
    def distance(a, b):
        return sum((p - q) ** 2 for p, q in zip(a, b, strict=True))

    centres, before = list(centres), None
    while True:
        now = [min((distance(x, m), j) for j, m in enumerate(centres))[1] for x in X]
        if now == before:
            return tuple(centres)
        for j in set(now):
            rows = [x for x, k in zip(X, now, strict=True) if k == j]
            centres[j] = tuple(sum(values) / len(rows) for values in zip(*rows, strict=True))
        before = now


points = st.tuples(*[st.integers(-3, 3).map(F)] * 2)


@given(
    st.lists(points, min_size=1, max_size=40),
    st.lists(points, min_size=1, max_size=4),
    st.sampled_from([(0, 1), (10**15, 1), (0, F(2) ** -600), (0, F(2) ** 600)]),
)
def test_k_means_equals_a_loop_in_fractions(X, centres, frame):
    X, centres = ([tuple(frame[0] + frame[1] * a for a in x) for x in A] for A in (X, centres))
    due = lloyd(X, centres)
    assert k_means(X, centres) == due
    X, centres, due = (tuple(tuple(map(float, x)) for x in A) for A in (X, centres, due))
    assert k_means(X, centres) == due


def test_k_means_depends_on_the_start():
    X = [[0, 0], [0, 1], [4, 0], [4, 1]]
    assert k_means_criterion(X, last(k_means_steps(X, k_means_start(X, 2))).state.assignment) == 16
    assert min(k_means_criterion(X, labels) for labels in product("ab", repeat=4)) == 1


def test_k_means_is_finished_or_refused():
    X, centres = column(0, 2, 7), column(0, 2)
    assert k_means(X, centres, limit=2) == column(1, 7)
    assert last(k_means_steps(X, centres, limit=1)).stopped == "limit reached"
    with pytest.raises(InvalidInput, match="limit is 1, but k-means needs more"):
        k_means(X, centres, limit=1)


def test_a_random_start_repeats_and_takes_no_row_twice():
    X = column(*range(20))
    assert k_means_start(X, 5, seed=1) == k_means_start(X, 5, seed=1) != k_means_start(X, 5, seed=2)
    assert tuple(sorted(k_means_start(X, 20, seed=0))) == X


def test_erratum_b20():
    X = column(*map(F, (0, 1, 10, 11, 12, 20)))
    start, second, end = (step.state for step in k_means_steps(X, column(0, 1, 20)))
    assert start.assignment == (0, 1, 1, 2, 2, 2)
    assert second == (column(0, F(11, 2), F(43, 3)), (0, 0, 2, 2, 2, 2))
    assert end.centres == column(F(1, 2), F(11, 2), F(53, 4))
    assert k_means_assignment(X, column(5, 5)) == (0,) * 6


def test_erratum_b21():
    X = column(*[F(-3)] * 10, *[3] * 10, 10)
    assert k_means_criterion(X, [0] * 20 + [1]) == 180 == -cluster_similarity(X[:20])
    assert k_means_criterion(X, [0] * 10 + [1] * 11) == F(490, 11)


def test_fault_kmeans_stale_labels():
    X = column(10, 20, 30)
    assert k_means_assignment(X, column(30, 20, 10)) == (2, 1, 0)
    assert k_means_criterion(X, (2, 1, 0)) == 0
    assert last(k_means_steps(X, column(45, -5, 12))).state == (column(30, -5, 15), (2, 2, 0))


def test_fault_kmeans_empty_dropped():
    end = last(k_means_steps(column(0, 1, 2, 10, 11, 15), column(1, 11, 100)))
    assert end.state == (column(1, 12, 100), (0, 0, 0, 1, 1, 1))


def test_fault_gmm_diag_timestamp():
    X = column(1700000000, 1700000010, 1700000025, 1700000031)
    assert em_step(X, [1], [[0]], [UNIT]) == ((1,), column(1700000016.5), (((149.25,),),))


def test_densities_and_likelihood_agree_with_floats_on_a_plain_case():
    mixture = [0.25, 0.75], [[1], [5]], [UNIT, [[4]]]

    def density(x):
        return (0.25 * exp(-((x - 1) ** 2) / 2) + 0.375 * exp(-((x - 5) ** 2) / 8)) / sqrt(2 * pi)

    assert normal_mixture_density([2], *mixture) == pytest.approx(density(2), rel=1e-14)
    assert GaussianMixture(*mixture).density([2]) == normal_mixture_density([2], *mixture)
    assert GaussianMixture(*mixture).posteriors([2]) == e_step([[2]], *mixture)[0]
    due = sum(log(density(x)) for (x,) in X7)
    assert mixture_log_likelihood(X7, *mixture) == pytest.approx(due, rel=1e-14)


def test_log_density_where_every_density_underflows():
    assert log_mixture_density([2.0**200], *START) == -(2.0**399)
    assert log_mixture_density([100], [0, 1], [[100], [0]], [UNIT, UNIT]) == -5000.918938533205


@pytest.mark.parametrize("gap", [100, 1000, 1e9])
@pytest.mark.parametrize("odd", [0, 1])
def test_a_far_cluster_pulls_a_mean_off_a_midpoint(gap, odd):
    low, high = 1 + odd * 2**-52, 1 + (odd + 1) * 2**-52
    for far, due in ((gap, high), (-gap, low)):
        _, means, _ = em_step(column(low, high, far), HALVES, column(1, far), [UNIT, UNIT])
        assert means == column(due, far)


def test_a_cluster_farther_still_takes_more_from_the_nearer_row_than_it_gives():
    X = column(1 + 2**-52, 1 + 2**-51, 1e100)
    assert em_step(X, HALVES, column(1, 1e100), [UNIT, UNIT])[1] == column(1 + 2**-52, 1e100)


def test_identical_components_give_the_sample_moments_exactly():
    found = em_step(column(0, 1, 3), [F(1, 3), F(2, 3)], column(1, 1), [UNIT, UNIT])
    assert found == ((F(1, 3), F(2, 3)), column(F(4, 3), F(4, 3)), (((F(14, 9),),),) * 2)
    _, means, _ = em_step(column(1, 1 + 2**-52), [0.3, 0.7], column(0, 0), [UNIT, UNIT])
    assert means == column(1, 1)


def test_a_component_of_weight_zero_stays_as_it_is():
    found = em_step(column(0, 4), [0, 1], column(7, 1), [[[3]], UNIT])
    assert found == ((0, 1), column(7, 2), (((3,),), ((4,),)))


def test_a_component_far_from_all_rows_moves_to_the_nearest():
    found = em_step(column(0, 4), HALVES, column(1, 1000), [UNIT, UNIT])
    assert found == ((1, 0), column(2, 4), (((4,),), ((0,),)))


def test_a_collapsing_variance_has_its_digits():
    with hahmo.digits(30):
        _, _, (_, ((variance,),)) = em_step(column(0, 1000), HALVES, column(0, 1000), [UNIT] * 2)
    with mpmath.workdps(50):
        assert abs(variance / (10**6 * mpmath.exp(-500_000)) - 1) < 1e-30


def test_em_climbs_until_the_gain_is_below_the_tolerance():
    steps = list(em_steps(X7, *START, tolerance=1e-6))
    fits = [step.state for step in steps]
    assert steps[-1].stopped == "the gain is below the tolerance"
    assert fits[0].gain is None and fits[-1].gain < 1e-6 <= min(fit.gain for fit in fits[1:-1])
    for a, b in pairwise(fits):
        assert b.gain == pytest.approx(b.log_likelihood - a.log_likelihood, abs=1e-14)


def test_em_says_why_it_stopped():
    assert last(em_steps(X7, *START, tolerance=0, limit=2))[::2] == (2, "limit reached")
    assert last(em_steps(column(0, 1, 900), *START, 0)).stopped == "component 1 would collapse"
    assert last(em_steps(X7, [1], [[0]], [UNIT], 0))[::2] == (1, "the parameters repeat")


def test_em_rounds_to_the_digits_asked_for():
    with hahmo.digits(40):
        steps = em_steps(X7, *START, tolerance=0, limit=2)
        due = em_step(X7, *em_step(X7, *START))
    mixture = last(steps).state.mixture
    with hahmo.digits(40):
        assert (mixture.weights, mixture.means, mixture.covs) == due


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (partition, ([[0], [1]], [0, 2], 2), r"assignment\[1\] is 2, but must be a cluster"),
        (partition, ([[0]], [0], 10**9), "c is 1000000000, but must be a whole number"),
        (k_means_update, ([[0]], ["a"], [[0]]), r"assignment\[0\] is 'a'"),
        (k_means_start, ([[0]], 2), "c is 2, but X has only 1 row"),
        (k_means, ([[0, 1]], [[0]]), "centres is for 1 feature, but X for 2"),
        (k_means, ([[0]], []), "centres is empty"),
        (k_means_steps, ([[0]], [[0]], -1), "limit is -1"),
        (mixture_density, ([0], [1], [2]), r"densities\[0\] must be a function"),
        (mixture_density, ([0], HALVES, [abs]), "densities is for 1 class"),
        (log_mixture_density, ([0], [0.5], [[0]], [UNIT]), "weights must sum to 1"),
        (em_step, ([[0]], [1], [[0]], [[[0]]]), r"covs\[0\] is not positive definite"),
        (em_steps, (X7, *START, -1), "tolerance is -1"),
        (m_step, ([[0]], [[1, 0]]), "column 1 of responsibilities is all 0"),
        (m_step, ([[0]], [[1, 1]]), r"responsibilities\[0\] must sum to 1"),
    ],
)
def test_bad_input_is_named(function, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        function(*arguments)


def test_a_run_of_em_on_fractions_can_be_taken_up_again():
    X = [[Fraction(0)], [1], [5], [7], [3]]
    *_, before, after = em_steps(X, [0.5, 0.5], [[0], [6]], [[[1]], [[1]]], 0, 5)
    old, new = before.state.mixture, after.state.mixture
    assert em_step(X, old.weights, old.means, old.covs) == (new.weights, new.means, new.covs)
