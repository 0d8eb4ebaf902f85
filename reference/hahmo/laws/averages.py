"""Averages: exact ones over all samples, and samples to simulate with."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations_with_replacement
from math import factorial, prod
from random import Random
from typing import Any

from hahmo.numeric import Array, Matrix, Scalar, Vector, divided, matrix, total

# Simulated values are whole multiples of 1 / GRAIN, which is far below every margin.
GRAIN = 2**32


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


def normal_sample(random: Random, n: int, centre: int, sd: int) -> Matrix:
    return divided(matrix([[round(random.gauss(centre, sd) * GRAIN)] for _ in range(n)]), GRAIN)
