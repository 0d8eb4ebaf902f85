"""Givens and lemmas that several theorems share."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import prod
from typing import Any, NamedTuple

from hahmo.notes.decision import DiscreteProblem
from hahmo.numeric import Decision, Matrix, Scalar, Vector, matrix, solve, total, vector
from proofs.engine import Proof, all_of, equal, iff
from proofs.engine.conditions import Claim

NAMES = "pqrstuvw"  # labels that cannot be mistaken for indices
PROBLEM = "priors = 1, 2, 4; masses = 3, 1, 1, 3, 2"  # a witness of `finite_problem`


def labels(c: int) -> tuple[str, ...]:
    return tuple(NAMES[:c])


def in_turn(c: int, n: int) -> list[str]:
    """The labels of n samples that are dealt to c classes in turn."""
    return [labels(c)[i % c] for i in range(n)]


def inner(a: Vector, b: Vector) -> Scalar:
    """a'b, written out, so that a statement does not rest on the code that it is about."""
    return total(x * y for x, y in zip(a, b, strict=True))


def square(proof: Proof, v: Any) -> Scalar:
    """|v|^2, which is positive unless v = 0."""
    return proof.rising_sum(lambda x: proof.product(x, x), v)


def squared_distance(proof: Proof, a: Any, b: Any) -> Scalar:
    return proof.sum(lambda x, y: (x - y) ** 2, a, b)


def share_of_the_way(proof: Proof) -> Scalar:
    share = proof.number("share")
    proof.assume(share >= 0, share <= 1)
    return share


def positive_distribution(proof: Proof, name: str, c: int) -> Vector:
    P: Vector = proof.distribution(name, c)
    proof.assume(*(p > 0 for p in P))
    return P


def picks_greatest(decision: Decision, scores: Vector, names: Sequence[Any]) -> Claim:
    """The admissible labels are those of the greatest scores, and the first of them is chosen."""
    in_order = tuple(name for name in names if name in decision.admissible)
    return all_of(
        [decision.admissible == in_order, decision.label == in_order[0]]
        + [
            iff(name in in_order, all_of(score >= other for other in scores))
            for name, score in zip(names, scores, strict=True)
        ]
    )


def scaling_keeps_order(proof: Proof, factor: Scalar, scores: Vector, scaled: Vector) -> None:
    """For scaled = factor * scores, with a positive factor."""
    for i, j in combinations(range(len(scores)), 2):
        proof.show(scaled[i] - scaled[j] == proof.product(factor, scores[i] - scores[j]))


class Definite(NamedTuple):
    """The matrix L D L'. Given so, it is positive definite with no further hypothesis."""

    L: Matrix
    D: Vector

    @property
    def cov(self) -> Matrix:
        LD = [[a * D for a, D in zip(row, self.D, strict=True)] for row in self.L]
        return matrix([[inner(u, v) for v in self.L] for u in LD])

    @property
    def determinant(self) -> Scalar:
        return prod(self.D)

    def inverse_squares(self, v: Vector) -> list[tuple[Scalar, Scalar]]:
        """v' cov^-1 v as a sum of weight * z^2, where L z = v."""
        return [(1 / D, z) for D, z in zip(self.D, solve(self.L, v), strict=True)]

    def show_coordinates(self, proof: Proof, v: Vector) -> None:
        """v = L z, and so z = 0 only if v = 0."""
        z = solve(self.L, v)
        proof.show(equal(v, [total(map(proof.product, row, z)) for row in self.L]))

    def inverse_form(self, v: Vector) -> Scalar:
        return total(weight * z * z for weight, z in self.inverse_squares(v))


def positive_definite(proof: Proof, d: int) -> Definite:
    proof.axiom("ldl")
    L = matrix([[*proof.vector("L", i), 1, *[0] * (d - 1 - i)] for i in range(d)])
    return Definite(L, vector([proof.positive("D") for _ in range(d)]))


def finite_problem(proof: Proof, c: int, m: int) -> tuple[DiscreteProblem, Matrix]:
    """Any problem on the points 0 ... m - 1, and for each point its P(x, w_i)."""
    priors = proof.distribution("priors", c)
    masses = [proof.distribution("masses", m) for _ in range(c)]
    joint = [[proof.product(priors[i], masses[i][k]) for i in range(c)] for k in range(m)]
    return DiscreteProblem(labels(c), priors, [[k] for k in range(m)], masses), joint


def all_rules(answers: Sequence[Any], m: int) -> Iterator[tuple[Any, tuple[int, ...]]]:
    """Every function from m points to these answers, and the index of its answer at each."""
    for table in product(range(len(answers)), repeat=m):
        decisions = [Decision(answers[i], (answers[i],)) for i in table]
        yield (lambda x, decisions=decisions: decisions[int(x[0])]), table
