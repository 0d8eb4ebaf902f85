"""The audit against the real libraries: its bindings, their quotations, and the faults it finds."""

import inspect
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from fractions import Fraction
from functools import cache
from importlib.util import find_spec
from pkgutil import resolve_name

import pytest
from mpmath import mp, mpf

from hahmo.crosscheck.arguments import leaves
from hahmo.crosscheck.audit.auditor import Auditor
from hahmo.crosscheck.audit.bindings import LIBRARIES, packages_of
from hahmo.crosscheck.calling.layouts import set_up
from hahmo.crosscheck.cases.generated import plain_cases
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.crosscheck.subjects import open_subject

PROGRAMS = {"r": ["Rscript", "-e"], "octave": ["octave-cli", "--norc", "--quiet", "--eval"]}


@cache
def auditor(library):
    if library not in PROGRAMS:
        pytest.importorskip("sklearn" if library == "statistics" else library)
    elif not find_spec("sklearn"):
        pytest.skip("runs with the other peers")
    elif not shutil.which(PROGRAMS[library][0]) and not os.environ.get("HAHMO_ALL_LANGUAGES"):
        pytest.skip(f"needs {PROGRAMS[library][0]}")
    return Auditor([library])


def run(library, program):
    words = PROGRAMS.get(library, [sys.executable, "-c"])
    return subprocess.run([*words, program], capture_output=True, encoding="utf-8")


@pytest.mark.parametrize("library", LIBRARIES)
def test_each_binding_does_its_operation_under_just_the_conventions_it_declares(library):
    for name, (_, _, binding) in auditor(library).tasks.items():
        operation = binding.domain(OPERATIONS[binding.operation])
        target = binding.subject if library in PROGRAMS else resolve_name(binding.subject)
        with closing(open_subject(target, timeout=60)) as subject:
            subject.load()
            bench = set_up(operation, subject, binding.call, 0)
            trials = list(bench.trials(plain_cases(operation, 0, 3)))
        causes = [s.cause for s in binding.documented if operation.is_convention(s.cause)]
        causes += ["n-minus-1"] * ("e1071" in name)  # which it does not document
        slips = {cause: operation.causes[cause][0] for cause in causes}
        if "ridge" in slips:
            is_relative = "GaussianNB" in name
            form = "1e-9 (greatest variance of the sample)" if is_relative else "1e-6"
            slips["ridge"] = next(f for f in operation.causes["ridge"] if f[0] == f"cov + {form} I")
        assert all(trial.agrees(slips) for trial in trials), name


def documentation(library, subject):
    name = subject.partition(":")[2]
    if library == "octave":
        return run(library, f"pkg load statistics; help {name}").stdout
    if library == "r":
        package, _, topic = name.rpartition("::")
        page = f"utils:::.getHelpFile(help('{topic}', package = '{package or 'stats'}'))"
        return run(library, f"tools::Rd2txt({page})").stdout
    return inspect.getdoc(resolve_name(subject))


@pytest.mark.parametrize("library", LIBRARIES)
def test_the_quoted_words_are_in_the_installed_documentation(library):
    bindings = [task.binding for task in auditor(library).tasks.values()]
    said = {(b.subject, statement.says) for b in bindings for statement in b.documented}
    pages = {subject: documentation(library, subject) for subject in dict(said)}
    assert said
    for subject, words in said:
        assert words in " ".join(pages[subject].split()), subject


# The true values, by routes that share nothing with hahmo.


def distance(a, b, p=2):
    return sum(abs(mpf(u) - v) ** p for u, v in zip(a, b, strict=True)) ** (mpf(1) / p)


def moments(values, less=0):
    mean = sum(map(Fraction, values)) / len(values)
    variance = sum((Fraction(v) - mean) ** 2 for v in values) / (len(values) - less)
    return [mpf(x.numerator) / x.denominator for x in (mean, variance)]


def by_class(X, y):
    return [[x for x, label in zip(X, y, strict=True) if label == c] for c in sorted(set(y))]


def nearest_neighbours(X, y, Q, k):
    rows = list(zip(X, y, strict=True))
    votes = [[c for _, c in sorted(rows, key=lambda row: distance(row[0], q))[:k]] for q in Q]
    return [max(labels, key=labels.count) for labels in votes]


def nearest_mean(X, y, Q):
    means = [[moments(v)[0] for v in zip(*rows, strict=True)] for rows in by_class(X, y)]
    return nearest_neighbours(means, range(len(means)), Q, 1)


def mixture_variance(X):
    return moments([x for [x] in X])[1] + mpf("1e-6")


def least_squares(A, b):
    A, b = mp.matrix(A), mp.matrix(b)
    return list(mp.lu_solve(A.T * A, A.T * b))


def gaussian_posterior(x, means, covs, priors):
    joint = []
    for mean, cov, prior in zip(means, map(mp.matrix, covs), priors, strict=True):
        v = mp.matrix(x) - mp.matrix(mean)
        joint.append(prior * mp.exp(-(v.T * cov**-1 * v)[0] / 2) / mp.sqrt(mp.det(cov)))
    return [p / sum(joint) for p in joint]


def fitted(kind, X, y, Q):
    """Posteriors: pooled, or with each class's own covariance, or its variances over n - 1."""
    classes = by_class(X, y)
    means = [[moments(v)[0] for v in zip(*rows, strict=True)] for rows in classes]
    gaps = [mp.matrix(r) - mp.matrix([m] * len(r)) for r, m in zip(classes, means, strict=True)]
    covs = {
        "pooled": lambda _: sum(D.T * D for D in gaps) / len(X),
        "own": lambda D: D.T * D / D.rows,
        "naive": lambda D: mp.diag([(D.T * D)[j, j] / (D.rows - 1) for j in range(D.cols)]),
    }[kind]
    return [gaussian_posterior(q, means, map(covs, gaps), map(len, classes)) for q in Q]


def posteriors(kind):
    return lambda X, y, Q: fitted(kind, X, y, Q)


def log_posteriors(X, y, Q):
    return [list(map(mp.log, row)) for row in fitted("pooled", X, y, Q)]


# A check, the versions in which its fault is known to be live, the cause, and the truth.
FAULTS = [
    ("numpy norm minkowski", r"2\.4", "underflow", distance),
    ("scipy cdist minkowski", r"1\.17", "overflow", distance),
    ("sklearn LinearRegression least-squares", r"1\.9", "depends-on-units", least_squares),
    ("sklearn KNeighborsClassifier, brute knn", r"1\.9", "cancellation", nearest_neighbours),
    ("sklearn GaussianMixture, diag covariance", r"1\.9", "cancellation", mixture_variance),
    ("sklearn NearestCentroid nearest-mean", r"1\.9", "cancellation", nearest_mean),
    ("sklearn euclidean_distances euclidean", r"1\.9", "cancellation", distance),
    ("sklearn LinearDiscriminantAnalysis lda-log-posterior", r"1\.9", None, log_posteriors),
    (
        "sklearn LinearDiscriminantAnalysis, lsqr lda-posterior",
        r"1\.9",
        "depends-on-units",
        posteriors("pooled"),
    ),
    (
        "sklearn QuadraticDiscriminantAnalysis qda-posterior",
        r"1\.9",
        "depends-on-units",
        posteriors("own"),
    ),
    ("r dist minkowski", r"4\.2", "overflow", distance),
    ("r class::knn knn", r"7\.3-21", None, nearest_neighbours),
    ("r e1071::naiveBayes naive-bayes-posterior", r"1\.7-13", "underflow", posteriors("naive")),
    ("octave ols least-squares", r"7\.3", "ill-conditioning", least_squares),
    ("octave pdist2 euclidean", r"1\.5\.3", "cancellation", distance),
    ("octave gmdistribution gaussian-posterior", r"1\.5\.3", "underflow", gaussian_posterior),
]

NUMBER = r"(?i)-?(?:\d+\.?\d*(?:e[-+]?\d+)?|inf|nan)"


def printed_numbers(text):
    """What an interpreter shows, less R's indices and levels."""
    return list(map(float, re.findall(NUMBER, re.sub(r"\[\d*,?\d+,?\] |Levels:.*", "", text))))


@pytest.mark.parametrize(("name", "versions", "cause", "truth"), FAULTS, ids=[f[0] for f in FAULTS])
def test_a_live_fault_is_found_and_its_reproducer_departs_from_the_truth(
    name, versions, cause, truth
):
    library = name.split()[0]
    task = auditor(library).tasks.get(name)
    if not task or not re.match(rf"{versions}\b", task.version):
        pytest.skip("the fault is not known to be in this version")
    finding = next(f for f in auditor(library).check(name).findings if cause in (f.cause, None))
    example = finding.counterexample
    with mp.workdps(60):
        true = [float(x) for x in leaves([truth(**example.arguments)])]
    assert list(leaves([example.expected])) == pytest.approx(true, rel=1e-14, abs=1e-40)

    assert "hahmo" not in finding.reproducer
    ran = run(library, finding.reproducer)
    if example.error:
        assert example.error[:60] in ran.stderr
        return
    assert ran.returncode == 0, ran.stderr
    got = [x - (example.first_label or 0) for x in printed_numbers(ran.stdout)[-len(true) :]]
    assert got == pytest.approx(list(leaves([example.got])), rel=1e-13, abs=0, nan_ok=True)
    assert got != pytest.approx(true, rel=1e-12, abs=0)


def test_the_command_tells_a_documented_limit_from_a_fault(hahmo_command):
    version = auditor("octave").tasks["octave pdist2 euclidean"].version
    if version != "1.5.3" or not packages_of("sklearn")[0].installed_version().startswith("1.9."):
        pytest.skip("the faults are not known to be in these versions")
    ran = hahmo_command("audit", "sklearn", "octave", "--operation", "euclidean", "--json")
    found = {r["function"]: r["findings"] for r in json.loads(ran.stdout)["results"]}
    assert ran.returncode == 1
    assert "catastrophic cancellation" in found["euclidean_distances"][0]["documented"]
    assert found["pdist2"][0]["documented"] is None
    assert found["pdist"] == []
