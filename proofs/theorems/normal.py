"""Sections 3.8, 4.6 and 6.1: normal classes and their discriminants."""

from collections.abc import Callable, Sequence
from itertools import combinations

from hahmo.notes.decision import (
    GaussianClassifier,
    MinimumDistanceClassifier,
    expanded_spherical_discriminant,
    gaussian_discriminant,
    gaussian_posteriors,
    linear_discriminant,
    linear_spherical_discriminant,
    log_normal_density,
    quadratic_discriminant,
    quadratic_weights,
    shared_covariance_discriminant,
    shared_covariance_weights,
    spherical_discriminant,
    spherical_weights,
    squared_norm,
)
from hahmo.notes.linear import two_class_normal_weights
from hahmo.notes.probability import normal_density, normal_peak, univariate_normal_density
from hahmo.numeric import PI, Matrix, Scalar, Vector, arg_max, diagonal, exp, ln, minus, sqrt, total
from proofs import axioms
from proofs.engine import Proof, equal, iff, theorem
from proofs.theorems.common import (
    Definite,
    inner,
    labels,
    picks_greatest,
    positive_definite,
    positive_distribution,
)

CLASSES = "x = 4/5, -1; means = 0, 1, 3, -2, 1; priors = 3, 2; L = 1, -2; D = 2, 3, 1/4"


@theorem(
    "3.10",
    "4.12",
    "normal-bounded",
    functions=[normal_density, normal_peak],
    sizes="d = 1, 2, 3",
    witness=CLASSES,
    axioms=["ldl", "exp-increasing"],
)
def the_density_peaks_at_the_mean(proof: Proof, d: int) -> None:
    """The normal density is exp(-q/2) / sqrt((2 pi)^d det cov), with q = (x - mean)' cov^-1
    (x - mean). It is positive, and at most its value at the mean."""
    x, mean, A = proof.vector("x", d), proof.vector("means", d), positive_definite(proof, d)
    proof.squares(q := A.inverse_form(minus(x, mean)), A.inverse_squares(minus(x, mean)))
    axioms.exp_increasing(proof, -q / 2, 0 * q)
    density, peak = normal_density(x, mean, A.cov), normal_peak(A.cov)
    scale = 1 / sqrt((2 * PI) ** d * A.determinant)
    proof.show(peak - density == proof.product(scale, exp(0 * q) - exp(-q / 2)))
    proof.conclude(density == scale * exp(-q / 2), peak == normal_density(mean, mean, A.cov))
    proof.conclude(density > 0, density <= peak)


@theorem("normal-1d", functions=[univariate_normal_density], witness="x = 3; mean = 1; sd = 1/2")
def the_density_of_one_variable(proof: Proof) -> None:
    """The density of a normal variable is (3.10) with d = 1 and the covariance sd^2."""
    x, mean, sd = proof.number("x"), proof.number("mean"), proof.positive("sd")
    one, general = univariate_normal_density(x, mean, sd), normal_density([x], [mean], [[sd * sd]])
    proof.show(proof.product(one - general, one + general) == 0)
    proof.conclude(one == general)


def log_of_the_density(proof: Proof, x: Vector, mean: Vector, A: Definite) -> Scalar:
    """Take the logarithm of (3.10) apart, factor by factor. Return the density."""
    d, density = len(x), normal_density(x, mean, A.cov)
    root = sqrt((2 * PI) ** d * A.determinant)
    axioms.ln_exp(proof, -A.inverse_form(minus(x, mean)) / 2)
    axioms.ln_product(proof, density, root)
    axioms.ln_product(proof, root, root)
    for k in range(d):
        axioms.ln_product(proof, 2 * PI, (2 * PI) ** k * A.determinant)
    return density


@theorem(
    "4.13",
    "4.14",
    functions=[
        gaussian_discriminant,
        log_normal_density,
        gaussian_posteriors,
        GaussianClassifier.discriminants,
        GaussianClassifier.posteriors,
        GaussianClassifier.__call__,
    ],
    sizes=["c = 2; d = 1, 2, 3", "c = 3; d = 1"],
    witness=CLASSES,
    axioms=["ldl", "ln-exp", "ln-product", "ln-increasing"],
)
def logarithms_keep_the_decision(proof: Proof, c: int, d: int) -> None:
    """For normal classes with positive priors, (4.14) is the logarithm of (4.13). So it picks the
    classes of greatest (4.13), to which the posteriors are proportional."""
    x, means = proof.vector("x", d), proof.matrix("means", c, d)
    priors = positive_distribution(proof, "priors", c)
    covs = [positive_definite(proof, d) for _ in range(c)]
    classifier = GaussianClassifier(labels(c), means, [A.cov for A in covs], priors)
    joint = []
    for mean, A, prior in zip(means, covs, priors, strict=True):
        density = log_of_the_density(proof, x, mean, A)
        axioms.ln_product(proof, density, prior)
        joint.append(density * prior)
        proof.conclude(log_normal_density(x, mean, A.cov) == ln(density))
    for a, b in combinations(joint, 2):
        axioms.ln_increasing(proof, a, b)
    proof.conclude(equal(classifier.discriminants(x), [ln(g) for g in joint]))
    proof.conclude(equal(classifier.posteriors(x), [g / total(joint) for g in joint]))
    proof.conclude(picks_greatest(classifier(x), joint, labels(c)))


Form = Callable[[Vector, Matrix, Scalar], Scalar]


def agrees_with_4_14(proof: Proof, x: Vector, covs: Sequence[Matrix], *forms: Form) -> Matrix:
    """Each form, of a class's mean, covariance and prior, is (4.14) plus a common term."""
    c, d = len(covs), len(x)
    means, priors = proof.matrix("means", c, d), positive_distribution(proof, "priors", c)
    classes = list(zip(means, covs, priors, strict=True))
    full = [gaussian_discriminant(x, *law) for law in classes]
    values = [[form(*law) for law in classes] for form in forms]
    for g in values:
        proof.conclude(arg_max(g) == arg_max(full))
        proof.conclude(*(g[i] - full[i] == g[0] - full[0] for i in range(c)))
    return values


@theorem(
    "4.15",
    "4.16",
    "4.17",
    "case-1-weights",
    "euclidean-norm",
    functions=[
        spherical_discriminant,
        expanded_spherical_discriminant,
        linear_spherical_discriminant,
        spherical_weights,
        squared_norm,
    ],
    sizes=["c = 2; d = 1, 2, 3, 4", "c = 3; d = 2"],
    witness=f"{CLASSES}; variance = 2",
)
def case_1(proof: Proof, c: int, d: int) -> None:
    """If all covariances are variance * I and the priors are positive, then (4.15), (4.16), (4.17)
    and its linear form each differ from (4.14) by a term common to all classes, and so decide as it
    does. (4.15) equals (4.16), and (4.17) equals its linear form."""
    x, variance = proof.vector("x", d), proof.positive("variance")
    forms: list[Form] = [
        lambda mean, _, prior: spherical_discriminant(x, mean, variance, prior),
        lambda mean, _, prior: expanded_spherical_discriminant(x, mean, variance, prior),
        lambda mean, _, prior: linear_spherical_discriminant(x, mean, variance, prior),
        lambda mean, _, prior: linear_discriminant(x, *spherical_weights(mean, variance, prior)),
    ]
    plain, expanded, linear, weighted = agrees_with_4_14(
        proof, x, [diagonal([variance] * d)] * c, *forms
    )
    proof.conclude(equal(plain, expanded), equal(linear, weighted))


@theorem(
    "4.18",
    functions=[shared_covariance_discriminant, shared_covariance_weights],
    sizes=["c = 2; d = 1, 2, 3", "c = 3; d = 2"],
    witness=CLASSES,
    axioms=["ldl"],
)
def case_2(proof: Proof, c: int, d: int) -> None:
    """If all classes have one covariance and the priors are positive, then the linear discriminant
    (4.18) differs from (4.14) by a term common to all classes, and so decides as it does."""
    x, cov = proof.vector("x", d), positive_definite(proof, d).cov
    agrees_with_4_14(proof, x, [cov] * c, lambda *law: shared_covariance_discriminant(x, *law))


@theorem(
    "case-3-quadratic",
    functions=[quadratic_discriminant, quadratic_weights],
    sizes=["c = 2; d = 1, 2, 3", "c = 3; d = 1"],
    witness=CLASSES,
    axioms=["ldl"],
)
def case_3(proof: Proof, c: int, d: int) -> None:
    """For any covariances and positive priors, the quadratic discriminant and its form
    x'Wx + w'x + w0 each differ from (4.14) by a term common to all classes, and so decide as it
    does."""
    x, covs = proof.vector("x", d), [positive_definite(proof, d).cov for _ in range(c)]

    def polynomial(mean: Vector, cov: Matrix, prior: Scalar) -> Scalar:
        W, w, w0 = quadratic_weights(mean, cov, prior)
        return inner(x, [inner(row, x) for row in W]) + inner(w, x) + w0

    agrees_with_4_14(proof, x, covs, lambda *law: quadratic_discriminant(x, *law), polynomial)


@theorem(
    "minimum-distance",
    functions=[MinimumDistanceClassifier.__call__],
    sizes="c = 2, 3; d = every",
    witness=f"{CLASSES}; variance = 2; prior = 1/2",
)
def equal_priors_give_the_nearest_mean(proof: Proof, c: int, d: int) -> None:
    """If the priors are equal and positive, the greatest (4.15) are those of the nearest means."""
    x, means = proof.vector("x", d), proof.matrix("means", c, d)
    variance, prior = proof.positive("variance"), proof.positive("prior")
    g = [spherical_discriminant(x, mean, variance, prior) for mean in means]
    for a, b in combinations(g, 2):
        proof.product(a - b, variance)
    proof.conclude(picks_greatest(MinimumDistanceClassifier(labels(c), means)(x), g, labels(c)))


@theorem(
    "two-class-normal-weights",
    functions=[two_class_normal_weights],
    sizes="d = 1, 2, 3",
    witness=CLASSES,
    axioms=["ldl"],
)
def weights_of_two_normal_classes(proof: Proof, d: int) -> None:
    """For two normal classes with one covariance and positive priors, w'x + w0 is the difference of
    their discriminants (4.14), and so is positive just where the first class is the likelier."""
    x, means = proof.vector("x", d), proof.matrix("means", 2, d)
    cov, priors = positive_definite(proof, d).cov, positive_distribution(proof, "priors", 2)
    w, w0 = two_class_normal_weights(means[0], means[1], cov, priors)
    g1, g2 = (gaussian_discriminant(x, means[i], cov, priors[i]) for i in (0, 1))
    proof.conclude(iff(inner(w, x) + w0 > 0, g1 > g2), inner(w, x) + w0 == g1 - g2)
