"""The kinds of argument. A formula's signature, written in them, is its list of conditions.

Each kind has axes: n rows, d features, c classes, m points, a actions, k other values. Arguments
that share an axis must agree on its length; the axis * is free.
"""

import reprlib
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Any, NamedTuple, TypeAlias

from hahmo.numeric.arrays import Array, Matrix, RationalMatrix, Scalar, Vector
from hahmo.numeric.errors import InvalidInput, SingularCovariance, brief, counted
from hahmo.numeric.linear import dependent_features, is_positive_definite, matrix
from hahmo.numeric.reading import Reading, listed
from hahmo.numeric.real import RATIONAL
from hahmo.numeric.rounding import to_decimal_text, to_float
from hahmo.numeric.scalar import total

# How far floats may be from summing to 1, or from symmetry: their last 12 bits.
FLOAT_SLACK = Fraction(1, 2**40)


class Kind:
    """An array of numbers with these axes. The condition returns it, or raises.

    No two kinds are equal: `Annotated` would hand out one for the other.
    """

    def __init__(
        self, axes: str, condition: Callable[[str, Any, Reading], Any] | None = None
    ) -> None:
        self.axes, self.condition = axes, condition

    def read(self, name: str, value: Any, reading: Reading) -> Any:
        value = reading.array(name, value, self.axes)
        return self.condition(name, value, reading) if self.condition else value


class LabelsKind(Kind):
    def read(self, name: str, value: Any, reading: Reading) -> Any:
        labels = listed(name, value, "a list of labels")
        reading.bind(name, self.axes, len(labels))
        if set(map(type, labels)) not in ({int}, {str}):
            labels = [label(f"{name}[{i}]", x) for i, x in enumerate(labels)]
            if len(set(map(type, labels))) > 1:
                raise InvalidInput(f"{name} mixes integer and text labels")
        return tuple(labels)


class MatricesKind(Kind):
    """Each matrix is read and checked by itself, since only some may hold floats."""

    def read(self, name: str, value: Any, reading: Reading) -> Any:
        items = listed(name, value, "a list of matrices")
        reading.bind(name, self.axes[0], len(items))
        return each(Kind(self.axes[1:], self.condition).read)(name, items, reading)


class WholeKind(NamedTuple):
    """A count, which stays an int."""

    least: int
    most: int = 10**9

    def read(self, name: str, value: Any, reading: Reading) -> int:
        x = Reading().array(name, value, "")
        if not (type(x) is Fraction and x.denominator == 1 and self.least <= x <= self.most):
            raise InvalidInput(
                f"{name} is {shown_number(x)}, but must be a whole number "
                f"from {self.least} to {self.most}"
            )
        return int(x)


def label(name: str, x: Any) -> int | str:
    x = x.tolist() if hasattr(x, "tolist") else x
    if isinstance(x, str):
        return str(x)
    if isinstance(x, int) or (isinstance(x, float) and x.is_integer()):
        return int(x)
    raise InvalidInput(f"{name} must be an integer or a text, but is {brief(x)}")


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


def sums_to_one(name: str, values: Any, reading: Reading) -> Any:
    values = each(non_negative)(name, values, reading)
    excess, slack = total(values) - 1, FLOAT_SLACK if reading.floats else 0
    if excess > slack or excess < -slack:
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


Label: TypeAlias = Any

Number = Annotated[Scalar, Kind("")]
NonNegative = Annotated[Scalar, Kind("", non_negative)]
Probability = Annotated[Scalar, Kind("", probability)]
Positive = Annotated[Scalar, Kind("", positive)]
Whole = Annotated[int, WholeKind(0)]
Count = Annotated[int, WholeKind(1)]
Numbers = Annotated[Vector, Kind("*")]
Distribution = Annotated[Vector, Kind("k", sums_to_one)]

Point = Annotated[Vector, Kind("d")]
Points = Annotated[Matrix, Kind("md")]
Sample = Annotated[Matrix, Kind("nd")]
Labels = Annotated[Array[Label], LabelsKind("n")]
Covariance = Annotated[Matrix, Kind("dd", positive_definite)]

Classes = Annotated[Array[Label], LabelsKind("c")]
Priors = Annotated[Vector, Kind("c", sums_to_one)]
Likelihoods = Annotated[Vector, Kind("c", each(non_negative))]
Means = Annotated[Matrix, Kind("cd")]
Confusion = Annotated[Matrix, Kind("cc", each(each(non_negative)))]
Covariances = Annotated[Array[Matrix], MatricesKind("cdd", positive_definite)]
