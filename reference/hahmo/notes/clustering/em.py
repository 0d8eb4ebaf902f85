"""Section 8.5: the EM algorithm for a mixture of normal components."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from hahmo.notes.clustering.kinds import Responsibilities
from hahmo.notes.clustering.mixture import GaussianMixture, log_mixture_density
from hahmo.notes.decision import gaussian_posteriors
from hahmo.numeric import (
    Array,
    Covariances,
    Matrix,
    Means,
    NonNegative,
    Priors,
    Sample,
    Scalar,
    Step,
    Stop,
    Vector,
    Whole,
    divided,
    formula,
    is_positive_definite,
    iterate,
    map_rows,
    require,
    rows_at,
    total,
)
from hahmo.numeric.iteration import give_floats, rounded_entries, rounder
from hahmo.numeric.weighted_moments import weighted_mean, weighted_scatter
from hahmo.numeric.weights import columns_of_shares, total_weight

CONVERGED = "the gain is below the tolerance"
FIXED_POINT = "the parameters repeat"

Parameters = tuple[Vector, Matrix, Array[Matrix]]  # weights, means, covs


class Fit(NamedTuple):
    """A mixture, its log-likelihood, and what the last step added to that: None at the start."""

    mixture: GaussianMixture
    log_likelihood: Scalar
    gain: Scalar | None


@formula("mixture-log-likelihood")
def mixture_log_likelihood(X: Sample, weights: Priors, means: Means, covs: Covariances) -> Scalar:
    """Return the log-likelihood of a mixture, given independent samples without labels.

        l(theta) = sum over i of ln sum over j of P(w_j) N(x_i; mean_j, cov_j)

    For two samples at the mean of one standard component it is -ln 2pi:

    >>> mixture_log_likelihood([[0], [0]], [1], [[0]], [[[1]]])
    -1.8378770664093456
    """
    return total(map_rows(lambda x: log_mixture_density(x, weights, means, covs), X))


@formula("em-e-step")
def e_step(X: Sample, weights: Priors, means: Means, covs: Covariances) -> Matrix:
    """Return the responsibilities: for each row, the share that each component has in it.

        r_ij = P(w_j) N(x_i; mean_j, cov_j) / p(x_i | theta)

    >>> e_step([[1], [100]], [0.25, 0.75], [[0], [2]], [[[0.0625]], [[0.0625]]])
    ((0.25, 0.75), (0.0, 1.0))
    """
    return tuple(map_rows(lambda x: gaussian_posteriors(x, means, covs, weights), X))


@formula("em-m-step")
def m_step(X: Sample, responsibilities: Responsibilities) -> Parameters:
    """Return the weights, means and covariances that suit the responsibilities best.

        n_j = sum over i of r_ij;  P(w_j) = n_j / n;  mean_j = sum over i of r_ij x_i / n_j;
        cov_j = sum over i of r_ij (x_i - mean_j)(x_i - mean_j)' / n_j

    Each n_j must be positive. The covariance is taken about the new mean, and may be singular.

    >>> m_step([[0], [3]], [[1, 0], [0.5, 0.5]])
    ((0.75, 0.25), ((1.0,), (3.0,)), (((2.0,),), ((0.0,),)))
    """
    weights, means, covs = [], [], []
    for j, r in enumerate(columns_of_shares(responsibilities)):
        n_j = total_weight(r)
        require(n_j > 0, f"column {j} of responsibilities is all 0, so its component has no mean")
        weights.append(n_j / len(X))
        means.append(weighted_mean(X, r))
        covs.append(divided(weighted_scatter(X, r), n_j))
    return weights, means, covs


@formula("em")
def em_step(X: Sample, weights: Priors, means: Means, covs: Covariances) -> Parameters:
    """Return the weights, means and covariances after one round of EM.

        r_ij = P(w_j | x_i);  n_j = sum over i of r_ij;  P(w_j) = n_j / n;
        mean_j = sum of r_ij x_i / n_j;  cov_j = sum of r_ij (x_i - mean_j)(x_i - mean_j)' / n_j

    A component of weight 0 has a share in no row, and stays as it is. Nothing is regularised:
    a component that collapses gets its true covariance, even if that is, or rounds to, singular.

    >>> em_step([[0], [2], [100]], [0.5, 0.5], [[0], [100]], [[[1]], [[1]]])
    ((0.6666666666666666, 0.3333333333333333), ((1.0,), (100.0,)), (((1.0,),), ((0.0,),)))
    """
    live = [j for j, weight in enumerate(weights) if weight > 0]
    r = e_step(X, rows_at(weights, live), rows_at(means, live), rows_at(covs, live))
    components = dict(enumerate(zip(weights, means, covs, strict=True)))
    components.update(zip(live, zip(*m_step(X, r), strict=True), strict=True))
    weights, means, covs = zip(*components.values(), strict=True)
    return weights, means, covs


@formula("em")
def em_steps(
    X: Sample,
    weights: Priors,
    means: Means,
    covs: Covariances,
    tolerance: NonNegative,
    limit: Whole = 1000,
) -> Iterator[Step]:
    """Yield the `Fit` at the start and after each round of EM, `limit` rounds at most.

        alternate the E step and the M step until l(theta) gains less than the tolerance

    After each round the parameters are correctly rounded, to floats or to `digits`, and the next
    starts from those. It also stops if they repeat, and before a round in which a component would
    collapse: one that leaves a rounded covariance not positive definite.

    >>> *_, end = em_steps([[0], [2], [100], [104]], [0.5, 0.5], [[0], [100]], [[[1]], [[1]]], 1e-9)
    >>> end.t, end.state.mixture.means, end.state.mixture.covs, end.stopped
    (1, ((1.0,), (102.0,)), (((1.0,),), ((4.0,),)), 'the parameters repeat')
    """
    give_floats()
    rounded = partial(rounded_entries, nearest=rounder())

    def step(old: Fit) -> Fit | Stop:
        if old.gain is not None and old.gain < tolerance:
            return Stop(CONVERGED)
        before = old.mixture.weights, old.mixture.means, old.mixture.covs
        weights, means, covs = em_step(X, *before)
        after = rounded(weights), rounded(means), tuple(map(rounded, covs))
        for j, cov in enumerate(after[2]):
            if not is_positive_definite(cov):
                return Stop(f"component {j} would collapse")
        if _entries(*after) == _entries(*before):
            return Stop(FIXED_POINT)
        reached = mixture_log_likelihood(X, *after)
        return Fit(GaussianMixture(*after), reached, reached - old.log_likelihood)

    start = mixture_log_likelihood(X, weights, means, covs)
    return iterate(step, Fit(GaussianMixture(weights, means, covs), start, None), limit)


def _entries(weights: Vector, means: Matrix, covs: Array[Matrix]) -> list[Scalar]:
    return [*weights, *(a for A in (means, *covs) for row in A for a in row)]
