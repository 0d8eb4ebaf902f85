"""Every operation, with the way to check it."""

from collections.abc import Iterator
from functools import partial

from hahmo.classifiers import CLASSIFIERS
from hahmo.crosscheck.cases import draws, labelled
from hahmo.crosscheck.cases.families import DWARFED
from hahmo.crosscheck.judging.certificates import Clustering, Separating
from hahmo.crosscheck.judging.judge import Judge
from hahmo.crosscheck.judging.jumps import Counting, Stepwise, Voting
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.precision import PRECISIONS
from hahmo.crosscheck.slips import classifiers, normal, plainly, vectors, windows
from hahmo.numeric import one_of, require

_UNITS = "tiny units, huge units"
_POINTS = f"far from the origin, {_UNITS}, mixed units, many features, one feature"
_WIDE = f"{_POINTS}, dozens of features"
_DISTANCE = f"{_WIDE}, equal points"
_SAMPLE = f"{_WIDE}, strong correlation, many rows, one row, a constant feature"
_NORMAL = f"{_WIDE}, deep tails, strong correlation, {DWARFED}"
_IN_LOGS = f"{_NORMAL}, many small features"
_CLASSES = "a rare class, many classes"
_NEAR_A_POINT = f"{_WIDE}, deep tails, many rows, one row"
_SEPARABLE = "many features, one feature, many rows, whole numbers"
_UNEVEN = "very mixed units"

_SECTIONS = {"nearest-mean": "4.6", "knn": "5.5.3", "parzen": "5.4.5"}


def _of_classifier(name: str) -> Iterator[Operation]:
    is_normal = name not in _SECTIONS
    families = f"{_POINTS}, unequal classes, many rows, near ties"
    families += f", strong correlation, {DWARFED}" if is_normal else ", whole numbers"
    more = ", deep tails, many classes, ties"
    more += "" if name in ("qda", "lda") else ", dozens of features"
    more += ", many small features" if name in ("qda", "naive-bayes") else ", a class of one row"
    scores = partial(classifiers.scores, name)
    labels = Operation(
        name,
        f"section {_SECTIONS.get(name, '5.2.6')}",
        partial(labelled.training, name),
        families + more,
        causes=classifiers.VARIANTS[name],
        altered=scores,
        is_log=name != "nearest-mean",
        decides=True,
        judge=Voting if name == "knn" else Judge,
        layouts=("f(X.T, y, Q.T)",) * (not CLASSIFIERS[name].needs)
        + {"knn": ("f(k)", "f(k=k)"), "parzen": ("f(h)", "f(h=h)")}.get(name, ()),
        estimator=("fit(X, y)", "predict(Q)"),
        extremes=_UNEVEN if is_normal else "",
    )
    yield labels
    if CLASSIFIERS[name].has_posteriors:
        shares = labels._replace(decides=False, causes=classifiers.of_posteriors(name), logs=scores)
        yield shares._replace(
            name=f"{name}-posterior",
            altered=partial(scores, given_as=classifiers.posteriors),
            is_log=False,
            estimator=("fit(X, y)", "predict_proba(Q)"),
        )
        yield shares._replace(
            name=f"{name}-log-posterior",
            altered=partial(scores, given_as=classifiers.log_posteriors),
            estimator=("fit(X, y)", "predict_log_proba(Q)"),
        )
    yield labels._replace(
        name=f"{name}-leave-one-out",
        source="section 7.1",
        draw=partial(labelled.left_out, name),
        families=f"{families}, an outlier",
        causes=classifiers.of_leave_one_out(name),
        layouts=(),
        estimator=None,
        extremes="",
    )


OPERATIONS = {
    operation.name: operation
    for operation in [
        Operation(
            "posterior",
            "theorem 4",
            draws.weights,
            f"{_UNITS}, {_CLASSES}, a likelihood of 0",
            causes=normal.JOINT,
            altered=normal.posteriors,
            logs=normal.joint_scores,
        ),
        Operation(
            "conditional-risk",
            "(4.9)",
            draws.losses,
            f"{_UNITS}, {_CLASSES}, more or fewer actions",
            causes=vectors.RISK,
            altered=vectors.risks,
        ),
        Operation(
            "normal-pdf",
            "(3.10)",
            draws.normal,
            _NORMAL,
            causes=normal.DENSITY,
            altered=normal.density,
            logs=normal.discriminant,
            layouts=("f(mean, cov).pdf(x)",),
            extremes=f"{_UNEVEN}, many small features",
        ),
        Operation(
            "normal-logpdf",
            "(3.10)",
            draws.normal,
            _IN_LOGS,
            causes=normal.LOG_DENSITY,
            altered=normal.discriminant,
            is_log=True,
            layouts=("f(mean, cov).logpdf(x)",),
            extremes=_UNEVEN,
        ),
        Operation(
            "gaussian-discriminant",
            "(4.14)",
            draws.normal,
            f"{_IN_LOGS}, a rare class",
            causes=normal.LOG_DENSITY | normal.PRIORS,
            altered=normal.discriminant,
            is_log=True,
            extremes=_UNEVEN,
        ),
        Operation(
            "gaussian-posterior",
            "(4.13)",
            draws.mixture,
            f"{_IN_LOGS}, {_CLASSES}",
            causes=normal.GIVEN | normal.JOINT | plainly("drops-constant"),
            altered=normal.gaussian_posteriors,
            logs=normal.gaussian_scores,
            extremes=_UNEVEN,
        ),
        Operation(
            "bernoulli-posterior",
            "(4.20)",
            draws.bits,
            f"many features, one feature, {_CLASSES}, many rare features, a chance of 0 or 1",
            causes=normal.JOINT,
            altered=normal.bernoulli_posteriors,
            logs=normal.bernoulli_scores,
        ),
        Operation(
            "binomial-error",
            "(4.22)",
            draws.binomial,
            "one feature, q1 below q2, a tied count, a tiny error, thousands of features",
            causes=vectors.BINOMIAL,
            altered=vectors.binomial_error,
            logs=lambda slips, d, q1, q2: [d],  # ln C(d, k) is of the order of d
        ),
        Operation(
            "mean",
            "(5.4)",
            draws.sample,
            _SAMPLE,
            causes=normal.MEAN,
            altered=normal.mean,
            layouts=("f(X, axis=0)", "f(X.T)", "[f(column) for column in zip(*X)]"),
            estimator=("fit(X)", "location_"),
        ),
        Operation(
            "covariance",
            "(5.5)",
            draws.sample,
            _SAMPLE,
            causes=normal.COVARIANCE,
            altered=normal.covariance,
            layouts=("f(X.T)", "[[f(u, v) for v in zip(*X)] for u in zip(*X)]"),
            estimator=("fit(X)", "covariance_"),
        ),
        Operation(
            "histogram",
            "(5.6)",
            draws.cells,
            f"far from the origin, {_UNITS}, many rows, one row, "
            "values on the edges, values outside, uneven cells",
            causes=windows.HISTOGRAM,
            altered=windows.histogram,
            judge=Counting,
            layouts=("f(values, edges, density=True)[0]",),
        ),
        Operation(
            "hypercube-density",
            "(5.13)",
            draws.cube,
            f"{_POINTS}, deep tails, many rows, one row, samples on the cube",
            causes=windows.HYPERCUBE,
            altered=windows.hypercube,
            judge=Counting,
        ),
        Operation(
            "parzen-density",
            "(5.14)",
            draws.neighbourhood,
            _NEAR_A_POINT,
            causes=windows.PARZEN,
            altered=windows.parzen,
            logs=windows.log_parzen,
        ),
        Operation(
            "parzen-logdensity",
            "(5.14)",
            draws.neighbourhood,
            _NEAR_A_POINT,
            causes=windows.LOG_PARZEN,
            altered=windows.log_parzen,
            is_log=True,
            layouts=("f(bandwidth=h)",),
            estimator=("fit(X)", "score_samples([x])"),
        ),
        Operation(
            "knn-density",
            "(5.19)",
            draws.neighbourhood,
            _NEAR_A_POINT,
            causes=windows.KNN_DENSITY,
            altered=windows.knn_density,
            logs=windows.log_knn_density,
        ),
        Operation(
            "euclidean",
            "section 5.5.4",
            draws.pair,
            _DISTANCE,
            causes=vectors.EUCLIDEAN,
            altered=vectors.minkowski,
            layouts=("f([a], [b])", "f([a, b])", "f(a - b)"),
            extremes="vast units, minute units",
        ),
        Operation(
            "chebyshev",
            "section 5.5.4",
            draws.pair,
            _DISTANCE,
            causes=vectors.CHEBYSHEV,
            altered=vectors.chebyshev,
        ),
        Operation(
            "minkowski",
            "section 5.5.4",
            draws.pair,
            f"{_DISTANCE}, a high order, a high order in small units",
            causes=vectors.MINKOWSKI,
            altered=vectors.minkowski,
            logs=lambda slips, a, b, p: [p],
            layouts=("f(a - b, p)",),
        ),
        Operation(
            "mahalanobis",
            "section 5.5.4",
            draws.normal_pair,
            f"{_DISTANCE}, strong correlation, {DWARFED}",
            causes=normal.MAHALANOBIS,
            altered=normal.mahalanobis,
            extremes=_UNEVEN,
        ),
        *(operation for name in CLASSIFIERS for operation in _of_classifier(name)),
        Operation(
            "perceptron",
            "section 6.4",
            partial(labelled.separable, 2),
            _SEPARABLE,
            causes=plainly("constant-last positive-on-second"),
            judge=Separating,
        ),
        Operation(
            "multiclass-perceptron",
            "section 6.5",
            partial(labelled.separable, None),
            f"{_SEPARABLE}, classes in a row",
            causes=plainly("constant-last transposed"),
            judge=Separating,
        ),
        Operation(
            "least-squares",
            "(6.10)",
            draws.equations,
            f"{_UNITS}, columns in mixed units, nearly dependent columns, many features, "
            "one feature, many rows, a column of zeros, fewer rows than columns",
            causes=vectors.LEAST_SQUARES,
            altered=vectors.least_squares,
            layouts=("f(A, b)[0]", "f(fit_intercept=False)"),
            estimator=("fit(A, b)", "coef_"),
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
            f"{_WIDE}, many rows, many classes, whole numbers, an empty cluster",
            causes=plainly("transposed"),
            judge=Clustering,
            layouts=("f(X, centres)[0]", "f(len(centres), init=centres, n_init=1, tol=0)"),
            estimator=("fit(X)", "cluster_centers_"),
        ),
        Operation(
            "mixture-logpdf",
            "(8.3)",
            draws.mixture,
            f"{_IN_LOGS}, {_CLASSES}",
            causes=normal.MIXTURE,
            altered=normal.mixture,
            logs=normal.component_scores,
            is_log=True,
            extremes=_UNEVEN,
        ),
        Operation(
            "em-step",
            "section 8.5",
            draws.mixed_sample,
            f"{_POINTS}, strong correlation, an outlier, many rows",
            causes=normal.EM,
            altered=normal.em_step,
            logs=normal.e_scores,
            has_parts=True,
        ),
    ]
}


def operation_named(name: str, precision: str = "double", *, extreme: bool = False) -> Operation:
    operation = OPERATIONS[one_of("operation", name, OPERATIONS)]
    require(not extreme or precision == "double", "the extreme cases need double precision")
    return operation._replace(
        precision=PRECISIONS[one_of("precision", precision, PRECISIONS)],
        families=f"{operation.families}, {operation.extremes * extreme}",
    )
