"""The symbols that the shipped formulas run on: polynomials in variables and other atoms."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from hahmo.numeric import Symbol, interval
from hahmo.numeric.real import Real
from proofs.engine import ring
from proofs.engine.conditions import Claim, Condition, all_of, any_of, negation
from proofs.engine.path import Path
from proofs.engine.ring import Polynomial


class Term(Symbol):
    """A real number. It has no hash, since a set or a dict would compare it without a fork."""

    def __init__(self, path: Path, p: Polynomial) -> None:
        self.path, self.p = path, p

    def __add__(self, other: Any) -> "Term":
        return Term(self.path, ring.add(self.p, lift(self.path, other).p))

    def __sub__(self, other: Any) -> "Term":
        return Term(self.path, ring.subtract(self.p, lift(self.path, other).p))

    def __mul__(self, other: Any) -> "Term":
        return Term(self.path, ring.multiply(self.p, lift(self.path, other).p))

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Term":
        return self * -1

    def __rsub__(self, other: Any) -> "Term":
        return lift(self.path, other) - self

    def __truediv__(self, other: Any) -> "Term":
        return lift(self.path, other).__rtruediv__(self)

    def __rtruediv__(self, other: Any) -> "Term":
        self.path.demand(self != 0, "that a divisor is not 0")
        divisor = self
        if len(self.p) != 1:  # only a monomial has a reciprocal, so the divisor gets a name
            divisor = self._apply("name", lambda x: x == self, root=(1, self.p))
        return lift(self.path, other) * Term(self.path, ring.reciprocal(divisor.p))

    def __pow__(self, n: int) -> "Term":
        if operator.index(n) < 0:
            return (1 / self) ** -n
        return Term(self.path, ring.raised(self.p, n))

    def __abs__(self) -> "Term":
        def definition(x: Term) -> Claim:
            return all_of([x >= 0, any_of([x == self, x == -self])])

        return self._apply("abs", definition, root=(2, (self * self).p))

    def maximum(self, other: Any) -> "Term":
        def definition(x: Term) -> Claim:
            return all_of([x >= self, x >= other, any_of([x == self, x == other])])

        return self._apply("max", definition, lift(self.path, other))

    def sqrt(self) -> "Term":
        self.path.demand(self >= 0, "that a radicand is not negative")
        return self._apply("sqrt", lambda x: all_of([x >= 0, x * x == self]), root=(2, self.p))

    def ln(self) -> "Term":
        self.path.demand(self > 0, "that the argument of ln is positive")
        return self._apply("ln", lambda x: True)

    def exp(self) -> "Term":
        return self._apply("exp", lambda x: x > 0)

    def __eq__(self, other: object) -> Any:
        return self._compared(other, "=", operator.eq)

    def __ne__(self, other: object) -> Any:
        return negation(self == other)

    def __lt__(self, other: Any) -> Claim:
        return self._compared(other, "<", operator.lt)

    def __le__(self, other: Any) -> Claim:
        return self._compared(other, "<=", operator.le)

    def __gt__(self, other: Any) -> Claim:
        return lift(self.path, other) < self

    def __ge__(self, other: Any) -> Claim:
        return lift(self.path, other) <= self

    def __bool__(self) -> bool:
        return bool(self != 0)

    def _compared(self, other: Any, op: str, test: Callable[[Any, int], bool]) -> Claim:
        p = (self - other).p
        is_constant = p.keys() <= {()}
        return test(p.get((), 0), 0) if is_constant else Condition(self.path, op, p=p)

    def _apply(
        self,
        op: str,
        definition: Callable[["Term"], Claim],
        *others: "Term",
        root: tuple[int, Polynomial] | None = None,
    ) -> "Term":
        """The atom op(self, *others). Its definition is all that is known of it."""
        atom, is_new = self.path.atom(op, self.p, *(x.p for x in others))
        if is_new and root:
            self.path.roots[atom] = root
        value = Term(self.path, ring.of_atom(atom))
        self.path.grant(definition(value))
        return value


_OPERATIONS: dict[Any, Callable[..., Any]] = {
    interval.add: lambda *terms: sum(terms),
    interval.subtract: operator.sub,
    interval.multiply: operator.mul,
    interval.divide: operator.truediv,
    interval.sqrt: Term.sqrt,
    interval.ln: Term.ln,
    interval.exp: Term.exp,
}


def lift(path: Path, x: Any) -> Term:
    """An exact number as a term. Floats and infinities are refused."""
    if isinstance(x, Term):
        assert x.path is path, "a symbol has left its path"
        return x
    if isinstance(x, int | Fraction):
        return Term(path, ring.constant(x))
    if isinstance(x, Real) and x.op is interval.pi:
        return Term(path, {})._apply("pi", lambda pi: pi > 0)
    if isinstance(x, Real) and x.op in _OPERATIONS:
        return lift(path, _OPERATIONS[x.op](*(lift(path, operand) for operand in x.operands)))
    raise TypeError(f"{x!r} is not an exact number")
