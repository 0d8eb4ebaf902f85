"""Section 8.5: the EM algorithm."""

from fractions import Fraction

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, strictly_ascending, within
from hahmo.laws.draws import HALVES, grid_points, grid_rows, moved, spherical
from hahmo.laws.law import Draw, law, witness
from hahmo.notes.clustering import (
    em_step,
    k_means_assignment,
    k_means_update,
    m_step,
    mixture_log_likelihood,
)
from hahmo.notes.clustering.em import Parameters
from hahmo.notes.estimation import ml_covariance, ml_mean
from hahmo.numeric import (
    Matrix,
    Scalar,
    Vector,
    divided,
    dot,
    exp,
    matrix,
    minus,
    plus_diagonal,
    solve,
    squared_distances,
    times,
    vector,
)
from hahmo.strategies import distributions, mixtures, samples


def sample_and_start(draw: Draw, c: int) -> tuple[Matrix, Parameters]:
    """Rows that span the space, so that every new covariance is positive definite, and a start
    whose components overlap: no row is over 9 from a mean, and no covariance is below I.
    """
    d = draw.whole("features", 1, 2)
    X = draw("4 X", samples(st.integers(2, 4), d, spanning=True))
    weights, means, covs = draw("weights, 4 means, 16 (covs - I)", mixtures(c, d))
    wide = [plus_diagonal(divided(cov, 16), 1) for cov in covs]
    return divided(X, 4), (weights, divided(means, 4), wide)


def plus_outer(A: Matrix, amount: Scalar, v: Vector) -> Matrix:
    """A + amount * v v'."""
    return matrix([moved(row, amount * entry, v) for row, entry in zip(A, v, strict=True)])


@law("em-monotone")
def no_round_of_em_lowers_the_likelihood(draw: Draw) -> None:
    """l after a round of EM is at least l before it, if the new covariances are positive definite
    and are neither regularised nor rounded.
    """
    X, start = sample_and_start(draw, draw.whole("components", 1, 3))

    ascending(mixture_log_likelihood(X, *start), mixture_log_likelihood(X, *em_step(X, *start)))


@witness("em-monotone")
def a_regularised_round_of_em_can_lower_the_likelihood() -> None:
    """On the rows -1 and 1, a round from N(0, 1) that adds 1e-6 to the new variance lowers l."""
    X, start = matrix([[-1], [1]]), (vector([1]), matrix([[0]]), [matrix([[1]])])
    weights, means, [cov] = em_step(X, *start)
    regularised = weights, means, [plus_diagonal(cov, Fraction(1, 10**6))]

    equal(mixture_log_likelihood(X, weights, means, [cov]), mixture_log_likelihood(X, *start))
    strictly_ascending(mixture_log_likelihood(X, *regularised), mixture_log_likelihood(X, *start))


@law("em-local")
def the_slope_of_the_likelihood_vanishes_with_the_step_of_em(draw: Draw) -> None:
    """The slopes of l in a weight, a mean and a covariance are multiples of the changes that a
    round of EM makes. So a fixed point with positive weights is a stationary point of l.

    The first component gains the weight h from the second, h u in its mean and h v v' in its
    covariance. On these inputs the second derivative in h is below 1e8, so the difference quotient
    is within 1e8 h of the slope.
    """
    X, (weights, means, covs) = sample_and_start(draw, 2)
    u, v = draw("u", grid_points(len(X[0]))), draw("v", grid_points(len(X[0])))
    h = Fraction(1, 2**64)
    nudged = (
        moved(weights, h, vector([1, -1])),
        [moved(means[0], h, u), means[1]],
        [plus_outer(covs[0], h, v), covs[1]],
    )
    gain = mixture_log_likelihood(X, *nudged) - mixture_log_likelihood(X, weights, means, covs)

    new_weights, new_means, new_covs = em_step(X, weights, means, covs)
    shift, z, n_1 = minus(new_means[0], means[0]), solve(covs[0], v), len(X) * new_weights[0]
    widening = dot(z, minus(times(new_covs[0], z), times(covs[0], z)))
    slope = (
        len(X) * (new_weights[0] - weights[0]) / (weights[0] * weights[1])
        + n_1 * dot(solve(covs[0], u), shift)
        + n_1 * (widening + dot(z, shift) ** 2) / 2
    )

    within(10**8 * h, gain / h, slope)


@law("em-local")
def identical_components_stay_identical(draw: Draw) -> None:
    """Two components with one mean and one covariance still share them after a round of EM, and
    their weights keep their ratio.
    """
    X, (_, means, covs) = sample_and_start(draw, 2)
    weights = draw("weights of the two and a third", distributions(3, positive=True))

    new_weights, means, covs = em_step(X, weights, [means[0], *means], [covs[0], *covs])

    equal((means[0], covs[0]), (means[1], covs[1]))
    equal(new_weights[0] / new_weights[1], weights[0] / weights[1])


@witness("em-local")
def em_can_rest_at_a_point_that_is_no_maximum() -> None:
    """On the rows -3, -1, 1 and 3, two copies of N(0, 5) are a fixed point of EM. Yet l is greater
    with the means -e and e and the variance 5 - e^2, for e = 1, 1e-3 and 1e-6, and EM from
    such a start climbs further.
    """
    X = matrix([[-3], [-1], [1], [3]])

    def parted_by(e: Scalar) -> Parameters:
        return HALVES, matrix([[-e], [e]]), [matrix([[5 - e**2]])] * 2

    equal(em_step(X, *parted_by(0)), parted_by(0))
    for start in (parted_by(Fraction(1, 10**k)) for k in (0, 3, 6)):
        rising = parted_by(0), start, em_step(X, *start)
        strictly_ascending(*(mixture_log_likelihood(X, *mixture) for mixture in rising))


@law("em-moments")
def an_m_step_gives_the_mixture_the_moments_of_the_sample(draw: Draw) -> None:
    """After an M step from any responsibilities that leave no component empty, the mixture has
    the mean (5.4) and the covariance (5.5) of the whole sample.
    """
    X, c = draw("X", samples()), draw.whole("components", 1, 3)
    rows = [distributions(c, positive=i == 0) for i in range(len(X))]
    weights, means, covs = m_step(X, matrix(draw("responsibilities", st.tuples(*rows))))

    def mixed(vectors: Matrix) -> Vector:
        return [dot(weights, column) for column in zip(*vectors, strict=True)]

    mean = mixed(means)
    spreads = [plus_outer(cov, 1, minus(m, mean)) for m, cov in zip(means, covs, strict=True)]

    equal(mean, ml_mean(X))
    equal([mixed(rows) for rows in zip(*spreads, strict=True)], ml_covariance(X))


@law("em-moments")
def one_round_fits_one_component(draw: Draw) -> None:
    """With one component, a round of EM from any start gives the maximum-likelihood estimates."""
    X, start = sample_and_start(draw, 1)

    equal(em_step(X, *start), ([1], [ml_mean(X)], [ml_covariance(X)]))


@law("em-k-means-limit")
def the_means_of_em_tend_to_those_of_k_means(draw: Draw) -> None:
    """With equal weights and every covariance s^2 I, the new means of EM tend to those of k-means
    as s falls to 0, if no row ties and no cluster is empty.

    Let each row's least squared distance be at least g below its next. Other components then take
    at most e = (c - 1) exp(-g / 2s^2) of a row, so a coordinate of a mean is off by at most 2ne
    times the range of the rows, which is 6 or less.
    """
    c, d = draw.whole("components", 2, 3), draw.whole("features", 1, 2)
    centres = draw("centres, which are rows too", grid_rows(c, d, distinct=True))
    others = draw("more rows, unless they tie", st.lists(grid_points(d), min_size=1, max_size=4))

    def lead(x: Vector) -> Scalar:
        nearest, second, *_ = sorted(squared_distances(centres, x))
        return second - nearest

    X = matrix([x for x in [*centres, *others] if lead(x) > 0])
    k = draw.whole("g / 2s^2", 5, 100)
    cov = spherical(min(map(lead, X)) / (2 * k), d)

    _, soft, _ = em_step(X, vector([Fraction(1, c)] * c), centres, [cov] * c)
    hard = k_means_update(X, k_means_assignment(X, centres), centres)

    for a, b in zip(soft, hard, strict=True):
        for gap in minus(a, b):
            within(2 * len(X) * (c - 1) * exp(-k) * 6, gap, 0)
