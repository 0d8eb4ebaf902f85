"""Section 7.1: what resubstitution hides, and what leave-one-out costs."""

from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import Any

from hypothesis import strategies as st

from hahmo.laws.claims import ascending, equal, holds
from hahmo.laws.law import Draw, law, witness
from hahmo.laws.problems import any_training_set, every_training_set, weighted_problem
from hahmo.notes.decision import DiscreteProblem
from hahmo.notes.estimation import (
    Minkowski,
    TrainingSet,
    generalisation_error,
    nearest_mean_classifier,
    nearest_neighbour_classifier,
    training_error,
)
from hahmo.notes.evaluation import leave_one_out, resubstitution
from hahmo.numeric import INFINITY, Decision, Scalar, matrix
from hahmo.strategies import distributions, points

_NOISY_BIT = [[3, 1], [1, 3]]  # the feature is the class three times in four


def _mistakes(decisions: Iterable[Decision], D: TrainingSet) -> set[int]:
    return {i for i, (made, y) in enumerate(zip(decisions, D.y, strict=True)) if made.label != y}


def _mean_estimate_and_test_error(problem: DiscreteProblem, n: int) -> tuple[Scalar, Scalar]:
    """The exact expectations for the nearest-neighbour rule, over all training sets of n rows."""
    estimate = test_error = Fraction()
    for D, chance in every_training_set(problem, n):
        wrong = _mistakes(resubstitution(nearest_neighbour_classifier, D), D)
        estimate += chance * Fraction(len(wrong), n)
        test_error += chance * generalisation_error(nearest_neighbour_classifier(D), problem)
    return estimate, test_error


@law("resubstitution-optimistic")
def on_average_resubstitution_is_below_the_test_error(draw: Draw) -> None:
    """For the nearest-neighbour rule, the mean resubstitution error is at most the mean test error.

    A training row can be wrong only if an earlier row equals it. It then errs as often as a new
    sample at a point that has been seen, and the new sample has more rows to equal.
    """
    priors = draw("priors", distributions(2))
    masses = draw("masses", st.tuples(distributions(2), distributions(2)))
    problem = DiscreteProblem([0, 1], priors, matrix([[0], [1]]), masses)

    ascending(*_mean_estimate_and_test_error(problem, draw.whole("rows", 1, 3)))


@law("resubstitution-optimistic")
def resubstitution_shows_no_mistake_that_leaving_out_does_not(draw: Draw) -> None:
    """The nearest-mean rule errs on a row that it was trained on only if it errs without it too.

    Leaving a row out moves the mean of its class straight away from it, and no other mean.
    """
    D = any_training_set(draw)
    seen = _mistakes(resubstitution(nearest_mean_classifier, D), D)
    unseen = _mistakes(leave_one_out(nearest_mean_classifier, D), D)

    holds(seen <= unseen, f"only resubstitution errs on the rows {sorted(seen - unseen)}")


@witness("resubstitution-optimistic")
def resubstitution_can_average_below_the_bayes_error() -> None:
    """On three rows of a problem with E* = 1/4, the nearest-neighbour rule shows an error of 5/32
    on average, and has one of 13/32.

    At a point that has been seen it errs with a chance of 3/8, and else of 5/8. The rows have been
    seen with chances of 0, 1/2 and 3/4, and a new sample with 7/8.
    """
    equal(
        _mean_estimate_and_test_error(weighted_problem(_NOISY_BIT), 3),
        [Fraction(5, 32), Fraction(13, 32)],
    )


@witness("resubstitution-optimistic")
def one_unlucky_sample_can_make_resubstitution_too_high() -> None:
    """The optimism is a tendency: on one sample the estimate is 1/3, and the test error 1/4."""
    D = TrainingSet(matrix([[0], [0], [1], [0], [1], [1]]), [0, 0, 0, 1, 1, 1])
    rule = nearest_mean_classifier(D)

    equal(training_error(rule, D), Fraction(1, 3))
    equal(generalisation_error(rule, weighted_problem(_NOISY_BIT)), Fraction(1, 4))


@law("nn-training-error")
def the_nearest_neighbour_rule_errs_in_training_only_on_clashing_rows(draw: Draw) -> None:
    """The nearest-neighbour rule has training error 0 iff no equal rows differ in label.

    Each case tries distinct rows, then repeats one with its own label and with another
    (erratum B19).
    """
    d = draw.whole("features", 1, 3)
    p = draw("order of the metric", st.sampled_from([1, 2, 3, "inf"]))
    X = draw("X", st.lists(points(d), min_size=1, max_size=6, unique_by=tuple))
    y = draw("y", st.tuples(*[st.integers(0, 2)] * len(X)))
    i = draw.whole("repeated row", 0, len(X) - 1)
    train = partial(nearest_neighbour_classifier, metric=Minkowski(INFINITY if p == "inf" else p))

    def error(D: TrainingSet) -> Scalar:
        return training_error(train(D), D)

    equal(error(TrainingSet(X, y)), 0)
    equal(error(TrainingSet(matrix([*X, X[i]]), [*y, y[i]])), 0)
    equal(error(TrainingSet(matrix([*X, X[i]]), [*y, y[i] + 1])), Fraction(1, len(X) + 1))


@law("leave-one-out-cost")
def leaving_one_out_trains_a_classifier_for_each_row(draw: Draw) -> None:
    """Leave-one-out trains n classifiers, each on all rows but one. Resubstitution trains one."""
    D = any_training_set(draw)
    rows = list(zip(D.X, D.y, strict=True))

    def rows_trained_on(method: Any) -> list[Any]:
        calls = []

        def train(part: TrainingSet) -> Any:
            calls.append(list(zip(part.X, part.y, strict=True)))
            return nearest_mean_classifier(part)

        equal(len(list(method(train, D))), len(rows))
        return calls

    equal(rows_trained_on(leave_one_out), [rows[:i] + rows[i + 1 :] for i in range(len(rows))])
    equal(rows_trained_on(resubstitution), [rows])
