"""Sections 5.4.1 to 5.4.4: Parzen estimates are densities, and tend to the true one."""

from fractions import Fraction
from itertools import groupby, pairwise
from math import prod
from random import Random

from hypothesis import strategies as st

from hahmo.laws.averages import mean, normal_sample
from hahmo.laws.claims import ascending, equal, within
from hahmo.laws.integrals import LINE, MIDPOINT, MILNE, estimates, nodes
from hahmo.laws.law import Draw, hoeffding_margin, law, simulation, witness
from hahmo.notes.estimation import (
    hypercube_density,
    hypercube_window,
    normal_window,
    parzen_density,
    parzen_estimate,
    parzen_width,
)
from hahmo.notes.probability import univariate_normal_density
from hahmo.numeric import PI, Scalar, Vector, matrix, sqrt, total, vector
from hahmo.numeric.quadrature import integral
from hahmo.strategies import points, positives, probabilities, samples


def tent_window(u: Vector) -> Scalar:
    """A density on the unit cube, of height 2^d."""
    return prod(max(Fraction(), 2 - 4 * abs(u_j)) for u_j in u)


# Along each feature, both are linear between -1/2, 0 and 1/2, and vanish outside.
WINDOWS = {"cube": hypercube_window, "tent": tent_window}
WINDOW_NAMES = st.sampled_from(list(WINDOWS))


@law("5.14")
def the_general_estimate_covers_the_cube_and_the_normal_window(draw: Draw) -> None:
    """(5.14) is k / (n V) for the cube, and (5.16) for the normal window."""
    X, h = draw("X", samples()), 2 * draw("half of h", positives())
    x = draw("x", points(len(X[0])))

    equal(parzen_estimate(X, x, h, hypercube_window), hypercube_density(X, x, h))
    equal(parzen_estimate(X, x, h, normal_window), parzen_density(X, x, h))


@law("parzen-is-density")
def a_parzen_estimate_is_a_density(draw: Draw) -> None:
    """If the window is a density and V = h^d, the estimate is not negative and integrates to 1."""
    X, h = draw("X", samples(st.integers(1, 3), st.integers(1, 2))), draw("h", positives())
    window = WINDOWS[draw("window", WINDOW_NAMES)]
    breaks = [
        sorted({a + side * h / 2 for a in feature for side in (-1, 0, 1)})
        for feature in zip(*X, strict=True)
    ]
    pieces = [(parzen_estimate(X, x, h, window), volume) for x, volume in nodes(breaks, MIDPOINT)]

    ascending(0, min(p for p, _ in pieces))
    equal(total(p * volume for p, volume in pieces), 1)


@witness("parzen-is-density")
def the_estimate_with_normal_windows_integrates_to_one() -> None:
    """With the normal window the estimate integrates to 1, within the error of the quadrature."""
    X, h = matrix([[-1], [0], [3]]), Fraction(3, 2)

    estimates(integral(lambda x: parzen_density(X, x, h), [LINE], X), 1)


@law("parzen-consistent")
def the_mean_square_error_of_a_parzen_estimate_vanishes(draw: Draw) -> None:
    """For a continuous p and a bounded window of bounded support, p_n(x) tends to p(x) in mean
    square if V_n tends to 0 and n V_n grows without limit, as under h_n = h_1 / n^(1/(2d)).

    Take the peak of p(x) = product of (1 - |x_j|), and n = m^(2d). The estimate is the mean of n
    independent ones from one sample each, whose moments are integrated exactly. Its bias is at
    most d h_1 / (2m), and its variance at most (2 / (h_1 m))^d.
    """
    d, m = draw.whole("d", 1, 2), draw.whole("m", 1, 1000)
    h1, window = 2 * draw("half of h1", probabilities(inner=True)), draw("window", WINDOW_NAMES)
    n, peak = m ** (2 * d), vector([0] * d)
    h = parzen_width(h1, n, d)
    places, weights = zip(*nodes([[-h / 2, 0, h / 2]] * d, MILNE), strict=True)
    singles = [parzen_estimate([x], peak, h, WINDOWS[window]) for x in places]
    masses = [w * prod(1 - abs(x_j) for x_j in x) for x, w in zip(places, weights, strict=True)]
    first, second = (mean(list(zip([s**k for s in singles], masses, strict=True))) for k in (1, 2))

    equal(parzen_estimate(places, peak, h, WINDOWS[window]), total(singles) / len(singles))
    within(d * h1 / (2 * m), first, 1)
    ascending(0, (second - first**2) / n, (2 / (h1 * m)) ** d)


@simulation("parzen-consistent")
def normal_windows_close_in_on_a_normal_density(random: Random) -> None:
    """With the normal window and h_n = h_1 / sqrt(n), the estimate tends to the true density.

    Each term lies in [0, 1 / (h sqrt(2 pi))], which scales Hoeffding's margin. The bias is at most
    h^2 / 2 times the greatest |p''|, which is 1 / sqrt(2 pi).
    """
    for n in 2_500, 22_500:
        X, h = normal_sample(random, n, 0, 1), parzen_width(Fraction(40), n, 1)
        margin = (hoeffding_margin(n) / h + h**2 / 2) / sqrt(2 * PI)
        for x in map(Fraction, (-1, 0, 2)):
            within(margin, parzen_density(X, vector([x]), h), univariate_normal_density(x, 0, 1))


@witness("parzen-smoothing")
def the_width_sets_the_number_of_peaks() -> None:
    """Of two clusters, a narrow window shows every sample as a peak, and a wide one only one."""
    X, grid = matrix([[0], [2], [4], [14], [16], [18]]), matrix([[x] for x in range(-2, 21)])

    def peaks(h: Scalar) -> int:
        rises = [a < b for a, b in pairwise(parzen_density(X, x, h) for x in grid)]
        return sum(is_rising for is_rising, _ in groupby(rises))

    equal([peaks(h) for h in (Fraction(1, 3), Fraction(2), Fraction(10))], [6, 2, 1])
