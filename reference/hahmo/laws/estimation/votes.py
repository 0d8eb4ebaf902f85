"""Section 5.5.3: the error that the k-nearest-neighbour rule tends to."""

from fractions import Fraction
from random import Random

from hahmo.laws.averages import GRAIN, every_sample, mean
from hahmo.laws.claims import ascending, equal
from hahmo.laws.estimation.cover_hart import striped_sample, stripes
from hahmo.laws.law import Draw, law, simulation
from hahmo.laws.problems import any_weights, weighted_problem
from hahmo.notes.decision import bayes_error, conditional_error
from hahmo.notes.estimation import (
    TrainingSet,
    knn_classifier,
    knn_conditional_error,
    knn_error_bound,
    limiting_knn_error,
    limiting_nn_error,
)
from hahmo.numeric import Scalar, exp, matrix, total, vector
from hahmo.strategies import distributions


@law("knn-bound")
def the_limiting_knn_error_keeps_its_bound(draw: Draw) -> None:
    """For two classes and any fixed k, E* <= E_knn <= E* + sqrt(2 E_nn / k) as n grows."""
    problem = weighted_problem(any_weights(draw, 2, draw.whole("points", 1, 3)))
    least, k = bayes_error(problem), draw.whole("k", 1, 120)
    bound = knn_error_bound(least, limiting_nn_error(problem), k)

    ascending(least, limiting_knn_error(problem, k), bound)


@law("knn-bound")
def the_knn_classifier_errs_by_the_limit_once_k_samples_are_at_x(draw: Draw) -> None:
    """Once k samples lie at x, the classifier's mean error there is the limit E_knn(x)."""
    P, k = draw("posteriors", distributions()), draw.whole("k", 1, 4)
    x, X = vector([0]), matrix([[1], *[[0]] * k, [2]])
    farther = draw.whole("label of the farther samples", 0, len(P) - 1)

    def error(labels: list[int]) -> Scalar:
        rule = knn_classifier(TrainingSet(X, [farther, *labels, farther]), k)
        return conditional_error(P, rule(x).label)

    outcomes = [(error(labels), chance) for labels, chance in every_sample(range(len(P)), P, k)]

    equal(mean(outcomes), knn_conditional_error(P, k))


@law("knn-optimal")
def the_limiting_knn_error_tends_to_the_bayes_error(draw: Draw) -> None:
    """E_knn tends to E* as k grows: on a finite space, exponentially fast.

    A class whose posterior is g below the best costs g if it wins. By Hoeffding's inequality it
    gets as many votes as the best with a chance of at most exp(-k g^2 / 2).
    """
    c = draw.whole("classes", 2, 4)
    problem = weighted_problem(any_weights(draw, c, draw.whole("points", 1, 3)))
    k = draw.whole("k", 1, {2: 150, 3: 40, 4: 15}[c])  # the exact sum over votes grows fast with c
    bound = total(
        problem.evidence(x) * g * exp(-k * g**2 / 2)
        for x in problem.points
        if problem.evidence(x)
        for P in [problem.posteriors(x)]
        for g in (max(P) - P_i for P_i in P)
    )

    ascending(0, limiting_knn_error(problem, k) - bayes_error(problem), bound)


@simulation("knn-optimal")
def the_knn_classifier_becomes_the_bayes_classifier(random: Random) -> None:
    """If k grows and k / n tends to 0, the classifier comes to decide as the Bayes classifier does.

    Here k = 2 sqrt(n), and each of 15 points is at least a tenth of a stripe from a border. On
    average 1,092 samples are that near, so fewer than k have a chance below exp(-300) (Chernoff).
    Each of the two rivals then wins with a chance below exp(-k / 8) (Hoeffding): 1e-12 in all.
    """
    c, n, k = 3, 128**2, 2 * 128
    problem, rule = stripes(c), knn_classifier(striped_sample(random, c, n), k)

    for x in (Fraction(tenths, 10) for tenths in range(1, 10 * c, 2)):
        equal(rule(vector([x * GRAIN])), problem(vector([int(x)])))
