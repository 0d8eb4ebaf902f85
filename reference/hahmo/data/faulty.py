"""A function with a classic fault, for `hahmo demo` to catch. Do not use it."""

from operator import mul


def one_pass_covariance(X: list[list[float]]) -> list[list[float]]:
    """cov(u, v) = mean(u v) - mean(u) mean(v): true of the reals, but not of floats."""
    n, columns = len(X), list(zip(*X, strict=True))
    return [
        [sum(map(mul, u, v)) / n - (sum(u) / n) * (sum(v) / n) for v in columns] for u in columns
    ]
