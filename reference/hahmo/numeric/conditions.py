"""The conditions that arguments must meet. Each returns its value, or names what is wrong."""

import reprlib
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from hahmo.numeric.arrays import RationalMatrix, RationalVector
from hahmo.numeric.elimination import dependent_features, is_positive_definite
from hahmo.numeric.errors import InvalidInput, SingularCovariance, counted
from hahmo.numeric.linear import matrix
from hahmo.numeric.reading import Reading
from hahmo.numeric.real import RATIONAL
from hahmo.numeric.rounding import to_decimal_text, to_float
from hahmo.numeric.scalar import total

# How far floats may be from summing to 1, or from symmetry: their last 12 bits.
FLOAT_SLACK = Fraction(1, 2**40)


def non_negative(name: str, x: Any, reading: Reading) -> Any:
    if x < 0:
        raise InvalidInput(f"{name} is {shown_number(x)}, but must not be negative")
    return x


def positive(name: str, x: Any, reading: Reading) -> Any:
    if x <= 0:
        raise InvalidInput(f"{name} is {shown_number(x)}, but must be positive")
    return x


def probability(name: str, x: Any, reading: Reading) -> Any:
    if not 0 <= x <= 1:
        raise InvalidInput(f"{name} is {shown_number(x)}, but a probability lies between 0 and 1")
    return x


def each(condition: Callable[[str, Any, Reading], Any]) -> Callable[[str, Any, Reading], Any]:
    return lambda name, values, reading: tuple(
        condition(f"{name}[{i}]", x, reading) for i, x in enumerate(values)
    )


def none_negative(name: str, values: Any, reading: Reading) -> Any:
    if type(values) is RationalVector and min(values.numerators) >= 0:
        return values
    return each(non_negative)(name, values, reading)


def sums_to_one(name: str, values: Any, reading: Reading) -> Any:
    values = none_negative(name, values, reading)
    if type(values) is RationalVector:
        excess = Fraction(sum(values.numerators) - values.denominator, values.denominator)
    else:
        excess = total(values) - 1
    if excess != 0 and not (reading.floats and abs(excess) <= FLOAT_SLACK):
        off = f" and {shown_number(excess)}" if shown_number(excess + 1) == "1" else ""
        raise InvalidInput(f"{name} must sum to 1, but the sum is {shown_number(excess + 1)}{off}")
    return values


def positive_definite(name: str, A: Any, reading: Reading) -> Any:
    rows = A.rows if isinstance(A, RationalMatrix) else A
    uneven = [(i, j) for i in range(len(A)) for j in range(i) if rows[i][j] != rows[j][i]]
    for i, j in uneven:
        slack = FLOAT_SLACK**2 * rows[i][i] * rows[j][j] if reading.floats else 0
        if (rows[i][j] - rows[j][i]) ** 2 > slack:
            raise InvalidInput(
                f"{name} is not symmetric: {name}[{j}][{i}] is {shown_number(A[j][i])}, "
                f"but {name}[{i}][{j}] is {shown_number(A[i][j])}"
            )
    if uneven:
        A = matrix([[(a + A[j][i]) / 2 for j, a in enumerate(row)] for i, row in enumerate(A)])
    if not is_positive_definite(A):
        shown = reprlib.repr([[shown_number(a) for a in row] for row in A]).replace("'", "")
        raise InvalidInput(f"{name} is not positive definite: {shown}")
    return A


def require_length(name: str, values: Any, length: int, *, one_per: str) -> None:
    """For a length that only the formula knows."""
    if len(values) != length:
        raise InvalidInput(
            f"{name} needs one value per {one_per}: it has {len(values)} "
            f"for {counted(length, one_per)}"
        )


def require_nonsingular(name: str, cov: Any, *, rows: int) -> None:
    """For a covariance that was estimated from so many rows."""
    if is_positive_definite(cov):
        return
    features = dependent_features(cov) if rows > len(cov) else ()
    numbers = ", ".join(str(j + 1) for j in features)
    if not features:
        cause = f"{counted(rows, 'row')} cannot span {counted(len(cov), 'feature')}"
    elif cov[features[0]][features[0]]:
        cause = f"features {numbers} are linearly dependent in it"
    else:
        cause = f"features {numbers} are" if features[1:] else f"feature {numbers} is"
        cause += " constant in it"
    raise SingularCovariance(f"{name} has a singular covariance: {cause}", features)


def shown_number(x: Any) -> str:
    if type(x) not in RATIONAL:
        return repr(x)
    value = to_float(Fraction(x))
    if value and abs(value) < 1e308:
        return repr(value).removesuffix(".0")
    return str(to_decimal_text(6, x))
