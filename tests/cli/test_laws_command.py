import json
import os
import shlex
import signal
import subprocess
import sys
import time

import pytest

from hahmo.cli import main

SQUARED = "def f(a, b):\n    return sum((u - v) ** 2 for u, v in zip(a, b))\n"
STALLS = """import math, os, pathlib, time
def f(a, b):
    if len(a) == 1:
        pathlib.Path(__file__).with_name("pid").write_text(str(os.getpid()))
        time.sleep(60)
    return math.dist(a, b)
"""


@pytest.fixture
def laws(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main(["laws", *words]), *capsys.readouterr())


def test_a_failure_has_a_replay_line_that_repeats_it(laws, tmp_path):
    (tmp_path / "my code.py").write_text(SQUARED)
    status, out, _ = laws("--on", "my code.py", "--cases", "9", "--seed", "-3")
    assert status == 1
    assert "NOT RUN  em-monotone: it needs" in out
    assert out.endswith("1 law run: 0 held, 1 failed (metric-axioms).\n")
    report, _, replay = out.partition("\nNOT RUN")[0].partition("  Replay: ")
    assert laws(*shlex.split(replay)[2:])[1].startswith(report)


def test_jobs_change_nothing_and_no_file_is_left(laws, tmp_path):
    words = ["shift-invariance", "metric-axioms", "--on", "math:dist", "--cases", "3", "--json"]
    status, out, err = laws(*words)
    assert (status, out, err) == laws(*words, "--jobs", "2") == (0, out, "")
    results = [[*result.values()][:4] for result in json.loads(out)["results"]]
    assert results == [[id, "holds", 3, None] for id in words[:2]]
    assert list(tmp_path.iterdir()) == []


def test_a_law_that_hangs_or_cannot_apply_is_not_judged(laws, tmp_path):
    (tmp_path / "mine.py").write_text(STALLS)
    words = ["metric-axioms", "em-monotone", "--on", "mine.py", "--timeout", "1", "--json"]
    status, out, err = laws(*words)
    assert (status, json.loads(out)["results"]) == (2, [])
    assert [entry["law"] for entry in json.loads(out)["not_run"]] == words[:2]
    assert "metric-axioms cannot be judged: it hangs" in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("5.4", "no claim, but of the kind formula"),
        ("cover-hard", "Did you mean cover-hart"),
        ("--jobs 0", "jobs must be"),
        ("--cases 0", "cases must be"),
        ("--call f(X)", "add --on"),
        ("--on missing.py", "there is no file missing.py"),
    ],
)
def test_bad_input(laws, words, message):
    status, out, err = laws(*words.split())
    assert (status, out, message in err) == (2, "", True)


def test_a_claim_without_a_law(laws, monkeypatch):
    monkeypatch.setattr("hahmo.cli.laws.laws", dict)
    assert "it has no law" in laws("thm-5")[2]


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_ends_the_workers_and_the_subject(tmp_path):
    (tmp_path / "mine.py").write_text(STALLS)
    words = ["-m", "hahmo", "laws", "--on", "mine.py", "--jobs", "2", "--timeout", "50"]
    with subprocess.Popen(
        [sys.executable, *words],
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as at a terminal
    ) as process:
        while not (tmp_path / "pid").exists() or not (tmp_path / "pid").read_text():
            assert process.poll() is None
            time.sleep(0.05)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 130)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.py", "pid"]


@pytest.mark.skipif(os.name != "posix", reason="kills a process")
def test_a_killed_worker_costs_only_its_law(tmp_path):
    (tmp_path / "mine.py").write_text(STALLS.replace("getpid", "getppid"))
    words = ["laws", "metric-axioms", "--on", "mine.py", "--jobs", "2", "--timeout", "50"]
    with subprocess.Popen(
        [sys.executable, "-m", "hahmo", *words], cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as process:
        while not (tmp_path / "pid").exists() or not (tmp_path / "pid").read_text():
            assert process.poll() is None
            time.sleep(0.05)
        os.kill(int((tmp_path / "pid").read_text()), signal.SIGKILL)
        error = process.communicate(timeout=30)[1]
    assert error == "hahmo: metric-axioms cannot be judged: the process that ran it ended\n"
    assert process.returncode == 2


def test_help_loads_no_hypothesis_and_testing_no_pytest():
    code = """import contextlib, sys, hahmo, hahmo.cli, hahmo.testing
with contextlib.suppress(SystemExit): hahmo.cli.main(["--help"])
assert not {"hypothesis", "pytest"} & set(sys.modules)"""
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
