"""The formulas as people vary them, or get them wrong.

A subject that matches one of these on every case has that convention or mistake. With no slips,
each equals its formula in `hahmo.notes`. They run inside the boundary, so they too are exact.
"""

from fractions import Fraction
from random import Random
from typing import Any

from hahmo.crosscheck.arguments import mapped, nudged, symmetric
from hahmo.notes.estimation import TrainingSet, class_frequencies, euclidean_distance, ml_mean
from hahmo.numeric import (
    PI,
    Covariance,
    Covariances,
    Labels,
    Likelihoods,
    Matrix,
    Means,
    Point,
    Points,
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
    require_nonsingular,
    scatter,
    times,
    total,
    vector,
)

# Each cause that is present, with its form: a description, and the number that it involves.
Slips = dict[str, tuple[str, Any]]

# No fault, but the judge's way to allow for rounding in the covariance that a classifier fits.
ROUNDED_FIT = "rounded-fit"

_RIDGES = [f"{m}e-{k}" for k in range(1, 16) for m in (1, 5)]
_PIS = "3.14 3.141 3.142 3.1415 3.1416 3.14159 3.141592 3.141593 3.1415926 3.1415927 3.14159265"

FORMS: dict[str, list[tuple[str, Any]]] = {
    "ridge": [
        *((f"cov + {r} I", (1, Fraction(r))) for r in _RIDGES),
        *((f"(1 - {r}) cov + {r} I", (1 - Fraction(r), Fraction(r))) for r in _RIDGES[:12]),
    ],
    "approximate-pi": [
        (f"pi = {pi}", Fraction(pi)) for pi in [*_PIS.split(), "3.141592654", "22/7", "355/113"]
    ],
    "missing-half": [
        ("on the quadratic form", (1, 2)),
        ("on the determinant", (2, 1)),
        ("on the quadratic form and the determinant", (1, 1)),
    ],
}


@formula()
def distance(slips: Slips, a: Point, b: Point) -> Scalar:
    return euclidean_distance(a, b) ** (2 if "squared-distance" in slips else 1)


@formula()
def covariance(slips: Slips, X: Sample) -> Matrix:
    centre = vector([0] * len(X[0])) if "not-centred" in slips else ml_mean(X)
    divisor = len(X) - ("n-minus-1" in slips)
    require(divisor > 0, "one row has no covariance with the divisor n - 1")
    return _as_used(slips, divided(scatter(X, centre), divisor))


@formula()
def discriminant(
    slips: Slips, x: Point, mean: Point, cov: Covariance, prior: Probability = 1
) -> Scalar:
    return _score(slips, x, mean, _as_used(slips, cov), prior)


@formula()
def density(slips: Slips, x: Point, mean: Point, cov: Covariance) -> Scalar:
    if "not-normalised" in slips:
        slips = slips | dict.fromkeys(["drops-constant", "missing-log-det"], ("", None))
    return exp(discriminant(slips, x, mean, cov))


@formula()
def joint_scores(slips: Slips, priors: Priors, likelihoods: Likelihoods) -> Vector:
    return [ln(p) + _log_prior(slips, P) for P, p in zip(priors, likelihoods, strict=True)]


@formula()
def posteriors(slips: Slips, priors: Priors, likelihoods: Likelihoods) -> Vector:
    return _shares(slips, joint_scores(slips, priors, likelihoods))


@formula()
def gaussian_scores(
    slips: Slips, x: Point, means: Means, covs: Covariances, priors: Priors
) -> Vector:
    return [discriminant(slips, x, *law) for law in zip(means, covs, priors, strict=True)]


@formula()
def gaussian_posteriors(
    slips: Slips, x: Point, means: Means, covs: Covariances, priors: Priors
) -> Vector:
    return _shares(slips, gaussian_scores(slips, x, means, covs, priors))


@formula()
def qda_scores(slips: Slips, X: Sample, y: Labels, Q: Points) -> Matrix:
    D = TrainingSet(X, y)
    laws = []
    for part, prior in zip(D.by_class.values(), class_frequencies(D), strict=True):
        cov = covariance(slips, part)
        if ROUNDED_FIT in slips:
            cov = _jittered(cov, *slips[ROUNDED_FIT][1])
        require_nonsingular("a class", cov, rows=len(part))
        equal = Fraction(1, len(D.by_class))
        laws.append((ml_mean(part), cov, equal if "equal-priors" in slips else prior))
    return [[_score(slips, x, *law) for law in laws] for x in Q]


@formula()
def qda_posteriors(slips: Slips, X: Sample, y: Labels, Q: Points) -> Matrix:
    return [_shares(slips, scores) for scores in qda_scores(slips, X, y, Q)]


def _as_used(slips: Slips, cov: Matrix) -> Matrix:
    if "diagonal-only" in slips:
        cov = diagonal([row[i] for i, row in enumerate(cov)])
    if "ridge" in slips:
        kept, added = slips["ridge"][1]
        cov = plus_diagonal(divided(cov, 1 / Fraction(kept)), added)
    return cov


def _jittered(cov: Matrix, slack: float, seed: float) -> Matrix:
    rng, rows = Random(seed), [list(map(float, row)) for row in cov]
    moved = nudged(rows, slack * max(map(max, rows)), rng)
    return matrix(mapped(Fraction, symmetric(moved)))


def _score(slips: Slips, x: Vector, mean: Vector, cov: Matrix, prior: Scalar) -> Scalar:
    v = minus(x, mean)
    if "takes-inverse" in slips or "missing-inverse" in slips:
        quadratic = dot(v, times(cov, v))
    else:
        quadratic = inverse_form(cov, v)
    log_det = Fraction() if "missing-log-det" in slips else ln(determinant(cov))
    if "takes-inverse" in slips:
        log_det = -log_det
    pi = slips["approximate-pi"][1] if "approximate-pi" in slips else PI
    constant = 0 if "drops-constant" in slips else len(x) * ln(2 * pi) / 2
    first, second = slips["missing-half"][1] if "missing-half" in slips else (2, 2)
    return -quadratic / first - constant - log_det / second + _log_prior(slips, prior)


def _log_prior(slips: Slips, prior: Scalar) -> Scalar:
    return 0 if "ignores-priors" in slips else prior if "prior-not-logged" in slips else ln(prior)


def _shares(slips: Slips, scores: Vector) -> Vector:
    joint = [exp(score) for score in scores]
    evidence = 1 if "not-normalised" in slips else total(joint)
    require(evidence > 0, "the evidence is 0")
    return divided(joint, evidence)
