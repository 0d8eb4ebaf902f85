"""Sections 4.1 to 4.3 and 4.5: the Bayes classifier, its error, and discriminants."""

from itertools import combinations, product
from operator import mul

from hahmo.notes.decision import (
    DiscreteProblem,
    DiscriminantClassifier,
    bayes_error,
    bayes_rule,
    bayes_rule_from_likelihoods,
    classification_error,
    conditional_error,
    error_by_regions,
    error_from_likelihoods,
    in_region,
    joint_densities,
    on_surface,
    two_class_rule,
)
from hahmo.notes.probability import posteriors
from hahmo.numeric import Vector, maximum, total
from proofs.engine import Proof, all_of, iff, theorem
from proofs.theorems.common import (
    PROBLEM,
    all_rules,
    finite_problem,
    labels,
    picks_greatest,
    scaling_keeps_order,
)


@theorem(
    "4.1",
    "4.6",
    "4.7",
    "bayes-pointwise",
    "bayes-discriminants",
    functions=[bayes_rule, bayes_rule_from_likelihoods, joint_densities, conditional_error],
    sizes="c = 2, 3, 4",
    witness="priors = 1, 2, 4; p = 3, 2, 1",
)
def bayes_rule_is_best_at_each_point(proof: Proof, c: int) -> None:
    """Where p(x) > 0, the classes of greatest posterior are those of greatest P(w_i) p(x | w_i),
    and no class has a smaller conditional error, 1 - P(w_i | x), than they have."""
    priors, p = proof.distribution("priors", c), proof.vector("p", c)
    joint = [a * b for a, b in zip(priors, p, strict=True)]
    proof.assume(total(joint) > 0)
    P = posteriors(priors, p)
    scaling_keeps_order(proof, 1 / total(joint), joint, P)
    decision = bayes_rule(P, labels(c))
    errors = [conditional_error(P, i) for i in range(c)]
    proof.conclude(*(errors[i] == 1 - P[i] for i in range(c)))
    proof.conclude(picks_greatest(decision, [-error for error in errors], labels(c)))
    proof.conclude(decision == bayes_rule_from_likelihoods(priors, p, labels(c)))


@theorem(
    "4.2",
    "4.4",
    "4.5",
    "error-as-joint",
    functions=[classification_error, error_from_likelihoods, error_by_regions],
    sizes=["c = 2; m = 1, 2, 3", "c = 3; m = 2"],
    witness=PROBLEM,
)
def three_forms_of_the_error(proof: Proof, c: int, m: int) -> None:
    """For every problem on m points and every rule, (4.2), (4.4) and (4.5) all give the probability
    that the class is not the one decided. Points with p(x) = 0 are allowed."""
    problem, joint = finite_problem(proof, c, m)
    for row in joint:
        if (p_x := total(row)) != 0:
            proof.show(*(p / p_x * p_x == p for p in row))
    for rule, table in all_rules(labels(c), m):
        wrong = total(joint[k][i] for k in range(m) for i in range(c) if i != table[k])
        forms = error_by_regions, error_from_likelihoods, classification_error
        proof.conclude(*(form(problem, rule) == wrong for form in forms))


@theorem(
    "thm-5",
    "4.8",
    "bayes-ties",
    functions=[bayes_error, error_from_likelihoods, DiscreteProblem.__call__],
    sizes=["c = 2; m = 1, 2, 3", "c = 3; m = 1, 2"],
    witness=PROBLEM,
)
def theorem_5(proof: Proof, c: int, m: int) -> None:
    """For every problem on m points, the Bayes classifier has the error (4.8), however its ties are
    resolved, and no rule has a smaller one."""
    problem, _ = finite_problem(proof, c, m)
    least = bayes_error(problem)
    best = [problem([k]).admissible for k in range(m)]
    claims = [error_from_likelihoods(problem, problem) == least]
    for rule, _ in all_rules(labels(c), m):
        error = error_from_likelihoods(problem, rule)
        is_bayes = all(rule([k]).label in best[k] for k in range(m))
        claims.append(error == least if is_bayes else error >= least)
    proof.conclude(all_of(claims))


@theorem(
    "error-falls-with-d",
    functions=[bayes_error],
    sizes="c = 2, 3, 4; m = 1, 2, 4; values = 2, 3",
    witness=PROBLEM,
)
def a_feature_never_raises_the_bayes_error(proof: Proof, c: int, m: int, values: int) -> None:
    """Add to a problem on m points a feature with so many values, which may depend on the others
    and on the class in any way. The Bayes error, (4.8) before and after, does not rise.

    At each old point, the greatest of the sums is at most the sum of the greatest.
    """
    priors, cells = proof.distribution("priors", c), list(product(range(m), range(values)))
    masses = [proof.distribution("masses", len(cells)) for _ in range(c)]
    marginals = [
        [total(p for p, (x, _) in zip(row, cells, strict=True) if x == k) for k in range(m)]
        for row in masses
    ]
    before = DiscreteProblem(labels(c), priors, [[k] for k in range(m)], marginals)
    after = DiscreteProblem(labels(c), priors, cells, masses)
    for problem, table in (before, marginals), (after, masses):
        best = (maximum(map(mul, priors, p)) for p in zip(*table, strict=True))
        proof.conclude(bayes_error(problem) == 1 - total(best))
    proof.conclude(bayes_error(after) <= bayes_error(before))


def classifier_with(values: Vector) -> DiscriminantClassifier:
    """Discriminants that take these values at the point [0], and there only."""
    functions = [lambda x, g=g: g + x[0] for g in values]
    return DiscriminantClassifier(labels(len(values)), functions)


@theorem(
    "thm-6",
    "discriminant-rule",
    functions=[DiscriminantClassifier.__call__, DiscriminantClassifier.discriminants],
    sizes="c = 2, 3, 4",
    witness="g = 1, 3, -2, 3; f = 1, 27, -8, 27",
)
def theorem_6(proof: Proof, c: int) -> None:
    """A classifier picks the greatest of its discriminants. If all of them go through one strictly
    increasing function f, its decision and its ties stay the same.

    All that matters of f is its values at the c discriminants.
    """
    g, f = proof.vector("g", c), proof.vector("f", c)
    proof.assume(*(iff(g[i] < g[j], f[i] < f[j]) for i in range(c) for j in range(c)))
    decision = classifier_with(g)([0])
    proof.conclude(picks_greatest(decision, g, labels(c)), classifier_with(f)([0]) == decision)


@theorem(
    "discriminant-regions",
    "decision-surface",
    functions=[in_region, on_surface],
    sizes="c = 2, 3",
    witness="g = 3, 3, 1",
)
def regions_and_surfaces(proof: Proof, c: int) -> None:
    """A point is in the region of a class iff its discriminant exceeds all others, and on the
    surface between two classes iff theirs are equal and exceed all others."""
    g, names = proof.vector("g", c), labels(c)
    rule = classifier_with(g)
    for i in range(c):
        leads = all_of(g[i] > g[k] for k in range(c) if k != i)
        proof.conclude(iff(in_region(rule, [0], names[i]), leads))
    for i, j in combinations(range(c), 2):
        share = all_of([g[i] == g[j], *(g[i] > g[k] for k in range(c) if k not in (i, j))])
        proof.conclude(iff(on_surface(rule, [0], names[i], names[j]), share))


@theorem("4.11", functions=[two_class_rule], witness="g = 2, 2")
def one_discriminant_for_two_classes(proof: Proof) -> None:
    """The first class is chosen iff g_1 - g_2 > 0, and a class is admissible iff its discriminant
    is not the smaller."""
    g = proof.vector("g", 2)
    for names, decision in [((0, 1), two_class_rule(*g)), ("pq", two_class_rule(g[0], g[1], "pq"))]:
        proof.conclude(decision.label == names[0 if g[0] - g[1] > 0 else 1])
        proof.conclude(*(iff(names[i] in decision.admissible, g[i] == maximum(g)) for i in (0, 1)))
