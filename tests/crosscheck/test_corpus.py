"""The checker on other people's styles of code, in four languages.

By default, only on some plain Python. HAHMO_SEEDS=N runs the whole corpus on N seeds.
"""

import csv
import os
from functools import lru_cache
from importlib import import_module
from pathlib import Path

import pytest

from hahmo.crosscheck.arguments import size
from hahmo.crosscheck.checker import Checker
from hahmo.crosscheck.naming import shrink

CORPUS = Path(__file__).parents[1] / "corpus"
IS_WHOLE = "HAHMO_SEEDS" in os.environ
SEEDS = range(int(os.environ.get("HAHMO_SEEDS", 1)))

# These fail only where respectable code may: on squares past 1e308, or by refusing a covariance
# whose features are some 1e5 or more apart in units.
NEED_EXTREME = {"euclidean_squares", "logpdf_scipy_default", "outlier_score"}


def files():
    with open(CORPUS / "subjects.tsv", encoding="utf-8") as listing:
        for row in csv.DictReader(listing, delimiter="\t"):
            if IS_WHOLE or row["subject"].startswith("python/plain_density"):
                name = row["subject"].rpartition("/")[2].rpartition(":")[2]
                yield row["operation"], str(CORPUS / row["subject"]), name, row["causes"].split()


def functions():
    more = ["sound_numpy", "sound_common", "faulty_numpy", "faulty_plain"] if IS_WHOLE else []
    for name in ["sound_plain", "variations", *more]:
        listings = vars(import_module(f"corpus.{name}"))
        for operation, subject, *cause in listings.get("SOUND", []) + listings.get("FAULTY", []):
            yield operation, subject, subject.__name__, [x or "unknown" for x in cause]


def entries():
    rows = sorted([*files(), *functions()], key=lambda row: row[0])
    return [pytest.param(*row, id=f"{row[0]}-{row[2]}") for row in rows]


@lru_cache(maxsize=len(SEEDS))
def checker(operation, seed, extreme):
    """The subjects of an operation come in a run, and share its cases and true answers."""
    return Checker(operation, seed=seed, extreme=extreme)


@pytest.mark.parametrize(("operation", "subject", "name", "causes"), entries())
def test_no_false_alarm_no_miss_and_no_wrong_name(operation, subject, name, causes, monkeypatch):
    for seed in SEEDS:
        result = checker(operation, seed, name in NEED_EXTREME).check(subject)
        monkeypatch.setattr(shrink, "MAX_TRIES", 0)  # it takes most of the time, and names nothing
        if not causes:
            assert result.verdict == "agrees", str(result)
            assert (result.cases["plain"].undecided, result.cases["hard"].undecided) <= (0, 20)
            continue
        named = {finding.cause for finding in result.findings} - {None}
        assert (result.cause or "unknown") in causes and not result, str(result)
        if isinstance(subject, str):  # these list every cause that applies, the fault first
            faults = {"underflow", "overflow"} if "flow" in causes[0] else {causes[0]}
            assert named <= set(causes) and (named & faults or causes == ["unknown"]), str(result)
        assert seed or size(result.counterexample.arguments) <= 80, str(result)
