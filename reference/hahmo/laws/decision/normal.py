"""Section 4.6: every form of the normal discriminant gives the Bayes rule."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from hypothesis import strategies as st

from hahmo.laws.claims import equal
from hahmo.laws.draws import HALVES, between, spherical
from hahmo.laws.law import Draw, law, witness
from hahmo.notes.decision import (
    GaussianClassifier,
    MinimumDistanceClassifier,
    bayes_rule,
    expanded_spherical_discriminant,
    gaussian_discriminant,
    linear_discriminant,
    linear_spherical_discriminant,
    quadratic_discriminant,
    quadratic_weights,
    shared_covariance_discriminant,
    spherical_discriminant,
    spherical_weights,
    univariate_regions,
)
from hahmo.notes.probability import normal_density
from hahmo.numeric import Matrix, Scalar, Vector, dot, exp, ln, matrix, sqrt, times, total, vector
from hahmo.strategies import matrices, mixtures, points, positive_definite, positives, probabilities


class _TwoClasses(NamedTuple):
    """A point, and two of the classes of a problem. Their lead decides between them."""

    x: Vector
    means: Matrix
    priors: Vector

    def lead(self, g: Callable[..., Scalar], *spreads: Scalar) -> Scalar:
        """g_1(x) - g_2(x), in which a term that the classes share cancels."""
        first, second = zip(self.means, (spreads[0], spreads[-1]), self.priors, strict=True)
        return g(self.x, *first) - g(self.x, *second)


def _two_classes(draw: Draw) -> _TwoClasses:
    x, first = draw("x", points()), draw("first prior", probabilities(inner=True))
    second = (1 - first) * draw("second's share of the rest", probabilities(inner=True))
    return _TwoClasses(x, draw("means", matrices(2, len(x))), [first, second])


@law("4.13")
def normal_discriminants_pick_the_most_probable_class(draw: Draw) -> None:
    """The posteriors are in proportion to N(x; mean_i, cov_i) P(w_i), and the greatest wins."""
    priors, means, covs = draw("priors, means, covariances", mixtures(st.integers(2, 3)))
    x = draw("x", points(len(means[0])))
    rule = GaussianClassifier(range(len(priors)), means, covs, priors)
    g, P = list(map(exp, rule.discriminants(x))), rule.posteriors(x)

    equal(P, [joint / total(g) for joint in g])
    equal(rule(x), bayes_rule(P))


@law("4.14")
def the_normal_discriminant_is_the_logarithm_of_the_joint_density(draw: Draw) -> None:
    """(4.14) is the logarithm of (4.13), N(x; mean, cov) P(w). A prior of 0 gives -infinity."""
    x, prior = draw("x", points()), draw("prior", probabilities())
    mean, cov = draw("mean", points(len(x))), draw("cov", positive_definite(len(x)))

    equal(gaussian_discriminant(x, mean, cov, prior), ln(normal_density(x, mean, cov) * prior))


@law("4.15")
def the_spherical_discriminant_drops_only_shared_terms(draw: Draw) -> None:
    """If every covariance is variance * I, (4.15) and (4.14) give the same g_i - g_j."""
    classes, variance = _two_classes(draw), draw("variance", positives())
    in_full = classes.lead(gaussian_discriminant, spherical(variance, len(classes.x)))

    equal(classes.lead(spherical_discriminant, variance), in_full)


@law("4.16")
def multiplying_out_the_square_changes_no_discriminant(draw: Draw) -> None:
    """(4.16) equals (4.15)."""
    x, variance = draw("x", points()), draw("variance", positives())
    given = x, draw("mean", points(len(x))), variance, draw("prior", probabilities())

    equal(expanded_spherical_discriminant(*given), spherical_discriminant(*given))


@law("4.17")
def the_linear_spherical_discriminant_drops_only_a_shared_term(draw: Draw) -> None:
    """(4.17) and (4.16) give the same g_i - g_j."""
    classes, variance = _two_classes(draw), draw("variance", positives())
    expanded = classes.lead(expanded_spherical_discriminant, variance)

    equal(classes.lead(linear_spherical_discriminant, variance), expanded)


@law("case-1-weights")
def the_spherical_weights_give_the_linear_discriminant(draw: Draw) -> None:
    """w'x + w0 equals (4.17), if w0 holds the logarithm of the prior (erratum A2)."""
    x, variance = draw("x", points()), draw("variance", positives())
    given = draw("mean", points(len(x))), variance, draw("prior", probabilities())
    w, w0 = spherical_weights(*given)

    equal(linear_discriminant(x, w, w0), linear_spherical_discriminant(x, *given))


@law("minimum-distance")
def with_equal_priors_the_nearest_mean_is_the_bayes_class(draw: Draw) -> None:
    """With equal priors and covariances variance * I, the Bayes rule picks the nearest mean.

    It is tried at any x, and halfway between two means, where they tie.
    """
    means, variance = draw("means", matrices(st.integers(2, 4))), draw("variance", positives())
    c, d = len(means), len(means[0])
    bayes = GaussianClassifier(range(c), means, [spherical(variance, d)] * c, [Fraction(1, c)] * c)

    for x in (draw("x", points(d)), between(means[0], means[1])):
        equal(MinimumDistanceClassifier(range(c), means)(x), bayes(x))


@law("4.18")
def the_shared_covariance_discriminant_drops_only_shared_terms(draw: Draw) -> None:
    """If the classes have one covariance, (4.18) and (4.14) give the same g_i - g_j."""
    classes = _two_classes(draw)
    cov = draw("cov", positive_definite(len(classes.x)))
    in_full = classes.lead(gaussian_discriminant, cov)

    equal(classes.lead(shared_covariance_discriminant, cov), in_full)


@law("case-3-quadratic")
def the_quadratic_discriminant_drops_only_a_constant(draw: Draw) -> None:
    """For any covariances, x'Wx + w'x + w0 and (4.14) give the same g_i - g_j."""
    classes = _two_classes(draw)
    covs = draw("covariances", st.tuples(*[positive_definite(len(classes.x))] * 2))

    def polynomial(x: Vector, mean: Vector, cov: Matrix, prior: Scalar) -> Scalar:
        W, w, w0 = quadratic_weights(mean, cov, prior)
        return dot(x, times(W, x)) + linear_discriminant(x, w, w0)

    in_full = classes.lead(gaussian_discriminant, *covs)
    equal(classes.lead(quadratic_discriminant, *covs), classes.lead(polynomial, *covs), in_full)


@witness("case-3-disconnected")
def the_wider_class_can_win_on_both_sides() -> None:
    """Against N(0, 1), with equal priors, N(0, 4) wins on the two rays where x^2 > (8/3) ln 2."""
    edge = sqrt(8 * ln(2) / 3)
    boundaries, decisions = univariate_regions(vector([0, 0]), vector([1, 4]), HALVES)
    rule = GaussianClassifier([0, 1], matrix([[0], [0]]), [matrix([[1]]), matrix([[4]])], HALVES)

    equal(boundaries, [-edge, edge])
    equal([decision.label for decision in decisions], [1, 0, 1])
    equal([rule(vector([x])).label for x in (-2, -1, 0, 1, 2)], [1, 0, 0, 0, 1])
