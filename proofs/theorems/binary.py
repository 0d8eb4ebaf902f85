"""Section 4.7: independent binary features."""

from itertools import combinations, product
from math import prod

from hahmo.notes.decision import (
    BernoulliClassifier,
    bernoulli_bayes_error,
    bernoulli_discriminant,
    bernoulli_likelihood,
    bernoulli_log_discriminant,
    bernoulli_problem,
    bernoulli_two_class_weights,
    bernoulli_weights,
    linear_discriminant,
)
from hahmo.numeric import Matrix, Scalar, Vector, ln, maximum, total
from proofs import axioms
from proofs.engine import Proof, equal, theorem
from proofs.theorems.common import labels, picks_greatest, positive_distribution

CLASSES = "x = 1, 0; q = 3/5, 2/5, 1/4, 9/10, 1/3; priors = 1, 4"


def bits(proof: Proof, d: int) -> list[int]:
    """Any binary vector: the proof forks on each entry."""
    return [1 if x > 0 else 0 for x in proof.vector("x", d)]


def open_chances(proof: Proof, c: int, d: int) -> Matrix:
    q: Matrix = proof.matrix("q", c, d)
    proof.assume(*(claim for row in q for p in row for claim in (p > 0, p < 1)))
    return q


def factors(x: Vector, q: Vector) -> list[Scalar]:
    return [p**bit * (1 - p) ** (1 - bit) for bit, p in zip(x, q, strict=True)]


@theorem("4.19", functions=[bernoulli_likelihood], sizes="d = 1, 2, 3, 5", witness=CLASSES)
def the_masses_sum_to_one(proof: Proof, d: int) -> None:
    """(4.19) is the product of q_j^x_j (1 - q_j)^(1 - x_j), and sums to 1 over binary vectors."""
    q, points = proof.vector("q", d), list(product((0, 1), repeat=d))
    masses = [bernoulli_likelihood(x, q) for x in points]
    proof.conclude(equal(masses, [prod(factors(x, q)) for x in points]), total(masses) == 1)


@theorem(
    "4.19",
    "4.20",
    "4.21",
    "bernoulli-weights",
    functions=[
        bernoulli_discriminant,
        bernoulli_log_discriminant,
        bernoulli_weights,
        BernoulliClassifier.discriminants,
        BernoulliClassifier.__call__,
    ],
    sizes=["c = 2; d = 1, 2", "c = 3; d = 1"],
    witness=CLASSES,
    axioms=["ln-product", "ln-increasing"],
)
def the_bayes_rule_is_linear(proof: Proof, c: int, d: int) -> None:
    """If 0 < q_ij < 1 and the priors are positive, then (4.21) is the logarithm of (4.20), which is
    the prior times (4.19), and it equals its linear form. So all of them decide alike."""
    q, priors = open_chances(proof, c, d), positive_distribution(proof, "priors", c)
    x, joint = bits(proof, d), []
    for row, prior in zip(q, priors, strict=True):
        so_far = prior
        for factor, p in zip(factors(x, row), row, strict=True):
            axioms.ln_quotient(proof, p, 1 - p)
            axioms.ln_product(proof, so_far, factor)
            so_far *= factor
        joint.append(so_far)
    for a, b in combinations(joint, 2):
        axioms.ln_increasing(proof, a, b)
    classifier = BernoulliClassifier(labels(c), q, priors)
    linear = [linear_discriminant(x, *bernoulli_weights(q[i], priors[i])) for i in range(c)]
    logarithms = [bernoulli_log_discriminant(x, q[i], priors[i]) for i in range(c)]
    proof.conclude(picks_greatest(classifier(x), linear, labels(c)))
    proof.conclude(equal(classifier.discriminants(x), joint))
    proof.conclude(equal([logarithms, linear], [[ln(g) for g in joint]] * 2))


@theorem(
    "bernoulli-two-class",
    functions=[bernoulli_two_class_weights],
    sizes="d = 1, 2, 3",
    witness=CLASSES,
    axioms=["ln-product"],
)
def weights_of_two_binary_classes(proof: Proof, d: int) -> None:
    """If 0 < q_ij < 1 and the priors are positive, the weights for two classes are the differences
    between those of each class."""
    q, priors = open_chances(proof, 2, d), positive_distribution(proof, "priors", 2)
    for q1, q2 in zip(*q, strict=True):
        odds = proof.product(q1, 1 / (1 - q1)), proof.product(q2, 1 / (1 - q2))
        ratio = proof.product(q1, 1 - q2, 1 / proof.product(1 - q1, q2))
        axioms.ln_product(proof, ratio, odds[1])
        axioms.ln_quotient(proof, 1 - q1, 1 - q2)
    first, second = (bernoulli_weights(q[i], priors[i]) for i in (0, 1))
    w, w0 = bernoulli_two_class_weights(q, priors)
    proof.conclude(equal(w, [a - b for a, b in zip(first.w, second.w, strict=True)]))
    proof.conclude(w0 == first.w0 - second.w0)


@theorem(
    "4.22",
    "error-falls-with-d",
    functions=[bernoulli_bayes_error, bernoulli_problem],
    sizes=["c = 2; d = 2, 3", "c = 3; d = 2"],
    witness=CLASSES,
)
def a_binary_feature_never_raises_the_bayes_error(proof: Proof, c: int, d: int) -> None:
    """(4.22) is 1 less the sum over binary vectors of the greatest (4.20). With d features it is at
    most what it is with the first d - 1 of them."""
    q, priors = proof.matrix("q", c, d), proof.distribution("priors", c)
    error, points = bernoulli_bayes_error(q, priors), product((0, 1), repeat=d)
    best = [maximum(priors[i] * prod(factors(x, q[i])) for i in range(c)) for x in points]
    proof.conclude(error == 1 - total(best), bernoulli_problem(q, priors).classes == (*range(c),))
    proof.conclude(error <= bernoulli_bayes_error([row[:-1] for row in q], priors))
