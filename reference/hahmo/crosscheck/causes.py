"""The causes that a report can name: what each is, and what to do about it."""

from typing import NamedTuple


class Cause(NamedTuple):
    summary: str
    fix: str


CONVENTIONS = {
    "n-minus-1": Cause(
        "it divides by n - 1, where the notes divide by n",
        "divide by n (ddof=0 in NumPy)",
    ),
    "squared-distance": Cause(
        "it returns the square of the distance",
        "take the square root",
    ),
    "takes-inverse": Cause(
        "it takes the inverse of the covariance as its argument",
        "pass it the inverse",
    ),
    "transposed": Cause(
        "its result has a row for each class, not for each point",
        "transpose the result",
    ),
    "drops-constant": Cause(
        "it leaves out the term (d/2) ln 2pi, which all classes share",
        "subtract d / 2 * log(2 * pi)",
    ),
    "equal-priors": Cause(
        "it gives all classes the same prior, not their frequencies",
        "weigh each class by n_i / n",
    ),
    "ridge": Cause(
        "it adds a ridge to the diagonal of the covariance",
        "set the regularisation to 0",
    ),
}

MISTAKES = {
    "prior-not-logged": Cause(
        "the prior itself is added to a log density",
        "add log(prior)",
    ),
    "ignores-priors": Cause(
        "the priors have no effect",
        "multiply each density by its prior, or add log(prior) to its logarithm",
    ),
    "missing-log-det": Cause(
        "the determinant of the covariance is left out",
        "divide the density by sqrt(det(cov)), or subtract log(det(cov)) / 2 from its logarithm",
    ),
    "missing-inverse": Cause(
        "the quadratic form has the covariance where its inverse belongs",
        "use d @ solve(cov, d), with d = x - mean",
    ),
    "missing-half": Cause(
        "a factor 1/2 is missing",
        "halve both the quadratic form and the logarithm of the determinant",
    ),
    "diagonal-only": Cause(
        "only the variances are used, as if the features were uncorrelated",
        "use the whole covariance matrix",
    ),
    "not-normalised": Cause(
        "the result is not divided by its normalising constant",
        "divide posteriors by their sum, and a density by (2 pi)^(d/2) sqrt(det(cov))",
    ),
    "not-centred": Cause(
        "the mean is not subtracted before the products are summed",
        "subtract the mean first: D = X - X.mean(axis=0); cov = D.T @ D / len(X)",
    ),
    "approximate-pi": Cause(
        "pi is typed in with too few digits",
        "use math.pi",
    ),
}

NUMERICAL = {
    "cancellation": Cause(
        "large, nearly equal terms cancel, as in x.x - 2 x.m + m.m or mean(x^2) - mean(x)^2",
        "subtract first and multiply afterwards, or centre the data",
    ),
    "underflow": Cause(
        "a density underflows to 0",
        "work with log densities throughout, and subtract the greatest before exp",
    ),
    "overflow": Cause(
        "an intermediate value overflows",
        "work with logarithms, and subtract the greatest before exp",
    ),
    "single-precision": Cause(
        "it computes in single precision",
        "keep the inputs and every intermediate value in float64",
    ),
    "depends-on-units": Cause(
        "the outcome depends on the units of the data, as with a fixed threshold",
        "make each threshold relative to its feature's scale, or standardise the data first",
    ),
    "ill-conditioning": Cause(
        "it fails on strongly correlated features",
        "solve through a Cholesky factor, and do not cut off or raise small eigenvalues",
    ),
}

CAUSES = CONVENTIONS | MISTAKES | NUMERICAL
