"""Section 7.1: testing a classifier.

`train` makes a classifier from a training set, as `plug_in_classifier` does. Each method yields
one decision per tested row.
"""

from collections.abc import Iterator

from hahmo.notes.estimation import TrainingSet
from hahmo.numeric import Decision, Points, Trainer, formula, in_context
from hahmo.numeric.rows import asked


@formula("holdout")
def holdout(train: Trainer, D: TrainingSet, Q: Points) -> Iterator[Decision]:
    """Train on D, and classify the points Q that were held out of it.

    >>> from hahmo.notes.estimation import plug_in_classifier
    >>> D = TrainingSet([[0], [2], [10], [14]], ["a", "a", "b", "b"])
    >>> [decision.label for decision in holdout(plug_in_classifier, D, [[3], [9]])]
    ['a', 'b']
    """
    classifier = train(D)
    yield from asked(classifier, Q)


@formula("resubstitution")
def resubstitution(train: Trainer, D: TrainingSet) -> Iterator[Decision]:
    """Train on D, and classify D itself. The error that this shows tends to be too low.

    >>> from hahmo.notes.estimation import plug_in_classifier
    >>> D = TrainingSet([[0], [1], [4], [6], [9], [10]], ["a", "a", "a", "b", "b", "b"])
    >>> "".join(decision.label for decision in resubstitution(plug_in_classifier, D))
    'aaabbb'
    """
    return holdout(train, D, D.X)


@formula("leave-one-out")
def leave_one_out(train: Trainer, D: TrainingSet) -> Iterator[Decision]:
    """Classify each row by a classifier trained on all the others.

    >>> from hahmo.notes.estimation import plug_in_classifier
    >>> D = TrainingSet([[0], [1], [4], [6], [9], [10]], ["a", "a", "a", "b", "b", "b"])
    >>> "".join(decision.label for decision in leave_one_out(plug_in_classifier, D))
    'aababb'
    """
    for i, x in enumerate(D.X):
        with in_context(f"with row {i + 1} left out"):
            classifier = train(D.without(i))
        yield classifier(x)
