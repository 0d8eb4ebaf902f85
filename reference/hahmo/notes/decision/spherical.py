"""Section 4.6, case 1: normal classes that share the covariance variance * I."""

from hahmo.numeric import (
    Classes,
    Decision,
    Means,
    Model,
    Point,
    arg_min,
    formula,
    squared_distances,
)


class MinimumDistanceClassifier(Model):
    """The Bayes classifier of case 1 when the priors are equal. Call it on a point.

    >>> classifier = MinimumDistanceClassifier(["a", "b"], [[0, 0], [2, 0]])
    >>> classifier([1.5, 7])
    Decision(label='b', admissible=('b',))
    >>> classifier([1, 7])
    Decision(label='a', admissible=('a', 'b'))
    """

    classes: Classes
    means: Means

    @formula("minimum-distance")
    def __call__(self, x: Point) -> Decision:
        """Return the class with the nearest mean.

            alpha(x) = arg min over i of |x - mean_i|

        Squaring the distances keeps their order.
        """
        return arg_min(squared_distances(self.means, x), self.classes)
