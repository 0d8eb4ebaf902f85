"""Obligations in SMT-LIB, and z3's verdict on them.

They are linear: each monomial is a variable of its own, tied to its atoms only by the rule of
signs. What holds for all values of those variables holds for the true products.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

import z3

from proofs.engine.ring import Monomial, Polynomial

# In z3's own units of work, not in seconds, so that a slow machine gives the same result.
RESOURCE_LIMIT = 20_000_000


class Unproved(AssertionError):
    """A step was not established. It may still be true."""


def linear(p: Polynomial) -> str:
    terms = [f"(* {_number(a)} {_name(m)})" if m else _number(a) for m, a in sorted(p.items())]
    return f"(+ 0.0 {' '.join(terms)})" if terms else "0.0"


def obligation(facts: Iterable[str], goal: str, monomials: set[Monomial]) -> str:
    """A script that is unsatisfiable only if the goal follows from the facts."""
    atoms = {((atom, 1),) for monomial in monomials for atom, _ in monomial}
    products = sorted(monomials - atoms - {()})
    declarations = [f"(declare-const {_name(m)} Real)" for m in (*sorted(atoms), *products)]
    assertions = [f"(assert {x})" for x in (*map(_signs, products), *facts, f"(not {goal})")]
    return "\n".join(["(set-logic QF_LRA)", *declarations, *assertions, "(check-sat)"])


@cache
def is_unsatisfiable(script: str, limit: int) -> bool:
    solver = z3.SimpleSolver()
    solver.set(rlimit=limit)
    solver.from_string(script)
    verdict = solver.check()
    if verdict == z3.unknown:
        raise Unproved(f"z3 gave no verdict: {solver.reason_unknown()}")
    return bool(verdict == z3.unsat)


@cache
def _signs(monomial: Monomial) -> str:
    """A product is 0 iff a factor is; otherwise it is negative iff an odd number of them are."""
    m = _name(monomial)
    zero = " ".join(f"(= x{atom} 0.0)" for atom, _ in monomial)
    negative = " ".join(f"(< x{atom} 0.0)" for atom, power in monomial if power % 2)
    return (
        f"(ite (or false {zero}) (= {m} 0.0) "
        f"(ite (xor false false {negative}) (< {m} 0.0) (> {m} 0.0)))"
    )


def _name(monomial: Monomial) -> str:
    return "*".join(f"x{atom}" if power == 1 else f"x{atom}^{power}" for atom, power in monomial)


def _number(a: Fraction | int) -> str:
    size = f"{abs(a.numerator)}.0"
    size = size if a.denominator == 1 else f"(/ {size} {a.denominator}.0)"
    return f"(- {size})" if a < 0 else size
