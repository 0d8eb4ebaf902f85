"""Section 5.4.5: classifying by Parzen estimates."""

from hahmo.notes.decision import joint_densities
from hahmo.notes.estimation.density_kinds import ClassSamples, WidthOrWidths, Widths, Window, spread
from hahmo.notes.estimation.parzen import normal_window, offsets, parzen_density, parzen_estimate
from hahmo.notes.estimation.training import TrainingSet, class_priors
from hahmo.notes.probability import posteriors
from hahmo.numeric import (
    Classes,
    Decision,
    Model,
    Point,
    Priors,
    Vector,
    arg_max,
    formula,
    require_length,
    total,
)


class ParzenClassifier(Model):
    """The Bayes classifier for the Parzen estimates of the class densities. Call it on a point.

    Where every window vanishes, all classes tie and there are no posteriors (erratum B2).

    >>> classifier = ParzenClassifier(["a", "b"], [[[0]], [[2]]], [1, 1], [0.5, 0.5])
    >>> classifier([1]).admissible, classifier.posteriors([1])
    (('a', 'b'), (0.5, 0.5))
    """

    classes: Classes
    samples: ClassSamples
    widths: Widths
    priors: Priors
    window: Window = normal_window

    @formula("5.14")
    def densities(self, x: Point) -> Vector:
        """Return the estimate of p(x | w_i) for each class."""
        pairs = zip(self.samples, self.widths, strict=True)
        if self.window is normal_window:
            return tuple(parzen_density(X, x, h) for X, h in pairs)
        return tuple(parzen_estimate(X, x, h, self.window) for X, h in pairs)

    @formula("5.15")
    def discriminants(self, x: Point) -> Vector:
        """Return the prior of each class times its estimated density."""
        return joint_densities(self.priors, self.densities(x))

    @formula("4.3")
    def posteriors(self, x: Point) -> Vector:
        """Return P(w_i | x) for each class."""
        return posteriors(self.priors, self.densities(x))

    @formula("5.15")
    def __call__(self, x: Point) -> Decision:
        """Return the class with the greatest discriminant."""
        return arg_max(self.discriminants(x), self.classes)


@formula("5.15")
def parzen_classifier(
    D: TrainingSet, h: WidthOrWidths, priors: Priors | None = None, window: Window = normal_window
) -> ParzenClassifier:
    """Estimate each class density with Parzen windows, and classify as if that were the truth.

        x goes to the class with the greatest P(w_i) (1/n_i) sum over j of phi((x - x_ij)/h_i)/h_i^d

    h is one width, or one for each class. The priors default to the class frequencies. Below, the
    nearest samples are equally far, and the next decide with terms of 1e-2172 and 1e-4886:

    >>> D = TrainingSet([[-1], [-3], [1], [2]], ["a", "a", "b", "b"])
    >>> parzen_classifier(D, 0.02)([0])
    Decision(label='b', admissible=('b',))
    """
    samples = tuple(D.by_class.values())
    return ParzenClassifier(D.classes, samples, _widths(D, h), class_priors(D, priors), window)


@formula("parzen-pooled")
def pooled_parzen_decision(
    D: TrainingSet, x: Point, h: WidthOrWidths, window: Window = normal_window
) -> Decision:
    """Return the decision of (5.15) when the priors are the class frequencies, which cancel.

        x goes to the class with the greatest (1/n) sum over j of phi((x - x_ij) / h_i) / h_i^d

    >>> pooled_parzen_decision(TrainingSet([[-1], [-1], [1]], ["a", "a", "b"]), [0], 1).label
    'a'
    """
    n, d = len(D.X), len(x)
    scores = [
        total(map(window, offsets(D_i, x, h_i))) / (n * h_i**d)
        for D_i, h_i in zip(D.by_class.values(), _widths(D, h), strict=True)
    ]
    return arg_max(scores, D.classes)


def _widths(D: TrainingSet, h: WidthOrWidths) -> Vector:
    widths = spread(h, len(D.classes))
    require_length("h", widths, len(D.classes), one_per="class")
    return widths
