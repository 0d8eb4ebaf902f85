"""Polynomials with rational coefficients, in numbered atoms whose powers may be negative."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, reduce

Monomial = tuple[tuple[int, int], ...]  # (atom, power), sorted, and no power is 0
Polynomial = dict[Monomial, Fraction | int]  # no coefficient is 0

# atom: (k, p) says that atom^k = p, where p holds only earlier atoms.
Roots = Mapping[int, tuple[int, Polynomial]]


def constant(value: Fraction | int) -> Polynomial:
    return {(): value.numerator if value.denominator == 1 else value} if value else {}


def of_atom(atom: int, power: int = 1) -> Polynomial:
    return {((atom, power),) if power else (): 1}


def atoms(p: Polynomial) -> set[int]:
    return {atom for monomial in p for atom, _ in monomial}


def add(*terms: Polynomial) -> Polynomial:
    return _collected(item for p in terms for item in p.items())


def subtract(p: Polynomial, q: Polynomial) -> Polynomial:
    return add(p, {m: -a for m, a in q.items()})


def multiply(p: Polynomial, q: Polynomial) -> Polynomial:
    return _collected((_merged(m, n), a * b) for m, a in p.items() for n, b in q.items())


def raised(p: Polynomial, power: int) -> Polynomial:
    return reduce(multiply, [p] * power, constant(1))


def reciprocal(p: Polynomial) -> Polynomial:
    """Of a polynomial with one term."""
    [(monomial, a)] = p.items()
    return {tuple((atom, -power) for atom, power in monomial): 1 / Fraction(a)}


def vanishes(p: Polynomial, roots: Roots) -> bool:
    """True only if p is 0 wherever the roots hold and no atom with a negative power is 0."""
    for atom, (k, value) in sorted(roots.items(), reverse=True):
        parts: dict[int, Polynomial] = defaultdict(dict)
        for monomial, a in p.items():
            rest = dict(monomial)
            power = rest.pop(atom, 0)
            parts[power][tuple(rest.items())] = a
        if any(parts):
            lowest = min(0, *parts)  # dividing by atom^lowest clears the denominator
            terms = [(part, *divmod(power - lowest, k)) for power, part in parts.items()]
            p = add(
                *(multiply(t, multiply(raised(value, q), of_atom(atom, r))) for t, q, r in terms)
            )
    return not p


def _collected(items: Iterable[tuple[Monomial, Fraction | int]]) -> Polynomial:
    sums: Polynomial = {}
    for monomial, a in items:
        sums[monomial] = sums[monomial] + a if monomial in sums else a
    return {monomial: a for monomial, a in sums.items() if a}


@cache
def _merged(m: Monomial, n: Monomial) -> Monomial:
    powers = dict(m)
    for atom, power in n:
        powers[atom] = powers.get(atom, 0) + power
    return tuple(sorted((atom, power) for atom, power in powers.items() if power))
