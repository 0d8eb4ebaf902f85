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

    __slots__ = ("bits", "enclosure", "key", "op", "operands")

    def __init__(self, op: Callable[..., Interval], *operands: Any) -> None:
        self.op, self.operands, self.bits = op, operands, FIRST_BITS
        self.key: object = None  # a constant's name among the `shared` ones
        # Nearly always enough, and cheapest while the operands are here.
        self.enclosure = _applied(op, operands, FIRST_BITS)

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


def _applied(op: Callable[..., Interval], operands: tuple[Any, ...], bits: int) -> Interval | None:
    """Enclose a value from what is known of its operands."""
    known = []
    for x in operands:
        if type(x) is not Real:
            top, bottom = x.as_integer_ratio()
            known.append(interval.ratio(bits, top, bottom))
        elif x.enclosure:
            known.append(x.enclosure)
        else:
            return None
    try:
        return op(bits, *known)
    except TooWide:
        return None


PI = Real(interval.pi)
PI.key = "pi"

MAX_CONSTANTS = 5_000  # a few for each class
_CONSTANTS: dict[tuple[Any, ...], Real] = {}


def shared(op: Callable[..., Interval], x: Any, y: Any = None) -> Real:
    """Real(op, x) or Real(op, x, y), built only once if the operands are constants.

    A formula spells out ln(2 pi) and ln det cov at every point that a model is asked about.
    """
    first = x.key if type(x) is Real else x.as_integer_ratio()
    second = () if y is None else y.key if type(y) is Real else y.as_integer_ratio()
    node = _CONSTANTS.get(key := (op, first, second))
    if node is None:
        node = Real(op, x) if y is None else Real(op, x, y)
        if first is not None and second is not None:
            if len(_CONSTANTS) > MAX_CONSTANTS:
                _CONSTANTS.clear()
            node.key, _CONSTANTS[key] = object(), node
    return node


class Deferred:
    """The operation of find(*arguments), a value that is dear to find but cheap to enclose.

    The estimate is a function of the bits, or else the one enclosure for `FIRST_BITS`.
    """

    __slots__ = ("arguments", "estimate", "find", "value")

    def __init__(self, estimate: Any, find: Callable[..., Any], *arguments: Any) -> None:
        self.estimate, self.find, self.arguments, self.value = estimate, find, arguments, None

    def exact(self) -> Any:
        if self.value is None:
            self.value = self.find(*self.arguments)
        return self.value

    def __call__(self, bits: int) -> Interval:
        estimate = self.estimate
        if type(estimate) is not tuple:
            estimate = estimate(bits)
        elif bits > FIRST_BITS:
            estimate = None
        if found := estimate or enclose(self.exact(), bits):
            return found
        raise TooWide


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
            found = _applied(node.op, node.operands, bits)
            if bits > node.bits:  # another thread may have gone further
                node.enclosure, node.bits = found, bits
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
        x = x.numerator if type(x) is Fraction else x
        return 1 if x > 0 else -1 if x < 0 else 0
    if (found := x.enclosure) and (found[0] > 0 or found[1] < 0):
        return 1 if found[0] > 0 else -1
    for lo, hi, _ in enclosures(x):
        if lo > 0 or hi < 0 or lo == hi:
            return (lo > 0) - (hi < 0)
    return 0
