"""Sections 5.4.3 to 5.4.6: classifiers from estimated densities, and the network."""

from fractions import Fraction
from itertools import groupby
from random import Random

from hypothesis import strategies as st

from hahmo.laws.averages import normal_sample
from hahmo.laws.claims import ascending, equal, within
from hahmo.laws.draws import not_zero
from hahmo.laws.estimation.large_samples import normal_margins
from hahmo.laws.estimation.parzen import WINDOW_NAMES, WINDOWS
from hahmo.laws.law import Draw, law, simulation, witness
from hahmo.laws.problems import (
    any_training_set,
    any_weights,
    counting_classifier,
    separately_sampled,
    weighted_problem,
)
from hahmo.notes.decision import (
    bayes_error,
    univariate_bayes_error,
    univariate_error,
    univariate_regions,
)
from hahmo.notes.estimation import (
    TrainingSet,
    expanded_response,
    generalisation_error,
    hypercube_window,
    parzen_classifier,
    pattern_activation,
    plug_in_classifier,
    pooled_parzen_decision,
    probabilistic_network,
    unit_vector,
    window_response,
)
from hahmo.numeric import Scalar, Vector, dot, matrix, minus, sqrt, total, vector
from hahmo.strategies import points, positives


@law("plug-in-consistent")
def the_excess_error_is_at_most_the_error_of_the_densities(draw: Draw) -> None:
    """With the right priors, E - E* <= sum over i of P(w_i) times the L1 error of the estimate of
    p(x | w_i). So if the estimates converge in L1, the error tends to E*.
    """
    weights = any_weights(draw, draw.whole("classes", 2, 3), draw.whole("points", 2, 3), most=4)
    problem = weighted_problem(weights)
    # Samples that show the masses exactly, but for a stray or two, leave the bound little room.
    strays = st.lists(st.integers(0, len(problem.points) - 1), max_size=2)
    parts = [
        [x for x, count in enumerate(row) for _ in range(count)] + draw(f"strays {i}", strays)
        for i, row in enumerate(weights)
    ]
    rule = counting_classifier(separately_sampled(*(part or [0] for part in parts)), problem.priors)
    gaps = [minus(rule.densities(x), problem.likelihoods(x)) for x in problem.points]
    bound = total(dot(problem.priors, list(map(abs, gap))) for gap in gaps)

    ascending(0, generalisation_error(rule, problem) - bayes_error(problem), bound)


@simulation("plug-in-consistent")
def the_plug_in_classifier_nears_the_bayes_error(random: Random) -> None:
    """On normal classes with the right priors, the plug-in classifier's error tends to E*.

    If mean and variance are off by at most a and b <= 1/2 in standard units, Pinsker's inequality
    bounds the L1 error of a density, and so the excess error, by sqrt(a^2 + b^2).
    """
    n, priors = 15_000, vector([Fraction(1, 10), Fraction(9, 10)])
    means, sds = [0, 1], [1, 2]
    variances = vector([sd**2 for sd in sds])
    X = [x for law in zip(means, sds, strict=True) for x in normal_sample(random, n, *law)]
    fitted = plug_in_classifier(TrainingSet(matrix(X), [0] * n + [1] * n), priors)
    cuts, decisions = univariate_regions(
        [mean for [mean] in fitted.means], [variance for [[variance]] in fitted.covs], fitted.priors
    )
    error = univariate_error(cuts, [d.label for d in decisions], vector(means), variances, priors)
    a, b = normal_margins(n)

    within(sqrt(a**2 + b**2), error, univariate_bayes_error(vector(means), variances, priors))


@witness("parzen-smoothing")
def the_width_sets_the_number_of_regions() -> None:
    """A narrow window gives a stray sample a region of its own; a wide one drowns a whole class."""
    D, grid = separately_sampled([0, 1, 2, 3, 4, 10], [8, 9, 11, 12]), range(13)

    def regions(h: Scalar) -> list[int]:
        rule = parzen_classifier(D, h)
        return [label for label, _ in groupby(rule(vector([x])).label for x in grid)]

    equal(regions(Fraction(1, 4)), [0, 1, 0, 1])
    equal(regions(Fraction(2)), [0, 1])
    equal(regions(Fraction(20)), [0])


@law("parzen-pooled")
def class_sizes_cancel_in_the_parzen_rule(draw: Draw) -> None:
    """With the priors n_i / n, (5.15) decides by the plain sums of windows over h_i^d."""
    D, window = any_training_set(draw), WINDOWS[draw("window", WINDOW_NAMES)]
    x = draw("x", points(len(D.X[0])))
    h = [4 * draw(f"quarter of h{i}", positives()) for i in D.classes]

    equal(pooled_parzen_decision(D, x, h, window), parzen_classifier(D, h, None, window)(x))


@law("parzen-cost")
def a_parzen_decision_costs_n_windows(draw: Draw) -> None:
    """Training evaluates no window, and each point to classify evaluates n of them."""
    D, calls = any_training_set(draw), []

    def window(u: Vector) -> Scalar:
        calls.append(u)
        return hypercube_window(u)

    rule = parzen_classifier(D, draw("h", positives()), None, window)
    equal(len(calls), 0)
    rule(draw("x", points(len(D.X[0]))))
    equal(len(calls), len(D.X))


def of_rational_length(v: Vector) -> Vector:
    """A vector of one more feature, whose length is |v|^2 + 1."""
    return vector([*(2 * v_j for v_j in v), dot(v, v) - 1])


@law("5.18")
def a_pattern_unit_is_a_normal_window(draw: Draw) -> None:
    """(5.16) equals (5.17) everywhere, and (5.18) on vectors of length 1."""
    x, h = draw("x", points()), draw("h", positives())
    y = draw("y", points(len(x)))
    u, v = unit_vector(not_zero(x)), unit_vector(not_zero(y))

    equal(window_response(x, y, h), expanded_response(x, y, h))
    equal(window_response(u, v, h), pattern_activation(dot(u, v), h))


@law("pnn-is-parzen")
def the_network_is_the_parzen_classifier_of_the_directions(draw: Draw) -> None:
    """The network decides as (5.15) does on the data scaled to length 1, with the normal window,
    one width for all classes and the priors n_i / n.
    """
    drawn, h = any_training_set(draw), draw("h", positives())
    X = matrix(list(map(of_rational_length, drawn.X)))
    x = of_rational_length(draw("x", points(len(drawn.X[0]))))
    network = probabilistic_network(TrainingSet(X, drawn.y), h)
    parzen = parzen_classifier(TrainingSet(matrix(list(map(unit_vector, X))), drawn.y), h)

    equal(network.posteriors(x), parzen.posteriors(unit_vector(x)))
    equal(network(x), parzen(unit_vector(x)))
