"""Sections 6.3 to 6.5: separability, the perceptron, and Kesler's construction."""

from itertools import combinations, permutations, product

from hahmo.notes.linear import (
    augmented,
    augmented_weights,
    descent_step,
    error_count,
    kesler_vectors,
    misclassified,
    multiclass_update,
    perceptron_criterion,
    perceptron_gradient,
    perceptron_steps,
    separates,
    separates_classes,
    signed_samples,
)
from hahmo.notes.linear.descent import SEPARATED, batch_step
from hahmo.numeric import Matrix, Scalar, Stop, Vector, arg_max, minus, scaled, total
from proofs.engine import Proof, all_of, equal, iff, theorem
from proofs.theorems.common import inner, labels

SAMPLE = "Y = 1, 2, -1, 1, 3; a = -1, 0, 1; b = 2, 1"


def errors_of(Y: Matrix, a: Vector) -> list[Vector]:
    return [y for y in Y if inner(a, y) <= 0]


@theorem(
    "augmentation",
    "sign-normalisation",
    "linear-separability",
    "6.4",
    functions=[augmented, augmented_weights, signed_samples, misclassified, separates],
    sizes=["n = 2; d = 1, 3", "n = 3; d = 1"],
    witness="X = 1, 2, -1, 1, 3; w = 2, -1; w0 = 1",
)
def signs_turn_two_classes_into_one(proof: Proof, n: int, d: int) -> None:
    """For augmented vectors, a'y = w'x + w0. For every labelling by two classes, the discriminant
    separates them iff a'y_j > 0 for all the signed samples y_j."""
    X, w, w0 = proof.matrix("X", n, d), proof.vector("w", d), proof.number("w0")
    a, g = augmented_weights(w, w0), [inner(w, x) + w0 for x in X]
    proof.conclude(equal([inner(a, augmented(x)) for x in X], g))
    for y in (y for y in product("pq", repeat=n) if len(set(y)) == 2):
        margins = [value if label == "p" else -value for value, label in zip(g, y, strict=True)]
        Y, right = signed_samples(X, y), all_of(margin > 0 for margin in margins)
        proof.conclude(equal([inner(a, row) for row in Y], margins))
        proof.conclude(iff(separates(X, y, w, w0), right), iff(not misclassified(Y, a), right))


@theorem(
    "6.5",
    "6.6",
    "error-count-criterion",
    functions=[perceptron_criterion, perceptron_gradient, error_count],
    sizes="n = 1, 2, 3; d = 1, 3",
    witness=SAMPLE,
)
def the_perceptron_criterion(proof: Proof, n: int, d: int) -> None:
    """J_p(a) is the sum of -a'y_j over the errors, those j with a'y_j <= 0, and (6.6) is the sum of
    their -y_j. That is a subgradient: J_p(b) >= J_p(a) + (b - a)' grad for every b."""
    Y, a, b = proof.matrix("Y", n, d), proof.vector("a", d), proof.vector("b", d)
    errors = errors_of(Y, a)
    J, gradient = perceptron_criterion(Y, a), perceptron_gradient(Y, a)
    proof.conclude(error_count(Y, a) == len(errors), -total(inner(a, y) for y in errors) == J)
    proof.conclude(equal(gradient, [-total(y[j] for y in errors) for j in range(d)]))
    proof.conclude(perceptron_criterion(Y, b) >= J + inner(minus(b, a), gradient))


@theorem(
    "perceptron-converges",
    functions=[batch_step, descent_step],
    sizes=["n = 1, 2; d = 1, 2, 3", "n = 3; d = 2"],
    witness="Y = 1, 2, -1, 1, 3; a = -1, 0, 1; u = 1/2, 2, 1; margin = 1/4; rate = 1/2",
    axioms=["descent"],
)
def the_perceptron_converges(proof: Proof, n: int, d: int) -> None:
    """Let some u have u'y_j >= margin > 0 for all signed samples. From any weights, and at any
    positive rate, the batch rule either stops, with all a'y_j > 0, or lowers the squared distance
    to a fixed multiple of u by at least rate^2. So it stops after finitely many steps.

    This is Novikoff's argument.
    """
    Y, a, u = proof.matrix("Y", n, d), proof.vector("a", d), proof.vector("u", d)
    margin, rate = proof.positive("margin"), proof.positive("rate")
    proof.assume(*(inner(u, y) >= margin for y in Y))
    size = total(inner(y, y) for y in Y)
    target = scaled(u, rate * (size + 1) / (2 * margin))

    def distance(weights: Vector) -> Scalar:
        return inner(minus(weights, target), minus(weights, target))

    following = batch_step(Y, rate, a)
    if isinstance(following, Stop):
        proof.conclude(all_of(inner(a, y) > 0 for y in Y))
        return
    errors = errors_of(Y, a)
    others, k = [y for y in Y if inner(a, y) > 0], len(errors)
    fall = distance(a) - distance(following)
    proof.squares(
        fall - rate**2,
        [(k - 1, rate)]
        + [(-2 * proof.product(inner(a, y), 1 / rate), rate) for y in errors]
        + [(proof.product(inner(u, y) - margin, size + 1, 1 / margin), rate) for y in errors]
        + [(k, rate * entry) for y in others for entry in y]
        + [(1, rate * gap) for y, z in combinations(errors, 2) for gap in minus(y, z)],
    )
    proof.conclude(fall >= rate**2)
    proof.axiom("descent")


def stepped(Y: Matrix, a: Vector, rate: Scalar) -> Vector:
    errors = errors_of(Y, a)
    return [a[j] + rate * total(y[j] for y in errors) for j in range(len(a))]


@theorem(
    "perceptron",
    functions=[perceptron_steps, batch_step],
    sizes=["n = 1, 2; d = 1; limit = 1", "n = 1; d = 2; limit = 2"],
    witness=f"{SAMPLE}; rate = 1/2",
)
def the_algorithm_repeats_the_batch_rule(proof: Proof, n: int, d: int, limit: int) -> None:
    """Each step of the algorithm adds the rate, by default 1, times the sum of the errors to the
    weights. It ends as separated when there is no error, and otherwise at its limit."""
    Y, a, rate = proof.matrix("Y", n, d), proof.vector("a", d), proof.positive("rate")
    proof.conclude(equal(list(perceptron_steps(Y, a, limit=1))[-1].state, stepped(Y, a, 1)))
    for t, state, stopped in perceptron_steps(Y, a, rate, limit):
        separated = all(inner(a, y) > 0 for y in Y)
        proof.conclude(equal(state, a), (stopped == SEPARATED) == separated)
        proof.conclude((stopped is None) == (not separated and t < limit))
        a = stepped(Y, a, rate)
    proof.conclude(stopped is not None)


def stacked(A: Matrix) -> Vector:
    return [weight for a in A for weight in a]


@theorem(
    "kesler",
    "6.7",
    functions=[kesler_vectors, separates_classes],
    sizes=["c = 2; n = 2, 3; d = 1, 3", "c = 3; n = 3; d = 2"],
    witness="X = 1, 2, -1, 1, 3; A = -1, 0, 1, 2, 5",
)
def keslers_construction(proof: Proof, c: int, n: int, d: int) -> None:
    """For n samples, dealt to c classes in turn, the products of the stacked weights with Kesler's
    n(c - 1) vectors are the leads a_i'y - a_j'y of each sample's class over each other class. So
    the weights separate the classes iff all those products are positive."""
    X, A = proof.matrix("X", n, d), proof.matrix("A", c, d + 1)
    own = [(k + 1) % c for k in range(n)]
    y = [labels(c)[i] for i in own]
    leads = [
        inner(minus(A[i], A[j]), [1, *x])
        for x, i in zip(X, own, strict=True)
        for j in range(c)
        if j != i
    ]
    proof.conclude(equal([inner(stacked(A), row) for row in kesler_vectors(X, y)], leads))
    proof.conclude(iff(separates_classes(X, y, A), all_of(lead > 0 for lead in leads)))


@theorem(
    "multiclass-perceptron",
    functions=[multiclass_update, kesler_vectors],
    sizes="c = 2, 3; d = 2",
    witness="x = 1, 2; A = -1, 0, 1, 2, 5",
)
def the_update_adds_keslers_vectors(proof: Proof, c: int, d: int) -> None:
    """For an augmented sample y of class i, the update adds to the stacked weights Kesler's vector
    of y against the first strongest rival, or those against all rivals. So it moves y from each
    such rival's weights to those of class i. With no rival it changes nothing."""
    A, x = proof.matrix("A", c, d + 1), proof.vector("x", d)
    y = [1, *x]
    g = [inner(a, y) for a in A]
    kesler = dict(zip(permutations(range(c), 2), kesler_vectors([x] * c, labels(c)), strict=True))
    for i in range(c):
        rivals = [j for j in range(c) if j != i and g[j] >= g[i]]
        strongest = [arg_max([g[j] for j in rivals], rivals).label] if rivals else []
        results = multiclass_update(A, y, i), multiclass_update(A, y, i, all_rivals=True)
        for losers, result in zip((strongest, rivals), results, strict=True):
            terms = [stacked(A), *(kesler[i, j] for j in losers)]
            proof.conclude(equal(stacked(result), list(map(total, zip(*terms, strict=True)))))
            gains = [len(losers) if j == i else -(j in losers) for j in range(c)]
            proof.conclude(equal(list(map(minus, result, A)), [scaled(y, k) for k in gains]))
