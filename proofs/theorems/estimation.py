"""Section 5.2: maximum likelihood."""

from itertools import permutations, product
from math import prod

from hahmo.notes.estimation import (
    likelihood,
    log_likelihood,
    ml_covariance,
    ml_estimate,
    ml_estimate_by_logs,
    ml_mean,
    ml_variances,
    normal_log_likelihood,
    normal_score,
)
from hahmo.numeric import PI, Scalar, Vector, ln, minus, total
from proofs import axioms
from proofs.engine import Proof, equal, theorem
from proofs.theorems.common import inner, picks_greatest, positive_definite

SAMPLE = "X = 1, 4, -2, 0, 3; mean = 2, -1; L = 1, -2; D = 2, 3, 1/4"


@theorem(
    "likelihood",
    "5.2",
    "5.3",
    functions=[likelihood, log_likelihood, ml_estimate, ml_estimate_by_logs],
    sizes="n = 1, 3; candidates = 2, 3",
    witness="p = 1/2, 3, 2, 1/4",
    axioms=["ln-product", "ln-increasing"],
)
def logarithms_keep_the_estimate(proof: Proof, n: int, candidates: int) -> None:
    """For any family whose densities at the samples are positive, the log-likelihood is the
    logarithm of their product, and (5.2) and (5.3) both pick the candidates that maximise it."""
    table = [[proof.positive("p") for _ in range(n)] for _ in range(candidates)]
    X, thetas = [[i] for i in range(n)], [[j] for j in range(candidates)]

    def p(x: Vector, theta: Vector) -> Scalar:
        return table[theta[0]][x[0]]

    for row, i in product(table, range(1, n)):
        axioms.ln_product(proof, prod(row[:i]), row[i])
    products = [prod(row) for row in table]
    for a, b in permutations(products, 2):
        axioms.ln_increasing(proof, a, b)
    for theta, whole in zip(thetas, products, strict=True):
        proof.conclude(likelihood(X, p, theta) == whole, log_likelihood(X, p, theta) == ln(whole))
    best = ml_estimate(X, p, thetas)
    proof.conclude(picks_greatest(best, products, range(candidates)))
    proof.conclude(ml_estimate_by_logs(X, p, thetas) == best)


@theorem(
    "5.4",
    "normal-log-likelihood",
    "normal-score",
    functions=[ml_mean, normal_log_likelihood, normal_score],
    sizes=["n = 1, 2, 5; d = 1, 2", "n = 3; d = 3"],
    witness=SAMPLE,
    axioms=["ldl"],
)
def the_sample_mean_maximises_the_likelihood(proof: Proof, n: int, d: int) -> None:
    """Whatever the covariance, no mean gives a normal sample a greater log-likelihood than the
    sample mean does. The score at any mean is n cov^-1 (sample mean - mean).

    The loss is n/2 times the squared Mahalanobis distance between the two means.
    """
    X, mean, A = proof.matrix("X", n, d), proof.vector("mean", d), positive_definite(proof, d)
    best = ml_mean(X)
    at_best, elsewhere = (normal_log_likelihood(X, centre, A.cov) for centre in (best, mean))
    squares = A.inverse_squares(minus(best, mean))
    proof.squares(at_best - elsewhere, [(n * weight / 2, z) for weight, z in squares])
    proof.conclude(
        equal(best, [total(x[j] for x in X) / n for j in range(d)]), at_best >= elsewhere
    )
    forms = total(A.inverse_form(minus(x, mean)) for x in X)
    proof.conclude(elsewhere == -(n * d * ln(2 * PI) + n * ln(A.determinant) + forms) / 2)
    score = normal_score(X, mean, A.cov)
    proof.conclude(equal([inner(row, score) / n for row in A.cov], minus(best, mean)))


@theorem(
    "5.5",
    "ml-covariance-biased",
    functions=[ml_covariance, ml_variances],
    sizes="n = 1, 2, 3, 8; d = 1, 3",
    witness=SAMPLE,
)
def the_identity_behind_the_bias(proof: Proof, n: int, d: int) -> None:
    """For any samples x_i and any point m, let e_i = x_i - m. Then (5.5) is (n - 1)/n^2 times the
    sum of the e_i e_i', less 1/n^2 times the sum of the e_i e_j' for i != j. The estimates of the
    variances are its diagonal.

    This is the algebra behind the bias. The next theorem takes the expectation, on finite spaces.
    """
    X, m = proof.matrix("X", n, d), proof.vector("mean", d)
    e, estimate = [minus(x, m) for x in X], ml_covariance(X)
    for a, b in product(range(d), repeat=2):
        own = total(u[a] * u[b] for u in e)
        mixed = total(u[a] * v[b] for u, v in permutations(e, 2))
        proof.conclude(estimate[a][b] == ((n - 1) * own - mixed) / n**2)
    proof.conclude(equal(ml_variances(X), [estimate[a][a] for a in range(d)]))


@theorem(
    "ml-covariance-biased",
    functions=[ml_covariance],
    sizes="n = 1, 2, 3; m = 2, 3; d = 2",
    witness="points = 1, 4, -2, 0, 3; p = 1, 2, 4",
)
def the_bias_on_a_finite_space(proof: Proof, n: int, m: int, d: int) -> None:
    """For any law on m points, with covariance S, the mean of (5.5) over all m^n samples, each
    weighted by its probability, is (n - 1)/n S."""
    points, p = proof.matrix("points", m, d), proof.distribution("p", m)
    draws = list(product(range(m), repeat=n))
    chances = [prod(p[k] for k in draw) for draw in draws]
    estimates = [ml_covariance([points[k] for k in draw]) for draw in draws]
    for a, b in product(range(d), repeat=2):
        u, v = [x[a] for x in points], [x[b] for x in points]
        S = inner(p, [s * t for s, t in zip(u, v, strict=True)]) - inner(p, u) * inner(p, v)
        proof.conclude(inner(chances, [cov[a][b] for cov in estimates]) == (n - 1) * S / n)
