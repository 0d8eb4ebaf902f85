"""Sections 3.4 to 3.6: random variables and vectors with finitely many values.

A variable is a function of the outcome that returns a number or a vector. Every integral is a sum.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import prod

from hahmo.notes.probability.kinds import (
    Components,
    Corner,
    Groups,
    Masses,
    Variable,
    Variables,
    require_components,
)
from hahmo.notes.probability.spaces import FiniteSpace
from hahmo.numeric import (
    Model,
    Numbers,
    Point,
    Points,
    Region,
    Scalar,
    Vector,
    derived,
    formula,
    require,
    require_length,
    total,
)

Value = tuple[Scalar, ...]


@formula("vector-order")
def is_below(x: Corner, y: Corner) -> bool:
    """Return whether x is less than y in every component.

        x < y iff x_j < y_j for every j

    The order is partial: of [0, 1] and [1, 0], neither is below the other.

    >>> is_below([0, 1], [1, 2]), is_below([0, 1], [1, 1])
    (True, False)
    """
    return all(a < b for a, b in zip(x, y, strict=True))


@formula("vector-order")
def is_at_most(x: Corner, y: Corner) -> bool:
    """Return whether x exceeds y in no component.

        x <= y iff x_j <= y_j for every j

    >>> is_at_most([0, 1], [1, 1]), is_at_most([0, 1], [1, 0])
    (True, False)
    """
    return all(a <= b for a, b in zip(x, y, strict=True))


class DiscreteLaw(Model):
    """The law of a random vector that takes each of these points with its mass.

    The masses of a repeated point add up. Floats that sum to 1 only nearly are divided by their
    sum. Components are numbered from 0.

    >>> law = DiscreteLaw([[0, 0], [0, 1], [1, 1]], [0.5, 0.25, 0.25])
    >>> law.mass([0, 1]), law.cdf([0, 5]), law.probability(lambda x: x[0] == x[1])
    (0.25, 0.75, 0.75)
    >>> law.marginal([0]).masses, law.conditional([1], [1]).masses
    ((0.75, 0.25), (0.5, 0.5))
    >>> law.are_independent([[0], [1]])
    False
    """

    points: Points
    masses: Masses

    @derived
    def _table(self) -> dict[Value, Scalar]:
        whole = total(self.masses)
        return _collected(zip(self.points, (p / whole for p in self.masses), strict=True))

    @formula("random-variable", "region-probability")
    def probability(self, B: Region) -> Scalar:
        """Return the probability of the region of points x for which B(x) is true.

        P(X in B) = sum over x in B of p(x)
        """
        return total(p for x, p in self._table.items() if B(x))

    @formula("3.1")
    def cdf(self, x: Corner) -> Scalar:
        """Return the distribution function at x, whose components may be infinite.

        F(x) = P(X <= x)
        """
        return self.probability(lambda value: is_at_most(value, x))

    @formula("3.2")
    def mass(self, x: Point) -> Scalar:
        """Return the mass function at x: 0 outside the range.

        p(x) = P(X = x)
        """
        return self._table.get(tuple(x), Fraction())

    @formula("marginal-density")
    def marginal(self, components: Components) -> "DiscreteLaw":
        """Return the law of these components, in this order.

        p_X(x) = sum over y of p(x, y)
        """
        require_components("components", components, len(self.points[0]))
        return _law((_part(x, components), p) for x, p in self._table.items())

    @formula("3.8")
    def are_independent(self, groups: Groups) -> bool:
        """Return whether the vectors that these groups of components form are independent.

            p(x_1, ..., x_n) = product over i of p_i(x_i)

        It is decided exactly, so give masses such as 0.06 as Fractions or as text.
        """
        stacked = [j for group in groups for j in group]
        require_components("groups", stacked, len(self.points[0]))
        parts = [(self.marginal(group), group) for group in groups]
        joint = self.marginal(stacked)
        # Both sides sum to 1, so if they agree on the range they agree everywhere.
        return all(
            joint.mass(_part(x, stacked)) == prod(law.mass(_part(x, K)) for law, K in parts)
            for x in self._table
        )

    @formula("3.9")
    def conditional(self, given: Components, y: Numbers) -> "DiscreteLaw":
        """Return the law of the other components, once those given are known to equal y.

            p(x | y) = p(x, y) / p_Y(y)

        p_Y(y) must be positive (erratum B2).
        """
        require_components("given", given, len(self.points[0]))
        require_length("y", y, len(given), one_per="given component")
        others = [j for j in range(len(self.points[0])) if j not in given]
        require(others, f"given is {list(given)}, but must leave a component")
        p_y = self.marginal(given).mass(y)
        require(p_y > 0, "y has probability 0, so nothing can be conditioned on it")
        agreeing = [(x, p) for x, p in self._table.items() if _part(x, given) == tuple(y)]
        return _law((_part(x, others), p / p_y) for x, p in agreeing)


@formula("random-variable")
def law_of(P: FiniteSpace, X: Variable) -> DiscreteLaw:
    """Return the law of a random variable. Its `points` are the range, in ascending order.

        P(X = x) = P({s: X(s) = x})

    True and False count as 1 and 0.

    >>> from hahmo.notes.probability import equally_likely
    >>> law = law_of(equally_likely([1, 2, 3, 4]), lambda s: s == 4)
    >>> law.points, law.masses
    (((0.0,), (1.0,)), (0.75, 0.25))
    """
    return joint_law(P, [X])


@formula("joint-density")
def joint_law(P: FiniteSpace, variables: Variables) -> DiscreteLaw:
    """Return the joint law of random variables: the law of the vector that stacks them.

        p(x_1, ..., x_n) = P(X_1 = x_1, ..., X_n = x_n)

    >>> from hahmo.notes.probability import equally_likely
    >>> joint_law(equally_likely([1, 2, 3, 4]), [lambda s: s % 2, lambda s: s > 1]).mass([0, 1])
    0.5
    """
    values = [[X(s) for X in variables] for s in P.outcomes]
    shapes = {tuple(map(len, parts)) for parts in values}
    require(len(shapes) == 1, "a random variable must return the same number of values every time")
    stacked = [[x for part in parts for x in part] for parts in values]
    return _law((x, P({s})) for x, s in zip(stacked, P.outcomes, strict=True))


def _part(x: Vector, components: Sequence[int]) -> Value:
    return tuple(x[j] for j in components)


def _collected(pairs: Iterable[tuple[Vector, Scalar]]) -> dict[Value, Scalar]:
    masses = defaultdict(list)
    for x, p in pairs:
        masses[tuple(x)].append(p)
    return {x: total(terms) for x, terms in masses.items()}


def _law(pairs: Iterable[tuple[Vector, Scalar]]) -> DiscreteLaw:
    table = _collected(pairs)
    points = sorted(table)
    return DiscreteLaw(points, [table[x] for x in points])
