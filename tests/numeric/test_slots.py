from random import Random

import pytest

from hahmo.numeric.slots import Triangle, inner_products, longest


def entries(rng, count, bits, extreme):
    """If extreme, all of the greatest size and one sign: that fills a slot the most."""
    top = 2**bits - 1
    return (
        [rng.choice([top, -top])] * count
        if extreme
        else [rng.randint(-top, top) for _ in range(count)]
    )


def inner(u, v):
    return sum(a * b for a, b in zip(u, v, strict=False))


@pytest.mark.parametrize("extreme", [False, True])
@pytest.mark.parametrize("n", [1, 11, 15, 16, 63, 127])
def test_inner_products_are_their_definition(n, extreme):
    rng = Random(n)
    for bits in [*range(10), 53, 70, 256, 257]:
        columns = [entries(rng, n, bits, extreme) for _ in range(rng.randint(4, 7))]
        due = [[inner(u, v) for v in columns[: i + 1]] for i, u in enumerate(columns)]
        assert inner_products(columns, max(map(longest, columns))) == due


@pytest.mark.parametrize("extreme", [False, True])
@pytest.mark.parametrize("d", [1, 11, 12, 15, 31])
def test_a_triangle_multiplies_vectors_of_any_length(d, extreme):
    rng = Random(d)
    rows = [entries(rng, i + 1, 97, extreme) for i in range(d)]
    triangle = Triangle(rows)
    for bits in [*range(18), 60, 415, 416]:
        vectors = [entries(rng, d, bits, extreme) for _ in range(2)]
        assert list(triangle.times(vectors)) == [[inner(row, v) for row in rows] for v in vectors]
