"""Section 4.7: binary features that are independent within each class.

q[j] is the probability that feature j is 1; for several classes, q has a row for each.
"""

from itertools import product

from hahmo.notes.decision.discriminants import Weights
from hahmo.notes.decision.error import bayes_error
from hahmo.notes.decision.kinds import (
    Bits,
    Chances,
    ClassChances,
    NormalisedPriors,
    OpenChances,
    OpenClassChances,
)
from hahmo.notes.decision.problem import DiscreteProblem
from hahmo.notes.probability import posteriors
from hahmo.numeric import (
    Classes,
    Decision,
    InvalidInput,
    Model,
    Priors,
    Probability,
    Scalar,
    Vector,
    arg_max,
    formula,
    ln,
    matrix,
    require,
    total,
)
from hahmo.numeric.binomial import product_of_choices
from hahmo.numeric.conditions import shown_number

MAX_ENUMERATED = 16


@formula("4.19")
def bernoulli_likelihood(x: Bits, q: Chances) -> Scalar:
    """Return the probability of the binary vector x in one class.

        P(x) = product over j of q_j^x_j (1 - q_j)^(1 - x_j)

    q_j may be 0 or 1, with 0^0 = 1 (erratum B7).

    >>> bernoulli_likelihood([1, 0], [0.5, 0.25])
    0.375
    """
    return product_of_choices(q, _bits(x))


@formula("4.20")
def bernoulli_discriminant(x: Bits, q: Chances, prior: Probability) -> Scalar:
    """Return the discriminant of a class: the probability of x and the class together.

        g(x) = prior * product over j of q_j^x_j (1 - q_j)^(1 - x_j)

    >>> bernoulli_discriminant([1, 0], [0.5, 0.25], 0.5)
    0.1875
    """
    return prior * bernoulli_likelihood(x, q)


@formula("4.20")
def bernoulli_posteriors(x: Bits, q: ClassChances, priors: Priors) -> Vector:
    """Return the probability of each class once the binary vector x has been observed.

        P(w_i | x) = P(w_i) P(x | w_i) / sum over k of P(w_k) P(x | w_k)

    x must be possible in some class (erratum B2).

    >>> bernoulli_posteriors([1, 0], [[0.5, 0.25], [0.5, 0.75]], [0.5, 0.5])
    (0.75, 0.25)
    """
    return posteriors(priors, [bernoulli_likelihood(x, row) for row in q])


class BernoulliClassifier(Model):
    """The Bayes classifier for independent binary features. Call it on a point.

    >>> BernoulliClassifier(["a", "b"], [[0.5, 0.25], [0.5, 0.75]], [0.5, 0.5])([1, 0]).label
    'a'
    """

    classes: Classes
    q: ClassChances
    priors: Priors

    @formula("4.20")
    def discriminants(self, x: Bits) -> Vector:
        """Return g_i(x) for each class."""
        laws = zip(self.q, self.priors, strict=True)
        return tuple(bernoulli_discriminant(x, row, prior) for row, prior in laws)

    @formula("4.20")
    def posteriors(self, x: Bits) -> Vector:
        """Return P(w_i | x) for each class."""
        return bernoulli_posteriors(x, self.q, self.priors)

    @formula("discriminant-rule")
    def __call__(self, x: Bits) -> Decision:
        """Return the class with the greatest discriminant. All tie if x is impossible."""
        return arg_max(self.discriminants(x), self.classes)


@formula("4.21")
def bernoulli_log_discriminant(x: Bits, q: OpenChances, prior: Probability) -> Scalar:
    """Return the logarithm of (4.20).

        g(x) = sum over j of (x_j ln q_j + ln(1 - q_j) - x_j ln(1 - q_j)) + ln prior

    It needs 0 < q_j < 1 (erratum B7). A prior of 0 gives minus infinity. Here it is ln(1/4):

    >>> bernoulli_log_discriminant([1, 0], [0.5, 0.5], 1)
    -1.3862943611198906
    """
    pairs = zip(_bits(x), q, strict=True)
    return total(b * ln(p) + ln(1 - p) - b * ln(1 - p) for b, p in pairs) + ln(prior)


@formula("bernoulli-weights")
def bernoulli_weights(q: OpenChances, prior: Probability) -> Weights:
    """Return the weights of (4.21) as a linear discriminant.

        w_j = ln(q_j / (1 - q_j)), w0 = sum over j of ln(1 - q_j) + ln prior

    The prior is that of the class, outside the sum (erratum A3). It needs 0 < q_j < 1
    (erratum B7).

    >>> bernoulli_weights([0.5], 0.5)
    Weights(w=(0.0,), w0=-1.3862943611198906)
    """
    return Weights([ln(p / (1 - p)) for p in q], total(ln(1 - p) for p in q) + ln(prior))


@formula("bernoulli-two-class")
def bernoulli_two_class_weights(q: OpenClassChances, priors: Priors) -> Weights:
    """Return the weights of g_1 - g_2, which is positive where the first class is the likelier.

        w_j = ln(q_1j (1 - q_2j) / ((1 - q_1j) q_2j)),
        w0 = sum over j of ln((1 - q_1j) / (1 - q_2j)) + ln(P(w_1) / P(w_2))

    It needs 0 < q_ij < 1 (erratum B7). A prior of 0 makes w0 infinite. Here w is (ln 9, 0):

    >>> bernoulli_two_class_weights([[0.75, 0.5], [0.25, 0.5]], [0.75, 0.25])
    Weights(w=(2.1972245773362196, 0.0), w0=0.0)
    """
    require(len(q) == 2, f"q must have 2 rows, one a class, but has {len(q)}")
    pairs = list(zip(*q, strict=True))
    w = [ln(q1 * (1 - q2) / ((1 - q1) * q2)) for q1, q2 in pairs]
    w0 = total(ln((1 - q1) / (1 - q2)) for q1, q2 in pairs) + ln(priors[0]) - ln(priors[1])
    return Weights(w, w0)


@formula("4.19")
def bernoulli_problem(q: ClassChances, priors: NormalisedPriors) -> DiscreteProblem:
    """Return the problem on all 2^d binary vectors, with the classes 0, 1, ...

        F = {0, 1}^d, P(x | w_i) by (4.19)

    d is at most 16.

    >>> bernoulli_problem([[0.25], [0.5]], [0.5, 0.5]).masses
    ((0.75, 0.25), (0.5, 0.5))
    """
    d = len(q[0])
    require(d <= MAX_ENUMERATED, f"q has {d} features, but 2^d terms allow only {MAX_ENUMERATED}")
    points = list(product((0, 1), repeat=d))
    masses = [[bernoulli_likelihood(x, row) for x in points] for row in q]
    return DiscreteProblem(tuple(range(len(q))), priors, matrix(points), masses)


@formula("4.22")
def bernoulli_bayes_error(q: ClassChances, priors: NormalisedPriors) -> Scalar:
    """Return the Bayes error for independent binary features.

        E* = 1 - sum over x in {0, 1}^d of max over i of P(x | w_i) P(w_i)

    d is at most 16; `binomial_error` goes further where the features are alike.

    >>> bernoulli_bayes_error([[0.75, 0.5], [0.25, 0.5]], [0.5, 0.5])
    0.25
    """
    return bayes_error(bernoulli_problem(q, priors))


def _bits(x: Vector) -> list[int]:
    """Checked here, and not by the kind, because a classifier is also called by other formulas."""
    bits = []
    for j, value in enumerate(x):
        bits.append(1 if value == 1 else 0)
        if not bits[j] and value != 0:
            raise InvalidInput(f"x[{j}] is {shown_number(value)}, but must be 0 or 1")
    return bits
