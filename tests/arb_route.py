"""An independent route to the nearest float: FLINT's exact rationals and Arb's balls."""

from fractions import Fraction
from math import inf

import pytest

flint = pytest.importorskip("flint")
arb, fmpq, fmpq_mat = flint.arb, flint.fmpq, flint.fmpq_mat


def q(x):
    return fmpq(*x.as_integer_ratio())


def column(values):
    return fmpq_mat([[q(x)] for x in values])


def exact_matrix(rows):
    return fmpq_mat([[q(x) for x in row] for row in rows])


def log_density(x, mean, cov):
    """For FLINT matrices."""
    v = x - mean
    form = (v.transpose() * cov.solve(v))[0, 0]
    return -(arb(form) + cov.nrows() * (2 * arb.pi()).log() + arb(cov.det()).log()) / 2


def moments(rows):
    """The mean, as a column, and the covariance."""
    points = [column(x) for x in rows]
    mean = sum(points[1:], points[0]) / len(rows)
    outer = [(x - mean) * (x - mean).transpose() for x in points]
    return mean, sum(outer[1:], outer[0]) / len(rows)


def softmax(scores):
    return [1 / sum((t - s).exp() if t is not s else arb(1) for t in scores) for s in scores]


def nearest(compute):
    """Run `compute` at rising precision until each number in its result rounds one way only."""
    for bits in (200, 1000, 5000, 20000):
        with flint.ctx.workprec(bits):
            try:
                return nearest_float(compute())
            except _Undecided:
                pass
    raise AssertionError("Arb cannot decide")


class _Undecided(Exception):
    pass


def nearest_float(x):
    """Of a ball or a rational, or of each in a list. It must round one way only."""
    if isinstance(x, list | tuple):
        return [nearest_float(item) for item in x]
    if isinstance(x, fmpq):
        return _to_float(Fraction(int(x.p), int(x.q)))
    if not x.is_finite():
        raise _Undecided
    low, high = (_endpoint(*map(int, end.man_exp())) for end in (x.lower(), x.upper()))
    if low != high:
        raise _Undecided
    return low


def _endpoint(mantissa, exponent):
    top = exponent + mantissa.bit_length()
    if abs(top) > 2000:
        return 0.0 if top < 0 else inf if mantissa > 0 else -inf
    return _to_float(mantissa * Fraction(2) ** exponent)


def _to_float(x):
    try:
        return float(x)
    except OverflowError:
        return inf if x > 0 else -inf
