"""Section 5.1: what the sizes of the classes say of the priors."""

from fractions import Fraction

from hahmo.laws.averages import every_sample, mean, mean_square_error
from hahmo.laws.claims import equal
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.problems import counting_classifier, separately_sampled, weighted_problem
from hahmo.notes.decision import bayes_error
from hahmo.notes.estimation import TrainingSet, class_frequencies, generalisation_error
from hahmo.numeric import Scalar, matrix
from hahmo.strategies import distributions


@law("sampling-schemes")
def mixture_sampling_reveals_the_priors(draw: Draw) -> None:
    """Under mixture sampling n_i / n has the mean P(w_i), and the variance P(w_i)(1 - P(w_i))/n."""
    priors, n = draw("priors", distributions()), draw.whole("n", 1, 5)
    i = draw.whole("i", 0, len(priors) - 1)

    def frequency(y: list[int]) -> Scalar:
        D = TrainingSet(matrix([[0]] * n), y)
        return class_frequencies(D)[D.classes.index(i)] if i in y else Fraction()

    samples = every_sample(range(len(priors)), priors, n)
    outcomes = [(frequency(y), chance) for y, chance in samples]

    equal(mean(outcomes), priors[i])
    equal(mean_square_error(outcomes, priors[i]), priors[i] * (1 - priors[i]) / n)


@witness("sampling-schemes")
def separate_sampling_needs_the_priors_given() -> None:
    """Under separate sampling the sizes say nothing of the priors, which must be given.

    Both samples show their class's masses exactly, and yet the frequencies mislead.
    """
    problem = weighted_problem([[27, 9], [1, 3]])  # the priors are 9/10 and 1/10
    D = separately_sampled([0, 0, 0, 1], [0, 1, 1, 1])
    told, untold = counting_classifier(D, problem.priors), counting_classifier(D, None)

    equal(generalisation_error(told, problem), bayes_error(problem), Fraction(1, 10))
    equal(generalisation_error(untold, problem), Fraction(1, 4))
