"""Section 5.2.5: bias, variance and limit of maximum-likelihood estimates.

The exact laws toss a coin that shows 1 with the chance q, 0 < q < 1, which is a regular model.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from random import Random

from hahmo.laws.averages import law_of_estimate, mean, mean_square_error, normal_sample
from hahmo.laws.claims import ascending, equal, within
from hahmo.laws.estimation.likelihoods import coin
from hahmo.laws.law import RISK, Draw, law, simulation
from hahmo.notes.estimation import likelihood, ml_covariance, ml_estimate, ml_mean
from hahmo.numeric import Matrix, Scalar, dot, exp, ln, matrix, rows_at, sqrt, total
from hahmo.strategies import distributions, matrices, points, probabilities


def on_tosses(
    estimate: Callable[[Matrix], Scalar], q: Scalar, n: int
) -> list[tuple[Scalar, Scalar]]:
    return law_of_estimate(estimate, [[0], [1]], [1 - q, q], n)


def normal_margins(n: int) -> tuple[Scalar, Scalar]:
    """How far (5.4) and (5.5) of n standard normal values stray, each with a chance below RISK.

    The first is Chernoff's bound. The second is Laurent and Massart's on a chi-square variable
    with n - 1 degrees of freedom, plus the bias 1/n.
    """
    t = ln(2 / RISK)
    return sqrt(2 * t / n), 2 * sqrt(t / n) + (2 * t + 1) / n


@law("ml-asymptotically-unbiased")
def the_bias_of_an_ml_estimate_vanishes(draw: Draw) -> None:
    """In a regular model the bias tends to 0. For theta = q^2 of a coin it is q (1 - q) / n."""
    q, n = Fraction(draw.whole("q in thousandths", 1, 999), 1000), draw.whole("n", 1, 7)
    candidates = matrix([[Fraction(k, n) ** 2] for k in range(n + 1)])  # all critical points

    def estimate(X: Matrix) -> Scalar:
        best = ml_estimate(X, lambda x, theta: coin(x, [sqrt(theta[0])]), candidates)
        return candidates[best.label][0]

    equal(mean(on_tosses(estimate, q, n)) - q**2, q * (1 - q) / n)


@law("ml-covariance-biased")
def the_ml_covariance_falls_short_by_one_nth(draw: Draw) -> None:
    """For any law the mean of (5.5) is (n - 1) / n times the covariance; (5.4) is unbiased."""
    masses, n = draw("masses", distributions()), draw.whole("n", 1, 4)
    support = draw("points", matrices(len(masses)))
    features = list(zip(*support, strict=True))
    centre = [dot(masses, feature) for feature in features]
    means = law_of_estimate(ml_mean, support, masses, n)
    covs = law_of_estimate(ml_covariance, support, masses, n)

    equal([mean([(m[i], P) for m, P in means]) for i in range(len(centre))], centre)
    for i, j in product(range(len(centre)), repeat=2):
        true = dot(masses, [x[i] * x[j] for x in support]) - centre[i] * centre[j]
        equal(mean([(cov[i][j], P) for cov, P in covs]), Fraction(n - 1, n) * true)


@law("ml-efficient")
def no_unbiased_estimate_of_a_coin_varies_less(draw: Draw) -> None:
    """The ML estimate of q has the variance q (1 - q) / n, the least of any unbiased estimate.

    Every unbiased estimate is that one plus a term that sums to 0 over the orders of each sample.
    """
    q, n = draw("q", probabilities(inner=True)), draw.whole("n", 1, 4)
    tosses = list(product([0, 1], repeat=n))
    term = dict(zip(tosses, draw("term", points(2**n)), strict=True))
    ml, rival = [], []
    for toss in tosses:
        X, orders = matrix([[x] for x in toss]), [t for t in tosses if sum(t) == sum(toss)]
        excess = term[toss] - total(term[t] for t in orders) / len(orders)
        ml.append((ml_mean(X)[0], likelihood(X, coin, [q])))
        rival.append((ml_mean(X)[0] + excess / 64, likelihood(X, coin, [q])))

    equal(mean(ml), mean(rival), q)
    equal(mean_square_error(ml, q), q * (1 - q) / n)
    ascending(mean_square_error(ml, q), mean_square_error(rival, q))


@law("ml-efficient")
def a_biased_ml_estimate_nears_the_cramer_rao_bound(draw: Draw) -> None:
    """In a regular model n times the mean square error tends to 1 / I, the Cramer-Rao bound.

    For theta = q^2 of a coin, 1 / I = 4 q^3 (1 - q). The third and fourth moments of the share of
    ones add at most 0.385 / n and 0.25 / n.
    """
    q, n = draw("q", probabilities(inner=True)), draw.whole("n", 1, 50)
    error = mean_square_error(on_tosses(lambda X: ml_mean(X)[0] ** 2, q, n), q**2)

    within(Fraction(2, 3 * n), n * error, 4 * q**3 * (1 - q))


@law("ml-consistent")
def large_errors_of_an_ml_estimate_die_out(draw: Draw) -> None:
    """The ML estimate of q errs by e or more with a chance of at most 2 exp(-2 n e^2).

    These chances have a finite sum over n, so the estimate converges with probability 1.
    """
    q, n = draw("q", probabilities(inner=True)), draw.whole("n", 1, 50)
    e = draw("e", probabilities(inner=True)) / 2
    outcomes = on_tosses(lambda X: ml_mean(X)[0], q, n)

    ascending(total(P for value, P in outcomes if abs(value - q) >= e), 2 * exp(-2 * n * e**2))


@simulation("ml-consistent")
def normal_estimates_close_in_on_the_truth(random: Random) -> None:
    """Along one growing normal sample, (5.4) and (5.5) tend to the true mean and variance.

    The margins fall as 1 / sqrt(n). They are the bounds of Chernoff, and of Laurent and Massart.
    """
    centre, sd = random.randint(-9, 9), random.randint(2, 9)
    sample = normal_sample(random, 30_000, centre, sd)

    for n in 300, 3_000, 30_000:
        X, (for_mean, for_variance) = rows_at(sample, range(n)), normal_margins(n)
        within(sd * for_mean, ml_mean(X)[0], centre)
        within(sd**2 * for_variance, ml_covariance(X)[0][0], sd**2)
