"""Section 6.6: least squares."""

from collections.abc import Sequence

from hahmo.notes.linear import (
    least_squares,
    least_squares_weights,
    squared_error,
    squared_residual_norm,
)
from hahmo.numeric import Vector, determinant, minus, total
from proofs.engine import Proof, equal, theorem
from proofs.theorems.common import inner

SAMPLE = "Y = 1, 2, -1, 1, 3; a = -1, 0, 1; b = 2, 1, 7"


def assume_independent(proof: Proof, vectors: Sequence[Vector]) -> None:
    proof.axiom("gram")
    for k in range(1, len(vectors) + 1):
        gram = [[inner(u, v) for v in vectors[:k]] for u in vectors[:k]]
        proof.assume(bool(determinant(gram) != 0))


@theorem(
    "6.10",
    functions=[least_squares],
    sizes=["n = 1, 4; d = 1", "n = 2, 3; d = 2"],
    witness=SAMPLE,
    axioms=["gram"],
)
def the_normal_equations(proof: Proof, n: int, d: int) -> None:
    """If the columns of A are independent, the least-squares solution w has A'A w = A'b."""
    A, b = proof.matrix("Y", n, d), proof.vector("b", n)
    assume_independent(proof, columns := list(zip(*A, strict=True)))
    w = least_squares(A, b)
    residual = [inner(row, w) - target for row, target in zip(A, b, strict=True)]
    proof.conclude(*(inner(column, residual) == 0 for column in columns))


@theorem(
    "6.8",
    "6.9",
    "6.10",
    functions=[squared_error, squared_residual_norm, least_squares_weights],
    sizes=["n = 1, 4; d = 1", "n = 2, 3; d = 2"],
    witness=SAMPLE,
    axioms=["gram"],
)
def least_squares_minimises(proof: Proof, n: int, d: int) -> None:
    """(6.8) and (6.9) are both the sum of (a'y_i - 1)^2. If the columns of Y are independent, no
    weights make it smaller than (6.10) does.

    Any other weights add the squares of the changes in the margins.
    """
    Y, a = proof.matrix("Y", n, d), proof.vector("a", d)
    assume_independent(proof, list(zip(*Y, strict=True)))
    best, J = least_squares_weights(Y), total((inner(a, y) - 1) ** 2 for y in Y)
    least = squared_error(Y, best)
    proof.conclude(equal([squared_error(Y, a), squared_residual_norm(Y, a)], [J, J]))
    proof.squares(J - least, [(1, inner(minus(a, best), y)) for y in Y])
    proof.conclude(least <= J)


@theorem(
    "6.10",
    functions=[least_squares],
    sizes=["n = 1; d = 2, 3", "n = 2; d = 3"],
    witness=SAMPLE,
    axioms=["gram"],
)
def the_shortest_solution(proof: Proof, n: int, d: int) -> None:
    """If there are fewer rows than columns, and the rows are independent, then the least-squares
    solution has A w = b, and no other solution is shorter."""
    A, other = proof.matrix("Y", n, d), proof.vector("a", d)
    assume_independent(proof, list(A))
    b = [inner(row, other) for row in A]  # any b, and any solution for it
    w = least_squares(A, b)
    proof.squares(inner(other, other) - inner(w, w), [(1, gap) for gap in minus(other, w)])
    proof.conclude(equal([inner(row, w) for row in A], b), inner(w, w) <= inner(other, other))
