"""Averages for the laws of chapter 5: exact ones over all samples, and samples to simulate with."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement, pairwise, product
from math import factorial, prod
from random import Random
from typing import Any

from hahmo.numeric import Array, Matrix, Scalar, Vector, divided, matrix, total, vector

# Simulated values are whole multiples of 1 / GRAIN, which is far below every margin.
GRAIN = 2**32

# Places and weights on [0, 1], exact to degree 1 and 3. Neither looks at an end, where f may jump.
Rule = dict[Fraction, Fraction]
MIDPOINT = {Fraction(1, 2): Fraction(1)}
MILNE = {Fraction(k, 4): Fraction(weight, 3) for k, weight in [(1, 2), (2, -1), (3, 2)]}


def every_sample(values: Array[Any], masses: Vector, n: int) -> Iterator[tuple[Any, Scalar]]:
    """Each sample of n independent values, whatever its order, with its chance."""
    for chosen in combinations_with_replacement(range(len(masses)), n):
        counts = Counter(chosen)
        orders = factorial(n) // prod(map(factorial, counts.values()))
        yield [values[i] for i in chosen], orders * prod(masses[i] ** k for i, k in counts.items())


def law_of_estimate(
    estimate: Callable[[Matrix], Any], points: Matrix, masses: Vector, n: int
) -> list[tuple[Any, Scalar]]:
    """The value on each sample of n points, with its chance. Their order must not matter."""
    return [(estimate(matrix(X)), chance) for X, chance in every_sample(points, masses, n)]


def mean(outcomes: Sequence[tuple[Scalar, Scalar]]) -> Scalar:
    return total(value * chance for value, chance in outcomes)


def mean_square_error(outcomes: Sequence[tuple[Scalar, Scalar]], truth: Scalar) -> Scalar:
    return mean([((value - truth) ** 2, chance) for value, chance in outcomes])


def nodes(breaks: Sequence[Sequence[Scalar]], rule: Rule) -> Iterator[tuple[Vector, Scalar]]:
    """Points and weights that integrate a function that is a polynomial between the breaks."""
    axes = [
        [(a + t * (b - a), w * (b - a)) for a, b in pairwise(axis) for t, w in rule.items()]
        for axis in breaks
    ]
    for node in product(*axes):
        places, weights = zip(*node, strict=True)
        yield vector(places), prod(weights)


def normal_sample(random: Random, n: int, centre: int, sd: int) -> Matrix:
    return divided(matrix([[round(random.gauss(centre, sd) * GRAIN)] for _ in range(n)]), GRAIN)
