"""Section 4.6: the Bayes classifier for normal classes."""

from hahmo.notes.probability import normal_density, posteriors
from hahmo.numeric import (
    PI,
    Classes,
    Covariance,
    Covariances,
    Decision,
    Means,
    Model,
    Point,
    Points,
    Priors,
    Probability,
    Scalar,
    Vector,
    arg_max,
    determinant,
    formula,
    inverse_form,
    ln,
    map_rows,
    minus,
)


@formula("4.13")
def gaussian_posteriors(x: Point, means: Means, covs: Covariances, priors: Priors) -> Vector:
    """Return the probability of each normal class once x has been observed.

        P(w_i | x) = N(x; mean_i, cov_i) P(w_i) / sum over j of N(x; mean_j, cov_j) P(w_j)

    Halfway between two like classes the priors stand, although both densities are near 1e-2172:

    >>> gaussian_posteriors([0], [[-100], [100]], [[[1]], [[1]]], [0.25, 0.75])
    (0.25, 0.75)
    """
    densities = [normal_density(x, mean, cov) for mean, cov in zip(means, covs, strict=True)]
    return posteriors(priors, densities)


@formula("4.14")
def gaussian_discriminant(x: Point, mean: Point, cov: Covariance, prior: Probability) -> Scalar:
    """Return the discriminant of a normal class: the logarithm of its density times its prior.

        g(x) = -(x - mean)' cov^-1 (x - mean) / 2 - (d/2) ln 2pi - (ln det cov) / 2 + ln prior

    A prior of 0 gives minus infinity. At the mean of the standard law in the plane, with prior
    1/2, it is -ln 4pi:

    >>> gaussian_discriminant([0, 0], [0, 0], [[1, 0], [0, 1]], 0.5)
    -2.5310242469692907
    """
    d = len(x)
    return (
        -inverse_form(cov, minus(x, mean)) / 2
        - d * ln(2 * PI) / 2
        - ln(determinant(cov)) / 2
        + ln(prior)
    )


@formula("4.14")
def log_normal_density(x: Point, mean: Point, cov: Covariance) -> Scalar:
    """Return the logarithm of the normal density: the discriminant of a class that is certain.

        ln N(x; mean, cov) = -(x - mean)' cov^-1 (x - mean) / 2 - (d/2) ln 2pi - (ln det cov) / 2

    >>> log_normal_density([100], [0], [[1]])
    -5000.918938533205
    """
    return gaussian_discriminant(x, mean, cov, prior=1)


@formula("4.14")
def log_normal_densities(Q: Points, mean: Point, cov: Covariance) -> Vector:
    """Return the logarithm of one normal density at each of many points.

        ln N(x; mean, cov) for each row x of Q

    >>> log_normal_densities([[0], [100]], [0], [[1]])
    (-0.9189385332046728, -5000.918938533205)
    """
    return tuple(map_rows(lambda x: log_normal_density(x, mean, cov), Q))


class GaussianClassifier(Model):
    """The Bayes classifier for classes with known normal densities. Call it on a point.

    >>> classifier = GaussianClassifier(["a", "b"], [[0], [2]], [[[1]], [[1]]], [0.5, 0.5])
    >>> classifier([1.5])
    Decision(label='b', admissible=('b',))
    >>> classifier([1])
    Decision(label='a', admissible=('a', 'b'))
    """

    classes: Classes
    means: Means
    covs: Covariances
    priors: Priors
    _is_normal = True  # so it can take many points at once

    @formula("4.14")
    def discriminants(self, x: Point) -> Vector:
        """Return g_i(x) for each class."""
        laws = zip(self.means, self.covs, self.priors, strict=True)
        return tuple(gaussian_discriminant(x, mean, cov, prior) for mean, cov, prior in laws)

    @formula("4.13")
    def posteriors(self, x: Point) -> Vector:
        """Return P(w_i | x) for each class."""
        return gaussian_posteriors(x, self.means, self.covs, self.priors)

    @formula("discriminant-rule")
    def __call__(self, x: Point) -> Decision:
        """Return the class with the greatest discriminant."""
        return arg_max(self.discriminants(x), self.classes)
