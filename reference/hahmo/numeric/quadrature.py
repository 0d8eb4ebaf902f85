"""Numerical integration: the one place where a result is an estimate, and comes with its error."""

from bisect import bisect, insort
from fractions import Fraction
from math import inf, isfinite
from typing import Annotated, Any, NamedTuple

from hahmo.numeric.arrays import Matrix, RationalVector, Scalar, Vector, over_one_denominator
from hahmo.numeric.boundary import formula
from hahmo.numeric.conditions import shown_number
from hahmo.numeric.errors import InvalidInput, brief, require
from hahmo.numeric.kinds import Count, Function, Points, Positive
from hahmo.numeric.panels import FARTHEST, LARGEST, UNDERFLOW, Line
from hahmo.numeric.readers import BoundKind, Kind
from hahmo.numeric.reading import Reading, listed
from hahmo.numeric.rounding import to_float
from hahmo.numeric.scalar import INFINITY

# The relative error aimed at, by dimension.
TOLERANCES = {1: 1e-13, 2: 1e-6, 3: 1e-2}
DIMENSIONS = tuple(TOLERANCES)
EVALUATIONS = {1: 20_000, 2: 300_000, 3: 1_000_000}


class Quadrature(NamedTuple):
    """An integral, and an estimate of how far off it may be. It is not correctly rounded."""

    value: Scalar
    error: Scalar


class BoxKind(Kind):
    def read(self, name: str, value: Any, reading: Reading) -> Any:
        sides = listed(name, value, "a list of pairs (low, high)")
        reading.bind(name, self.axes, len(sides))
        return tuple(self.side(f"{name}[{j}]", side, reading) for j, side in enumerate(sides))

    def side(self, name: str, value: Any, reading: Reading) -> Any:
        pair = listed(name, value, "a pair (low, high)")
        require(len(pair) == 2, f"{name} must be a pair (low, high), but is {brief(value)}")
        low, high = (BoundKind("").read(f"{name}[{i}]", x, reading) for i, x in enumerate(pair))
        require(low <= high, f"{name} is {brief(value)}, but low must not exceed high")
        return low, high


Box = Annotated[Matrix, BoxKind("d")]


@formula()
def integral(
    function: Function,
    box: Box,
    landmarks: Points | None = None,
    tolerance: Positive | None = None,
    limit: Count | None = None,
) -> Quadrature:
    """Return the integral of a function of a point over a box [(low, high), ...], with its error.

    The box has one to three sides, and a bound may be infinite. Jumps and kinks are searched for.
    The work is in floats, also under `digits`. It stops when the error is `tolerance` times the
    integral of |function|, or refines no more after `limit` evaluations; either way `error` says
    what was reached.

    The error is an estimate: no sampling sees a peak or an island that falls between its points.
    Name a point of each in `landmarks`. If an unbounded box shows only zeros, it is infinite.

    >>> value, error = integral(lambda x: abs(x[0]), [(-1, 2)])
    >>> abs(value - 2.5) <= error < 1e-12
    True
    """
    d = len(box)
    require(d in DIMENSIONS, f"quadrature takes 1 to 3 dimensions, but is asked for {d}")
    if any(low == high for low, high in box):
        return Quadrature(Fraction(), Fraction())
    sides = [(_bound(low), _bound(high)) for low, high in box]
    require(all(low <= high for low, high in sides), "box has a low bound above its high one")
    marks = [[_bound(x) for x in point] for point in landmarks or ()]
    aim = TOLERANCES[d] if tolerance is None else max(min(_float(tolerance), 0.01), 1e-15)
    job = _Job(function, sides, marks, aim, limit or EVALUATIONS[d])
    value, error = _Slice(job, (), []).result
    if not job.seen and not all(isfinite(high - low) for low, high in sides):
        error = inf
    return Quadrature(Fraction(value), Fraction(error) if isfinite(error) else INFINITY)


def quotient(numerator: Scalar, divisor: Quadrature, name: str) -> Quadrature:
    """Divide by an integral that must be positive, and carry its error over."""
    value, error = divisor
    require(
        value > error,
        f"{name} is {shown_number(value)} with an error of {_float(error):.1g}, "
        "but must be positive",
    )
    result = numerator / value
    return Quadrature(result, abs(result) * error / (value - error))


def is_within(x: Vector, box: Matrix) -> bool:
    return all(low <= a <= high for a, (low, high) in zip(x, box, strict=True))


class _Job:
    def __init__(
        self,
        function: Any,
        sides: list[tuple[float, float]],
        landmarks: list[list[float]],
        tolerance: float,
        limit: int,
    ) -> None:
        self.function, self.sides, self.landmarks = function, sides, landmarks
        self.tolerance, self.left, self.seen = tolerance, limit, False

    def evaluate(self, point: tuple[float, ...]) -> tuple[float, float]:
        exact = self.function(RationalVector(*over_one_denominator(point)))
        value = _float(exact)
        if not abs(value) <= LARGEST:
            raise InvalidInput(
                f"the integrand is {value} at {list(point)}, past the limit of 1e300"
            )
        self.left -= 1
        self.seen |= value != 0
        return value, UNDERFLOW


class _Slice:
    """The integral over the remaining axes, with the first coordinates fixed.

    A slice looks where its neighbours found something. So it follows a region into its corners,
    and a ridge along its length, where they are too thin to be hit by chance.
    """

    def __init__(self, job: _Job, fixed: tuple[float, ...], neighbours: list["_Slice"]) -> None:
        self.job, self.fixed, self.neighbours = job, fixed, neighbours
        self.children: dict[float, _Slice] = {}
        self.places: list[float] = []
        axis = len(fixed)
        probes = [point[axis] for point in job.landmarks]
        probes += [x for neighbour in neighbours for x in neighbour.marks]
        self.line = Line(self.at, *job.sides[axis])
        self.result = self.line.integrate(probes, job.tolerance / 2**axis, lambda: job.left > 0)
        self.marks: list[float] = self.line.marks()

    def at(self, x: float) -> tuple[float, float]:
        if len(self.fixed) + 1 == len(self.job.sides):
            return self.job.evaluate((*self.fixed, x))
        self.children[x] = self.child(x)
        insort(self.places, x)
        for step in (-1, 1):
            self.pass_on(bisect(self.places, x) - 1, step)
        return self.children[x].result

    def child(self, x: float) -> "_Slice":
        beside = [child for other in (self, *self.neighbours) for child in other.beside(x)]
        return _Slice(self.job, (*self.fixed, x), beside)

    def pass_on(self, i: int, step: int) -> None:
        """Let earlier slices look again for what slice i found, as long as they had missed it."""
        while 0 <= i + step < len(self.places) and self.job.left > 0:
            x = self.places[i + step]
            old, news = self.children[x], self.children[self.places[i]]
            if not any(old.line.is_surprised(mark) for mark in news.marks):
                return
            new = _Slice(self.job, old.fixed, [news, old])
            if abs(new.result[0] - old.result[0]) <= new.result[1] + old.result[1]:
                return
            self.children[x] = new
            self.line.revise(x, new.result)
            i += step

    def beside(self, x: float) -> list["_Slice"]:
        i = bisect(self.places, x)
        return [self.children[place] for place in self.places[max(i - 1, 0) : i + 1]]


def _float(x: Any) -> float:
    return x if type(x) is float else to_float(Fraction(x) if isinstance(x, int) else x)


def _bound(x: Any) -> float:
    value = _float(x)
    if abs(value) > FARTHEST and x not in (INFINITY, -INFINITY, inf, -inf):
        raise InvalidInput(f"a bound or a landmark is {shown_number(x)}, past the limit of 1e150")
    return value
