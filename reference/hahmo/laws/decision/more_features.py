"""Sections 4.7 and 5.6: a further feature never raises the Bayes error."""

from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, strictly_ascending
from hahmo.laws.decision.binary import chances
from hahmo.laws.draws import HALVES
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.problems import any_problem
from hahmo.notes.decision import (
    DiscreteProblem,
    bayes_error,
    bernoulli_bayes_error,
    binomial_error,
    binomial_error_curve,
    shared_covariance_error,
)
from hahmo.numeric import Scalar, divided, matrix, sqrt, total
from hahmo.strategies import distributions, matrices, positive_definite, probabilities


def _first_features(problem: DiscreteProblem, d: int) -> DiscreteProblem:
    """The problem as it looks to one who sees the first d features only."""
    columns: dict[tuple[Scalar, ...], list[int]] = {}
    for k, x in enumerate(problem.points):
        columns.setdefault(tuple(x)[:d], []).append(k)
    masses = [[total(row[k] for k in ks) for ks in columns.values()] for row in problem.masses]
    return DiscreteProblem(problem.classes, problem.priors, list(columns), masses)


def _bhattacharyya_bound(d: int, q1: Scalar, q2: Scalar) -> Scalar:
    """min(a, b) <= sqrt(ab), summed over {0, 1}^d. It tends to 0 unless q1 = q2."""
    return (sqrt(q1 * q2) + sqrt((1 - q1) * (1 - q2))) ** d / 2


@law("error-falls-with-d")
def a_further_feature_never_raises_the_bayes_error(draw: Draw) -> None:
    """E* does not rise when a feature is added, however the features depend on each other.

    It stays the same iff each old point has a class that is best whatever the new feature says.
    """
    priors = draw("priors", distributions(st.integers(2, 3)))
    sizes = draw("values of each feature", st.sampled_from([(2, 2), (2, 3), (3, 2), (2, 2, 2)]))
    masses = draw("joint masses", st.tuples(*[distributions(prod(sizes))] * len(priors)))
    more = DiscreteProblem(range(len(priors)), priors, list(product(*map(range, sizes))), masses)

    for d in reversed(range(1, len(sizes))):
        fewer = _first_features(more, d)
        best = [[{*more([*x, new]).admissible} for new in range(sizes[d])] for x in fewer.points]
        before, after = bayes_error(fewer), bayes_error(more)
        ascending(after, before, 1 - max(priors))
        equal(after == before, all(set.intersection(*classes) for classes in best))
        more = fewer


@law("error-falls-with-d")
def a_feature_that_tells_nothing_new_leaves_the_bayes_error(draw: Draw) -> None:
    """E* stays the same if, given the old features, the new one has one law in all classes."""
    old = any_problem(draw)
    q = draw("P(new feature = 1 | old point)", chances(len(old.points)))
    points = [[*x, bit] for x in old.points for bit in (0, 1)]
    masses = [[row[x] * (q[x] if bit else 1 - q[x]) for x, bit in points] for row in old.masses]

    equal(bayes_error(DiscreteProblem(old.classes, old.priors, points, masses)), bayes_error(old))


@law("error-falls-with-d")
def a_further_normal_feature_never_raises_the_bayes_error(draw: Draw) -> None:
    """Between two normal classes with one covariance, E* does not rise with a further feature."""
    d, priors = draw.whole("old features", 1, 2), draw("priors", distributions(2, positive=True))
    means, cov = draw("means", matrices(2, d + 1)), draw("cov", positive_definite(d + 1))
    old_means, old_cov = (matrix([row[:d] for row in rows]) for rows in (means, cov[:d]))

    before = shared_covariance_error(old_means, old_cov, priors)
    ascending(shared_covariance_error(means, cov, priors), before, min(priors))


@law("error-falls-with-d")
def the_binomial_curve_never_rises_and_tends_to_zero(draw: Draw) -> None:
    """For d like binary features and equal priors, E* does not rise with d. It is at most r^d / 2,
    where r = sqrt(q1 q2) + sqrt((1 - q1)(1 - q2)) is below 1 unless q1 = q2.

    The start of the curve is also held against (4.22), the sum over all binary vectors.
    """
    q1, q2 = draw("q1", probabilities()), draw("q2", probabilities())
    d = draw.whole("d", 3, 16)
    curve = list(binomial_error_curve(d, q1, q2))

    ascending(*reversed(curve), Fraction(1, 2))
    ascending(0, curve[-1], _bhattacharyya_bound(d, q1, q2))
    equal(curve[2], bernoulli_bayes_error([[q1] * 3, [q2] * 3], HALVES))


@witness("error-falls-with-d")
def the_curve_of_the_notes_falls_at_every_step() -> None:
    """For q = (0.3, 0.2), E* starts 0.45, 0.425, 0.4155, 0.41525, 0.39547. It falls strictly to
    d = 500, and is below 1e-12 at d = 5000."""
    q = Fraction(3, 10), Fraction(1, 5)
    curve = list(binomial_error_curve(500, *q))

    equal(curve[:5], list(map(Fraction, ["0.45", "0.425", "0.4155", "0.41525", "0.39547"])))
    strictly_ascending(*reversed(curve))
    ascending(0, binomial_error(5000, *q), _bhattacharyya_bound(5000, *q), Fraction(1, 10**12))


@witness("error-falls-with-d")
def an_informative_feature_can_leave_the_bayes_error() -> None:
    """For q = (0.7, 0.3), each even d has the E* of the odd d before it (erratum B5)."""
    curve = list(binomial_error_curve(20, Fraction(7, 10), Fraction(3, 10)))

    equal(curve[1::2], curve[::2])
    strictly_ascending(*reversed(curve[::2]))


@witness("error-falls-with-d")
def features_that_are_useless_alone_can_be_perfect_together() -> None:
    """If the class tells whether two fair bits differ, E* is 1/2 with one bit and 0 with both."""
    masses = divided(matrix([[1, 0, 0, 1], [0, 1, 1, 0]]), 2)
    both = DiscreteProblem([0, 1], HALVES, list(product((0, 1), repeat=2)), masses)

    equal([bayes_error(_first_features(both, 1)), bayes_error(both)], [Fraction(1, 2), 0])
