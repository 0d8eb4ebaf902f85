"""The outcome of a vote among labels that are drawn at random."""

from functools import cache
from math import comb
from typing import Any

from hahmo.numeric.arrays import RationalVector, Vector
from hahmo.numeric.errors import require
from hahmo.numeric.linear import vector

# The limit on products times their length in bits: a few seconds.
MAX_WORK = 10**9


def winning_chances(P: Vector, k: int) -> Vector:
    """The chance that each label is the commonest of k draws from P; the lowest wins a tie."""
    P, c = vector(list(P)), len(P)
    length = k * P.denominator.bit_length() if type(P) is RationalVector else 10_000
    products = c * k * (1 if c <= 2 else k if c == 3 else c * k * k // 12 + c)
    require(
        products * (length + 1000) * (1 + length // 20_000) <= MAX_WORK,
        f"k is {k}, but with {c} classes and probabilities of this length "
        "the exact sum over all votes is past the limit of work",
    )
    if type(P) is RationalVector:  # each term is a product of k probabilities
        return RationalVector([_wins(P.numerators, k, i) for i in range(c)], P.denominator**k)
    return tuple(_wins(P, k, i) for i in range(c))


def _wins(P: Vector, k: int, i: int) -> Any:
    rivals = [j for j in range(len(P)) if j != i]
    raised = cache(lambda j, m: P[j] ** m)

    def with_votes(own: int) -> Any:
        # The weight of the ways to deal so many votes to the rivals so far, with none winning.
        ways: dict[int, Any] = {own: comb(k, own) * raised(i, own)}
        for j in rivals:
            before, ways = ways, {}
            for dealt, weight in before.items():
                left = k - dealt
                for m in range(left if j == rivals[-1] else 0, min(left, own - (j < i)) + 1):
                    term = weight * (comb(left, m) * raised(j, m))
                    ways[dealt + m] = ways.get(dealt + m, 0) + term
        return ways.get(k, 0)

    return sum(map(with_votes, range(-(-k // len(P)), k + 1)))
