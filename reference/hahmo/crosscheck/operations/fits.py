"""Linear training, the confusion matrix and clustering."""

from functools import partial

from hahmo.crosscheck.cases import draws, labelled
from hahmo.crosscheck.judging.certificates import Clustering, Separating
from hahmo.crosscheck.judging.jumps import Stepwise
from hahmo.crosscheck.operation import Basis, Operation
from hahmo.crosscheck.operations.difficulties import (
    CLASSES,
    IN_LOGS,
    POINTS,
    SEPARABLE,
    UNEVEN,
    UNITS,
    WIDE,
)
from hahmo.crosscheck.slips import mixtures, plainly, vectors

FITS = [
    Operation(
        "perceptron",
        "section 6.4",
        partial(labelled.separable, 2),
        SEPARABLE,
        causes=plainly("constant-last positive-on-second"),
        judge=Separating,
    ),
    Operation(
        "multiclass-perceptron",
        "section 6.5",
        partial(labelled.separable, None),
        f"{SEPARABLE}, classes in a row",
        causes=plainly("constant-last transposed"),
        judge=Separating,
    ),
    Operation(
        "least-squares",
        "(6.10)",
        draws.equations,
        f"{UNITS}, columns in mixed units, nearly dependent columns, many features, "
        "one feature, many rows, a column of zeros, fewer rows than columns",
        causes=vectors.LEAST_SQUARES,
        altered=vectors.least_squares,
        layouts=("f(A, b)[0]", "f(fit_intercept=False)"),
        estimator=("fit(A, b)", "coef_"),
        basis=Basis.COVARIANCE,
    ),
    Operation(
        "confusion-matrix",
        "section 7.2",
        labelled.predictions,
        "many classes, many rows, a class never predicted, a class only predicted",
        causes=plainly("transposed"),
        judge=Stepwise,
    ),
    Operation(
        "kmeans",
        "section 8.3.2",
        draws.clusters,
        f"{WIDE}, many rows, many classes, whole numbers, an empty cluster",
        causes=plainly("transposed"),
        judge=Clustering,
        layouts=("f(X, centres)[0]", "f(len(centres), init=centres, n_init=1, tol=0)"),
        estimator=("fit(X)", "cluster_centers_"),
    ),
    Operation(
        "mixture-logpdf",
        "(8.3)",
        draws.mixture,
        f"{IN_LOGS}, {CLASSES}",
        causes=mixtures.MIXTURE,
        altered=mixtures.mixture,
        logs=mixtures.component_scores,
        is_log=True,
        extremes=UNEVEN,
        basis=Basis.COVARIANCE,
        has_tails=True,
    ),
    Operation(
        "em-step",
        "section 8.5",
        draws.mixed_sample,
        f"{POINTS}, strong correlation, an outlier, many rows",
        causes=mixtures.EM,
        altered=mixtures.em_step,
        logs=mixtures.e_scores,
        has_parts=True,
        basis=Basis.COVARIANCE,
        has_tails=True,
    ),
]
