"""Irrational values: expressions that are enclosed ever more tightly until an answer is certain."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from hahmo.numeric import interval
from hahmo.numeric.errors import InvalidInput
from hahmo.numeric.interval import Interval, TooWide

FIRST_BITS = 96
CAP_BITS = 16_384

RATIONAL = (Fraction, int)


class Real:
    """An operation of `interval`, applied to rationals and other Reals."""

    __slots__ = ("bits", "enclosure", "is_constant", "op", "operands")

    def __init__(self, op: Callable[..., Interval], *operands: Any) -> None:
        self.op, self.operands, self.bits = op, operands, 0
        self.is_constant = False
        self.enclosure: Interval | None = None
        self.evaluate(FIRST_BITS)  # nearly always enough, and cheapest while the operands are here

    def evaluate(self, bits: int) -> None:
        """Enclose the value anew, from what is known of the operands."""
        known = []
        for x in self.operands:
            known.append(
                x.enclosure if type(x) is Real else interval.ratio(bits, *x.as_integer_ratio())
            )
        try:
            found = None if None in known else self.op(bits, *known)
        except TooWide:
            found = None
        if bits > self.bits:  # another thread may have gone further
            self.enclosure, self.bits = found, bits

    def __add__(self, other: Any) -> Any:
        if type(other) not in FINITE:
            return NotImplemented
        return Real(interval.add, self, other) if type(other) is Real or other else self

    def __sub__(self, other: Any) -> Any:
        return Real(interval.subtract, self, other) if type(other) in FINITE else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        return Real(interval.subtract, other, self) if type(other) in FINITE else NotImplemented

    def __mul__(self, other: Any) -> Any:
        if type(other) not in FINITE:
            return NotImplemented
        return (
            shared(interval.multiply, self, other) if type(other) is Real or other else Fraction()
        )

    def __truediv__(self, other: Any) -> Any:
        return _quotient(self, other) if type(other) in FINITE else NotImplemented

    def __rtruediv__(self, other: Any) -> Any:
        return _quotient(other, self) if type(other) in FINITE else NotImplemented

    __radd__ = __add__
    __rmul__ = __mul__

    def __pow__(self, n: int) -> Any:
        if type(n) is not int:
            return NotImplemented
        if n < 2:
            return self if n == 1 else Fraction(1) if n == 0 else 1 / self**-n
        half = self ** (n // 2)
        return half * half * self if n % 2 else half * half

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return self * sign(self)

    def __bool__(self) -> bool:
        return sign(self) != 0

    def __eq__(self, other: object) -> Any:
        return sign(self - other) == 0 if type(other) in FINITE else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return sign(self - other) < 0 if type(other) in FINITE else NotImplemented

    def __le__(self, other: Any) -> Any:
        return sign(self - other) <= 0 if type(other) in FINITE else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return sign(self - other) > 0 if type(other) in FINITE else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return sign(self - other) >= 0 if type(other) in FINITE else NotImplemented


FINITE = (Real, *RATIONAL)

_CONSTANTS: dict[tuple[Any, ...], Real] = {}


def shared(op: Callable[..., Interval], *operands: Any) -> Real:
    """Real(op, *operands), built only once if it is a product, root or logarithm of constants.

    A formula spells out ln(2 pi) and ln det cov at every point that a model is asked about.
    """
    key: list[Any] = [op]
    for x in operands:
        if type(x) is not Real:
            key.append(x.as_integer_ratio())
        elif x.is_constant:
            key.append(id(x))  # the entry keeps x alive, so its id cannot be reused
        else:
            return Real(op, *operands)
    if (node := _CONSTANTS.get(tuple(key))) is None:
        if len(_CONSTANTS) > 1000:
            _CONSTANTS.clear()
        node = _CONSTANTS[tuple(key)] = Real(op, *operands)
        node.is_constant = True
    return node


PI = shared(interval.pi)


class Deferred:
    """The operation of a rational that is dear to find exactly, but cheap to enclose."""

    def __init__(
        self, estimate: Callable[[int], Interval | None], exact: Callable[[], Fraction]
    ) -> None:
        self.estimate, self.exact = estimate, exact

    def __call__(self, bits: int) -> Interval:
        return self.estimate(bits) or interval.ratio(bits, *self.exact().as_integer_ratio())


def _quotient(x: Any, y: Any) -> Any:
    if not y:
        raise ZeroDivisionError("division by zero")
    return shared(interval.divide, x, y) if type(x) is Real or x else Fraction()


def bottom_up(root: Real, is_done: Callable[[Real], bool]) -> Iterator[Real]:
    """Yield the unfinished nodes of an expression, operands first; the caller finishes each.

    The stack is explicit because a long sum or product is deeper than Python's recursion limit.
    """
    stack = [root]
    while stack:
        node = stack.pop()
        if not is_done(node):
            waiting = [x for x in node.operands if type(x) is Real and not is_done(x)]
            if waiting:
                stack += [node, *waiting]
            else:
                yield node


def enclose(x: Any, bits: int) -> Interval | None:
    """Enclose x, working to at least `bits` bits. None if they are too few."""
    if type(x) is not Real:
        return interval.ratio(bits, *x.as_integer_ratio())
    if x.bits < bits:
        for node in bottom_up(x, lambda node: node.bits >= bits):
            node.evaluate(bits)
    return x.enclosure


def enclosures(x: Any, wanted: int = 0) -> Iterator[Interval]:
    """Yield ever tighter enclosures of x, the last at `CAP_BITS` beyond the bits wanted."""
    for bits in (max(FIRST_BITS, wanted + 40), wanted + 400):
        if found := enclose(x, bits):
            yield found
    from hahmo.numeric.cancel import cancelled  # it builds Reals, and is seldom needed

    x = cancelled(x)
    for extra in (400, 2_000, CAP_BITS):
        if found := enclose(x, wanted + extra):
            yield found
    if not found:
        raise beyond_the_cap()


def beyond_the_cap() -> InvalidInput:
    return InvalidInput(f"the input is too extreme: the answer needs over {CAP_BITS} working bits")


def sign(x: Any) -> int:
    """Return -1, 0 or 1. A value that cannot be told from zero at the cap counts as zero."""
    if type(x) is not Real:
        return 1 if x > 0 else -1 if x < 0 else 0
    if x.enclosure and x.enclosure[0] > 0:
        return 1
    for lo, hi, _ in enclosures(x):
        if lo > 0 or hi < 0 or lo == hi:
            return (lo > 0) - (hi < 0)
    return 0
