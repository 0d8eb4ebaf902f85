"""Section 4.1: classification problems, on a finite feature space or on a box in R^d."""

from collections.abc import Callable
from typing import Any

from hahmo.notes.decision.bayes import bayes_rule_from_likelihoods
from hahmo.notes.decision.kinds import Densities, DistinctPoints, Masses, NormalisedPriors
from hahmo.notes.probability import evidence, posteriors
from hahmo.numeric import (
    Classes,
    Classifier,
    Decision,
    InvalidInput,
    Label,
    Model,
    Point,
    Points,
    Positive,
    Scalar,
    Vector,
    derived,
    formula,
)
from hahmo.numeric.conditions import shown_number
from hahmo.numeric.entrywise import long_total
from hahmo.numeric.matrices import columns
from hahmo.numeric.quadrature import Box, Quadrature, integral

# A function of x and of the likelihoods p(x | w_i), or the posteriors, there.
Integrand = Callable[[Vector, Vector], Scalar]


class Problem(Model):
    """Classes with known priors and densities. Called on a point, it is the Bayes classifier.

    Priors and masses given as floats are scaled to sum to exactly 1.
    """

    classes: Classes
    priors: NormalisedPriors

    def likelihoods(self, x: Point) -> Vector:
        """Return p(x | w_i) for each class."""
        raise self._without_a_space()

    def _integral(self, f: Integrand, bound: Scalar = 1) -> Any:
        """The integral over the feature space of an f with |f| <= bound * p(x)."""
        raise self._without_a_space()

    def _one_less_integral(self, f: Integrand) -> Any:
        return 1 - self._integral(f)

    def _mean(self, f: Integrand) -> Any:
        """The integral of f(x, posteriors) p(x). Where p(x) is 0 it adds nothing (erratum B2)."""

        def weighted(x: Vector, likelihoods: Vector) -> Scalar:
            p_x = evidence(self.priors, likelihoods)
            return p_x if p_x == 0 else f(x, posteriors(self.priors, likelihoods)) * p_x

        return self._integral(weighted)

    @formula("classification-problem")
    def evidence(self, x: Point) -> Scalar:
        """Return the probability, or density, of x whatever its class.

            p(x) = sum over i of p(x | w_i) P(w_i)

        x must lie in the feature space.

        >>> problem = DiscreteProblem(["a", "b"], [0.25, 0.75], [[0], [1]], [[1, 0], [0.5, 0.5]])
        >>> problem.evidence([0])
        0.625
        """
        return evidence(self.priors, self.likelihoods(x))

    @formula("4.3")
    def posteriors(self, x: Point) -> Vector:
        """Return the probability of each class once x has been observed.

            P(w_i | x) = p(x | w_i) P(w_i) / p(x)

        >>> problem = DiscreteProblem(["a", "b"], [0.25, 0.75], [[0], [1]], [[1, 0], [0.5, 0.5]])
        >>> problem.posteriors([0])
        (0.4, 0.6)
        """
        return posteriors(self.priors, self.likelihoods(x))

    @formula("4.7")
    def __call__(self, x: Point) -> Decision:
        """Return the Bayes decision.

            alpha(x) = arg max over i of p(x | w_i) P(w_i)

        >>> problem = DiscreteProblem(["a", "b"], [0.25, 0.75], [[0], [1]], [[1, 0], [0.5, 0.5]])
        >>> problem([0])
        Decision(label='b', admissible=('b',))
        """
        return bayes_rule_from_likelihoods(self.priors, self.likelihoods(x), self.classes)

    @staticmethod
    def _without_a_space() -> InvalidInput:
        return InvalidInput("the problem must be a DiscreteProblem or a ContinuousProblem")


class DiscreteProblem(Problem):
    """A problem on finitely many points; masses[i][k] is P(points[k] | w_i). Integrals are exact.

    >>> problem = DiscreteProblem(["a", "b"], [0.5, 0.5], [[0], [1]], [[0.75, 0.25], [0.25, 0.75]])
    >>> problem.evidence([1]), problem.posteriors([1]), problem([1]).label
    (0.5, (0.25, 0.75), 'b')
    """

    points: DistinctPoints
    masses: Masses

    @derived
    def _columns(self) -> dict[tuple[Scalar, ...], Vector]:
        return dict(zip(map(tuple, self.points), columns(self.masses), strict=True))

    @formula("classification-problem")
    def likelihoods(self, x: Point) -> Vector:
        """Return P(x | w_i) for each class. x must be one of the points."""
        if tuple(x) not in self._columns:
            shown = ", ".join(map(shown_number, x))
            raise InvalidInput(f"x is [{shown}], but must be one of the points of the problem")
        return self._columns[tuple(x)]

    def _integral(self, f: Integrand, bound: Scalar = 1) -> Scalar:
        return long_total(map(f, self.points, columns(self.masses)))


class ContinuousProblem(Problem):
    """A problem with a density for each class on the box [(low, high), ...], which may be infinite.

    Integrals are estimates, of the type `Quadrature`, in one to three dimensions. Their error
    includes whatever p(x) seems to lack of, or have above, a total mass of 1. `landmarks` and
    `tolerance` are those of `integral`.

    >>> densities = [lambda x: 2 - 2 * x[0], lambda x: 2 * x[0]]
    >>> ContinuousProblem(["a", "b"], [0.5, 0.5], densities, [(0, 1)]).posteriors([0.25])
    (0.75, 0.25)
    """

    densities: Densities
    box: Box
    landmarks: Points | None = None
    tolerance: Positive | None = None

    @formula("classification-problem")
    def likelihoods(self, x: Point) -> Vector:
        """Return p(x | w_i) for each class. x must lie in the box."""
        for j, (value, (low, high)) in enumerate(zip(x, self.box, strict=True)):
            if not low <= value <= high:
                raise InvalidInput(f"x[{j}] is {shown_number(value)}, but must lie in box[{j}]")
        return tuple(p(x) for p in self.densities)

    @derived
    def _unseen_mass(self) -> Scalar:
        return abs(1 - self._quadrature(lambda x, p: evidence(self.priors, p)).value)

    def _quadrature(self, f: Integrand) -> Quadrature:
        def at(x: Vector) -> Scalar:
            return f(x, [p(x) for p in self.densities])

        return integral(at, self.box, self.landmarks, self.tolerance)

    def _integral(self, f: Integrand, bound: Scalar = 1) -> Quadrature:
        value, error = self._quadrature(f)
        return Quadrature(value, error + bound * self._unseen_mass)

    def _one_less_integral(self, f: Integrand) -> Quadrature:
        value, error = self._integral(f)
        return Quadrature(1 - value, error)


@formula("decision-rule")
def decision_regions(rule: Classifier, points: Points) -> dict[Label, list[Vector]]:
    """Return the parts into which a classifier cuts a finite feature space.

        R_i = {x: alpha(x) = w_i}

    A tie goes where the classifier sends it. Empty regions are left out.

    >>> decision_regions(lambda x: "a" if x[0] < 2 else "b", [[0], [1], [2]])
    {'a': ((0.0,), (1.0,)), 'b': ((2.0,),)}
    """
    regions: dict[Label, list[Vector]] = {}
    for x in points:
        regions.setdefault(rule(x).label, []).append(x)
    return regions
