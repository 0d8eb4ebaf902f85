"""The checker on other people's styles of code, in four languages.

By default, only on some plain Python. HAHMO_SEEDS=N runs the whole corpus on N seeds.
"""

import csv
import os
from importlib import import_module
from pathlib import Path

import pytest

import hahmo
from hahmo.crosscheck import shrink
from hahmo.crosscheck.arguments import size

CORPUS = Path(__file__).parents[1] / "corpus"
IS_WHOLE = "HAHMO_SEEDS" in os.environ
SEEDS = range(int(os.environ.get("HAHMO_SEEDS", 1)))

# These fail only where respectable code may: on squares past 1e308, or by refusing a covariance
# whose features are some 1e5 or more apart in units.
NEED_EXTREME = {"euclidean_squares", "logpdf_scipy_default", "outlier_score"}


def files():
    with open(CORPUS / "subjects.tsv", encoding="utf-8") as listing:
        for row in csv.DictReader(listing, delimiter="\t"):
            if IS_WHOLE or row["subject"].startswith("python/plain_d"):
                name = row["subject"].rpartition("/")[2].rpartition(":")[2]
                yield row["operation"], str(CORPUS / row["subject"]), name, row["causes"].split()


def functions():
    with_peers = ["sound_numpy", "sound_common", "faulty_numpy", "faulty_plain"] if IS_WHOLE else []
    for module in (import_module(f"corpus.{name}") for name in ["sound_plain", *with_peers]):
        for operation, subject, *cause in getattr(module, "SOUND", None) or module.FAULTY:
            yield operation, subject, subject.__name__, [x or "unknown" for x in cause]


def entries(*, faulty):
    rows = [row for row in (*files(), *functions()) if bool(row[3]) == faulty]
    return [pytest.param(*row, id=f"{row[0]}-{row[2]}") for row in rows]


@pytest.mark.parametrize(("operation", "subject", "name", "causes"), entries(faulty=False))
def test_sound_code_raises_no_alarm(operation, subject, name, causes):
    for seed in SEEDS:
        result = hahmo.check(operation, subject, seed=seed)
        assert result.verdict == "agrees", str(result)
        assert result.cases["plain"].undecided == 0
        assert result.cases["hard"].undecided <= 15


@pytest.mark.parametrize(("operation", "subject", "name", "causes"), entries(faulty=True))
def test_faulty_code_is_caught_named_and_shrunk(operation, subject, name, causes, monkeypatch):
    for seed in SEEDS:
        result = hahmo.check(operation, subject, seed=seed, extreme=name in NEED_EXTREME)
        named = {finding.cause for finding in result.findings} - {None}
        assert (result.cause or "unknown") in causes and not result, str(result)
        if isinstance(subject, str):  # these list every cause that applies, the fault first
            faults = {"underflow", "overflow"} if "flow" in causes[0] else {causes[0]}
            assert named <= set(causes) and (named & faults or causes == ["unknown"]), str(result)
        assert seed or size(result.counterexample.arguments) <= 70, str(result)
        monkeypatch.setattr(shrink, "MAX_TRIES", 0)  # it takes most of the time, and names nothing
