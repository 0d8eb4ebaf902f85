"""Section 5.6: training error and test error."""

from fractions import Fraction
from typing import Any

from hahmo.notes.decision import Problem, classification_error
from hahmo.notes.estimation.training import TrainingSet
from hahmo.numeric import Classifier, Scalar, formula, require


@formula("training-error")
def training_error(classifier: Classifier, D: TrainingSet) -> Scalar:
    """Return the share of the training samples that a classifier gets wrong.

        E_train = (1/n) sum over i of [alpha(x_i) is not y_i]

    A tie counts as the classifier resolves it.

    >>> D = TrainingSet([[0], [1], [2], [3]], ["a", "b", "b", "b"])
    >>> training_error(lambda x: "a" if x[0] < 2 else "b", D)
    0.25
    """
    decided = [classifier(x).label for x in D.X]
    require(
        len({type(label) for label in (*decided, *D.classes)}) == 1,
        "classifier and D mix integer and text labels",
    )
    return Fraction(sum(a != y for a, y in zip(decided, D.y, strict=True)), len(decided))


@formula("test-error")
def generalisation_error(classifier: Classifier, problem: Problem) -> Any:
    """Return the test error: the probability that a classifier gets a new sample wrong.

        E_test = E(alpha), by (4.2)

    It is this that the Bayes classifier minimises. It needs the true problem; chapter 7 estimates
    it from samples. Here a classifier with no training error has learnt two unlucky samples:

    >>> from hahmo.notes.decision import DiscreteProblem
    >>> from hahmo.notes.estimation.neighbours import knn_classifier
    >>> problem = DiscreteProblem(["a", "b"], [0.5, 0.5], [[0], [1]], [[0.75, 0.25], [0.25, 0.75]])
    >>> D = TrainingSet([[0], [1]], ["b", "a"])
    >>> training_error(knn_classifier(D, 1), D), generalisation_error(knn_classifier(D, 1), problem)
    (0.0, 0.75)
    """
    return classification_error(problem, classifier)
