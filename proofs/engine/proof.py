"""What a theorem is written in. The same text runs on symbols, and on the numbers of a witness."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import cycle
from math import prod
from typing import Any

from hahmo.numeric import Scalar, matrix, total, vector
from proofs.engine import ring
from proofs.engine.conditions import Claim, all_of, any_of, for_all, iff, is_odd, unquantified
from proofs.engine.loops import AnyLength, at_entries, summed
from proofs.engine.path import Excluded, Path
from proofs.engine.solver import Unproved
from proofs.engine.terms import Term, lift

EVERY: Any = "every"  # as a size: every length from 1 up. No number, so that range() refuses it


class Refuted(AssertionError):
    """These numbers meet the hypotheses, and a conclusion is false of them."""


class Proof:
    """Give it a path to run on symbols, or else the values that each name is to take in turn."""

    def __init__(self, path: Path | None, values: Mapping[str, Sequence[str]]) -> None:
        self._path, self._length = path, None
        self._values = {name: cycle(map(Fraction, texts)) for name, texts in values.items()}
        self.has_concluded = False
        self.axioms: set[str] = set()

    # What is given

    def number(self, name: str) -> Scalar:
        if not self._path:
            return next(self._values[name])
        if self._path.is_at_an_entry:
            raise Unproved("a number given within a loop would be the same at every index")
        return Term(self._path, ring.of_atom(self._path.variable()))

    def positive(self, name: str) -> Scalar:
        self.assume((x := self.number(name)) > 0)
        return x

    def vector(self, name: str, d: int) -> Any:
        if d != EVERY:
            return vector([self.number(name) for _ in range(d)])
        assert self._path
        length, entry = self.length(d), self.number(name)
        self._path.indexed |= ring.atoms(entry.p)
        return AnyLength(entry, length)

    def length(self, d: int) -> Any:
        """A size as a number. All vectors of every length in one proof are equally long."""
        if d == EVERY and self._length is None:
            self._length = self.number("length")
            self.assume(self._length >= 1)
        return self._length if d == EVERY else Fraction(d)

    def matrix(self, name: str, n: int, d: int) -> Any:
        assert n != EVERY, "only the rows of a matrix can be of every length"
        rows = [self.vector(name, d) for _ in range(n)]
        return tuple(rows) if d == EVERY else matrix(rows)

    def distribution(self, name: str, c: int) -> Any:
        """Probabilities that sum to 1. A witness gives their proportions."""
        P = self.vector(name, c)
        if not self._path:
            P = vector([p / total(P) for p in P])
        elif c != EVERY:
            P = (*P[:-1], self.exact(1) - total(P[:-1]))  # so identities need no hypothesis
        self.assume(self.each(lambda p: p >= 0, P), self.sum(lambda p: p, P) == 1)
        return P

    def exact(self, x: Any) -> Scalar:
        """A constant such as pi, in the form in which the formulas' own uses of it appear."""
        return lift(self._path, x) if self._path else x

    def assume(self, *hypotheses: Claim) -> None:
        if self.has_concluded:
            raise Unproved("a hypothesis comes after a conclusion")
        if (hypothesis := all_of(hypotheses)) is False:
            raise Excluded
        self._grant(hypothesis)

    def axiom(self, name: str) -> None:
        """Note that the proof rests on it. Only proofs/axioms.py grants instances."""
        self.axioms.add(name)

    # Steps

    def show(self, *claims: Claim) -> None:
        """Establish claims, for later steps to use."""
        for claim in claims:
            self._demand(claim, Unproved)
            self._grant(claim)

    def conclude(self, *claims: Claim) -> None:
        """Establish what the statement says."""
        for claim in claims:
            self._demand(claim, Refuted)
            self.has_concluded = True

    def product(self, *factors: Scalar) -> Scalar:
        """Multiply, and note the sign that the factors give to the product."""
        result: Scalar = prod(factors)
        zero, odd = any_of(x == 0 for x in factors), is_odd(x < 0 for x in factors)
        self._grant(all_of([iff(result == 0, zero), any_of([zero, iff(result < 0, odd)])]))
        return result

    def squares(self, gap: Scalar, terms: Iterable[tuple[Scalar, Scalar]]) -> None:
        """Show gap >= 0, since it is the sum of weight * x^2 over the pairs (weight, x)."""
        terms = list(terms)
        self._demand(gap == total(weight * x * x for weight, x in terms), Unproved)
        self._demand(all_of(weight >= 0 for weight, _ in terms), Unproved)
        self._grant(gap >= 0)

    # Vectors, of a fixed length or of every length

    def each(self, claim: Callable[..., Claim], *vectors: Any) -> Claim:
        """The claim at every index."""
        result = all_of(at_entries(claim, vectors))
        return for_all(unquantified(result)) if isinstance(vectors[0], AnyLength) else result

    def sum(self, term: Callable[..., Scalar], *vectors: Any) -> Scalar:
        result = total(at_entries(term, vectors))
        return summed(result, vectors[0].length) if isinstance(vectors[0], AnyLength) else result

    def rising_sum(self, term: Callable[..., Scalar], *vectors: Any) -> Scalar:
        """Show that no term is negative, and so that the sum is at least each of them."""
        self.show(self.each(lambda *entries: term(*entries) >= 0, *vectors))
        result = self.sum(term, *vectors)
        self._grant(self.each(lambda *entries: result >= term(*entries), *vectors))
        return result

    def _demand(self, claim: Claim, on_numbers: type[AssertionError]) -> None:
        if self._path:
            self._path.demand(claim, "the claim")
        elif all_of([claim]) is not True:
            raise on_numbers("the claim is false of these numbers")

    def _grant(self, claim: Claim) -> None:
        if self._path:
            self._path.grant(claim)
        else:
            self._demand(claim, Unproved)
