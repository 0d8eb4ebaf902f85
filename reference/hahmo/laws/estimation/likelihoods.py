"""Sections 5.2.1 to 5.2.4: what maximises a likelihood, if anything does."""

from fractions import Fraction

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, strictly_ascending
from hahmo.laws.draws import moved
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.problems import any_training_set, separately_sampled
from hahmo.notes.estimation import (
    TrainingSet,
    ml_covariance,
    ml_estimate,
    ml_estimate_by_logs,
    ml_mean,
    normal_log_likelihood,
    plug_in_classifier,
    pooled_covariance,
)
from hahmo.numeric import (
    Array,
    Matrix,
    Scalar,
    Vector,
    determinant,
    divided,
    dot,
    ln,
    matrix,
    matrix_sum,
    plus_diagonal,
    scaled,
    total,
)
from hahmo.strategies import matrices, points, positive_definite, positives, probabilities


def coin(x: Vector, theta: Vector) -> Scalar:
    return theta[0] if x[0] else 1 - theta[0]


def joint_log_likelihood(D: TrainingSet, means: Matrix, covs: Array[Matrix]) -> Scalar:
    return total(map(normal_log_likelihood, D.by_class.values(), means, covs))


@law("classwise-estimation")
def estimates_class_by_class_maximise_the_joint_likelihood(draw: Draw) -> None:
    """If the classes share no parameter, the estimates from each D_i alone are jointly the best."""
    D = any_training_set(draw, spanning=True)
    fitted, d = plug_in_classifier(D), len(D.X[0])
    step = draw("step", probabilities()) ** 4  # a near rival is the hardest to beat
    shifts = draw("shifts", matrices(len(D.classes), d))
    spread, shrinkage = draw("spread", positive_definite(d)), draw("shrinkage", probabilities())
    means = [moved(mean, -step, v) for mean, v in zip(fitted.means, shifts, strict=True)]
    extra = matrix([scaled(row, step) for row in spread])
    covs = [matrix_sum(divided(cov, 1 + shrinkage), extra) for cov in fitted.covs]

    equal(fitted.means, [ml_mean(X) for X in D.by_class.values()])
    equal(fitted.covs, [ml_covariance(X) for X in D.by_class.values()])
    ascending(
        joint_log_likelihood(D, means, covs), joint_log_likelihood(D, fitted.means, fitted.covs)
    )


@witness("classwise-estimation")
def a_shared_variance_needs_all_classes() -> None:
    """A parameter that the classes share cannot be estimated from one of them alone."""
    D = separately_sampled([0, 2], [0, 4])
    alone, shared = plug_in_classifier(D), pooled_covariance(D)

    equal([*alone.covs, shared], [[[1]], [[4]], [[Fraction(5, 2)]]])
    for cov in alone.covs:
        strictly_ascending(
            joint_log_likelihood(D, alone.means, [cov, cov]),
            joint_log_likelihood(D, alone.means, [shared, shared]),
        )


@law("5.3")
def logarithms_keep_the_maximisers(draw: Draw) -> None:
    """The likelihood and its logarithm have the same maximisers, ties and zeros included."""
    X = matrix(draw("X", st.lists(st.tuples(st.integers(0, 1)), min_size=1, max_size=6)))
    candidates = matrix(draw("candidates", st.lists(st.tuples(probabilities()), min_size=1)))

    equal(ml_estimate_by_logs(X, coin, candidates), ml_estimate(X, coin, candidates))


@law("ml-may-not-exist")
def the_normal_likelihood_of_a_flat_sample_is_unbounded(draw: Draw) -> None:
    """If the sample lies in a hyperplane, the normal likelihood has no maximum.

    Take the covariance (5.5) + e I. Each quartering of e adds at least n ln 2 to the logarithm:
    the eigenvalue 0 gives that much, and no other eigenvalue takes anything away.
    """
    free = draw("free features", matrices(columns=st.integers(1, 2)))
    *slope, offset = draw("hyperplane", points(len(free[0]) + 1))
    X = matrix([[*x, dot(slope, x) + offset] for x in free])
    e = draw("e", positives()) / 4 ** draw.whole("quarterings", 0, 20)

    def height(e: Scalar) -> Scalar:
        return normal_log_likelihood(X, ml_mean(X), plus_diagonal(ml_covariance(X), e))

    equal(determinant(ml_covariance(X)), 0)
    ascending(height(e) + len(X) * ln(2), height(e / 4))
