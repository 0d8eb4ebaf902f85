"""Operations through `compute`, small and large, against the quickest exact routes that we know."""

from functools import partial
from random import Random

from exact_peers import Arb, Pure
from inputs import fitted, table
from timing import figure, floats, ms, print_table, race

import hahmo


def workloads():
    rows = partial(table, Random(0))
    yield "posterior", "c = 3", {"priors": [0.2, 0.3, 0.5], "likelihoods": [0.1, 0.7, 1.3]}
    for operation in ("mean", "covariance"):
        for n, d in [(20, 3), (10_000, 10)]:
            yield operation, f"{n:,} x {d}", {"X": rows(n, d)}
    for d in (3, 1000):
        yield "euclidean", f"d = {d:,}", dict(zip("ab", rows(2, d), strict=True))
    for operation, d in [("normal-pdf", 4), ("normal-logpdf", 4), ("normal-logpdf", 64)]:
        mean, cov = fitted(rows(3 * d, d))
        yield operation, f"d = {d}", {"x": rows(1, d)[0], "mean": mean, "cov": cov}
    means, covs = zip(*(fitted(rows(12, 4)) for _ in range(3)), strict=True)
    mixture = {"x": rows(1, 4)[0], "means": means, "covs": covs, "priors": [0.2, 0.3, 0.5]}
    yield "gaussian-posterior", "d = 4, c = 3", mixture
    for operation in ("qda", "qda-posterior"):
        for n, d in [(150, 4), (3000, 16)]:
            training = {"X": rows(n, d), "y": [i % 3 for i in range(n)], "Q": rows(200, d)}
            yield operation, f"{n:,} x {d}, 200 points", training
    voters = {"X": rows(2000, 16), "y": [i % 3 for i in range(2000)], "Q": rows(50, 16), "k": 5}
    yield "knn", "2,000 x 16, 50 points", voters
    yield "least-squares", "1,000 x 10", {"A": rows(1000, 10), "b": rows(1, 1000)[0]}


def row(operation, size, arguments):
    peers = (getattr(peer, operation.replace("-", "_")) for peer in (Pure, Arb))
    functions = partial(hahmo.compute, operation), *peers
    routes = [partial(floats, partial(function, **arguments)) for function in functions]
    assert routes[0]() == routes[1]() == routes[2](), operation
    ours, pure, arb = race(*routes)
    return f"`{operation}`", size, ms(ours), figure(pure / ours), figure(ours / arb)


def report(wanted):
    headings = "Operation", "Size", "ms:", "Faster than pure Python by:", "Time over Arb's:"
    print_table(headings, (row(*x) for x in workloads() if wanted(x[0])))
