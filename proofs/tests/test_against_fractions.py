"""Random programs run on symbols and on Fractions. Nothing that the engine holds may be false."""

import operator
from fractions import Fraction
from itertools import product
from math import isqrt, prod
from random import Random

import pytest

from hahmo.notes.linear import convex_combination
from hahmo.numeric import arg_max, determinant, dot, maximum, minus, scaled, sqrt
from proofs.engine import Proof, ring
from proofs.engine.loops import LOOPS, over_any_length
from proofs.engine.path import Path, explore
from proofs.engine.proof import EVERY

VALUES = [Fraction(-2), Fraction(-1, 2), Fraction(0), Fraction(1), Fraction(2)]
RELATIONS = [operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt]


def exact_root(x):
    root = Fraction(isqrt(x.numerator), isqrt(x.denominator))
    assert root * root == x
    return root


MEANING = {"name": lambda x: x, "abs": abs, "max": max, "sqrt": exact_root}


def value(p, atoms):
    return sum((a * prod(atoms[i] ** k for i, k in monomial) for monomial, a in p.items()), 0)


def holds(condition, atoms):
    if isinstance(condition, bool):
        return condition
    parts = [holds(part, atoms) for part in condition.parts]
    if parts:
        return {"not": not parts[0], "and": all(parts), "xor": sum(parts) == 1}[condition.op]
    x = value(condition.p, atoms)
    return {"=": x == 0, "<": x < 0, "<=": x <= 0}[condition.op]


def atoms_at(path, point):
    """The true values of a path's atoms, or None if the point takes another path."""
    atoms, variables = [], iter(point)
    try:
        for op, args in path.atoms:
            known = [Fraction(value(p, atoms)) for p in args]
            atoms.append(next(variables) if op == "variable" else MEANING[op](*known))
        forks = {text for fork, _ in path.forks for text in (fork, f"(not {fork})", fork[5:-1])}
        taken = [fact for text, fact in path.facts.items() if text in forks]
        return atoms if all(holds(fact, atoms) for fact in taken) else None
    except ZeroDivisionError:
        return None


def program(seed, inputs, multiply):
    random, values = Random(seed), list(inputs)
    steps = [
        lambda a, b: a + b,
        lambda a, b: 1 - a * Fraction(2, 3) - b,
        lambda a, b: multiply(a, b),
        lambda a, b: a / b if b else -a,
        lambda a, b: b**-2 if b != 0 else a**3,
        lambda a, b: abs(a - b),
        lambda a, b: maximum([a, b]),
        lambda a, b: sqrt(multiply(a, a)),
        lambda a, b: a if random.choice(RELATIONS)(a, b) else b + 1,
    ]
    for _ in range(5):
        values.append(random.choice(steps)(*random.sample(values, 2)))
    return values


@pytest.mark.parametrize("seed", range(40))
def test_each_point_takes_one_path_on_which_all_is_true(seed):
    results = {}

    def run(path):
        proof = Proof(path, {})
        results[path] = values = program(seed, proof.vector("x", 2), proof.product)
        for relation, x in product(RELATIONS, values[-3:]):
            if path.follows(claim := relation(x, values[seed % 4])):
                path.grant(claim)

    paths = explore(run)
    for point in product(VALUES, repeat=2):
        [(path, atoms)] = [(p, atoms) for p in paths if (atoms := atoms_at(p, point))]
        assert [value(x.p, atoms) for x in results[path]] == program(seed, point, operator.mul)
        assert all(holds(fact, atoms) for fact in path.facts.values())
        assert all(atoms[i] ** k == value(p, atoms) for i, (k, p) in path.roots.items())


@pytest.mark.parametrize("function", [arg_max, lambda v: determinant([v[:2], v[2:]])])
def test_shipped_code_gives_on_a_path_what_it_gives_on_its_points(function):
    results = {}
    paths = explore(lambda path: results.update({path: function(Proof(path, {}).vector("x", 4))}))
    for point in product(VALUES[1:4], repeat=4):
        [(path, atoms)] = [(p, atoms) for p in paths if (atoms := atoms_at(p, point))]
        found = results[path]
        assert (value(found.p, atoms) if hasattr(found, "p") else found) == function(point)


def test_the_ring_finds_identities_and_no_others():
    proof = Proof(path := Path([]), {})
    x, y = proof.positive("x"), proof.positive("y")
    r = sqrt(x + y)
    for zero in x / (x + y) + y / (x + y) - 1, r**3 - r * (x + y), 1 / r - r / (x + y):
        assert ring.vanishes(zero.p, path.roots)
        for change in 1, x, r, 1 / r, r - x - y, abs(x - y) - (x - y):
            assert not ring.vanishes((zero + change).p, path.roots)


@pytest.mark.parametrize("d", [1, 2, 9])
def test_vectors_of_every_length_agree_with_those_of_one_length(d):
    def formula(a, b, t):
        between = convex_combination.__wrapped__  # the body, without the boundary
        return dot(minus(between(a, b, t), scaled(b, dot(a, b))), between(b, b, t))

    proof = Proof(path := Path([]), {})
    with over_any_length(*LOOPS):
        result = formula(proof.vector("a", EVERY), proof.vector("b", EVERY), proof.number("t"))
    random, t = Random(d), Fraction(2, 7)
    a, b = ([Fraction(random.randint(-9, 9)) for _ in range(d)] for _ in "ab")
    entries = [[d, x, y, t] for x, y in zip(a, b, strict=True)]
    sums = [sum(value(p, at) for at in entries) for _, [p] in path.atoms[4:]]
    assert value(result.p, [d, None, None, t, *sums]) == formula(a, b, t)
