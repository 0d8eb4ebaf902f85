from random import Random

import mpmath
import pytest

from hahmo.numeric import fixed_point

PLACES = sorted({fixed_point.places_for(bits) for bits in (1, 96, 192, 453, 1024)})


@pytest.fixture(params=PLACES)
def p(request):
    with mpmath.workprec(request.param + 300):
        yield request.param


def test_decay_keeps_its_bound(p):
    rng = Random(p)
    edges = [k << p - j for k in (0, 1, 511, 512) for j in (3, 12)]
    drawn = [rng.getrandbits(p + rng.choice([-40, -12, -3, 0, 6, 14])) for _ in range(150)]
    for t in [*edges, *(t - 1 for t in edges if t), *drawn]:
        assert abs(fixed_point.decay(p, t) - mpmath.ldexp(mpmath.exp(mpmath.ldexp(-t, -p)), p)) < 10


def test_exp_keeps_its_bound(p):
    rng = Random(p)
    for _ in range(150):
        m = rng.getrandbits(rng.choice([1, 30, p + 100])) * rng.choice([1, -1])
        e = rng.choice([-(10**20), -p, -5, 0, 9, 64]) - m.bit_length()
        value, k = fixed_point.exp(p, m, e)
        assert abs(value - mpmath.exp(mpmath.ldexp(m, e) - k * mpmath.ln2)) < 12
        assert value > 2 ** (p - 2)


def test_ln_keeps_its_bound(p):
    rng = Random(p)
    for _ in range(150):
        n = rng.choice([1, 53, p])
        m = rng.choice([2**n - 1, 2**n, 2**n + 1, rng.getrandbits(n) + 1])
        e = rng.choice([-n, 1 - n, 0, -900, 2**66, -(10**40)])
        value, error = fixed_point.ln(p, m, e)
        assert abs(value - mpmath.ldexp(mpmath.log(m) + e * mpmath.ln2, p)) < error
        assert error < 200 + (abs(e) >> 64)
