"""A refusal names the argument and the cause, and a limit lets through what it says it does."""

from fractions import Fraction as F
from functools import partial

import pytest

from hahmo.notes import clustering as cl
from hahmo.notes import decision as de
from hahmo.notes import estimation as es
from hahmo.notes import evaluation as ev
from hahmo.notes import linear as li
from hahmo.notes import probability as pr
from hahmo.notes.evaluation import confusion_matrix
from hahmo.notes.systems import recognition_system
from hahmo.numeric import InvalidInput

HALVES, EYE, SQUARE = [0.5, 0.5], [[1, 0], [0, 1]], [(0, 1), (0, 1)]
TWO = [[0], [1]], [0, 1]
D = es.TrainingSet(*TWO)
COIN = pr.equally_likely(["heads", "tails"])
LAW = pr.DiscreteLaw([[0, 0], [1, 1]], HALVES)
DISCRETE = de.DiscreteProblem([0, 1], HALVES, EYE, EYE)
NORMALS = [0, 1], [1, 1], HALVES
NO_THIRD = "is [2], but indices start at 0 and the vector has 2 components"
IMPOSSIBLE = "has probability 0, so nothing can be conditioned on it"
DEPENDENT = "the rows of A are linearly dependent, so A X has no density"
MIXED = "mix integer and text labels"
SHAPE = "is 2 by 1, but must be 2 by 2: a row for each class, with the threshold first"


def flat(*_):
    return 1


def refusal(function, *arguments):
    with pytest.raises(InvalidInput) as caught:
        list(function(*arguments))  # a generator refuses at its first step
    return str(caught.value)


SPACES = [
    (pr.event_posterior, (COIN, {"heads"}, []), f"E {IMPOSSIBLE}"),
    (pr.partition_posteriors, (COIN, [{"heads"}, {"tails"}], []), f"E {IMPOSSIBLE}"),
    (
        pr.conditional_probability,
        (COIN, [], []),
        "the event that is conditioned on has probability 0",
    ),
    (
        pr.total_probability,
        (COIN, [], [{"heads"}]),
        "partition must hold every outcome of the sample space once, and nothing else",
    ),
    (
        pr.posteriors,
        ([1, 0], [0, 1]),
        "the evidence is 0: no class has both a positive prior and likelihood",
    ),
    (pr.equally_likely, (7,), "S must be a collection of outcomes, but is 7"),
    (
        pr.equally_likely,
        ([(1, None)],),
        "an outcome in S must be an integer or a text, but is None",
    ),
    (pr.FiniteSpace, (7, [1]), "outcomes must be a list of outcomes, but is 7"),
    (pr.FiniteSpace, ([1, 1], HALVES), "outcomes has the outcome 1 more than once"),
    (pr.FiniteSpace, ([1, 2], [1]), "probabilities is for 1 value, but outcomes for 2"),
    (pr.broken_axiom, (7, [1]), "P must be a function, but is 7"),
    (pr.law_of, (COIN, lambda s: [None]), "the result of X[0] must be a number, but is None"),
    (
        pr.law_of,
        (COIN, lambda s: [1] * s.count("h") + [1]),
        "a random variable must return the same number of values every time",
    ),
]
COMPONENTS = [
    (LAW.marginal, (0,), "components must be a list of indices, but is 0"),
    (LAW.marginal, ([2],), f"components {NO_THIRD}"),
    (LAW.are_independent, ([[2]],), f"groups {NO_THIRD}"),
    (LAW.conditional, ([2], [0]), f"given {NO_THIRD}"),
    (
        LAW.conditional,
        ([0], [0, 0]),
        "y needs one value per given component: it has 2 for 1 given component",
    ),
    (LAW.conditional, ([0], [5]), f"y {IMPOSSIBLE}"),
    (pr.marginal_density, (flat, [2], [0], SQUARE), f"components {NO_THIRD}"),
    (
        pr.marginal_density,
        (flat, [0], [0, 0], SQUARE),
        "x needs one value per component: it has 2 for 1 component",
    ),
    (
        pr.marginal_density,
        (flat, [0, 1], [0, 0], SQUARE),
        "components is [0, 1], but must leave one to integrate over",
    ),
    (pr.conditional_density, (flat, [2], [0, 0], SQUARE), f"given {NO_THIRD}"),
    (
        pr.conditional_density,
        (flat, [0, 1], [0, 0], SQUARE),
        "given is [0, 1], but must leave a component",
    ),
    (
        pr.independent_density,
        ([flat], [[0], [0]]),
        "xs needs one value per marginal: it has 2 for 1 marginal",
    ),
    (pr.normal_probability, (1, 0, 0, 1), "low must not exceed high"),
    (pr.normal_marginal, ([0, 0], EYE, [2]), f"components {NO_THIRD}"),
    (
        pr.are_independent_components,
        (EYE, 0, 2),
        "[i, j] is [0, 2], but indices start at 0 and the vector has 2 components",
    ),
    (pr.normal_linear_map, ([0], [[1]], [[1], [2]]), DEPENDENT),
    (pr.normal_linear_map, ([0, 0], EYE, [[1, 1], [2, 2]]), DEPENDENT),
]
DECISIONS = [
    (de.binomial_threshold, (3, 0.25, 0.5), "q1 is 0.25, but must exceed q2, which is 0.5"),
    (de.binomial_threshold, (3, 0.5, 0.5), "q1 is 0.5, but must exceed q2, which is 0.5"),
    (de.conditional_error, (HALVES, 2), "decided is 2, but must be a class index from 0 to 1"),
    (de.bernoulli_likelihood, (1, [0.5]), "x must be a list of zeros and ones, but is 1"),
    (de.bernoulli_likelihood, ([None], [0.5]), "x[0] must be a number, but is None"),
    (de.bernoulli_weights, ([1], 0.5), "q[0] is 1, but must lie strictly between 0 and 1"),
    (DISCRETE.likelihoods, ([2, 3],), "x is [2, 3], but must be one of the points of the problem"),
    (
        de.ContinuousProblem([0], [1], [flat], [(0, 1)]).likelihoods,
        ([2],),
        "x[0] is 2, but must lie in box[0]",
    ),
    (
        de.bayes_error,
        (de.Problem([0], [1]),),
        "the problem must be a DiscreteProblem or a ContinuousProblem",
    ),
    (
        de.bayes_risk,
        (DISCRETE, [[1]]),
        "each row of loss needs one value per class: it has 1 for 2 classes",
    ),
    (
        de.univariate_risk,
        ([0], [0], EYE, *NORMALS),
        "actions needs one value per piece: it has 1 for 2 pieces",
    ),
    (de.univariate_risk, ([0], [0, 2], EYE, *NORMALS), "an action is 2, but must be one of (0, 1)"),
    (
        de.univariate_error,
        ([None], [0, 1], *NORMALS),
        "boundaries[0] must be a number, but is None",
    ),
]
ESTIMATES = [
    (es.cell_average, (flat, [(1, 0)]), "cell[0] must increase, but cell[0][1] is 0 after 1"),
    (es.parzen_classifier, (D, -1), "h is -1, but must be positive"),
    (es.training_error, (lambda x: "a", D), f"classifier and D {MIXED}"),
    (es.Minkowski, (1e19,), "p is 1e+19, but must be from 1e-18 to 1e18, or infinite"),
    (es.cover_hart_bound, (0.75, 2), "bayes_error is 0.75, but with 2 classes it is at most 1/2"),
    (
        es.knn_density,
        ([[0]], [1], 1, lambda a, b: 1),
        "unit_volume is missing, but a metric of your own needs it",
    ),
    (es.knn_density, ([[0]], [1], 1, lambda a, b: -1, 2), "metric gave a negative distance"),
    (es.unit_vector, ([0],), "x is the zero vector, which cannot be scaled to length 1"),
    (
        es.pooled_classifier,
        (D,),
        "the data less its class means has a singular covariance: feature 1 is constant in it",
    ),
    (es.TrainingSet([[0]], [0]).without, (0,), "a training set of one row has none to spare"),
    (D.without, (2,), "i must be a row from 0 to 1, but is 2"),
]
LATER_CHAPTERS = [
    (
        li.gradient_descent,
        (lambda a: [1, 1], [0], 1),
        "the gradient needs one value per weight: it has 2 for 1 weight",
    ),
    (li.projection, ([1], [0], 1), "w is 0, but must not be: it is the normal of the hyperplane"),
    (
        li.two_class_normal_weights,
        ([0], [1], [[1]], [1]),
        "priors needs one value per class: it has 1 for 2 classes",
    ),
    (li.separates_classes, (*TWO, [[1], [1]]), f"A {SHAPE}"),
    (li.multiclass_perceptron_steps, (*TWO, [[1], [1]]), f"start {SHAPE}"),
    (li.multiclass_update, (EYE, [1, 1], 2), "i is 2, but must be a class from 0 to 1"),
    (li.kesler_vectors, ([[0]], [0]), "y has 1 class, but must have two or more"),
    # 300 rows have 299 rivals each, and a vector has 300 blocks of 2.
    (
        li.kesler_vectors,
        ([[1]] * 300, range(300)),
        "X and y give Kesler's vectors 53820000 entries, past the limit of 20000000",
    ),
    (ev.confusion_matrix, ([1], ["a"]), f"true and predicted {MIXED}"),
    (ev.error_rate, ([[0]],), "S counts no samples"),
    (cl.partition, ([[0]], [2], 2), "assignment[0] is 2, but must be a cluster from 0 to 1"),
    (
        recognition_system(str, len, str, str, str),
        ("a",),
        "segment must return a list of patterns, but returned 1",
    ),
]


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    SPACES + COMPONENTS + DECISIONS + ESTIMATES + LATER_CHAPTERS,
)
def test_the_whole_message(function, arguments, message):
    assert refusal(function, *arguments) == message


@pytest.mark.parametrize("name", ["sense", "segment", "extract", "classify", "postprocess"])
def test_a_stage_that_is_no_function(name):
    system = partial(
        recognition_system, sense=str, segment=str, extract=str, classify=str, postprocess=str
    )
    assert refusal(partial(system, **{name: 3})) == f"{name} must be a function, but is 3"


@pytest.mark.parametrize(
    ("limit", "size", "function", "arguments", "answer"),
    [
        ("decision.binary.MAX_ENUMERATED", 2, de.bernoulli_bayes_error, (EYE, HALVES), 0),
        ("estimation.likelihoods.MAX_FACTORS", 2, es.likelihood, (EYE, flat, [0]), 1),
        (
            "estimation.metric_axioms.MAX_POINTS",
            2,
            es.broken_metric_axioms,
            (es.euclidean_distance, EYE),
            (),
        ),
        (
            "linear.multiclass.MAX_ENTRIES",
            8,
            li.kesler_vectors,
            TWO,
            ((1, 0, -1, 0), (-1, -1, 1, 1)),
        ),
        ("probability.continuous.MAX_DIFFERENCED", 2, pr.density_from_cdf, (flat, [0, 0], 1), 0),
        ("probability.independence.MAX_EVENTS", 2, pr.dependent_events, (COIN, [[], []]), None),
        (
            "probability.axioms.MAX_OUTCOMES_CHECKED",
            2,
            pr.broken_axiom,
            (COIN, COIN.outcomes),
            None,
        ),
    ],
)
def test_a_limit_is_the_last_size_allowed(limit, size, function, arguments, answer, monkeypatch):
    monkeypatch.setattr(f"hahmo.notes.{limit}", size)
    assert function(*arguments) == answer
    monkeypatch.setattr(f"hahmo.notes.{limit}", size - 1)
    assert str(size - 1) in refusal(function, *arguments)


@pytest.mark.parametrize(
    "test",
    [
        li.linear_separability,
        li.multiclass_separability,
        lambda X, y, *effort: li.signed_separability(X, *effort),
    ],
)
def test_the_effort_that_ran_out_is_named(test, monkeypatch):
    monkeypatch.setattr("hahmo.numeric.feasibility.UNITS_PER_EFFORT", 0)
    assert refusal(test, *TWO).startswith("effort is 30, too little")
    assert refusal(test, *TWO, 2).startswith("effort is 2, too little")


@pytest.mark.parametrize(("n", "ending"), [(12, ""), (13, " and 1 more"), (14, " and 2 more")])
def test_the_rows_that_cannot_be_separated_are_listed(n, ending):
    """The corners of a simplex against its centre: without any one, the rest are separable."""
    corners = [[int(i == j) for j in range(n - 1)] for i in range(n - 1)]
    X, y = [*corners, [F(1, n - 1)] * (n - 1)], [0] * (n - 1) + [1]
    assert f"rows 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12{ending} right" in refusal(
        li.perceptron, X, y, 0
    )


def test_a_confusion_matrix_is_limited_by_its_entries():
    labels = list(range(4473))  # the least number whose square is over 20,000,000
    with pytest.raises(InvalidInput, match=r"^20007729 entries of a confusion matrix are past"):
        confusion_matrix(labels, labels)
