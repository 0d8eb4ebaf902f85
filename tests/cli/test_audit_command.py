"""`hahmo audit`, with nothing but Python. For the real libraries, see peers/test_audit.py."""

import csv
import json
import os
import platform
import shlex
import venv
from collections import Counter

import pytest

from hahmo.crosscheck.audit.bindings import IS, LIBRARIES, packages_of
from hahmo.crosscheck.cases.generated import cases, families_of
from hahmo.crosscheck.naming.causes import CAUSES
from hahmo.crosscheck.operations import OPERATIONS


@pytest.fixture
def bare_python(tmp_path, monkeypatch):
    """An interpreter with no packages, on a machine with no R or Octave."""
    venv.create(tmp_path / "bare", symlinks=os.name != "nt")
    monkeypatch.setenv("PATH", "")
    return tmp_path / "bare" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def test_by_default_it_audits_what_is_installed_and_says_what_is_not(hahmo_command, bare_python):
    ran = hahmo_command("audit", "--python", bare_python, "--operation", "covariance")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.splitlines()[2].split() == [
        *("Python", platform.python_version(), "variance", "covariance"),
        *("agrees", "under", "its", "n-minus-1"),
    ]
    assert "3 of 3 agree\n" in ran.stdout
    for name in ("NumPy", "SciPy", "scikit-learn", "R", "Octave"):
        assert f"Not installed: {name}. Install " in ran.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sklearn", "pip install scikit-learn"),
        ("statistics r", "apt install r-base-core"),
        ("scikit", "Choose from: statistics, numpy"),
        ("statistics --operation knn", "none of these libraries offers knn"),
        ("--operation covarience", "Did you mean covariance?"),
        ("--cases 0", "cases must be"),
        ("--jobs 0", "jobs must be"),
        ("--python nowhere", "there is no program nowhere"),
    ],
)
def test_bad_input_is_refused(hahmo_command, bare_python, words, message):
    ran = hahmo_command("audit", "--python", bare_python, *words.split())
    assert (ran.returncode, ran.stdout) == (2, "")
    assert message in ran.stderr


def test_json_and_csv_are_as_for_check_and_a_replay_repeats_them(hahmo_command, tmp_path):
    words = ["audit", "statistics", "--operation", "mean", "--seed", 3, "--cases", 20, "--json"]
    document = json.loads(hahmo_command(*words, "--jobs", 2, "--csv", "out.csv").stdout)
    assert (document["format"], document["seed"], document["missing"]) == (1, 3, [])
    first, second = document["results"]
    assert (first["subject"], second["function"]) == ("statistics:mean", "fmean")
    assert (first["verdict"], first["cases"]["plain"]["run"]) == ("agrees", 8)
    assert json.loads(hahmo_command(*shlex.split(first["replay"])[1:], "--json").stdout) == document
    rows = csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert [row["passes"] for row in rows] == ["yes", "yes"]


@pytest.mark.parametrize("library", LIBRARIES)
def test_bindings_name_only_what_the_checker_knows(library):
    bindings = [binding for package in packages_of(library) for binding in package.bindings]
    assert set(Counter((b.function, b.operation) for b in bindings).values()) == {1}
    for binding in bindings:
        assert {*binding.without} <= {*families_of(OPERATIONS[binding.operation]), *IS}
        assert all(s.gives or s.cause in CAUSES for s in binding.documented)


def test_a_binding_keeps_to_its_domain_and_its_versions():
    [package] = packages_of("statistics")
    binding = next(b for b in package.bindings if b.function == "variance")
    domain = binding.domain(OPERATIONS["covariance"])
    shapes = {(len(X) > 1, len(X[0])) for _, case in cases(domain, 0, 60) for X in case.values()}
    assert shapes == {(True, 1)}
    assert domain.is_valid({"X": [[1.0], [2.0]]})
    assert not domain.is_valid({"X": [[1.0]]})

    assert "kde" not in {b.function for b in package.bindings_at("3.9.20")}
    assert "kde" in {b.function for b in package.bindings_at("3.13.0")}
    [package] = packages_of("sklearn")
    for version, is_documented in ("1.8.0", False), ("1.10.0", True):
        [linear] = (b for b in package.bindings_at(version) if b.function == "LinearRegression")
        assert bool(linear.documented) == is_documented
