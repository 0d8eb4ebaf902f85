import csv
import json
import os
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

import hahmo
from hahmo.crosscheck.memo import MAX_BYTES, Memo
from hahmo.crosscheck.reports.exports import as_csv, as_junit, report_names
from hahmo.crosscheck.reports.results import Result
from hahmo.crosscheck.reports.summary import counts
from hahmo.files import write_whole
from hahmo.testing import assert_agrees
from hahmo.text import shell_line

SOUND = "import math\ndef f(a, b):\n    return math.dist(a, b)\n"
SQUARED = "def f(a, b):\n    return sum((x - y) ** 2 for x, y in zip(a, b))\n"
RAISES = "def f(a, b):\n    raise ValueError('<&]]>\\x00\\x1b\\ud800\\uffff')\n"
HANGS = (
    "import os, time\ndef f(a, b):\n"
    "    open(__file__ + '.pid', 'w').write(f'{os.getpid()} {os.getppid()}')\n    time.sleep(99)\n"
)
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="looks into /proc")


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)
    return list(files)


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def expanded(a, b):
    return max(0, sum(x * x + y * y - 2 * x * y for x, y in zip(a, b, strict=True))) ** 0.5


def test_jobs_change_nothing_and_every_file_tells_the_same(hahmo_command, tmp_path):
    slow = "import time\ntime.sleep(0.3)\n" + SOUND
    names = write(tmp_path, {"Åsa.py": slow, "=1+1.py": SQUARED, "c.py": RAISES, "d.py": "("})
    words = ["check", "euclidean", *names, "--cases", 10, "--json"]
    files = ["--csv", "a.csv", "--junit", "a.xml", "--reports", "out"]
    one, three = hahmo_command(*words), hahmo_command(*words, "--jobs", 3, *files)
    assert (three.returncode, three.stderr, three.stdout) == (1, "", one.stdout)
    assert (tmp_path / "a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert [(r["subject"], r["verdict"], r["passes"]) for r in rows(tmp_path / "a.csv")] == [
        ("Åsa.py", "agrees", "yes"),
        ("'=1+1.py", "convention", "no"),
        ("c.py", "raises", "no"),
        ("d.py", "unloadable", "no"),
    ]
    suite = ElementTree.parse(tmp_path / "a.xml").find("testsuite")
    assert [[x.tag for x in case] for case in suite] == [[], ["failure"], ["error"], ["error"]]
    assert [suite.get(key) for key in ("tests", "failures", "errors")] == ["4", "1", "2"]
    assert "take the root" in (tmp_path / "out/1_1.py.txt").read_text("utf-8")
    assert len(list(tmp_path.rglob("*"))) == 4 + 3 + 4


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--csv no/a.csv", "cannot write no/a.csv"),
        ("--junit .", "is a folder"),
        ("--csv new/", "names no file"),
        ("--reports t.csv", "cannot write t.csv"),
        ("--reports no/where", "cannot write no/where"),
        ("--csv other.py", "will not write over"),
        ("--data t.csv --csv ./t.csv", "will not write over"),
        ("--command ./t.csv --junit t.csv", "will not write over"),
        ("--csv a --junit ./a", "will not write over"),
        ("--jobs 0", "jobs must be"),
        ("--known cancelation", "Did you mean cancellation?"),
        ("--known ridge --accept ridge", "cannot be both"),
        ("--label 1", "needs data"),
    ],
)
def test_refusals_come_before_the_work(hahmo_command, tmp_path, words, message):
    files = {"s.py": HANGS, "other.py": SOUND, "t.csv": "1,2\n3,5\n"}
    write(tmp_path, files)
    done = hahmo_command("check", "euclidean", "s.py", *words.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        with open(f"/proc/{pid}/stat") as file:
            return file.read().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def stuck_batch(folder, jobs):
    """A batch whose second subject is hanging, and the ids of that and of its checker."""
    names = write(folder, {"a.py": SOUND, "b.py": HANGS, "c.py": SQUARED, "d.py": HANGS})
    words = ["check", "euclidean", *names, "--cases=10", "--timeout=60", "--csv=a.csv"]
    batch = subprocess.Popen(
        [sys.executable, "-m", "hahmo", *words, f"--jobs={jobs}"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    marks = [folder / f"{name}.py.pid" for name in "bd"[:jobs]]
    soon(lambda: all(mark.exists() and mark.read_text() for mark in marks))
    return batch, [int(pid) for mark in marks for pid in mark.read_text().split()]


@on_linux
@pytest.mark.parametrize(("jobs", "finished"), [(1, ["a.py"]), (2, ["a.py", "c.py"])])
def test_ctrl_c_keeps_what_is_finished_and_leaves_no_process(tmp_path, jobs, finished):
    batch, pids = stuck_batch(tmp_path, jobs)
    os.killpg(batch.pid, signal.SIGINT)
    batch.wait(30)
    assert not any(map(is_running, pids))
    out, err = batch.communicate()
    assert batch.returncode == 130
    assert err == f"hahmo: interrupted after {len(finished)} of 4 subjects\n"
    assert [line.split()[2] for line in out.splitlines() if "euclidean" in line] == finished
    assert [row["subject"] for row in rows(tmp_path / "a.csv")] == finished


@on_linux
def test_a_killed_batch_leaves_no_process(tmp_path):
    batch, pids = stuck_batch(tmp_path, 2)
    batch.kill()
    soon(lambda: not any(map(is_running, pids)))
    assert batch.communicate()[1] == ""


@on_linux
def test_killed_workers_cost_only_their_subjects(tmp_path):
    batch, pids = stuck_batch(tmp_path, 2)
    for worker in pids[1::2]:
        os.kill(worker, signal.SIGKILL)
    batch.communicate(timeout=30)
    verdicts = [row["verdict"] for row in rows(tmp_path / "a.csv")]
    assert verdicts == ["agrees", "unloadable", "convention", "unloadable"]


def test_a_known_fault_passes_until_it_is_gone(hahmo_command, tmp_path):
    words = ["check", "euclidean", "s.py", "--known", "squared-distance", "--cases", 10]
    for text, status, verdict, gone, tag in [
        (SQUARED, 0, "convention", [], "skipped"),
        (SOUND, 1, "agrees", ["squared-distance"], "failure"),
    ]:
        write(tmp_path, {"s.py": text})
        done = hahmo_command(*words, "--json", "--junit", "a.xml")
        [result] = json.loads(done.stdout)["results"]
        assert (done.returncode, result["verdict"], result["gone"]) == (status, verdict, gone)
        assert "--known squared-distance" in result["replay"]
        assert ElementTree.parse(tmp_path / "a.xml").find("*/testcase/*").tag == tag


def test_a_known_fault_hides_no_other():
    assert_agrees("euclidean", expanded, known="cancellation")
    with pytest.raises(AssertionError, match="the known fault overflow was not found"):
        assert_agrees("euclidean", expanded, known=["cancellation", "overflow"])
    result = hahmo.check("euclidean", lambda a, b: expanded(a, b) ** 2, known=["cancellation"])
    assert (bool(result), result.gone) == (False, [])
    assert [finding.cause for finding in result.new_findings] == ["squared-distance"]


def test_text_stays_text_in_results_of_mixed_operations():
    texts = ["=A1", "+1", "-1", "@x", " =A1", "\t=A1", "a;=A1", 'a",=A1\r\n=A1', "\0\ud800\uffff<&"]
    results = [Result(["mean", "qda"][i % 2], x, x, error=x) for i, x in enumerate(texts)]
    lines = as_csv(results)[1:].encode().decode().splitlines()
    assert len(lines) == 1 + len(texts)
    for delimiter in ",;":
        cells = [cell for row in csv.reader(lines, delimiter=delimiter) for cell in row]
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)
    suites = ElementTree.fromstring(as_junit(results).encode())
    assert [(x.get("name"), x.get("errors")) for x in suites] == [("mean", "5"), ("qda", "4")]
    assert counts(results).split() == ["0", "of", "9", "pass", "9", "unloadable"]


def test_reports_have_names_of_their_own():
    names = report_names(["../a/f.m", "a_f.m", "A/F.m", "..", "ä" * 300])
    assert names[:4] == ["a_f.m.txt", "a_f.m-2.txt", "A_F.m-3.txt", "subject.txt"]
    assert len(names[4].encode()) < 256


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    resource = pytest.importorskip("resource")
    write_whole(path := tmp_path / "a.txt", "old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, limits[1]))
    try:
        with pytest.raises(OSError, match=r"cannot write .*a\.txt"):
            write_whole(path, "new" * 10)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_memo_keeps_what_is_asked_for_and_no_more_than_fits():
    memo = Memo()
    for i in range(40):
        assert memo.judge("q", {"x": 1}, lambda i=i: i) == 0
        memo.judge(i, {"x": bytes(MAX_BYTES // 10)}, list)
    assert len(memo.judges) <= 11


def test_a_replay_command_keeps_its_quotes_in_csv():
    replay = shell_line(["hahmo", "check", "mean", "a;=b;=.py"])
    [row] = csv.DictReader(as_csv([Result("mean", "a", replay)]).splitlines())
    assert row["replay"] == replay
