"""The workloads that have a target, each against its peer, Arb and a floating-point library."""

import json
from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import inputs
import numpy
from exact_peers import Arb, Pure, SymPy
from float_peers import KNN_SCRIPT, QDA_SCRIPT, Libraries, Textbook
from hypothesis_peer import CASES, SUBJECTS, seconds_a_case
from timing import command, figure, floats, ms, print_table, python, race, seconds

import hahmo
from hahmo.notes.decision import binomial_error_curve, log_normal_densities


class Race(NamedTuple):
    work: str
    peer: str
    target: int
    ours: Callable
    theirs: Callable
    arb: Callable | None = None
    library: Callable | None = None
    ties: int = 0  # answers that may differ, where a library resolves ties in its own way


def of_operation(work, peer, target, route, operation, ties=0, **arguments):
    name = operation.replace("-", "_")
    others = (getattr(x, name, None) for x in (route, Arb, Libraries))
    routes = (x and partial(x, **arguments) for x in others)
    return Race(work, peer, target, partial(hahmo.compute, operation, **arguments), *routes, ties)


def errors(*arguments):
    return json.loads(command("evaluate", *arguments, "--json"))["errors"]


def races(folder):
    rng = Random(0)
    yield Race(
        "iris leave-one-out QDA, whole command",
        "a scikit-learn script",
        10,
        partial(errors, "iris"),
        lambda: int(python("-c", QDA_SCRIPT)),
    )
    X, y = inputs.iris()
    yield of_operation(
        "the same, warm", "`cross_val_predict`", 5, Libraries, "qda-leave-one-out", X=X, y=y
    )._replace(library=None)

    sympy, A = "SymPy's DomainMatrix over ZZ", inputs.table(rng, 10_000, 10)
    yield of_operation("covariance, 10,000 x 10", sympy, 6, SymPy, "covariance", X=A)
    A, [b] = inputs.table(rng, 1000, 10), inputs.table(rng, 1, 1000)
    yield of_operation("least squares, 1,000 x 10", sympy, 3, SymPy, "least-squares", A=A, b=b)

    for d, target in (4, 2), (16, 4), (64, 4):
        arguments = inputs.table(rng, 200, d), *inputs.fitted(inputs.table(rng, 3 * d, d))
        routes = log_normal_densities, *(x.log_densities for x in (Pure, Arb, Libraries))
        work = f"200 log-densities of one normal, d = {d}"
        yield Race(work, "mpmath's Cholesky", target, *(partial(x, *arguments) for x in routes))

    x, *A = inputs.table(rng, 2001, 4)
    work, loop = "Parzen density, 2,000 x 4", "an mpmath loop"
    yield of_operation(work, loop, 3, Pure, "parzen-density", X=A, x=x, h=0.7)
    start = {"weights": [0.25, 0.25, 0.5], "means": X[::50], "covs": [inputs.fitted(X)[1]] * 3}
    yield of_operation("one EM step on iris", loop, 2, Pure, "em-step", X=X, **start)

    (X, y, Q), loop = inputs.optdigits(), "a `math.dist` loop"
    yield of_operation(
        "5-NN on optdigits", loop, 10, Textbook, "knn", ties=60, X=X, y=y, Q=Q, k=5
    )._replace(arb=None)
    A, B = ([[a + rng.random() for a in row] for row in part] for part in (X, Q))
    yield of_operation(
        "5-NN on optdigits plus uniform noise", loop, 3, Textbook, "knn", X=A, y=y, Q=B, k=5
    )._replace(arb=None)
    train, test = paths = folder / "train.csv", folder / "test.csv"
    for path, lines in zip(paths, inputs.optdigits_lines(), strict=True):
        path.write_text("\n".join(lines))
    yield Race(
        "5-NN on optdigits, whole command",
        "a scikit-learn script",
        3,
        partial(errors, train, "--test", test, "--classifier", "knn", "--k", "5"),
        lambda: int(python("-c", KNN_SCRIPT, *paths)),
    )

    curve = range(1, 1001), 0.3, 0.2
    yield Race(
        "binomial Bayes error, d = 1 to 1,000",
        "`mpmath.betainc`",
        20,
        partial(binomial_error_curve, 1000, *curve[1:]),
        partial(Pure.binomial_errors, *curve),
        library=partial(Libraries.binomial_errors, *curve),
    )
    work, loop = "k-means on digits, k = 10", "a textbook float loop"
    yield of_operation(work, loop, 5, Textbook, "kmeans", X=Q, centres=Q[:10])


def row(entry):
    given = entry.ours, entry.theirs, entry.arb, entry.library
    routes = [partial(floats, route) for route in given if route]
    answer, *others = (route() for route in routes)
    if entry.library:
        close = numpy.isclose(others.pop(), answer, rtol=1e-9, atol=1e-12)
        assert sum(~close) <= entry.ties, entry.work
    assert all(other == answer for other in others), entry.work
    times = iter(race(*routes))
    ours, theirs, arb, library = (route and next(times) for route in given)
    beside = figure(ours / arb) if arb else "", ms(library) if library else ""
    return entry.work, ms(ours), entry.peer, *against(entry.target, theirs / ours), *beside


def check_row(operation):
    def check():
        assert hahmo.check(operation, SUBJECTS[operation][0], cases=CASES, seed=next(seeds))

    seeds = iter([1, 0])  # the first run only loads the checker, and shares no case with the second
    check()
    ours = seconds(check) / CASES
    ratio = against(2, seconds_a_case(operation) / ours)
    return f"`check {operation}`, a case", ms(ours), "Hypothesis and mpmath", *ratio, "", ""


def against(target, ratio):
    return figure(ratio) + (" (missed)" if ratio < target else ""), str(target)


def report(wanted):
    headings = "Work", "ms:", "Peer", "Faster by:", "Target:", "Time over Arb's:", "In floats, ms:"
    with TemporaryDirectory() as folder:
        rows = (row(x) for x in races(Path(folder)) if wanted(x.work))
        checks = (check_row(x) for x in SUBJECTS if wanted(f"check {x}"))
        print_table(headings, chain(rows, checks))
