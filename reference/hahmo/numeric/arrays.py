"""Rational vectors and matrices, kept as integers over one denominator.

To a formula they are sequences of Fractions. To a kernel they are plain integers, which Python
adds and multiplies tens of times faster.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain, repeat
from math import floor, frexp, gcd, lcm
from operator import mul, sub
from typing import Any, Protocol, TypeAlias, TypeVar

from hahmo.numeric.limits import FLOAT_BITS, MAX_COVARIED, require_at_most, require_short
from hahmo.numeric.slots import inner_products, longest

T_co = TypeVar("T_co", covariant=True)


class Array(Protocol[T_co]):
    """A list, a tuple, a NumPy array or the like."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T_co]: ...
    def __getitem__(self, index: int, /) -> T_co: ...


Scalar: TypeAlias = Any
Vector: TypeAlias = Array[Scalar]
Matrix: TypeAlias = Array[Vector]


@Sequence.register
class _Sequence:
    """A Sequence by registration: `isinstance` is several times slower on a true subclass."""

    __slots__ = ()
    index, count = Sequence.index, Sequence.count


class RationalVector(_Sequence):
    __slots__ = ("denominator", "numerators")

    def __init__(self, numerators: Sequence[int], denominator: int) -> None:
        self.numerators, self.denominator = numerators, denominator

    def __len__(self) -> int:
        return len(self.numerators)

    def __iter__(self) -> Iterator[Fraction]:
        return map(Fraction, self.numerators, repeat(self.denominator))

    def __getitem__(self, index: Any) -> Any:
        if type(index) is slice:
            return RationalVector(self.numerators[index], self.denominator)
        return Fraction(self.numerators[index], self.denominator)


class RationalMatrix(_Sequence):
    """The numerators run row by row. `memo` keeps what has been worked out from them."""

    def __init__(self, numerators: Sequence[int], width: int, denominator: int) -> None:
        self.numerators, self.denominator = numerators, denominator
        self.height, self.width = len(numerators) // width, width
        self.memo: dict[object, Any] = {}

    def __len__(self) -> int:
        return self.height

    def __iter__(self) -> Iterator[RationalVector]:
        return map(RationalVector, self.rows, repeat(self.denominator))

    def __getitem__(self, index: Any) -> Any:
        if type(index) is slice:
            return self.select(range(self.height)[index])
        return RationalVector(self.rows[index], self.denominator)

    def select(self, indices: Sequence[int]) -> "RationalMatrix":
        chosen = list(chain.from_iterable(map(self.rows.__getitem__, indices)))
        return RationalMatrix(chosen, self.width, self.denominator)

    def columns(self) -> list[Sequence[int]]:
        entries, d = self.numerators, self.width
        return [entries[j::d] for j in range(d)]

    @cached_property
    def bits(self) -> int:
        """Of the longest numerator."""
        return longest(self.numerators)

    @cached_property
    def rows(self) -> list[tuple[int, ...]]:
        return list(zip(*[iter(self.numerators)] * self.width, strict=True))

    @cached_property
    def sums(self) -> list[int]:
        """The sum of the rows, as numerators."""
        return list(map(sum, self.columns()))

    @cached_property
    def squares(self) -> list[int]:
        """The diagonal of `products`."""
        return [sum(map(mul, column, column)) for column in self.columns()]

    @cached_property
    def products(self) -> list[int]:
        """The sum of the rows' outer products, row by row, as numerators."""
        d = self.width
        require_at_most(MAX_COVARIED, d, "features of a covariance")
        require_short("the products of the features", len(self) * d * d // 2, self.bits)
        products = [0] * (d * d)
        for i, row in enumerate(inner_products(self.columns(), self.bits)):
            products[i * d : i * d + i + 1] = products[i : i * d + i + 1 : d] = row
        return products


class AllButOne(RationalMatrix):
    """A matrix less one row. Its moments come by subtraction, so leaving out a row costs O(d^2)."""

    def __init__(self, whole: RationalMatrix, index: int) -> None:
        self.whole, self.index_left_out, self.denominator = whole, index, whole.denominator
        self.height, self.width = whole.height - 1, whole.width
        self.memo = {}

    @cached_property
    def numerators(self) -> list[int]:  # type: ignore[override]
        start, everything = self.index_left_out * self.width, self.whole.numerators
        return [*everything[:start], *everything[start + self.width :]]

    @cached_property
    def sums(self) -> list[int]:
        return list(map(sub, self.whole.sums, self._row))

    @cached_property
    def squares(self) -> list[int]:
        return list(map(sub, self.whole.squares, map(mul, self._row, self._row)))

    @cached_property
    def products(self) -> list[int]:
        row = self._row
        return list(map(sub, self.whole.products, [a * b for a in row for b in row]))

    @property
    def _row(self) -> tuple[int, ...]:
        return self.whole.rows[self.index_left_out]


class Downdated(RationalMatrix):
    """B - c v v', for c > 0. Kept in that form, it needs no elimination but that of B."""

    def __init__(self, B: Any, c: Fraction, v: Any) -> None:
        self.B, self.c, self.v = B, c, v
        self.denominator = B.denominator * c.denominator * v.denominator**2
        self.height = self.width = B.width
        self.memo = {}

    @cached_property
    def numerators(self) -> list[int]:  # type: ignore[override]
        p, q = self.denominator // self.B.denominator, self.c.numerator * self.B.denominator
        outer = [a * b for a in self.v.numerators for b in self.v.numerators]
        return [p * a - q * b for a, b in zip(self.B.numerators, outer, strict=True)]


def reduced(numerators: list[int], denominator: int) -> tuple[list[int], int]:
    common = gcd(denominator, *numerators)
    if common == 1:
        return numerators, denominator
    return [a // common for a in numerators], denominator // common


def in_common(vectors: Any) -> tuple[list[Sequence[int]], int] | None:
    """The numerators of each over one denominator, if all are rational vectors."""
    if {*map(type, vectors)} != {RationalVector}:
        return None
    common = lcm(*(v.denominator for v in vectors))
    pairs = ((v.numerators, common // v.denominator) for v in vectors)
    return [v if factor == 1 else [a * factor for a in v] for v, factor in pairs], common


def over_one_denominator(values: Sequence[Any], name: str = "") -> tuple[list[int], int]:
    """Return numerators and a denominator for finite floats, ints and Fractions.

    Values that have a name are a user's, and are refused if that would make them too long.
    """
    ratios = [x.as_integer_ratio() for x in values]
    denominator, whole = 1, 0
    for q in {q for _, q in ratios}:
        denominator = lcm(denominator, q)
        if name and (bits := denominator.bit_length()) > FLOAT_BITS:
            whole = whole or max(1, *(a.bit_length() - b.bit_length() for a, b in ratios))
            require_short(f"{name}, over one denominator", len(ratios), bits + whole)
    return [p * (denominator // q) for p, q in ratios], denominator


def floats_over_one_denominator(values: Sequence[float]) -> tuple[list[int], int]:
    """The same for floats alone, scaled in one pass by the power of two that the least needs."""
    least = min(filter(None, map(abs, values)), default=1.0)
    shift = 53 - frexp(least)[1]
    if 0 <= shift < 1000:
        scale = 2.0**shift
        try:
            numerators = [floor(x * scale) for x in values]
        except OverflowError:  # the range of exponents is too wide for one pass
            pass
        else:
            is_long = least * scale % 256  # then a shorter form is not worth a pass
            return (numerators, 1 << shift) if is_long else reduced(numerators, 1 << shift)
    return over_one_denominator(values)
