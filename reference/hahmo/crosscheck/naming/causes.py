"""The causes that a report can name: what each is, and what to do about it."""

from typing import NamedTuple


class Cause(NamedTuple):
    summary: str
    fix: str


CONVENTIONS = {
    "n-minus-1": Cause(
        "it divides the scatter by fewer than n, as by n - 1, where the notes divide by n",
        "divide by n (ddof=0 in NumPy)",
    ),
    "squared-distance": Cause(
        "it leaves the root out of the distance",
        "take the root",
    ),
    "takes-inverse": Cause(
        "it takes the inverse of the covariance as its argument",
        "pass it the inverse",
    ),
    "transposed": Cause(
        "it has the rows and the columns of a table the other way round",
        "transpose it",
    ),
    "drops-constant": Cause(
        "it leaves out the term (d/2) ln 2pi, which all classes share",
        "subtract d / 2 * log(2 * pi)",
    ),
    "equal-priors": Cause(
        "it gives all classes the same prior, not their frequencies",
        "weigh each class by n_i / n",
    ),
    "whole-sample-priors": Cause(
        "its priors still count the row that is left out",
        "recount the classes without that row",
    ),
    "constant-last": Cause(
        "the constant w0 comes after the other weights",
        "put it first",
    ),
    "positive-on-second": Cause(
        "its discriminant is positive on the second class",
        "negate the weights",
    ),
    "half-width": Cause(
        "it reads h as half the cube's side, or as twice the normal window's deviation",
        "count the samples within h / 2 and divide by h^d; a normal window has the deviation h",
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
        "halve the quadratic form and the log determinant; equal priors of two classes are 1/2",
    ),
    "diagonal-only": Cause(
        "only the variances are used, as if the features were uncorrelated",
        "use the whole covariance matrix",
    ),
    "not-normalised": Cause(
        "a division by a normalising constant is missing",
        "divide posteriors by their sum, a sum by its count, and a density by its whole volume",
    ),
    "not-centred": Cause(
        "the mean is not subtracted before the products are summed",
        "subtract the mean first: D = X - X.mean(axis=0); cov = D.T @ D / len(X)",
    ),
    "missing-abs": Cause(
        "the differences keep their signs",
        "take abs(a_i - b_i) of each",
    ),
    "width-not-powered": Cause(
        "a width or a radius stands for the volume, which is its d-th power",
        "raise it to the number of features",
    ),
    "k-off-by-one": Cause(
        "it takes one neighbour too many or too few, or skips the nearest",
        "use the k nearest: the k-th is at index k - 1 where counting starts from 0",
    ),
    "unweighted-pooling": Cause(
        "the covariances of the classes are averaged as if the classes were of one size",
        "sum the scatters of the classes, and divide by n",
    ),
    "not-left-out": Cause(
        "the row that is being classified is still in the training set",
        "remove it before fitting, or before looking for its neighbours",
    ),
    "stale-mean": Cause(
        "it uses a mean from before the update",
        "compute the new mean first, from the rows or the weights that now apply",
    ),
    "approximate-pi": Cause(
        "pi is typed in with too few digits",
        "use math.pi",
    ),
}

NUMERICAL = {
    "cancellation": Cause(
        "large, nearly equal terms cancel, as in x.x - 2 x.m + m.m, mean(x^2) - mean(x)^2 or 1 - P",
        "subtract first and multiply afterwards, or centre the data; sum a small tail directly",
    ),
    "underflow": Cause(
        "a density, or another intermediate value, underflows to 0",
        "work with logarithms throughout and subtract the greatest before exp, or scale first",
    ),
    "overflow": Cause(
        "an intermediate value overflows",
        "work with logarithms and subtract the greatest before exp, or scale first",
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
        "use a Cholesky factor, or QR for least squares; do not cut off or raise small eigenvalues",
    ),
}

CAUSES = CONVENTIONS | MISTAKES | NUMERICAL
