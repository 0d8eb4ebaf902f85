"""Slips in Bayes' rule, and in whatever is built on the normal law."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from hahmo.crosscheck.slips import SHORT_PI, Form, Slips, Variants, pi_of, plainly, value_of
from hahmo.notes.decision import bernoulli_likelihood
from hahmo.notes.decision.kinds import Bits, ClassChances
from hahmo.notes.estimation import ml_mean
from hahmo.numeric import (
    Covariance,
    Covariances,
    Likelihoods,
    Matrix,
    Means,
    Point,
    Priors,
    Probability,
    Sample,
    Scalar,
    Vector,
    determinant,
    diagonal,
    divided,
    dot,
    exp,
    formula,
    inverse_form,
    ln,
    matrix,
    minus,
    plus_diagonal,
    require,
    scatter,
    sqrt,
    times,
    total,
    vector,
)

# As a pseudo-inverse does to the feature in the smallest units, if the others dwarf it.
DROPS_A_FEATURE = "drops-a-feature"


class Ridge(NamedTuple):
    added: Fraction
    kept: Fraction = Fraction(1)
    unit: str | None = None  # what the amount is a multiple of, if not of 1


def ridges(unit: str | None, amounts: list[str]) -> list[Form]:
    of_unit = f" {unit}" if unit else ""
    return [(f"cov + {r}{of_unit} I", Ridge(Fraction(r), unit=unit)) for r in amounts]


POWERS = [f"1e-{k}" for k in range(1, 16)]
_AMOUNTS = [*POWERS, *(f"5e-{k}" for k in range(1, 16))]
RIDGES = [
    *ridges(None, [*_AMOUNTS, "1", "2.220446049250313e-16"]),
    *(
        (f"(1 - {r}) cov + {r} I", Ridge(Fraction(r), 1 - Fraction(r)))
        for r in _AMOUNTS[:6] + _AMOUNTS[15:18]
    ),
    *ridges("(mean variance)", POWERS[1:10]),
]

PRIORS = plainly("prior-not-logged ignores-priors")
JOINT = PRIORS | plainly("not-normalised")
SHAPE: Variants = plainly("missing-inverse missing-log-det diagonal-only") | {
    "ridge": RIDGES,
    "missing-half": [
        ("on the quadratic form", (1, 2)),
        ("on the determinant", (2, 1)),
        ("on the quadratic form and the determinant", (1, 1)),
    ],
}
GIVEN = plainly("takes-inverse") | SHAPE
LOG_DENSITY = GIVEN | plainly("drops-constant") | SHORT_PI
DENSITY = GIVEN | plainly("not-normalised") | SHORT_PI
MAHALANOBIS = plainly("squared-distance takes-inverse diagonal-only") | {"ridge": RIDGES}
MEAN = plainly("not-normalised")
COVARIANCE = plainly("n-minus-1 not-centred diagonal-only not-normalised") | {"ridge": RIDGES}


@formula()
def mean(slips: Slips, X: Sample) -> Vector:
    return divided(ml_mean(X), Fraction(1, len(X)) if "not-normalised" in slips else 1)


@formula()
def covariance(slips: Slips, X: Sample) -> Matrix:
    cov = estimated(slips, X)
    return as_used(slips, divided(cov, Fraction(1, len(X))) if "not-normalised" in slips else cov)


@formula()
def mahalanobis(slips: Slips, a: Point, b: Point, cov: Covariance) -> Scalar:
    square = _quadratic(slips, as_used(slips, cov), minus(a, b))
    return square if "squared-distance" in slips else sqrt(square)


@formula()
def discriminant(
    slips: Slips, x: Point, mean: Point, cov: Covariance, prior: Probability = 1
) -> Scalar:
    return scorer(slips, mean, as_used(slips, cov), prior)(x)


@formula()
def density(slips: Slips, x: Point, mean: Point, cov: Covariance) -> Scalar:
    if "not-normalised" in slips:
        slips = slips | dict.fromkeys(["drops-constant", "missing-log-det"], ("", None))
    return exp(discriminant(slips, x, mean, cov))


@formula()
def joint_scores(slips: Slips, priors: Priors, likelihoods: Likelihoods) -> Vector:
    return [ln(p) + log_prior(slips, P) for P, p in zip(priors, likelihoods, strict=True)]


@formula()
def posteriors(slips: Slips, priors: Priors, likelihoods: Likelihoods) -> Vector:
    return shares(slips, joint_scores(slips, priors, likelihoods))


@formula()
def bernoulli_scores(slips: Slips, x: Bits, q: ClassChances, priors: Priors) -> Vector:
    return joint_scores(slips, priors, [bernoulli_likelihood(x, row) for row in q])


@formula()
def bernoulli_posteriors(slips: Slips, x: Bits, q: ClassChances, priors: Priors) -> Vector:
    return shares(slips, bernoulli_scores(slips, x, q, priors))


@formula()
def gaussian_scores(
    slips: Slips, x: Point, means: Means, covs: Covariances, priors: Priors
) -> Vector:
    return [discriminant(slips, x, *law) for law in zip(means, covs, priors, strict=True)]


@formula()
def gaussian_posteriors(
    slips: Slips, x: Point, means: Means, covs: Covariances, priors: Priors
) -> Vector:
    return shares(slips, gaussian_scores(slips, x, means, covs, priors))


def estimated(slips: Slips, X: Matrix, mean: Vector | None = None) -> Matrix:
    centre = vector([0] * len(X[0])) if "not-centred" in slips else mean or ml_mean(X)
    divisor = len(X) - ("n-minus-1" in slips)
    require(divisor > 0, "one row has no covariance with the divisor n - 1")
    return divided(scatter(X, centre), divisor)


def as_used(slips: Slips, cov: Matrix, widest: Scalar = 1) -> Matrix:
    """`widest` is the greatest variance of the whole sample, which some take as a ridge's unit."""
    is_changed = "diagonal-only" in slips or "ridge" in slips
    variances = [row[i] for i, row in enumerate(cov)] if is_changed else []
    if "diagonal-only" in slips:
        cov = diagonal(vector(variances))
    if "ridge" in slips:
        added, kept, unit = slips["ridge"][1]
        if unit:
            added *= total(variances) / len(cov) if unit == "(mean variance)" else widest
        cov = plus_diagonal(divided(cov, 1 / kept), added)
    return cov


def scorer(slips: Slips, mean: Vector, cov: Matrix, prior: Scalar) -> Callable[[Vector], Scalar]:
    log_det = Fraction() if "missing-log-det" in slips else ln(determinant(cov))
    if "takes-inverse" in slips:
        log_det = -log_det
    constant = 0 if "drops-constant" in slips else len(mean) * ln(2 * pi_of(slips)) / 2
    first, second = value_of(slips, "missing-half", (2, 2))
    at_the_mean = log_prior(slips, prior) - constant - log_det / second
    return lambda x: at_the_mean - _quadratic(slips, cov, minus(x, mean)) / first


def log_prior(slips: Slips, prior: Scalar) -> Scalar:
    return 0 if "ignores-priors" in slips else prior if "prior-not-logged" in slips else ln(prior)


def shares(slips: Slips, scores: Vector) -> Vector:
    joint = [exp(score) for score in scores]
    evidence = 1 if "not-normalised" in slips else total(joint)
    require(evidence > 0, "the evidence is 0")
    return divided(joint, evidence)


def _quadratic(slips: Slips, cov: Matrix, v: Vector) -> Scalar:
    if "takes-inverse" in slips or "missing-inverse" in slips:
        return dot(v, times(cov, v))
    if DROPS_A_FEATURE in slips:
        _, *kept = sorted(range(len(v)), key=lambda j: cov[j][j])
        cov, v = matrix([[cov[i][j] for j in kept] for i in kept]), vector([v[j] for j in kept])
    return inverse_form(cov, v)
