"""Arb checks the enclosures of exp and ln: our error bounds, and the margin round mpmath."""

from random import Random

import pytest

from arb_route import arb, flint
from hahmo.numeric import interval


def ball(mantissa, exponent):
    return arb(mantissa) * arb(2) ** exponent


def assert_tight(enclosure, truth, bits):
    lo, hi, e = enclosure
    assert ball(lo, e) <= truth <= ball(hi, e)
    assert (hi - lo) << (bits - 8) <= abs(hi)


@pytest.mark.parametrize(("bits", "count"), [(96, 2000), (453, 300), (2053, 40), (16_437, 4)])
def test_functions_enclose_the_truth(bits, count):
    rng = Random(bits)
    with flint.ctx.workprec(4 * bits + 400):
        assert_tight(interval.pi(bits), arb.pi(), bits)
        for _ in range(count):
            length = rng.choice([1, 20, bits])
            m = rng.getrandbits(length) | 1 << (length - 1)
            e = rng.choice([-300, -2, 0, 3, 60]) - length
            signed = rng.choice([m, -m])
            assert_tight(interval.exp(bits, (signed, signed, e)), ball(signed, e).exp(), bits)
            assert_tight(interval.ln(bits, (m, m, e)), ball(m, e).log(), bits)
            assert_tight(interval.ln1p(bits, (m, m, e)), ball(m, e).log1p(), bits)
            # Just beside a power of two, where mpmath's logarithm takes special paths.
            m, e = (1 << (bits - 1)) + rng.choice([-1, 1]), rng.randint(-3, 2) - (bits - 1)
            assert_tight(interval.ln(bits, (m, m, e)), ball(m, e).log(), bits)
