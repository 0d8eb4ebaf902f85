"""Sections 8.4 and 8.5: mixtures, and the two steps of EM."""

from itertools import product

from hahmo.notes.clustering import (
    e_step,
    log_mixture_density,
    m_step,
    mixture_log_likelihood,
    normal_mixture_density,
)
from hahmo.notes.estimation import ml_covariance, ml_mean
from hahmo.notes.probability import normal_density
from hahmo.numeric import Matrix, Scalar, Vector, ln, minus, total
from proofs import axioms
from proofs.engine import Proof, equal, theorem
from proofs.theorems.common import inner, positive_definite, positive_distribution

MIXTURE = "X = 0, 1, 4, 2, -1; means = 1, 0, 3; weights = 1, 3; r = 1, 2, 4; L = 1; D = 2, 3, 1/4"


def gibbs(proof: Proof, q: Vector, p: Vector, scale: Scalar = 1) -> None:
    """The sum of q_j ln p_j is at most that of q_j ln q_j, for two positive distributions."""
    for a, b in zip(q, p, strict=True):
        axioms.ln_quotient(proof, b, a)
        axioms.ln_tangent(proof, b / a)
        gap = proof.product(scale * a, b / a - 1 - ln(b) + ln(a))
        proof.show(gap == scale * (b - a) - scale * a * (ln(b) - ln(a)))


@theorem(
    "8.3",
    "mixture-log-likelihood",
    "em-e-step",
    functions=[e_step, mixture_log_likelihood, log_mixture_density, normal_mixture_density],
    sizes=["n = 1, 2; c = 2; d = 1", "n = 1; c = 3; d = 1", "n = 1; c = 2; d = 2"],
    witness=MIXTURE,
    axioms=["ldl", "ln-product", "ln-tangent"],
)
def the_lower_bound(proof: Proof, n: int, c: int, d: int) -> None:
    """Let a normal mixture have positive weights, and the joint densities p(x_i, w_j). For any
    positive shares q_ij that sum to 1 for each sample, the sum of q_ij (ln p(x_i, w_j) - ln q_ij)
    is at most the log-likelihood. For the responsibilities of the E step it is equal to it."""
    X, means = proof.matrix("X", n, d), proof.matrix("means", c, d)
    weights = positive_distribution(proof, "weights", c)
    covs = [positive_definite(proof, d).cov for _ in range(c)]
    shares = [positive_distribution(proof, "r", c) for _ in X]
    joint = [
        [proof.product(weights[j], normal_density(x, means[j], covs[j])) for j in range(c)]
        for x in X
    ]
    responsibilities = e_step(X, weights, means, covs)
    for row, q, r in zip(joint, shares, responsibilities, strict=True):
        p_x = total(row)
        for p, share, responsibility in zip(row, q, r, strict=True):
            axioms.ln_quotient(proof, p, p_x)
            zero = ln(p) - ln(responsibility) - ln(p_x)
            proof.show(proof.product(share, zero) == 0, proof.product(responsibility, zero) == 0)
        gibbs(proof, q, r)
        proof.show(total(r) == 1, total(r) * ln(p_x) == ln(p_x))

    def bound(Q: Matrix) -> Scalar:
        pairs = product(range(n), range(c))
        return total(Q[i][j] * (ln(joint[i][j]) - ln(Q[i][j])) for i, j in pairs)

    likelihood = mixture_log_likelihood(X, weights, means, covs)
    proof.conclude(likelihood == total(ln(total(row)) for row in joint))
    proof.conclude(bound(shares) <= likelihood, bound(responsibilities) == likelihood)


def responsibilities(proof: Proof, n: int, c: int) -> tuple[Matrix, Vector]:
    """Any that give each component a positive total, and those totals."""
    R = [proof.distribution("r", c) for _ in range(n)]
    sizes = [total(column) for column in zip(*R, strict=True)]
    proof.assume(*(size > 0 for size in sizes))
    return R, sizes


@theorem(
    "em-m-step",
    functions=[m_step],
    sizes="n = 1, 3; c = 2, 3; d = 1",
    witness=MIXTURE,
    axioms=["ln-product", "ln-tangent"],
)
def the_new_weights_are_best(proof: Proof, n: int, c: int, d: int) -> None:
    """Let the responsibilities give each component a positive total n_j. The weights of the M step
    are n_j / n, and sum to 1. No positive weights make their part of the lower bound, the sum of
    n_j ln P(w_j), greater."""
    X, (R, sizes) = proof.matrix("X", n, d), responsibilities(proof, n, c)
    others, (weights, _, _) = positive_distribution(proof, "weights", c), m_step(X, R)
    proof.conclude(equal(weights, [size / n for size in sizes]), total(weights) == 1)
    gibbs(proof, weights, others, scale=n)
    proof.conclude(inner(sizes, [ln(P) for P in others]) <= inner(sizes, [ln(P) for P in weights]))


@theorem(
    "em-m-step",
    "em-moments",
    functions=[m_step],
    sizes=["n = 2, 3; c = 1, 2; d = 1", "n = 2; c = 2; d = 2"],
    witness=MIXTURE,
)
def the_m_step_keeps_the_moments(proof: Proof, n: int, c: int, d: int) -> None:
    """Let the responsibilities give each component a positive total. Its new mean and covariance
    are those of the sample weighted by them, and the new mixture as a whole has the mean (5.4) and
    the covariance (5.5)."""
    X, (R, sizes) = proof.matrix("X", n, d), responsibilities(proof, n, c)
    weights, means, covs = m_step(X, R)
    mean, cov = ml_mean(X), ml_covariance(X)
    for a, b in product(range(d), repeat=2):
        for j, r in enumerate(zip(*R, strict=True)):
            deviations = [minus(x, means[j]) for x in X]
            proof.conclude(inner(r, [e[a] for e in deviations]) == 0)
            proof.conclude(inner(r, [e[a] * e[b] for e in deviations]) == sizes[j] * covs[j][a][b])
        second = [covs[j][a][b] + means[j][a] * means[j][b] for j in range(c)]
        proof.conclude(inner(weights, [m[a] for m in means]) == mean[a])
        proof.conclude(inner(weights, second) - mean[a] * mean[b] == cov[a][b])
