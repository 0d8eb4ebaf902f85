"""Code that is meant to compute in float32."""

import pytest

import hahmo

np = pytest.importorskip("numpy")


def two_pass(X):
    assert X.dtype == np.float32
    return (X - X.mean(0)).T @ (X - X.mean(0)) / len(X)


def log_density(x, mean, cov):
    square = (x - mean) @ np.linalg.solve(cov, x - mean)
    return -(square + np.linalg.slogdet(cov)[1] + len(x) * np.float32(np.log(2 * np.pi))) / 2


def divided_densities(x, means, covs, priors):
    joint = priors * np.exp([log_density(x, *law) for law in zip(means, covs, strict=True)])
    return joint / joint.sum()


@pytest.mark.parametrize(
    ("operation", "subject", "causes"),
    [
        ("covariance", two_pass, []),
        ("normal-logpdf", log_density, []),
        ("covariance", lambda X: two_pass(X) * len(X) / (len(X) - 1), ["n-minus-1"]),
        ("euclidean", lambda a, b: np.sqrt(a @ a - 2 * a @ b + b @ b), ["cancellation"]),
        ("gaussian-posterior", divided_densities, ["underflow"]),
    ],
)
def test_it_is_judged_by_its_own_rounding(operation, subject, causes):
    result = hahmo.check(operation, subject, precision="single")
    assert [finding.cause for finding in result.findings] == causes
    assert result.replay.endswith("precision='single', seed=0)")
