"""Section 5.5.2: the error that the nearest-neighbour rule tends to, and its bounds."""

from fractions import Fraction
from random import Random

from hypothesis import strategies as st

from hahmo.laws.averages import GRAIN, mean
from hahmo.laws.claims import ascending, equal, strictly_ascending, within
from hahmo.laws.draws import exactly
from hahmo.laws.law import Draw, hoeffding_margin, law, simulation, witness
from hahmo.laws.problems import any_weights, every_training_set, joint_masses, weighted_problem
from hahmo.notes.decision import DiscreteProblem, bayes_error, conditional_error
from hahmo.notes.estimation import (
    TrainingSet,
    cover_hart_bound,
    generalisation_error,
    limiting_nn_error,
    nearest_neighbour_classifier,
)
from hahmo.numeric import Scalar, matrix, total, vector


def stripes(c: int) -> DiscreteProblem:
    """c equally likely stripes. Half the labels are the stripe's own, and half are any class."""
    return weighted_problem([[1 + c * (i == stripe) for stripe in range(c)] for i in range(c)])


def striped_sample(random: Random, c: int, n: int) -> TrainingSet:
    """A sample of that problem, spread evenly over a line on which a stripe is GRAIN long."""
    places, guesses = random.choices(range(c * GRAIN), k=n), random.choices(range(2 * c), k=n)
    labels = [i if i < c else x // GRAIN for x, i in zip(places, guesses, strict=True)]
    return TrainingSet(matrix([[x] for x in places]), labels)


def any_problem_of_many_classes(draw: Draw) -> DiscreteProblem:
    c, k = draw.whole("classes", 2, 6), draw.whole("points", 1, 4)
    return weighted_problem(any_weights(draw, c, k))


@law("nn-not-optimal")
def the_nn_rule_is_optimal_only_on_level_posteriors(draw: Draw) -> None:
    """E_nn exceeds E*, unless at every point all classes that can occur are equally likely."""
    c, k = draw.whole("classes", 2, 6), draw.whole("points", 1, 4)
    weights = any_weights(draw, c, k, most=draw("greatest weight", st.sampled_from([1, 2, 9])))
    problem = weighted_problem(weights)
    is_level = all(len(set(column) - {0}) <= 1 for column in zip(*weights, strict=True))

    (equal if is_level else strictly_ascending)(bayes_error(problem), limiting_nn_error(problem))


@law("cover-hart")
def the_limiting_nn_error_is_at_most_twice_the_bayes_error(draw: Draw) -> None:
    """As n grows under mixture sampling, E* <= E_nn <= E* (2 - c E* / (c - 1)) <= 2 E*."""
    problem = any_problem_of_many_classes(draw)
    least, c = bayes_error(problem), len(problem.classes)

    ascending(least, limiting_nn_error(problem), cover_hart_bound(least, c), 2 * least)


@law("cover-hart")
def the_nn_classifier_errs_by_the_limit_once_it_has_seen_each_point(draw: Draw) -> None:
    """Once x is in the sample, the classifier's mean error there is its limit, whatever the rest.

    On a finite space every point of positive mass is seen in the end. The label of the first
    sample at x follows the posteriors there; equal distances must not be settled by the labels.
    """
    problem = any_problem_of_many_classes(draw)
    pairs = st.tuples(st.integers(0, len(problem.points) - 1), st.sampled_from([*problem.classes]))
    rest = draw("other samples", st.lists(pairs, max_size=6))

    def error_at(x: int, first_label: int) -> Scalar:
        before, after = [s for s in rest if s[0] != x], [s for s in rest if s[0] == x]
        places, labels = zip(*before, (x, first_label), *after, strict=True)
        rule = nearest_neighbour_classifier(TrainingSet(matrix([[a] for a in places]), labels))
        return conditional_error(problem.posteriors(vector([x])), rule(vector([x])).label)

    error = total(P * error_at(x, label) for (x, label), P in joint_masses(problem).items())

    equal(error, limiting_nn_error(problem))


@witness("cover-hart")
def the_cover_hart_bound_can_fail_at_every_finite_n() -> None:
    """The bound is on the limit only. Here the classifier's mean error over all samples of n is
    above it by 1 / 2^(n + 2), which is 1/4 times the chance that x is not among them.
    """
    problem = stripes(2)
    bound = cover_hart_bound(bayes_error(problem), 2)

    for n in range(1, 5):
        outcomes = [
            (generalisation_error(nearest_neighbour_classifier(D), problem), chance)
            for D, chance in every_training_set(problem, n)
        ]
        equal(mean(outcomes), bound + Fraction(1, 4 * 2**n))


@simulation("cover-hart")
def the_nn_classifier_nears_its_limit_on_a_line(random: Random) -> None:
    """On a continuous feature with 2 to 6 classes, the classifier's error tends to E_nn, not E*.

    Each trial has a sample and a point of its own. Its conditional error takes two values 1/2
    apart, which halves Hoeffding's margin. A neighbour in another stripe costs 1/4 on average,
    and each of the c - 1 borders gives that a chance of at most 2 / (n + 1). That can only raise
    the error, and E_nn - E* = (c - 1) / (4c) leaves room for the margin above E* too.
    """
    c, trials = random.randint(2, 6), 1_000
    problem, n = stripes(c), 20 * c
    posteriors = [problem.posteriors(stripe) for stripe in problem.points]

    def trial() -> Scalar:
        rule = nearest_neighbour_classifier(striped_sample(random, c, n))
        x = random.randrange(c * GRAIN)
        return conditional_error(posteriors[x // GRAIN], rule(vector([x])).label)

    error = total(trial() for _ in range(trials)) / trials
    margin = hoeffding_margin(trials) / 2 + Fraction(c - 1, 2 * (n + 1))

    within(margin, error, limiting_nn_error(problem))
    strictly_ascending(bayes_error(problem) + margin, error)


@law("cover-hart-tight")
def equal_densities_attain_the_bound_iff_the_lesser_priors_are_equal(draw: Draw) -> None:
    """Equal class densities attain the upper bound iff all priors but the largest are equal."""
    c, density = draw.whole("classes", 2, 6), any_weights(draw, 1, draw.whole("points", 1, 4))[0]
    weight = st.integers(0, 9)
    uneven, even = exactly(c - 1, weight), weight.map(lambda w: [w] * (c - 1))
    lesser = draw("lesser priors, in proportion", uneven | even)
    priors = draw("order", st.permutations([max(1, *lesser) + draw.whole("lead", 0, 9), *lesser]))
    problem = weighted_problem([[P * p for p in density] for P in priors])
    error, bound = limiting_nn_error(problem), cover_hart_bound(bayes_error(problem), c)

    (equal if len(set(lesser)) == 1 else strictly_ascending)(error, bound)
