"""Slips in mixtures of normal laws, and in the EM step."""

from fractions import Fraction

from hahmo.crosscheck.slips import Slips, Variants, plainly, value_of
from hahmo.crosscheck.slips.normal import (
    LOG_DENSITY,
    POWERS,
    PRIORS,
    SHAPE,
    as_used,
    gaussian_scores,
    ridges,
    scorer,
    shares,
)
from hahmo.notes.clustering import m_step
from hahmo.numeric import (
    Covariances,
    Matrix,
    Means,
    Point,
    Priors,
    Sample,
    Scalar,
    Vector,
    divided,
    exp,
    formula,
    ln,
    minus,
    require,
    total,
)

MIXTURE = LOG_DENSITY | PRIORS | plainly("equal-priors")
EM: Variants = {
    **plainly("stale-mean n-minus-1 not-centred missing-inverse missing-log-det"),
    **PRIORS,
    "missing-half": SHAPE["missing-half"],
    "ridge": ridges(None, POWERS),
    "diagonal-only": [("in the M step", "M"), ("in the E step", "E"), ("in both steps", "EM")],
    "not-normalised": [
        ("the responsibilities", "responsibilities"),
        ("the weights are not divided by n", "weights"),
        ("the covariances are not divided by n_j", "covs"),
    ],
}


@formula()
def component_scores(
    slips: Slips, x: Point, weights: Priors, means: Means, covs: Covariances
) -> Vector:
    if "equal-priors" in slips:
        weights = [Fraction(1, len(weights))] * len(weights)
    return gaussian_scores(slips, x, means, covs, weights)


@formula()
def mixture(slips: Slips, x: Point, weights: Priors, means: Means, covs: Covariances) -> Scalar:
    return ln(total(map(exp, component_scores(slips, x, weights, means, covs))))


@formula()
def e_scores(slips: Slips, X: Sample, weights: Priors, means: Means, covs: Covariances) -> Matrix:
    in_e_step = {cause: form for cause, form in slips.items() if cause != "ridge"}
    if value_of(slips, "diagonal-only", "") == "M":
        del in_e_step["diagonal-only"]
    laws = zip(means, covs, weights, strict=True)
    scorers = [scorer(in_e_step, m, as_used(in_e_step, cov), P) for m, cov, P in laws]
    return [[score(x) for score in scorers] for x in X]


@formula()
def em_step(slips: Slips, X: Sample, weights: Priors, means: Means, covs: Covariances) -> Matrix:
    undivided = value_of(slips, "not-normalised", "")
    in_e_step = slips if undivided == "responsibilities" else {}
    r = [shares(in_e_step, row) for row in e_scores(slips, X, weights, means, covs)]
    new_weights, new_means, new_covs = m_step(X, r)
    in_m_step = {cause: form for cause, form in slips.items() if form[1] != "E"}

    def altered(weight: Scalar, old: Vector, new: Vector, cov: Matrix) -> Matrix:
        n_j = weight * len(X)
        v = new if "not-centred" in slips else minus(new, old if "stale-mean" in slips else new)
        divisor = 1 if undivided == "covs" else n_j - int("n-minus-1" in slips)
        require(divisor > 0, "a component has less than one row")
        about = [
            [s + a * b for s, b in zip(row, v, strict=True)] for row, a in zip(cov, v, strict=True)
        ]
        return as_used(in_m_step, divided(about, divisor / n_j))

    return [
        [weight * (len(X) if undivided == "weights" else 1) for weight in new_weights],
        new_means,
        list(map(altered, new_weights, means, new_means, new_covs)),
    ]
