"""Statements about symbols. On numbers the same connectives give plain truth values."""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any, TypeAlias

from proofs.engine import solver
from proofs.engine.ring import Monomial, Polynomial

if TYPE_CHECKING:
    from proofs.engine.path import Path

Claim: TypeAlias = "Condition | bool"


class Condition:
    """`p = 0`, `p < 0` or `p <= 0` for a polynomial p; or `not`, `and` or `xor` of conditions."""

    def __init__(self, path: "Path", op: str, *parts: "Condition", p: Polynomial | None = None):
        self.path: Path = path
        self.op, self.parts, self.p = op, parts, p or {}
        assert all(part.path is path for part in parts), "a symbol has left its path"

    def __bool__(self) -> bool:
        return self.path.decide(self)

    def __eq__(self, other: object) -> bool:
        raise TypeError("compare conditions with iff")

    @cached_property
    def monomials(self) -> set[Monomial]:
        return set(self.p).union(*(part.monomials for part in self.parts))

    @cached_property
    def text(self) -> str:
        operands = [part.text for part in self.parts] or [solver.linear(self.p), "0.0"]
        return f"({self.op} {' '.join(operands)})"


class ForAll(Condition):
    """A condition on the entry at k, read as "for all k".

    Negated, or joined to another by "or", it would still be read so, and mean something else.
    """

    def body(self) -> Condition:
        return Condition(self.path, self.op, *self.parts, p=self.p)


def for_all(claim: Claim) -> Claim:
    if isinstance(claim, Condition):
        return ForAll(claim.path, claim.op, *claim.parts, p=claim.p)
    return claim


def unquantified(claim: Claim) -> Claim:
    if isinstance(claim, ForAll):
        raise TypeError("a claim on all entries can stand only alone, in all_of, or as implied")
    return checked(claim)


def checked(claim: Any) -> Claim:
    """Anything else would count as true, a generator of false claims for one."""
    if not isinstance(claim, Condition | bool):
        raise TypeError(f"{claim!r} is not a claim")
    return claim


def negation(claim: Claim) -> Claim:
    if isinstance(claim := unquantified(claim), Condition):
        return claim.parts[0] if claim.op == "not" else Condition(claim.path, "not", claim)
    return not claim


def all_of(claims: Iterable[Claim]) -> Claim:
    claims = [checked(claim) for claim in claims]
    if any(claim is False for claim in claims):
        return False
    parts = [claim for claim in claims if isinstance(claim, Condition)]
    kind = ForAll if any(isinstance(part, ForAll) for part in parts) else Condition
    return kind(parts[0].path, "and", *parts) if parts[1:] else parts[0] if parts else True


def any_of(claims: Iterable[Claim]) -> Claim:
    return negation(all_of(map(negation, claims)))


def implies(premise: Claim, consequence: Claim) -> Claim:
    if isinstance(consequence, ForAll):
        return for_all(implies(premise, consequence.body()))
    return any_of([negation(premise), consequence])


def iff(a: Claim, b: Claim) -> Claim:
    return negation(_xor(a, b))


def is_odd(claims: Iterable[Claim]) -> Claim:
    """An odd number of them hold."""
    return reduce(_xor, [False, *claims])


def equal(a: Any, b: Any) -> Claim:
    """For numbers, and for arrays of any depth."""
    if isinstance(a, Sequence) and isinstance(b, Sequence):
        return len(a) == len(b) and all_of(map(equal, a, b))
    return checked(a == b)


def _xor(a: Claim, b: Claim) -> Claim:
    a, b = unquantified(a), unquantified(b)
    if isinstance(a, Condition) and isinstance(b, Condition):
        return Condition(a.path, "xor", a, b)
    known, other = (b, a) if isinstance(a, Condition) else (a, b)
    return negation(other) if known else other
