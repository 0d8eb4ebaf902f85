"""Section 5.2: maximum-likelihood estimates of a normal law, and the classifier built on them."""

from hahmo.notes.decision import GaussianClassifier
from hahmo.notes.estimation.training import TrainingSet, class_frequencies
from hahmo.numeric import (
    Matrix,
    NonNegative,
    Priors,
    Sample,
    Scalar,
    Vector,
    divided,
    formula,
    plus_diagonal,
    remembered,
    require_length,
    require_nonsingular,
    scatter,
    sum_of_rows,
)


@formula("5.4")
def ml_mean(X: Sample) -> Vector:
    """Return the maximum-likelihood estimate of the mean.

        mean = (1/n) sum over i of x_i

    >>> ml_mean([[1, 10], [2, 30]])
    (1.5, 20.0)
    """
    return divided(sum_of_rows(X), len(X))


@formula("5.5")
def ml_covariance(X: Sample) -> Matrix:
    """Return the maximum-likelihood estimate of the covariance.

        cov = (1/n) sum over i of (x_i - mean)(x_i - mean)'

    The divisor is n, not n - 1 (erratum A13). The result may be singular (erratum B9).

    >>> ml_covariance([[0, 0], [2, 4]])
    ((1.0, 2.0), (2.0, 4.0))
    """
    return divided(scatter(X, ml_mean(X)), len(X))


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
    priors = class_frequencies(D) if priors is None else priors
    require_length("priors", priors, len(D.classes), one_per="class")
    means, covs = zip(*(remembered(_fit, part, ridge) for part in D.by_class.values()), strict=True)
    for (label, part), cov in zip(D.by_class.items(), covs, strict=True):
        require_nonsingular(f"class {label!r}", cov, rows=len(part))
    return GaussianClassifier(D.classes, means, covs, priors)


def _fit(X: Matrix, ridge: Scalar) -> tuple[Vector, Matrix]:
    return ml_mean(X), plus_diagonal(ml_covariance(X), ridge)
