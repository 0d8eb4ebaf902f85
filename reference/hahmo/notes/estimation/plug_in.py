"""Section 5.2.6: classifiers that take maximum-likelihood estimates for the truth."""

from hahmo.notes.decision import GaussianClassifier, MinimumDistanceClassifier
from hahmo.notes.estimation.parametric import (
    ml_covariance,
    ml_mean,
    ml_variances,
    pooled_covariance,
)
from hahmo.notes.estimation.training import TrainingSet, class_priors
from hahmo.numeric import (
    Array,
    Matrix,
    NonNegative,
    Priors,
    Scalar,
    Vector,
    diagonal,
    formula,
    plus_diagonal,
    remembered,
    require_nonsingular,
)


@formula("plug-in-classifier")
def plug_in_classifier(
    D: TrainingSet, priors: Priors | None = None, ridge: NonNegative = 0
) -> GaussianClassifier:
    """Fit a normal law to each class, and classify as if the estimates were the truth.

        x goes to the class with the greatest N(x; mean_i, cov_i) P(w_i), by (5.1), (5.4), (5.5)

    This is quadratic discriminant analysis. The priors default to the class frequencies. Each
    covariance must be nonsingular (erratum B9); `ridge`, which is not in the notes, is added to
    every variance.

    >>> classifier = plug_in_classifier(TrainingSet([[0], [2], [10], [14]], ["a", "a", "b", "b"]))
    >>> classifier.means, classifier.covs
    (((1.0,), (12.0,)), (((1.0,),), ((4.0,),)))
    >>> classifier([5]).label
    'b'
    """
    covs = [remembered(_full, part, ridge) for part in D.by_class.values()]
    for (label, part), cov in zip(D.by_class.items(), covs, strict=True):
        require_nonsingular(f"class {label!r}", cov, rows=len(part))
    return _plugged_in(D, covs, priors)


@formula("plug-in-classifier")
def naive_bayes_classifier(
    D: TrainingSet, priors: Priors | None = None, ridge: NonNegative = 0
) -> GaussianClassifier:
    """Fit a normal law with independent features to each class, and classify by them.

        x goes to the class with the greatest N(x; mean_i, diagonal of cov_i) P(w_i)

    No feature may be constant in a class: nothing but `ridge` is added to the variances. The
    priors default to the class frequencies.

    >>> D = TrainingSet([[0, 0], [2, 4], [8, 0], [10, 2]], ["a", "a", "b", "b"])
    >>> naive_bayes_classifier(D).covs
    (((1.0, 0.0), (0.0, 4.0)), ((1.0, 0.0), (0.0, 1.0)))
    """
    covs = [remembered(_diagonal, part, ridge) for part in D.by_class.values()]
    for label, cov in zip(D.classes, covs, strict=True):
        # Fewer rows than features are no obstacle here, so they must not be blamed.
        require_nonsingular(f"class {label!r}", cov, rows=len(cov) + 1)
    return _plugged_in(D, covs, priors)


@formula("plug-in-classifier")
def pooled_classifier(
    D: TrainingSet, priors: Priors | None = None, ridge: NonNegative = 0
) -> GaussianClassifier:
    """Fit normal laws with one covariance to the classes, and classify by them.

        x goes to the class with the greatest N(x; mean_i, pooled covariance) P(w_i)

    This is linear discriminant analysis. The priors default to the class frequencies, and have no
    part in `pooled_covariance`. That must be nonsingular once `ridge` is added to every variance.

    >>> classifier = pooled_classifier(TrainingSet([[0], [2], [10], [14]], ["a", "a", "b", "b"]))
    >>> classifier.covs
    (((2.5,),), ((2.5,),))
    >>> classifier([6.5]).admissible
    ('a', 'b')
    """
    parts = D.by_class.values()
    cov = plus_diagonal(pooled_covariance(D), ridge)
    require_nonsingular("the data less its class means", cov, rows=sum(map(len, parts)))
    return _plugged_in(D, [cov] * len(parts), priors)


@formula("minimum-distance")
def nearest_mean_classifier(D: TrainingSet) -> MinimumDistanceClassifier:
    """Estimate the mean of each class, and classify by the nearest.

        x goes to the class with the least |x - mean_i|, by (5.4)

    >>> nearest_mean_classifier(TrainingSet([[0], [2], [10]], ["a", "a", "b"]))([5.5]).admissible
    ('a', 'b')
    """
    return MinimumDistanceClassifier(D.classes, _means(D))


def _plugged_in(D: TrainingSet, covs: Array[Matrix], priors: Vector | None) -> GaussianClassifier:
    return GaussianClassifier(D.classes, _means(D), covs, tuple(class_priors(D, priors)))


def _means(D: TrainingSet) -> Matrix:
    return [remembered(ml_mean, part) for part in D.by_class.values()]


def _full(X: Matrix, ridge: Scalar) -> Matrix:
    return plus_diagonal(ml_covariance(X), ridge)


def _diagonal(X: Matrix, ridge: Scalar) -> Matrix:
    return plus_diagonal(diagonal(ml_variances(X)), ridge)
