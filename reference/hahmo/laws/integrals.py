"""Ways to check an integral: by quadrature, or by a rule that is exact for its integrand."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import prod

from hahmo.laws.claims import ascending, holds, within
from hahmo.numeric import INFINITY, PI, Scalar, Vector, exp, ln, vector
from hahmo.numeric.quadrature import Quadrature

LINE = (-INFINITY, INFINITY)
GREATEST_ERROR = Fraction(1, 10**10)

# Places and weights on [0, 1], exact to degree 1 and 3. Neither looks at an end, where f may jump.
Rule = dict[Fraction, Fraction]
MIDPOINT = {Fraction(1, 2): Fraction(1)}
MILNE = {Fraction(k, 4): Fraction(weight, 3) for k, weight in [(1, 2), (2, -1), (3, 2)]}


def estimates(found: Quadrature, value: Scalar) -> None:
    """Claim that a quadrature is within its error of a value, and that the error is small."""
    ascending(found.error, GREATEST_ERROR)
    within(found.error, found.value, value)


def nodes(breaks: Sequence[Sequence[Scalar]], rule: Rule) -> Iterator[tuple[Vector, Scalar]]:
    """Points and weights that integrate a function that is a polynomial between the breaks."""
    axes = [
        [(a + t * (b - a), w * (b - a)) for a, b in pairwise(axis) for t, w in rule.items()]
        for axis in breaks
    ]
    for node in product(*axes):
        places, weights = zip(*node, strict=True)
        yield vector(places), prod(weights)


def bell_integral(f: Callable[[Vector], Scalar], d: int) -> Scalar:
    """The exact integral over R^d of a function whose logarithm is quadratic, from 3^d values.

    Along one axis ln f = c + b t - a t^2 / 2, which three values fix. The logarithm of the
    integral is then c + b^2 / (2 a) + ln(2 pi / a) / 2, which is quadratic in the other axes.
    """

    def log_integral(*fixed: int) -> Scalar:
        if len(fixed) == d:
            return ln(f(vector(fixed)))
        left, c, right = (log_integral(*fixed, t) for t in (-1, 0, 1))
        a, b = 2 * c - left - right, (right - left) / 2
        holds(a > 0, "the integral diverges")
        return c + b * b / (2 * a) + ln(2 * PI / a) / 2

    return exp(log_integral())
