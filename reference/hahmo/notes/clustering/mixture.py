"""Section 8.4: mixture models."""

from hahmo.notes.decision import GaussianClassifier, gaussian_posteriors
from hahmo.notes.decision.kinds import Densities
from hahmo.notes.probability import evidence, normal_density
from hahmo.numeric import (
    Covariances,
    Decision,
    Likelihoods,
    Means,
    Model,
    Point,
    Priors,
    Scalar,
    Vector,
    formula,
    ln,
)


class GaussianMixture(Model):
    """Normal components with their weights. Call it on a point to find its cluster.

    >>> mixture = GaussianMixture([0.5, 0.5], [[0], [2]], [[[1]], [[1]]])
    >>> mixture([1.5])
    Decision(label=1, admissible=(1,))
    """

    weights: Priors
    means: Means
    covs: Covariances

    @property
    def classes(self) -> tuple[int, ...]:
        """The components, counted from 0."""
        return tuple(range(len(self.weights)))

    @formula("mixture-model")
    def density(self, x: Point) -> Scalar:
        """Return the density of a sample whose component is not known.

            p(x | theta), where theta holds mean_j, cov_j and P(w_j) for j = 1 ... c

        >>> GaussianMixture([1], [[0, 0]], [[[1, 0], [0, 1]]]).density([0, 0])  # 1 / (2 pi)
        0.15915494309189535
        """
        return normal_mixture_density(x, self.weights, self.means, self.covs)

    @formula("em-e-step")
    def posteriors(self, x: Point) -> Vector:
        """Return P(w_j | x) for each component."""
        return gaussian_posteriors(x, self.means, self.covs, self.weights)

    @formula("mixture-clustering")
    def __call__(self, x: Point) -> Decision:
        """Return the cluster of x, by the Bayes rule of the mixture.

            x goes to the cluster arg max over j of P(w_j | x)

        >>> GaussianMixture([0.5, 0.5], [[0], [2]], [[[1]], [[1]]])([1])
        Decision(label=0, admissible=(0, 1))
        """
        return GaussianClassifier(self.classes, self.means, self.covs, self.weights)(x)


@formula("mixture-joint")
def mixture_joint(weights: Priors, likelihoods: Likelihoods) -> Vector:
    """Return the joint density of x and each component. These add up to p(x).

        p(x, w_j) = P(w_j) p(x | w_j)

    >>> mixture_joint([0.25, 0.75], [2, 4])
    (0.5, 3.0)
    """
    return tuple(P * p for P, p in zip(weights, likelihoods, strict=True))


@formula("8.2")
def mixture_density(x: Point, weights: Priors, densities: Densities) -> Scalar:
    """Return the density of a mixture of any components, each given as a function of x.

        p(x) = sum over j of p(x | w_j) P(w_j)

    >>> mixture_density([0.5], [0.25, 0.75], [lambda x: 1, lambda x: 3 * x[0] ** 2])
    0.8125
    """
    return evidence(weights, [p(x) for p in densities])


@formula("8.3")
def normal_mixture_density(x: Point, weights: Priors, means: Means, covs: Covariances) -> Scalar:
    """Return the density of a mixture of normal components.

        p(x | theta) = sum over j of N(x; mean_j, cov_j) P(w_j)

    Halfway between two like components it is the density of either, here N(1; 0, 1):

    >>> normal_mixture_density([1], [0.25, 0.75], [[0], [2]], [[[1]], [[1]]])
    0.24197072451914334
    """
    return evidence(weights, [normal_density(x, *law) for law in zip(means, covs, strict=True)])


@formula("8.3")
def log_mixture_density(x: Point, weights: Priors, means: Means, covs: Covariances) -> Scalar:
    """Return the logarithm of the density of a mixture of normal components.

        ln p(x | theta) = ln sum over j of N(x; mean_j, cov_j) P(w_j)

    It is right where no float can hold the densities. Here it is -5000 - (ln 2pi) / 2:

    >>> log_mixture_density([0], [0.25, 0.75], [[-100], [100]], [[[1]], [[1]]])
    -5000.918938533205
    """
    return ln(normal_mixture_density(x, weights, means, covs))
