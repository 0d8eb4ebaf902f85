"""Strict linear inequalities Y a > 0, by exact linear programming.

By Gordan's theorem either some a has Y a > 0, or some non-negative k other than 0 has Y'k = 0.
Whichever exists is found in whole numbers, and one product verifies it.
"""

from heapq import nsmallest
from math import gcd, lcm
from operator import mul
from typing import NamedTuple

from hahmo.numeric.arrays import Matrix, RationalMatrix, reduced
from hahmo.numeric.errors import InvalidInput
from hahmo.numeric.linear import matrix

# Work is counted, not timed, so that every machine gives the same answer. A unit is the product
# of two short integers within a sum, and this many take about a second.
UNITS_PER_EFFORT = 15_000_000


class Undecided(InvalidInput):
    """The exact test ran out of effort before it had a certificate."""


class Budget:
    """The work that is left for one question, however many programs it takes."""

    def __init__(self, effort: int) -> None:
        self.effort, self.left = effort, effort * UNITS_PER_EFFORT

    def spend(self, products: int, bits: int = 0, other_bits: int = 0) -> None:
        self.left -= products * _units(bits, other_bits)
        if self.left < 0:
            raise Undecided(f"effort is {self.effort}, too little to decide separability exactly")


class Separability(NamedTuple):
    """The answer with its certificate, which is in whole numbers so that nothing rounds it."""

    separable: bool
    weights: tuple[int, ...] | None  # a, with Y a > 0
    witness: tuple[int, ...] | None  # k >= 0, not all 0, with Y'k = 0

    def __bool__(self) -> bool:
        return self.separable


def alternative(Y: Matrix, budget: Budget) -> Separability:
    """Solve Y a > 0, or prove that nothing does."""
    Y = Y if isinstance(Y, RationalMatrix) else matrix(Y)
    if not isinstance(Y, RationalMatrix):
        raise InvalidInput("the exact test of separability needs rational numbers")
    units = [gcd(*column) or 1 for column in zip(*Y.rows, strict=True)]
    rows = [[1, *(a // u for a, u in zip(row, units, strict=True))] for row in Y.rows]
    separable, found = _simplex(rows, budget)
    if not separable:
        return Separability(False, None, tuple(reduced(found, 0)[0]))
    common = lcm(*units)
    weights = [a * (common // u) for a, u in zip(found, units, strict=True)]
    return Separability(True, tuple(reduced(weights, 0)[0]), None)


def _simplex(samples: list[list[int]], budget: Budget) -> tuple[bool, list[int]]:
    """Minimise a weighted sum of |Y'k| over k >= 0 with sum 1. Each sample is (1, y).

    The minimum is 0, or else its dual solution is the a of the widest margin within a box. This
    is the revised simplex method, with the basis's inverse kept as integers over `minor`.
    """
    n, m = len(samples), len(samples[0])
    budget.spend(2000 + 4 * m * (n + m))
    sizes = [max(map(abs, column)).bit_length() for column in zip(*samples, strict=True)]
    bits, axes = max(sizes), range(1, m)
    # After the samples come the slacks, +e_i and -e_i. Their costs even out the features' units.
    columns = samples + [[s * (i == j) for j in range(m)] for i in axes for s in (1, -1)]
    costs = [0] * n + [1 << bits - sizes[i] for i in axes for _ in (1, -1)]
    basis = [0, *(n + 2 * (i - 1) + (samples[0][i] > 0) for i in axes)]
    inverse = [[1] + [0] * (m - 1)]  # its first column is the basic solution
    inverse += [[abs(samples[0][i]), *columns[basis[i]][1:]] for i in axes]
    minor, candidates = 1, list(range(n, len(columns)))

    while any(row[0] and j >= n for row, j in zip(inverse, basis, strict=True)):
        basic_costs = [costs[j] for j in basis]
        dual = [sum(map(mul, basic_costs, column)) for column in zip(*inverse, strict=True)]
        length = max(map(abs, dual)).bit_length()
        # All samples are priced only when the few that were worst last time are satisfied.
        for priced in (candidates, range(n)):
            budget.spend(len(priced) * (m + 8), length, bits)
            gains = [(costs[j] * minor - sum(map(mul, dual, columns[j])), j) for j in priced]
            worst = [j for gain, j in nsmallest(2 * m, gains) if gain < 0]
            if worst:
                break
        else:
            return True, [-price for price in dual[1:]]
        if priced is not candidates:
            candidates = sorted({*candidates, *worst})

        direction = [sum(map(mul, row, columns[worst[0]])) for row in inverse]
        leaving = _leaving(inverse, direction)
        pivot, top = direction[leaving], inverse[leaving]
        budget.spend(3 * m * m + 300)
        budget.spend(3 * m * (m - top.count(0)), pivot.bit_length(), pivot.bit_length())
        inverse = [
            [(pivot * a - lead * b) // minor for a, b in zip(row, top, strict=True)]
            for lead, row in zip(direction, inverse, strict=True)
        ]
        inverse[leaving], basis[leaving], minor = top, worst[0], pivot

    solution = {j: row[0] for row, j in zip(inverse, basis, strict=True)}
    return False, [solution.get(j, 0) for j in range(n)]


def _leaving(inverse: list[list[int]], direction: list[int]) -> int:
    """The lexicographic ratio test, under which no basis comes twice."""
    best, *others = [i for i, entry in enumerate(direction) if entry > 0]
    for i in others:
        pairs = zip(inverse[i], inverse[best], strict=True)
        if next(filter(None, (a * direction[best] - b * direction[i] for a, b in pairs))) < 0:
            best = i
    return best


def affordable_passes(Y: Matrix, effort: int, products_per_row: int, overhead: int) -> int:
    """How often the rows of Y can be run through for this effort. The overhead is per row."""
    bits = max(map(int.bit_length, Y.numerators)) if isinstance(Y, RationalMatrix) else 0
    units = 300 + len(Y) * (overhead + products_per_row * _units(bits, bits))
    return max(1, effort * UNITS_PER_EFFORT // units)


def _units(bits: int, other_bits: int) -> int:
    """The cost of one product."""
    return 1 + (bits + 30) * (other_bits + 30) // 40_000
