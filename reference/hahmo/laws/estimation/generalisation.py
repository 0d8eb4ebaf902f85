"""Section 5.6: where test error comes from, and what more features do to it."""

from fractions import Fraction
from itertools import product

from hahmo.laws.averages import every_sample, law_of_estimate, mean, mean_square_error
from hahmo.laws.claims import equal, strictly_ascending
from hahmo.laws.draws import HALVES
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.problems import counting_classifier, separately_sampled, weighted_problem
from hahmo.notes.decision import DiscreteProblem, bayes_error
from hahmo.notes.estimation import (
    TrainingSet,
    generalisation_error,
    hypercube_density,
    hypercube_window,
    nearest_neighbour_classifier,
    parzen_classifier,
)
from hahmo.numeric import Scalar, matrix, total, vector
from hahmo.strategies import probabilities


@witness("error-sources")
def the_test_error_has_three_sources() -> None:
    """Test error stems from the problem, from the model and from the sample. Only the last part
    shrinks with more data.

    A sample that shows the masses exactly stands for unlimited data. Too wide a window is the
    wrong model.
    """
    problem = weighted_problem([[3, 1], [1, 3]])
    perfect = separately_sampled([0, 0, 0, 1], [0, 1, 1, 1])
    blurred = parzen_classifier(perfect, Fraction(4), None, hypercube_window)

    def error(D: TrainingSet) -> Scalar:
        return generalisation_error(counting_classifier(D, None), problem)

    def mean_error(n: int) -> Scalar:
        pairs = product(*(every_sample([0, 1], masses, n) for masses in problem.masses))
        return mean([(error(separately_sampled(a, b)), P * Q) for (a, P), (b, Q) in pairs])

    equal(error(perfect), bayes_error(problem), Fraction(1, 4))
    equal(generalisation_error(blurred, problem), Fraction(1, 2))
    strictly_ascending(bayes_error(problem), *map(mean_error, (8, 4, 2, 1)))


@witness("curse-of-dimensionality")
def idle_features_raise_the_error_at_a_fixed_n() -> None:
    """At a fixed n the estimation error can grow with every feature, while E* stays the same.

    The first feature is the class, and the others are fair coins. The nearest-neighbour rule gets
    one sample of each class.
    """

    def mean_error(d: int) -> Scalar:
        corners, half = list(product([0, 1], repeat=d)), 2 ** (d - 1)
        masses = [[Fraction(x[0] == i, half) for x in corners] for i in (0, 1)]
        problem = DiscreteProblem([0, 1], HALVES, matrix(corners), masses)
        sets = [TrainingSet(matrix(X), [0, 1]) for X in product(corners[:half], corners[half:])]
        errors = [generalisation_error(nearest_neighbour_classifier(D), problem) for D in sets]
        equal(bayes_error(problem), 0)
        return total(errors) / len(errors)

    equal([mean_error(d) for d in (1, 2, 3, 4)], [Fraction(k, 128) for k in (0, 16, 24, 29)])


@law("curse-of-dimensionality")
def a_cube_needs_exponentially_many_samples(draw: Draw) -> None:
    """For the uniform density on the unit cube, a cube of side h < 1 inside it has the mean square
    error (1 / h^d - 1) / n. So a given accuracy needs a sample size exponential in d.

    The estimate sees only whether a sample is in the cube, so one point stands for either case.
    """
    d, n, h = draw.whole("d", 1, 12), draw.whole("n", 1, 6), draw("h", probabilities(inner=True))
    centre, corner = vector([Fraction(1, 2)] * d), vector([0] * d)
    outcomes = law_of_estimate(
        lambda X: hypercube_density(X, centre, h), [centre, corner], [h**d, 1 - h**d], n
    )

    equal(mean_square_error(outcomes, 1), (1 / h**d - 1) / n)
