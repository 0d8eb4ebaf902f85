"""Exact cancellation of equal terms, for values that enclosures alone cannot settle.

No precision tells exp(-1) + exp(-1e9) from exp(-1). So the expression is multiplied out into a
quotient of two polynomials in its irrational parts, where equal terms meet, and is built anew.
"""

from fractions import Fraction
from functools import reduce
from math import prod
from typing import Any

from hahmo.numeric import interval
from hahmo.numeric.errors import InvalidInput
from hahmo.numeric.exponentials import Decays, Exponential
from hahmo.numeric.real import Deferred, Real, bottom_up, enclose
from hahmo.numeric.scalar import sqrt

# exp(exponent) times powers of atoms: pi, roots, logarithms and the like, known by their numbers.
Monomial = tuple[Fraction, frozenset[tuple[int, int]]]
Polynomial = dict[Monomial, Fraction]
Quotient = tuple[Polynomial, Polynomial]

UNIT: Monomial = (Fraction(), frozenset())
ONE: Polynomial = {UNIT: Fraction(1)}

# Multiplying out can take exponential time. Past this many products, x is left as it is.
BUDGET = 20_000
MAX_ROOTS = 50  # each new root is compared with at most this many earlier ones


class _OverBudget(Exception):
    pass


def cancelled(x: Any) -> Any:
    """Return x with its equal terms cancelled: a Fraction if nothing irrational is left."""
    if type(x) is not Real:
        return x
    algebra = _Algebra()
    try:
        return algebra.value(algebra.form(x))
    except (_OverBudget, ZeroDivisionError):
        return x


class _Algebra:
    def __init__(self) -> None:
        self.forms: dict[int, tuple[Real, Quotient]] = {}  # a node is kept, to keep its id
        self.numbers: dict[object, int] = {}
        self.atoms: list[Real] = []
        self.roots: list[tuple[Quotient, Quotient]] = [(_constant(1), _constant(1))]
        self.products = 0

    def form(self, x: Any) -> Quotient:
        if type(x) is not Real:
            return _constant(x)
        for node in bottom_up(x, lambda node: id(node) in self.forms):
            self.forms[id(node)] = node, self.expand(node)
        return self.forms[id(x)][1]

    def expand(self, node: Real) -> Quotient:
        op = node.op
        parts = [self.forms[id(x)][1] if type(x) is Real else _constant(x) for x in node.operands]
        if isinstance(op, Deferred):
            try:
                return self.form(op.exact())
            except InvalidInput:  # it is past a limit, but its enclosures may still do
                raise _OverBudget from None
        if isinstance(op, Decays | Exponential):
            return {(t, frozenset()): Fraction(count) for t, count in op.terms().items()}, ONE
        if op is interval.add and all(bottom == ONE for _, bottom in parts):
            return _collected([term for top, _ in parts for term in top.items()]), ONE
        if op is interval.add:
            return reduce(self.add, parts)
        if op is interval.subtract:
            return self.add(parts[0], self.multiply(_constant(-1), parts[1]))
        if op is interval.multiply:
            return self.multiply(*parts)
        if op is interval.divide:
            return self.multiply(parts[0], (parts[1][1], parts[1][0]))
        if op is interval.exp and (exponent := _rational(parts[0])) is not None:
            return {(exponent, frozenset()): Fraction(1)}, ONE
        if op is interval.ln and _is_near_one(node.operands[0]):
            op, parts = interval.ln1p, [self.add(parts[0], _constant(-1))]
        if op in (interval.ln1p, interval.sqrt) and not parts[0][0]:
            return _constant(0)
        return self.root(parts[0]) if op is interval.sqrt else self.atom(op, parts)

    def root(self, radicand: Quotient) -> Quotient:
        """sqrt(8 pi) is 2 sqrt(2 pi): radicands that differ by a square share one atom."""
        for known, root in self.roots:
            ratio = _rational(self.multiply(radicand, (known[1], known[0])))
            if ratio is not None and ratio > 0 and type(factor := sqrt(ratio)) is Fraction:
                return self.multiply(_constant(factor), root)
        root = self.atom(interval.sqrt, [radicand])
        if len(self.roots) < MAX_ROOTS:
            self.roots.append((radicand, root))
        return root

    def atom(self, op: Any, parts: list[Quotient]) -> Quotient:
        key = op, *(frozenset(polynomial.items()) for part in parts for polynomial in part)
        if key not in self.numbers:
            self.numbers[key] = len(self.atoms)
            self.atoms.append(Real(op, *map(self.value, parts)))
        return {(Fraction(), frozenset({(self.numbers[key], 1)})): Fraction(1)}, ONE

    def add(self, x: Quotient, y: Quotient) -> Quotient:
        (a, b), (c, d) = x, y
        if b != d:
            a, c, b = self.times(a, d), self.times(c, b), self.times(b, d)
        return _collected([*a.items(), *c.items()]), b

    def multiply(self, x: Quotient, y: Quotient) -> Quotient:
        top, bottom = self.times(x[0], y[0]), self.times(x[1], y[1])
        if not bottom:
            raise ZeroDivisionError
        if len(bottom) == 1 and bottom != ONE:
            return self.times(top, _inverse_of_term(bottom)), ONE
        return top, bottom

    def times(self, a: Polynomial, b: Polynomial) -> Polynomial:
        if ONE in (a, b):
            return a if b == ONE else b
        self.products += (len(a) - 1) * (len(b) - 1) if a and b else 0  # one term adds no length
        if self.products > BUDGET:
            raise _OverBudget
        return _collected([(_merged(m, n), p * q) for m, p in a.items() for n, q in b.items()])

    def value(self, form: Quotient) -> Any:
        if (constant := _rational(form)) is not None:
            return constant
        top, bottom = (
            Real(interval.add, *(self.term(*term) for term in polynomial.items()))
            for polynomial in form
        )
        return Real(interval.divide, top, bottom)

    def term(self, monomial: Monomial, coefficient: Fraction) -> Any:
        exponent, powers = monomial
        factors = [self.atoms[number] ** power for number, power in sorted(powers)]
        return prod(factors, start=Real(Exponential(exponent)) if exponent else 1) * coefficient


def _constant(x: Fraction | int) -> Quotient:
    return ({UNIT: Fraction(x)} if x else {}), ONE


def _rational(form: Quotient) -> Fraction | None:
    top, bottom = form
    ratios = {top[m] / bottom[m] for m in top} if top.keys() == bottom.keys() else set()
    return Fraction() if not top else ratios.pop() if len(ratios) == 1 else None


def _collected(terms: list[tuple[Monomial, Fraction]]) -> Polynomial:
    sums: Polynomial = {}
    for monomial, coefficient in terms:
        sums[monomial] = sums.get(monomial, 0) + coefficient
    return {monomial: coefficient for monomial, coefficient in sums.items() if coefficient}


def _merged(m: Monomial, n: Monomial) -> Monomial:
    powers = dict(m[1])
    for number, power in n[1]:
        powers[number] = powers.get(number, 0) + power
    return m[0] + n[0], frozenset((number, power) for number, power in powers.items() if power)


def _inverse_of_term(polynomial: Polynomial) -> Polynomial:
    [((exponent, powers), coefficient)] = polynomial.items()
    return {(-exponent, frozenset((number, -power) for number, power in powers)): 1 / coefficient}


def _is_near_one(x: Any) -> bool:
    found = enclose(x, 64)
    return found is not None and found[1].bit_length() + found[2] in (0, 1)
