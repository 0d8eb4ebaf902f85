"""Section 4.5: discriminant functions, decision regions and decision surfaces."""

from typing import NamedTuple

from hahmo.notes.decision.kinds import Discriminants
from hahmo.numeric import (
    Array,
    Bound,
    Classes,
    Classifier,
    Decision,
    InvalidInput,
    Label,
    Model,
    Point,
    Scalar,
    Vector,
    arg_max,
    dot,
    formula,
    require,
)


class Weights(NamedTuple):
    """The linear discriminant w'x + w0."""

    w: Vector
    w0: Scalar


class DiscriminantClassifier(Model):
    """The classifier that any discriminant functions, one a class, define. Call it on a point.

    >>> DiscriminantClassifier(["a", "b"], [lambda x: 4, lambda x: x[0] ** 2])([-3]).label
    'b'
    """

    classes: Classes
    functions: Discriminants

    @formula("discriminant-rule")
    def discriminants(self, x: Point) -> Vector:
        """Return g_i(x) for each class."""
        return tuple(g(x) for g in self.functions)

    @formula("discriminant-rule")
    def __call__(self, x: Point) -> Decision:
        """Return the class with the greatest discriminant.

            alpha(x) = arg max over i of g_i(x)

        The notes leave ties open (erratum B22); the first class is chosen.
        """
        return arg_max(self.discriminants(x), self.classes)


@formula("linear-discriminant")
def linear_discriminant(x: Point, w: Point, w0: Bound) -> Scalar:
    """Return the linear discriminant with weights w and threshold weight w0.

        g(x) = w'x + w0

    >>> linear_discriminant([1, 2], [3, 4], -10)
    1.0
    """
    return dot(w, x) + w0


@formula("4.11")
def two_class_rule(g1: Bound, g2: Bound, classes: Classes = (0, 1)) -> Decision:
    """Decide between two classes by the sign of one discriminant.

        g(x) = g_1(x) - g_2(x); w_1 if g(x) > 0, else w_2

    Here, unlike in other decisions, a tie goes to the second class (erratum B22).

    >>> two_class_rule(3, 2)
    Decision(label=0, admissible=(0,))
    >>> two_class_rule(2, 2)
    Decision(label=1, admissible=(0, 1))
    """
    require(len(classes) == 2, f"classes must be two, but are {tuple(classes)}")
    admissible = arg_max([g1, g2], classes).admissible
    return Decision(admissible[-1], admissible)


@formula("discriminant-regions")
def in_region(rule: Classifier, x: Point, label: Label) -> bool:
    """Return whether x lies inside the decision region of a class.

        R_i = {x: g_i(x) > g_j(x) for all j != i}

    A point where classes tie lies in no region (erratum B22).

    >>> rule = DiscriminantClassifier(["a", "b"], [lambda x: 4, lambda x: x[0] ** 2])
    >>> [in_region(rule, [x], "a") for x in (1, 2, 3)]
    [True, False, False]
    """
    return _are_the_best(rule, x, [label])


@formula("decision-surface")
def on_surface(rule: Classifier, x: Point, first: Label, second: Label) -> bool:
    """Return whether x lies on the decision surface between two classes.

        R_ij = {x: g_i(x) = g_j(x), and g_k(x) < g_i(x) for all other k}

    >>> rule = DiscriminantClassifier(["a", "b"], [lambda x: 4, lambda x: x[0] ** 2])
    >>> [on_surface(rule, [x], "a", "b") for x in (1, 2, 3)]
    [False, True, False]
    """
    require(first != second, f"first and second are both {first!r}, but must differ")
    return _are_the_best(rule, x, [first, second])


def index_of(name: str, label: Label, labels: Array[Label]) -> int:
    """Return the place of a label; refuse one that is not there."""
    labels = tuple(labels)
    if label not in labels:
        raise InvalidInput(f"{name} is {label!r}, but must be one of {labels}")
    return labels.index(label)


def _are_the_best(rule: Classifier, x: Vector, labels: list[Label]) -> bool:
    for label in labels:
        index_of("the class", label, getattr(rule, "classes", labels))
    best = rule(x).admissible
    return len(best) == len(labels) and all(label in best for label in labels)
