"""Section 5.4: Parzen estimates, and the probabilistic neural network."""

from fractions import Fraction
from itertools import combinations

from hahmo.notes.estimation import (
    ParzenClassifier,
    ProbabilisticNetwork,
    TrainingSet,
    class_frequencies,
    cube_count,
    expanded_response,
    hypercube_density,
    hypercube_window,
    normal_window,
    parzen_classifier,
    parzen_density,
    parzen_estimate,
    pattern_activation,
    probabilistic_network,
    unit_vector,
    window_response,
)
from hahmo.numeric import PI, exp, minus, sqrt, total
from proofs import axioms
from proofs.engine import Proof, all_of, equal, theorem
from proofs.theorems.common import in_turn, inner, labels, picks_greatest, square

SAMPLE = "X = 3, 4, 0, 2, -12, 5; x = 4, 3; h = 2"


@theorem(
    "5.12",
    "5.13",
    "cube-count",
    functions=[hypercube_window, cube_count, hypercube_density, parzen_estimate],
    sizes=["n = 1, 2; d = 1, 2", "n = 1; d = 3"],
    witness=SAMPLE,
)
def the_cube_window_counts(proof: Proof, n: int, d: int) -> None:
    """The count is the number k of samples within h/2 of x in every feature. Both (5.13) and the
    Parzen estimate with the window (5.12) are k / (n h^d)."""
    X, x, h = proof.matrix("X", n, d), proof.vector("x", d), proof.positive("h")
    k = 0
    for gaps in (minus(x, row) for row in X):
        for gap in gaps:
            proof.product(gap / h - Fraction(1, 2), h)
            proof.product(gap / h + Fraction(1, 2), h)
        k += bool(all_of(abs(gap) <= h / 2 for gap in gaps))
    proof.conclude(cube_count(X, x, h) == k, hypercube_density(X, x, h) == k / (n * h**d))
    proof.conclude(parzen_estimate(X, x, h, hypercube_window) == k / (n * h**d))


@theorem(
    "5.14",
    "5.16",
    "5.17",
    "normal-window",
    functions=[parzen_density, parzen_estimate, normal_window, window_response, expanded_response],
    sizes="n = 1, 3; d = 1, 2, 3",
    witness=SAMPLE,
)
def the_normal_window(proof: Proof, n: int, d: int) -> None:
    """The Parzen estimate with the normal window is the sum of exp(-|x - x_i|^2 / (2 h^2)) over
    n h^d (2 pi)^(d/2). Each term is (5.16), and also (5.17)."""
    X, x, h = proof.matrix("X", n, d), proof.vector("x", d), proof.positive("h")
    terms = [exp(-inner(minus(x, y), minus(x, y)) / (2 * h * h)) for y in X]
    estimate = total(terms) / (n * h**d * sqrt((2 * PI) ** d))
    proof.conclude(parzen_density(X, x, h) == estimate)
    proof.conclude(parzen_estimate(X, x, h, normal_window) == estimate)
    proof.conclude(equal([window_response(x, y, h) for y in X], terms))
    proof.conclude(equal([expanded_response(x, y, h) for y in X], terms))


@theorem(
    "5.15",
    functions=[parzen_classifier, ParzenClassifier.densities, ParzenClassifier.discriminants],
    sizes="c = 2; d = 1",
    witness=f"{SAMPLE}; priors = 1, 3",
)
def the_parzen_discriminants(proof: Proof, c: int, d: int) -> None:
    """With the cube window, one sample a class, and any priors and widths, each discriminant is the
    prior of the class times the density estimate (5.13) at its own width."""
    X, x, priors = proof.matrix("X", c, d), proof.vector("x", d), proof.distribution("priors", c)
    h = [proof.positive("h") for _ in range(c)]
    classifier = parzen_classifier(TrainingSet(X, labels(c)), h, priors, hypercube_window)
    expected = [priors[i] * cube_count([X[i]], x, h[i]) / h[i] ** d for i in range(c)]
    proof.conclude(equal(classifier.discriminants(x), expected))


@theorem("5.18", functions=[pattern_activation, unit_vector], sizes="d = 1, 2, 3", witness=SAMPLE)
def a_pattern_unit_is_a_window(proof: Proof, d: int) -> None:
    """`unit_vector` divides by the length. For two vectors so scaled, the output (5.18) of a
    pattern unit equals the window (5.16)."""
    x, y, h = proof.vector("x", d), proof.vector("X", d), proof.positive("h")
    proof.assume(inner(x, x) > 0, inner(y, y) > 0)
    u, v = unit_vector(x), unit_vector(y)
    proof.conclude(equal([a * sqrt(inner(x, x)) for a in u], x), inner(u, u) == 1)
    proof.conclude(pattern_activation(inner(u, v), h) == window_response(u, v, h))


@theorem(
    "pnn",
    "pnn-is-parzen",
    "5.15",
    functions=[
        probabilistic_network,
        ProbabilisticNetwork.class_sums,
        ProbabilisticNetwork.__call__,
        parzen_classifier,
        ParzenClassifier.densities,
        ParzenClassifier.discriminants,
        ParzenClassifier.__call__,
        class_frequencies,
    ],
    sizes=["c = 2; n = 2, 3; d = 2", "c = 2; n = 2; d = 3"],
    witness=SAMPLE,
    axioms=["exp-increasing"],
)
def the_network_is_a_parzen_classifier(proof: Proof, c: int, n: int, d: int) -> None:
    """Let n samples, dealt to the c classes in turn, and x not be zero. The network's sums are a
    positive multiple of the Parzen discriminants of the data scaled to length 1, with the normal
    window, one width and the class frequencies as priors. So the two decide alike."""
    X, x, h = proof.matrix("X", n, d), proof.vector("x", d), proof.positive("h")
    proof.assume(*(square(proof, v) > 0 for v in (x, *X)))
    for row in X:  # the root of a product is the product of the roots
        root = sqrt(proof.product(inner(x, x), inner(row, row)))
        roots = sqrt(inner(x, x)) * sqrt(inner(row, row))
        proof.show(proof.product(root - roots, root + roots) == 0)
        a, b = ((inner(x, row) / divisor - 1) / h**2 for divisor in (root, roots))
        proof.show(b - a == proof.product(root - roots, inner(x, row) / (root * roots * h**2)))
        axioms.exp_increasing(proof, a, b)
    y = in_turn(c, n)
    network = probabilistic_network(TrainingSet(X, y), h)
    parzen = parzen_classifier(TrainingSet([unit_vector(row) for row in X], y), h)
    sums, g = network.class_sums(x), parzen.discriminants(unit_vector(x))
    factor = n * h**d * sqrt(proof.exact((2 * PI) ** d))
    for a, b in combinations(g, 2):
        proof.product(factor, a - b)
    proof.conclude(factor > 0, equal(sums, [factor * value for value in g]))
    proof.conclude(picks_greatest(network(x), sums, labels(c)))
    proof.conclude(parzen(unit_vector(x)) == network(x))
