"""The kinds of argument. A formula's signature, written in them, is its list of conditions.

Each kind has axes: n rows, d features, c classes, m points. Arguments that share an axis must
agree on its length.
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


class Kind(NamedTuple):
    """An array of numbers with these axes. The condition returns it, or raises."""

    axes: str
    condition: Callable[[str, Any, Reading], Any] | None = None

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


def _shown(x: Any) -> str:
    if type(x) not in RATIONAL:
        return repr(x)
    value = to_float(Fraction(x))
    if value and abs(value) < 1e308:
        return repr(value).removesuffix(".0")
    return str(to_decimal_text(6, x))


def _non_negative(name: str, x: Any, reading: Reading) -> Any:
    if x < 0:
        raise InvalidInput(f"{name} is {_shown(x)}, but must not be negative")
    return x


def _probability(name: str, x: Any, reading: Reading) -> Any:
    if not 0 <= x <= 1:
        raise InvalidInput(f"{name} is {_shown(x)}, but a probability lies between 0 and 1")
    return x


def _each(condition: Callable[[str, Any, Reading], Any]) -> Callable[[str, Any, Reading], Any]:
    return lambda name, values, reading: tuple(
        condition(f"{name}[{i}]", x, reading) for i, x in enumerate(values)
    )


def _distribution(name: str, values: Any, reading: Reading) -> Any:
    values = _each(_non_negative)(name, values, reading)
    excess, slack = total(values) - 1, FLOAT_SLACK if reading.floats else 0
    if excess > slack or excess < -slack:
        off = f" and {_shown(excess)}" if _shown(excess + 1) == "1" else ""
        raise InvalidInput(f"{name} must sum to 1, but the sum is {_shown(excess + 1)}{off}")
    return values


def _covariance(name: str, A: Any, reading: Reading) -> Any:
    rows = A.rows if isinstance(A, RationalMatrix) else A
    uneven = [(i, j) for i in range(len(A)) for j in range(i) if rows[i][j] != rows[j][i]]
    for i, j in uneven:
        slack = FLOAT_SLACK**2 * rows[i][i] * rows[j][j] if reading.floats else 0
        if (rows[i][j] - rows[j][i]) ** 2 > slack:
            raise InvalidInput(
                f"{name} is not symmetric: {name}[{j}][{i}] is {_shown(A[j][i])}, "
                f"but {name}[{i}][{j}] is {_shown(A[i][j])}"
            )
    if uneven:
        A = matrix([[(a + A[j][i]) / 2 for j, a in enumerate(row)] for i, row in enumerate(A)])
    if not is_positive_definite(A):
        shown = reprlib.repr([[_shown(a) for a in row] for row in A]).replace("'", "")
        raise InvalidInput(f"{name} is not positive definite: {shown}")
    return A


Label: TypeAlias = Any

Number = Annotated[Scalar, Kind("")]
NonNegative = Annotated[Scalar, Kind("", _non_negative)]
Probability = Annotated[Scalar, Kind("", _probability)]

Point = Annotated[Vector, Kind("d")]
Points = Annotated[Matrix, Kind("md")]
Sample = Annotated[Matrix, Kind("nd")]
Labels = Annotated[Array[Label], LabelsKind("n")]
Covariance = Annotated[Matrix, Kind("dd", _covariance)]

Classes = Annotated[Array[Label], LabelsKind("c")]
Priors = Annotated[Vector, Kind("c", _distribution)]
Likelihoods = Annotated[Vector, Kind("c", _each(_non_negative))]
Means = Annotated[Matrix, Kind("cd")]
Confusion = Annotated[Matrix, Kind("cc", _each(_each(_non_negative)))]
Covariances = Annotated[Array[Matrix], Kind("cdd", _each(_covariance))]
