"""The building blocks. A fault in one could cancel between the two sides of a later theorem."""

from itertools import combinations, pairwise, permutations
from math import prod

from hahmo.numeric import (
    Matrix,
    Scalar,
    arg_max,
    arg_min,
    determinant,
    divided,
    dot,
    inverse_form,
    maximum,
    minus,
    scaled,
    solve,
    squared_distances,
    sum_of_rows,
    times,
    total,
)
from hahmo.numeric.distances import least
from proofs.engine import Proof, all_of, any_of, equal, iff, implies, theorem
from proofs.theorems.common import (
    inner,
    labels,
    picks_greatest,
    positive_definite,
    squared_distance,
)


@theorem(
    functions=[dot, minus, scaled, squared_distances],
    sizes="d = every",
    witness="a = 1, -2, 3, 5; b = 4, 1/2, 0, -1; t = 3",
)
def vector_arithmetic(proof: Proof, d: int) -> None:
    """`dot` is the sum of a_k b_k, `minus` and `scaled` work entry by entry, and
    `squared_distances` is the sum of (a_k - b_k)^2."""
    a, b, t = proof.vector("a", d), proof.vector("b", d), proof.number("t")
    proof.conclude(
        dot(a, b) == proof.sum(lambda x, y: x * y, a, b),
        proof.each(lambda x, y, z: z == x - y, a, b, minus(a, b)),
        proof.each(lambda x, z: z == t * x, a, scaled(a, t)),
        equal(squared_distances([a], b), [squared_distance(proof, a, b)]),
    )


@theorem(
    functions=[total, times, sum_of_rows, divided],
    sizes="n = 1, 4; d = 1, 3",
    witness="A = 1, -2, 3, 5, 7; v = 4, 1/2, -1; t = 3",
)
def matrix_arithmetic(proof: Proof, n: int, d: int) -> None:
    """`total` adds numbers, `times` is the product A v, `sum_of_rows` adds the rows, and `divided`
    divides each entry by a number that is not 0."""
    A, v, t = proof.matrix("A", n, d), proof.vector("v", d), proof.number("t")
    proof.assume(t != 0)
    proof.conclude(
        total(v) == sum(v),
        equal(times(A, v), [inner(row, v) for row in A]),
        equal(sum_of_rows(A), [sum(row[j] for row in A) for j in range(d)]),
        equal([[t * a for a in row] for row in divided(A, t)], A),
    )


@theorem(functions=[arg_max, arg_min, maximum], sizes="c = 1, 2, 3, 4", witness="g = 1, 3, -2, 3")
def arg_max_finds_the_greatest(proof: Proof, c: int) -> None:
    """`arg_max` admits exactly the labels of the greatest scores and chooses the first of them,
    `arg_min` does so for the least, and `maximum` is the greatest score."""
    g = proof.vector("g", c)
    best = arg_max(g, labels(c))
    proof.conclude(picks_greatest(best, g, labels(c)), maximum(g) == g[arg_max(g).label])
    proof.conclude(maximum([1, 2, 0, *g]) == maximum([maximum(g), 2]), maximum([1, 2]) == 2)
    proof.conclude(arg_min([-score for score in g], labels(c)) == best)


@theorem(functions=[least], sizes="n = 3; k = 1, 2, 3", witness="v = 2, 1, 2")
def least_finds_the_least(proof: Proof, n: int, k: int) -> None:
    """`least` gives the places of the k least values, in order and the earlier first among equals,
    and the places of all that equal the last of them."""
    v = proof.vector("v", n)
    rows, tied = least(v, k)
    pairs = [*pairwise(rows), *((rows[-1], j) for j in range(n) if j not in rows)]
    proof.conclude(
        len(set(rows)) == len(rows) == k,
        all_of(v[i] <= v[j] if i < j else v[i] < v[j] for i, j in pairs),
        all_of(iff(j in tied, v[j] == v[rows[-1]]) for j in range(n)),
    )


def leibniz(A: Matrix) -> Scalar:
    return total(
        (-1) ** sum(a > b for a, b in combinations(order, 2))
        * prod(row[j] for row, j in zip(A, order, strict=True))
        for order in permutations(range(len(A)))
    )


def expand(proof: Proof, A: Matrix) -> None:
    """Write Leibniz's sum as a pivot times that of a smaller matrix, or as a sum of zeros."""
    rows = [list(row) for row in A]
    for i, (pivot, *top) in enumerate(rows):
        if pivot != 0:
            rest = [
                [a - lead / pivot * b for a, b in zip(row, top, strict=True)]
                for lead, *row in rows[:i] + rows[i + 1 :]
            ]
            proof.show(leibniz(rows) == (-1) ** i * proof.product(pivot, leibniz(rest)))
            return expand(proof, rest)
    for i, (lead, *_) in enumerate(rows):
        proof.product(lead, leibniz([row[1:] for row in rows[:i] + rows[i + 1 :]]))


@theorem(functions=[determinant], sizes="d = 1, 2, 3", witness="A = 2, 1, 0, 4, 2, 3, 1, 5, 7")
def determinant_is_leibniz_sum(proof: Proof, d: int) -> None:
    """For every square matrix, singular or not, `determinant` is the sum over all permutations of
    the signed products of entries."""
    A = proof.matrix("A", d, d)
    expand(proof, A)
    proof.conclude(determinant(A) == leibniz(A))


@theorem(functions=[solve], sizes="d = 1, 2, 3", witness="A = 2, 1, 0, 4, 2, 3, 1, 5, 7; b = 1, 6")
def solve_solves(proof: Proof, d: int) -> None:
    """If the determinant of A is not 0, `solve` returns an x with A x = b."""
    A, b = proof.matrix("A", d, d), proof.vector("b", d)
    expand(proof, A)
    proof.assume(bool(leibniz(A) != 0))
    x = solve(A, b)
    proof.conclude(equal([inner(row, x) for row in A], b))


@theorem(
    "positive-definite-properties",
    functions=[inverse_form, determinant, solve],
    sizes="d = 1, 2, 3, 4",
    witness="L = 1, -2, 1/2; D = 2, 3, 1/4; v = 1, -1, 4",
    axioms=["ldl"],
)
def inverse_of_a_definite_matrix(proof: Proof, d: int) -> None:
    """For a positive definite A = L D L', det A is the product of D and so positive; A x = v has a
    solution; and `inverse_form` is v'x, which is positive unless v = 0."""
    A, v = positive_definite(proof, d), proof.vector("v", d)
    x, form, squares = solve(A.cov, v), inverse_form(A.cov, v), A.inverse_squares(v)
    proof.show(form == total(proof.product(weight, z, z) for weight, z in squares))
    A.show_coordinates(proof, v)
    proof.conclude(determinant(A.cov) == A.determinant, A.determinant > 0)
    proof.conclude(equal([inner(row, x) for row in A.cov], v), form == inner(v, x))
    proof.conclude(implies(any_of(entry != 0 for entry in v), form > 0))
