"""Section 4.7: two equally likely classes whose d binary features are all alike.

In class i each feature is 1 with probability q_i, so only the count k of ones matters.
"""

from collections.abc import Sequence

from hahmo.notes.decision.kinds import Features, Threshold
from hahmo.numeric import Probability, Scalar, Vector, Whole, formula, ln, require
from hahmo.numeric.binomial import binomial_mass, binomial_tails, floors_of_multiples
from hahmo.numeric.conditions import shown_number


@formula("binomial-classes")
def count_probability(k: Whole, d: Features, q: Probability) -> Scalar:
    """Return the probability that k of the d features are 1.

        P(k) = C(d, k) q^k (1 - q)^(d - k)

    C(d, k) is d! / (k! (d - k)!) (erratum A4). It belongs to the count, not to a vector with that
    count (erratum A5).

    >>> count_probability(1, 2, 0.25)
    0.375
    """
    require(k <= d, f"k is {k}, but must not exceed d, which is {d}")
    return binomial_mass(k, d, q)


@formula("binomial-classes")
def count_cdf(t: Threshold, d: Features, q: Probability) -> Scalar:
    """Return the probability that at most t of the d features are 1.

        P(k <= t) = sum over k <= t of C(d, k) q^k (1 - q)^(d - k)

    >>> count_cdf(1, 2, 0.25)
    0.9375
    """
    return binomial_tails([t], [d], q)[0]


@formula("binomial-threshold")
def binomial_threshold(d: Features, q1: Probability, q2: Probability) -> int:
    """Return the t for which the Bayes rule picks the first class if, and only if, k > t.

        t = floor(d ln((1 - q2) / (1 - q1)) / ln(q1 (1 - q2) / (q2 (1 - q1))))

    It needs q2 < q1. Ties go to the second class. If q1 is 1, t is d - 1; else if q2 is 0, t is 0.

    >>> binomial_threshold(10, 0.75, 0.25)
    5
    """
    require(q2 < q1, f"q1 is {shown_number(q1)}, but must exceed q2, which is {shown_number(q2)}")
    return _thresholds([d], q1, q2)[0]


@formula("binomial-error")
def threshold_error(t: Threshold, d: Features, q1: Probability, q2: Probability) -> Scalar:
    """Return the error of the rule that picks the first class if k > t.

        E = 1 - (sum over k <= t of P(k | w_2) + sum over k > t of P(k | w_1)) / 2

    The bracket holds both sums (erratum C1).

    >>> threshold_error(0, 2, 0.5, 0.25)
    0.34375
    """
    return _errors([t], [d], q1, q2)[0]


@formula("binomial-error", "4.22")
def binomial_error(d: Features, q1: Probability, q2: Probability) -> Scalar:
    """Return the Bayes error: that of the rule with the Bayes threshold.

        E* = 1 - sum over k of max(P(k | w_1), P(k | w_2)) / 2

    q1 and q2 may come in either order, or be equal. d is at most 100,000.

    >>> from fractions import Fraction
    >>> binomial_error(2, Fraction(3, 10), Fraction(1, 5))
    Fraction(17, 40)
    """
    return _bayes_errors([d], q1, q2)[0]


@formula("binomial-curve")
def binomial_error_curve(d: Features, q1: Probability, q2: Probability) -> Vector:
    """Return the Bayes error with 1, 2, ..., d features, in time proportional to d.

        E*(1), E*(2), ..., E*(d)

    It never rises, but need not fall at every step (erratum B5).

    >>> binomial_error_curve(4, 0.75, 0.25)
    (0.25, 0.25, 0.15625, 0.15625)
    """
    return _bayes_errors(range(1, d + 1), q1, q2)


def _thresholds(ds: Sequence[int], q1: Scalar, q2: Scalar) -> list[int]:
    if q1 == 1:
        return [d - 1 for d in ds]
    if q2 == 0 or q1 == q2:  # between equal classes any threshold will do
        return [0 for _ in ds]
    return floors_of_multiples(ds, ln((1 - q2) / (1 - q1)) / ln(q1 * (1 - q2) / (q2 * (1 - q1))))


def _errors(ts: Sequence[int], ds: Sequence[int], q1: Scalar, q2: Scalar) -> Vector:
    """The first class is missed with at most t ones; the second, with under d - t zeros."""
    first = binomial_tails(ts, ds, q1)
    second = binomial_tails([d - t - 1 for t, d in zip(ts, ds, strict=True)], ds, 1 - q2)
    return tuple((a + b) / 2 for a, b in zip(first, second, strict=True))


def _bayes_errors(ds: Sequence[int], q1: Scalar, q2: Scalar) -> Vector:
    q2, q1 = sorted([q1, q2])
    return _errors(_thresholds(ds, q1, q2), ds, q1, q2)
