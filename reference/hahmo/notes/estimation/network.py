"""Section 5.4.6: the probabilistic neural network."""

from hahmo.notes.estimation.density_kinds import ClassSamples
from hahmo.notes.estimation.training import TrainingSet
from hahmo.numeric import (
    Classes,
    Decision,
    Matrix,
    Model,
    Number,
    Point,
    Positive,
    Scalar,
    Vector,
    arg_max,
    divided,
    dot,
    exp,
    formula,
    minus,
    remembered,
    require,
    sqrt,
    total,
)
from hahmo.numeric.exponentials import cosine


@formula("pnn")
def unit_vector(x: Point) -> Vector:
    """Return x scaled to length 1. The zero vector cannot be (erratum B13).

        y = x / |x|

    >>> unit_vector([3, 4])
    (0.6, 0.8)
    """
    _require_direction(x)
    return divided(x, sqrt(dot(x, x)))


@formula("5.16")
def window_response(x: Point, y: Point, h: Positive) -> Scalar:
    """Return the normal window at (x - y) / h, less its factor (2 pi)^(-d/2).

        exp(-(x - y)'(x - y) / (2 h^2))

    >>> window_response([1, 0], [0, 1], 1)  # 1 / e
    0.36787944117144233
    """
    difference = minus(x, y)
    return exp(-dot(difference, difference) / (2 * h**2))


@formula("5.17")
def expanded_response(x: Point, y: Point, h: Positive) -> Scalar:
    """Return (5.16) with its square multiplied out.

        exp(-(x'x + y'y - 2 x'y) / (2 h^2))

    The middle term is y'y (erratum A8).

    >>> expanded_response([1, 0], [0, 1], 1)
    0.36787944117144233
    """
    return exp(-(dot(x, x) + dot(y, y) - 2 * dot(x, y)) / (2 * h**2))


@formula("5.18")
def pattern_activation(net: Number, h: Positive) -> Scalar:
    """Return the output of a pattern unit. It is (5.17) if net = y'x and |x| = |y| = 1.

        exp((net - 1) / h^2)

    >>> pattern_activation(0, 1)
    0.36787944117144233
    """
    return exp((net - 1) / h**2)


class ProbabilisticNetwork(Model):
    """A pattern unit for each sample, wired to the unit of its class. Call it on a point.

    Samples and points count by their directions alone, so none may be zero.

    >>> network = ProbabilisticNetwork(["a", "b"], [[[5, 0]], [[0, 2]]], 1)
    >>> network.class_sums([3, 0])
    (1.0, 0.36787944117144233)
    """

    classes: Classes
    samples: ClassSamples
    h: Positive

    def __post_init__(self) -> None:
        for label, X in zip(self.classes, self.samples, strict=True):
            require(
                remembered(_have_directions, X),
                f"class {label!r} has a zero sample, which cannot be scaled to length 1",
            )

    @formula("pnn")
    def class_sums(self, x: Point) -> Vector:
        """Return the sum that each class unit receives.

            s_i = sum over j of exp((net_ij - 1) / h^2), with net_ij = x_ij'x / (|x_ij| |x|)

        The net is the inner product of the sample and x, once both are scaled to length 1.
        """
        _require_direction(x)
        h = self.h
        return tuple(total(pattern_activation(cosine(y, x), h) for y in X) for X in self.samples)

    @formula("pnn")
    def posteriors(self, x: Point) -> Vector:
        """Return the share of each class in the sums."""
        sums = self.class_sums(x)
        return divided(sums, total(sums))

    @formula("pnn")
    def __call__(self, x: Point) -> Decision:
        """Return the class with the greatest sum."""
        return arg_max(self.class_sums(x), self.classes)


@formula("pnn")
def probabilistic_network(D: TrainingSet, h: Positive) -> ProbabilisticNetwork:
    """Build the network of a training set.

        x goes to the class with the greatest sum over j of exp((net_ij - 1) / h^2)

    It is the Parzen classifier of the scaled data only for the normal window, one width and the
    class frequencies as priors (erratum B13).

    >>> probabilistic_network(TrainingSet([[5, 0], [0, 2]], ["a", "b"]), 1)([7, 7]).admissible
    ('a', 'b')
    """
    return ProbabilisticNetwork(D.classes, tuple(D.by_class.values()), h)


def _require_direction(x: Vector) -> None:
    require(dot(x, x) > 0, "x is the zero vector, which cannot be scaled to length 1")


def _have_directions(X: Matrix) -> bool:
    return all(dot(x, x) > 0 for x in X)
