"""Section 4.5: which discriminants give one classifier, and the surfaces of linear ones."""

from collections.abc import Callable
from functools import partial

from hypothesis import strategies as st

from hahmo.laws.claims import differ, equal, holds
from hahmo.laws.draws import between, not_zero
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.problems import any_problem
from hahmo.notes.decision import (
    DiscriminantClassifier,
    MinimumDistanceClassifier,
    bayes_rule,
    joint_densities,
    linear_discriminant,
    on_surface,
)
from hahmo.numeric import Matrix, Scalar, Vector, dot, exp, ln, matrix, minus, scaled, vector
from hahmo.strategies import matrices, numbers, points, positives, probabilities


def _classifier(c: int, g: Callable[[Vector], Vector]) -> DiscriminantClassifier:
    """The classifier whose c discriminants are the entries of g(x)."""
    return DiscriminantClassifier(range(c), [partial(lambda i, x: g(x)[i], i) for i in range(c)])


def _linear_classifier(W: Matrix, w0: Vector) -> DiscriminantClassifier:
    functions = [partial(linear_discriminant, w=w, w0=b) for w, b in zip(W, w0, strict=True)]
    return DiscriminantClassifier(range(len(W)), functions)


@law("bayes-discriminants")
def posteriors_and_joint_densities_both_give_the_bayes_rule(draw: Draw) -> None:
    """g_i = P(w_i | x) and g_i = p(x | w_i) P(w_i) both give the Bayes rule, wherever p(x) > 0."""
    problem = any_problem(draw)
    c = len(problem.classes)
    by_posterior = _classifier(c, problem.posteriors)
    by_joint = _classifier(c, lambda x: joint_densities(problem.priors, problem.likelihoods(x)))

    for x in filter(problem.evidence, problem.points):
        equal(bayes_rule(problem.posteriors(x)), by_posterior(x), by_joint(x), problem(x))


@witness("bayes-discriminants")
def unlike_discriminants_can_give_one_classifier() -> None:
    """(x, 0) and (1 + x^3, 1 - x) decide alike, so a classifier does not fix its discriminants."""
    straight = _classifier(2, lambda x: [x[0], 0])
    bent = _classifier(2, lambda x: [1 + x[0] ** 3, 1 - x[0]])

    for x, best in [(-2, [1]), (-1, [1]), (0, [0, 1]), (1, [0]), (2, [0])]:
        differ(straight.discriminants([x]), bent.discriminants([x]))
        equal(straight([x]).admissible, bent([x]).admissible, best)


@law("thm-6")
def a_strictly_increasing_function_changes_no_decision(draw: Draw) -> None:
    """g_i and f(g_i) give the same decisions and ties, for one strictly increasing f.

    A table of rising values stands for any f. The others are the instances that the notes use.
    """
    levels = sorted(draw("levels", st.lists(positives(), min_size=3, max_size=3, unique=True)))
    g = draw("discriminants", st.lists(st.sampled_from(levels), min_size=2, max_size=5))
    images = sorted(draw("images", st.lists(numbers(), min_size=3, max_size=3, unique=True)))
    constant, factor = draw("constant", numbers()), draw("factor", positives())

    def decision(f: Callable[[Scalar], Scalar]) -> object:
        return _classifier(len(g), lambda x: list(map(f, x)))(g)

    unchanged = decision(lambda t: t)
    equal(decision(lambda t: images[levels.index(t)]), unchanged)
    equal(decision(lambda t: t + constant), decision(lambda t: factor * t), unchanged)
    equal(decision(ln), decision(exp), unchanged)


@law("linear-surfaces-flat")
def a_linear_surface_is_a_convex_part_of_a_hyperplane(draw: Draw) -> None:
    """If w_i != w_j, the surface R_ij holds the segment between any two of its points, and lies
    in the hyperplane (w_i - w_j)'x + w_i0 - w_j0 = 0.

    The weights are built so that classes 0 and 1 tie at a and at b, and lead the others there.
    """
    d, c = draw.whole("features", 1, 3), draw.whole("classes", 2, 4)
    a, slant = draw("a", points(d)), draw("slant", points(d))
    normal = draw("w_0 - w_1", points(d).map(not_zero))
    b = minus(a, minus(slant, scaled(normal, dot(slant, normal) / dot(normal, normal))))
    first, *others = draw("w_0 and the weights of the others", matrices(c - 1, d))
    lag = draw("lag of the others", positives())
    offsets = [min(dot(minus(first, w), x) for x in (a, b)) - lag for w in others]
    rule = _linear_classifier([first, minus(first, normal), *others], [0, dot(normal, a), *offsets])
    inside = between(a, b, draw("share", probabilities(inner=True)))
    beside = minus(inside, scaled(normal, draw("step", numbers()) / 16))

    holds(all(on_surface(rule, x, 0, 1) for x in (a, b, inside)))
    equal(on_surface(rule, beside, 0, 1), dot(normal, beside) == dot(normal, a))


@witness("linear-surfaces-flat")
def a_surface_in_the_plane_can_be_a_line_a_ray_a_segment_or_empty() -> None:
    """Between the means (-1, 0) and (1, 0) the surface is a line. Other means cut it to a ray, to a
    segment, or to nothing."""

    def heights_on_the_surface(*others: Vector) -> list[int]:
        means = matrix([[-1, 0], [1, 0], *others])
        rule = MinimumDistanceClassifier(range(len(means)), means)
        return [t for t in range(-9, 10) if on_surface(rule, vector([0, t]), 0, 1)]

    equal(heights_on_the_surface(), range(-9, 10))
    equal(heights_on_the_surface([3, 2]), range(-9, 3))
    equal(heights_on_the_surface([3, 2], [3, -2]), range(-2, 3))
    equal(heights_on_the_surface([0, 0]), [])
