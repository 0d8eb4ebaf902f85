"""Sections 3.5.3 and 3.6.2: random vectors with a density.

A density is a function of a point. An integral comes from `integral`, as a value with an estimate
of its error, over three dimensions at most. `support` is a box outside which the density counts as
0, and `landmarks` are points on peaks that are narrow or far from the origin.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from hahmo.notes.probability.kinds import Components, Corner, Densities, Vectors, require_components
from hahmo.numeric import (
    INFINITY,
    Density,
    Function,
    Matrix,
    Numbers,
    Point,
    Points,
    Positive,
    Region,
    Scalar,
    Vector,
    formula,
    require,
    require_length,
    total,
    vector,
)
from hahmo.numeric.quadrature import Box, Quadrature, integral, is_within, quotient

MAX_DIFFERENCED = 12  # a cube has 2^d corners


@formula("3.3")
def cdf_from_density(
    p: Density, x: Corner, support: Box | None = None, landmarks: Points | None = None
) -> Quadrature:
    """Return the distribution function at x.

        F(x) = integral of p(y) over all y <= x

    >>> value, error = cdf_from_density(lambda y: 2 * y[0], [0.5], support=[(0, 1)])
    >>> abs(value - 0.25) <= error < 1e-12
    True
    """
    return region_probability(p, [(-INFINITY, high) for high in x], None, support, landmarks)


@formula("region-probability")
def region_probability(
    p: Density,
    box: Box,
    where: Region | None = None,
    support: Box | None = None,
    landmarks: Points | None = None,
) -> Quadrature:
    """Return the probability of the region B: a box, or its points y for which where(y) is true.

        P(X in B) = integral over B of p(y) dy

    The rest of the support is integrated too. What the two fall short of 1 may lie unseen in B, so
    it is added to the error.

    >>> value, error = region_probability(lambda y: 2 * y[0], [(0.5, 3)], support=[(0, 1)])
    >>> abs(value - 0.75) <= error < 1e-12
    True
    """
    support = support or [(-INFINITY, INFINITY)] * len(box)
    box = [
        [min(max(bound, low), high) for bound in side]
        for side, (low, high) in zip(box, support, strict=True)
    ]
    inside = integral(lambda y: p(y) if where is None or where(y) else 0, box, landmarks)
    parts = [inside, *(integral(p, rest, landmarks) for rest in _around(box, support))]
    if where is not None:
        parts.append(integral(lambda y: 0 if where(y) else p(y), box, landmarks))
    unseen = abs(1 - total(value for value, _ in parts))
    return Quadrature(inside.value, unseen + total(e for _, e in parts if e != INFINITY))


@formula("density-from-cdf")
def density_from_cdf(F: Function, x: Point, h: Positive) -> Scalar:
    """Return the mixed difference quotient of F with step h, which tends to the density at x.

        p(x) = d^d F / dx_1 ... dx_d
             = limit as h -> 0 of sum over s in {-1, 1}^d of s_1 ... s_d F(x + s h / 2) / h^d

    The quotient is the mean density in the cube of side h round x; the limit holds where p is
    continuous. An F that rounds has its rounding magnified by 1 / h^d. d may be 12 at most.

    >>> density_from_cdf(lambda x: x[0] ** 2 * x[1], [0.25, 0.5], 0.125)
    0.5
    """
    d = len(x)
    require(d <= MAX_DIFFERENCED, f"x has {d} components, but the limit is {MAX_DIFFERENCED}")
    differences = (
        prod(s) * F(vector([a + sign * h / 2 for a, sign in zip(x, s, strict=True)]))
        for s in product((-1, 1), repeat=d)
    )
    return total(differences) / h**d


@formula("marginal-density")
def marginal_density(
    p: Density, components: Components, x: Numbers, support: Box, landmarks: Points | None = None
) -> Quadrature:
    """Return the density of these components at x, from the joint density p.

        p_X(x) = integral of p(x, y) dy

    Components are numbered from 0. `support` has a side for each, those of X included.

    >>> value, error = marginal_density(lambda z: z[0] + z[1], [0], [0.25], [(0, 1), (0, 1)])
    >>> abs(value - 0.75) <= error < 1e-12
    True
    """
    d = len(support)
    require_components("components", components, d)
    require_length("x", x, len(components), one_per="component")
    others = [j for j in range(d) if j not in components]
    require(others, f"components is {list(components)}, but must leave one to integrate over")
    if not is_within(x, [support[j] for j in components]):
        return Quadrature(Fraction(), Fraction())

    def joint(y: Vector) -> Scalar:
        z = dict(zip([*components, *others], [*x, *y], strict=True))
        return p(vector([z[j] for j in range(d)]))

    marks = [[point[j] for j in others] for point in landmarks or ()]
    return integral(joint, [support[j] for j in others], marks)


@formula("3.8", "joint-density")
def independent_density(marginals: Densities, xs: Vectors) -> Scalar:
    """Return the joint density of independent vectors, given the density and the value of each.

        p(x_1, ..., x_n) = product over i of p_i(x_i)

    >>> independent_density([lambda x: 2 * x[0], lambda y: y[0] + y[1]], [[0.25], [0.5, 1]])
    0.75
    """
    require_length("xs", xs, len(marginals), one_per="marginal")
    return prod(p(x) for p, x in zip(marginals, xs, strict=True))


@formula("3.9")
def conditional_density(
    p: Density, given: Components, z: Point, support: Box, landmarks: Points | None = None
) -> Quadrature:
    """Return the density of the other components x of the point z, once those given are y.

        p(x | y) = p(x, y) / p_Y(y)

    p_Y(y) must be positive (erratum B2), and by more than its error.

    >>> value, error = conditional_density(lambda z: z[0] + z[1], [1], [1, 0.5], [(0, 1), (0, 1)])
    >>> abs(value - 1.5) <= error < 1e-12
    True
    """
    require_components("given", given, len(z))
    require(len(given) < len(z), f"given is {list(given)}, but must leave a component")
    p_y = marginal_density(p, given, [z[j] for j in given], support, [z, *(landmarks or ())])
    return quotient(p(z) if is_within(z, support) else 0, p_y, "the density of y")


def _around(box: Sequence[Vector], whole: Matrix) -> Iterator[Matrix]:
    """Boxes that make up the whole together with this one."""
    sides = list(whole)
    for j, ((low, high), (least, most)) in enumerate(zip(box, sides, strict=True)):
        for side in ((least, low), (high, most)):
            yield [*box[:j], side, *sides[j + 1 :]]
