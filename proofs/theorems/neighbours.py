"""Section 5.5.2: the nearest-neighbour rule, its cells, and the Cover-Hart bound."""

from itertools import combinations
from statistics import multimode
from typing import Any

from hahmo.notes.decision import DiscreteProblem, bayes_error
from hahmo.notes.estimation import (
    KnnClassifier,
    TrainingSet,
    cover_hart_bound,
    limiting_nn_error,
    nearest_neighbour_classifier,
    nearest_neighbours,
    nn_conditional_error,
)
from hahmo.notes.linear import convex_combination
from hahmo.numeric import Scalar, Vector, arg_max, maximum, total
from proofs.engine import Proof, all_of, implies, theorem
from proofs.theorems.common import (
    PROBLEM,
    finite_problem,
    in_turn,
    inner,
    labels,
    positive_distribution,
    share_of_the_way,
    squared_distance,
)


@theorem(
    "5.21",
    "nn-voronoi",
    functions=[nearest_neighbour_classifier, KnnClassifier.__call__, nearest_neighbours],
    sizes="n = 1, 2, 3; d = every",
    witness="X = 0, 1, 4, 2, -1; x = 1, 0",
)
def the_rule_follows_the_nearest_sample(proof: Proof, n: int, d: int) -> None:
    """With n samples, dealt to two classes in turn, the nearest-neighbour rule chooses the class of
    the first nearest sample, and admits a class iff x is in the closed Voronoi cell of one of its
    samples."""
    X, x = proof.matrix("X", n, d), proof.vector("x", d)
    y = in_turn(2, n)
    nearest = arg_max([-squared_distance(proof, x, row) for row in X], y)
    decision = nearest_neighbour_classifier(TrainingSet(X, y))(x)
    proof.conclude(decision.label == nearest.label)
    proof.conclude(decision.admissible == tuple(sorted(set(nearest.admissible))))


@theorem(
    "knn-rule",
    functions=[KnnClassifier.__call__, nearest_neighbour_classifier],
    sizes="n = 3; k = 1, 2, 3",
    witness="distances = 2, 1, 2",
)
def the_nearest_samples_vote(proof: Proof, n: int, k: int) -> None:
    """For any distances from x to n samples, dealt to two classes in turn, the rule admits a class
    iff it is a commonest one in some choice of k nearest samples, and chooses such a class."""
    distances, y = proof.vector("distances", n), in_turn(2, n)
    D = TrainingSet([[i] for i in range(n)], y)

    def metric(x: Vector, row: Vector) -> Scalar:
        return distances[row[0]]

    winners: set[str] = set()
    for rows in combinations(range(n), k):
        if all(distances[i] <= distances[j] for i in rows for j in range(n) if j not in rows):
            winners.update(multimode(y[i] for i in rows))
    rule = KnnClassifier(D.X, y, k, metric) if k > 1 else nearest_neighbour_classifier(D, metric)
    proof.conclude(rule([0]).admissible == tuple(sorted(winners)), rule([0]).label in winners)


@theorem(
    "nn-voronoi",
    functions=[nearest_neighbours, convex_combination],
    sizes="n = 2, 3; d = every",
    witness="X = 0, 1, 4, 2, -1; r1 = 0, 1, 4, 1; r2 = 1, 1, 3, 2; share = 1/4",
)
def voronoi_cells_are_convex(proof: Proof, n: int, d: int) -> None:
    """If a sample is a nearest one to two points, it is a nearest one to every point between them.

    The difference of the squared distances to two samples is affine in the point.
    """
    X, r1, r2 = proof.matrix("X", n, d), proof.vector("r1", d), proof.vector("r2", d)
    share = share_of_the_way(proof)
    both = {*nearest_neighbours(X, r1, 1).tied} & {*nearest_neighbours(X, r2, 1).tied}
    proof.assume(bool(both))
    for i in both:
        for other in X:
            for r, weight in (r1, 1 - share), (r2, share):
                lead = squared_distance(proof, r, other) - squared_distance(proof, r, X[i])
                proof.product(weight, lead)
    proof.conclude(both <= {*nearest_neighbours(X, convex_combination(r1, r2, share), 1).tied})


def bound_at_a_point(proof: Proof, P: Any, top: Scalar, c: Scalar) -> None:
    """For probabilities of at most `top`, one of which equals it."""
    proof.rising_sum(lambda p: proof.product(p, top - p), P)  # the sum of p^2 is at most top
    proof.rising_sum(lambda p: top - p, P)  # top is at least 1/c
    rest = (1 - top) / (c - 1)  # the mean of the others: the sum of p^2 is least if all equal it
    spread = proof.rising_sum(lambda p: proof.product(p - rest, p - rest), P)
    proof.sum(lambda p: proof.product(p - top, p + top - 2 * rest), P)  # 0 at the top entry
    whole, squares = proof.sum(lambda p: p, P), proof.sum(lambda p: p * p, P)
    proof.product(whole - 1, top)
    least = top**2 + (1 - top) * rest
    proof.show(squares - least == spread - (top - rest) ** 2 + proof.product(whole - 1, 2 * rest))
    proof.show(1 - least == (1 - top) * (2 - c * (1 - top) / (c - 1)))


@theorem(
    "cover-hart",
    functions=[nn_conditional_error, cover_hart_bound],
    sizes="c = every",
    witness="P = 1, 4, 2, 1; top = 1/2",
)
def cover_hart_at_a_point(proof: Proof, c: int) -> None:
    """For every number of classes from 2 up, and any posteriors at x, let e be 1 less the greatest
    of them, so that 0 <= e <= (c - 1)/c. The limiting nearest-neighbour error at x, 1 less the sum
    of their squares, lies between e and e (2 - c e / (c - 1)), which is at most 2e."""
    P, top, count = proof.distribution("P", c), proof.number("top"), proof.length(c)
    proof.assume(count >= 2, proof.each(lambda p: p <= top, P))
    bound_at_a_point(proof, P, top, count)
    e, error = 1 - top, nn_conditional_error(P)
    bound = cover_hart_bound(e, count)
    proof.show(2 * e - bound == proof.product(count, e, e, 1 / (count - 1)))
    between = all_of([e >= 0, count * e <= count - 1, e <= error, error <= bound, bound <= 2 * e])
    proof.conclude(error == 1 - proof.sum(lambda p: p * p, P))
    proof.conclude(bound == e * (2 - count * e / (count - 1)))
    proof.conclude(proof.each(lambda p: implies(p == top, between), P))


def bound_on_average(proof: Proof, p: Any, e: Any, errors: Any, c: Scalar) -> Scalar:
    """The bound at the mean of e exceeds the mean bound by c/(c - 1) times a variance."""
    mean = proof.rising_sum(proof.product, p, e)
    proof.rising_sum(lambda w, x: proof.product(w, c - 1 - c * x), p, e)
    proof.rising_sum(lambda w, x, y: proof.product(w, y - x), p, e, errors)
    proof.rising_sum(lambda w, x, y: proof.product(w, cover_hart_bound(x, c) - y), p, e, errors)
    variance = proof.rising_sum(lambda w, x: proof.product(w, x - mean, x - mean), p, e)
    proof.product(c, 1 / (c - 1), variance)
    zero = proof.sum(lambda w: w, p) - 1
    proof.product(zero, c)
    proof.product(zero, mean**2 * c / (c - 1))
    return mean


@theorem(
    "cover-hart",
    functions=[cover_hart_bound],
    sizes="m = every",
    witness="c = 3; p = 1, 2, 3, 4; e = 1/2, 0, 1/4, 2/3; error = 3/5, 0, 1/3, 2/3",
)
def cover_hart_on_average(proof: Proof, m: int) -> None:
    """For every number of classes from 2 up, and any probabilities p(x) of any finite number of
    points: if at each point an error lies between the Bayes error there and its Cover-Hart bound,
    then the mean error lies between the mean Bayes error and its bound."""
    c, p = proof.number("c"), proof.distribution("p", m)
    e, error = proof.vector("e", m), proof.vector("error", m)
    proof.assume(c >= 2, proof.each(lambda x: all_of([x >= 0, c * x <= c - 1]), e))
    proof.assume(proof.each(lambda x, y: all_of([x <= y, y <= cover_hart_bound(x, c)]), e, error))
    least, mean = bound_on_average(proof, p, e, error, c), proof.sum(lambda w, y: w * y, p, error)
    proof.conclude(least <= mean, mean <= cover_hart_bound(least, c))


@theorem(
    "cover-hart",
    functions=[limiting_nn_error, bayes_error, cover_hart_bound],
    sizes=["c = 2, 3, 4; m = 1, 2", "c = 5, 6, 7, 8; m = 1"],
    witness=PROBLEM,
)
def cover_hart_for_a_problem(proof: Proof, c: int, m: int) -> None:
    """For every problem on m points, the limiting nearest-neighbour error is the mean under p(x) of
    that at x, and lies between the Bayes error and its Cover-Hart bound."""
    problem, joint = finite_problem(proof, c, m)
    weights, e, errors = [], [], []
    for row in joint:
        if (p_x := total(row)) != 0:
            P = [proof.product(p, 1 / p_x) for p in row]
            top = maximum(P)
            proof.show(total(P) == 1)
            for p, share in zip(row, P, strict=True):
                proof.show(p_x * top - p == proof.product(p_x, top - share))
            bound_at_a_point(proof, P, top, proof.length(c))
            weights.append(p_x)
            e.append(1 - top)
            errors.append(nn_conditional_error(P))
    mean = bound_on_average(proof, weights, e, errors, proof.length(c))
    least, nn = bayes_error(problem), limiting_nn_error(problem)
    proof.show(least == mean, proof.product(least - mean, least + mean) == 0)
    proof.show(nn == inner(weights, errors))
    proof.conclude(nn == inner(weights, errors), least <= nn, nn <= cover_hart_bound(least, c))


@theorem(
    "cover-hart-tight",
    "nn-not-optimal",
    functions=[limiting_nn_error, cover_hart_bound],
    sizes="c = 2, 3, 5; m = 1, 2",
    witness="rest = 1/8; masses = 1, 3",
)
def the_bound_is_attained(proof: Proof, c: int, m: int) -> None:
    """If all classes have the same positive masses, and all priors but a greatest one, the first,
    are equal, then the limiting nearest-neighbour error equals the Cover-Hart bound. That exceeds
    the Bayes error if those other priors are positive, and less than the first."""
    rest, masses = proof.number("rest"), positive_distribution(proof, "masses", m)
    priors = [1 - (c - 1) * rest, *[rest] * (c - 1)]
    proof.assume(rest >= 0, priors[0] >= rest)
    problem = DiscreteProblem(labels(c), priors, [[k] for k in range(m)], [masses] * c)
    for mass in masses:
        proof.product(mass, priors[0] - rest)
    e = 1 - priors[0]
    proof.show((least := bayes_error(problem)) == e)
    proof.show(limiting_nn_error(problem) == cover_hart_bound(e, c))
    proof.product(least - e, least + e)
    excess = proof.product(c - 1, rest, priors[0] - rest)
    proof.conclude(limiting_nn_error(problem) == cover_hart_bound(least, c))
    proof.conclude(limiting_nn_error(problem) - least == excess)
    proof.conclude(implies(all_of([rest > 0, rest < priors[0]]), excess > 0))
