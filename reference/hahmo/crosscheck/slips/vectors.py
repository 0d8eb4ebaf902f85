"""Slips in distances, risks, the binomial error and least squares."""

from fractions import Fraction

from hahmo.crosscheck.slips import ROUNDED_FIT, Slips, Variants, plainly, value_of
from hahmo.crosscheck.slips.normal import POWERS
from hahmo.notes import decision, estimation, linear
from hahmo.notes.decision.kinds import Features, Loss, Posteriors
from hahmo.notes.linear.kinds import Targets
from hahmo.numeric import (
    Point,
    Positive,
    Probability,
    Sample,
    Scalar,
    Vector,
    dot,
    formula,
    minus,
    plus_diagonal,
    require,
    solve,
    sqrt,
    times,
    total,
)
from hahmo.numeric.least_squares import gram, transposed
from hahmo.numeric.powers import power

EUCLIDEAN = plainly("squared-distance")
MINKOWSKI: Variants = EUCLIDEAN | {
    "missing-abs": [("", (1, False)), ("", (-1, False)), ("abs is taken of the sum", (1, True))]
}
CHEBYSHEV: Variants = {
    "missing-abs": [
        ("max(a - b)", (1, False)),
        ("max(b - a)", (-1, False)),
        ("abs(max(a - b))", (1, True)),
    ]
}
BINOMIAL = plainly("missing-half")
RISK = plainly("transposed")
LEAST_SQUARES: Variants = {"ridge": [(f"A'A + {r} I", Fraction(r)) for r in ["1", *POWERS]]}


@formula()
def minkowski(slips: Slips, a: Point, b: Point, p: Positive = 2) -> Scalar:
    sign, is_outside = value_of(slips, "missing-abs", (0, False))
    gaps = [sign * gap if sign else abs(gap) for gap in minus(a, b)]
    require(p == int(p) or min(gaps) >= 0, "a negative number has no such power")
    powers = total(gap ** int(p) if gap < 0 else power(gap, p) for gap in gaps)
    powers = abs(powers) if is_outside else powers
    return powers if p == 1 or "squared-distance" in slips else power(powers, Fraction(1) / p)


@formula()
def chebyshev(slips: Slips, a: Point, b: Point) -> Scalar:
    if "missing-abs" not in slips:
        return estimation.chebyshev_distance(a, b)
    sign, is_outside = slips["missing-abs"][1]
    greatest = max(sign * gap for gap in minus(a, b))
    return abs(greatest) if is_outside else greatest


@formula()
def binomial_error(slips: Slips, d: Features, q1: Probability, q2: Probability) -> Scalar:
    return decision.binomial_error(d, q1, q2) * (2 if "missing-half" in slips else 1)


@formula()
def risks(slips: Slips, loss: Loss, posteriors: Posteriors) -> Vector:
    if "transposed" in slips:
        require(len(loss) == len(posteriors), "the table cannot be read the other way round")
        loss = transposed(loss)
    return decision.conditional_risks(loss, posteriors)


@formula()
def least_squares(slips: Slips, A: Sample, b: Targets) -> Vector:
    if "ridge" not in slips:
        return linear.least_squares(A, b)
    ridge, moments = slips["ridge"][1], times(transposed(A), b)
    if ROUNDED_FIT in slips:  # a ridge may be rows of its own, which dwarf those of A
        error = Fraction(slips[ROUNDED_FIT][1][0].slack) * sqrt(ridge * dot(b, b))
        moments = [moment + error for moment in moments]
    return solve(plus_diagonal(gram(A), ridge), moments)
