"""Wherever output goes and whatever it quotes, there is no traceback and text stays text."""

import csv
import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from xml.etree import ElementTree

import pytest

from hahmo.cli.progress import ticking
from hahmo.text import shell_line

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and any file name")

FILES = {
    "työ.py": "import math\ndef f(a, b):\n    return math.dist(a, b)\n",
    "t.csv": 'x,label\n1,työ\n2,työ\n8,"\x1b[2J"\n9,"\x1b[2J"\n',
}
COMMANDS = [
    "check euclidean työ.py --cases 2",
    "compute confusion-matrix true=[1] predicted=[2]",
    "evaluate t.csv --classifier nearest-mean",
    "laws cover-hart --cases 1",
    "vectors työ euclidean --cases 2",
    "explain 4.14",
    "demo",
]
ODD = "a\nb\x1b[2J'\"$(x)\\n\udcff ä"


@pytest.fixture
def run(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, "utf-8")
    unset = ("PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE")
    environment = {key: value for key, value in os.environ.items() if key not in unset}

    def run(*words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, closing=(), **settings):
        return subprocess.run(
            [sys.executable, "-m", "hahmo", *words],
            stdout=stdout,
            stderr=stderr,
            cwd=tmp_path,
            env=environment | settings,
            preexec_fn=lambda: list(map(os.close, closing)),
        )

    return run


@pytest.mark.parametrize("command", [*COMMANDS[:-1], "--help"])
def test_a_full_disk(run, command):
    with open("/dev/full", "w") as full:
        done = run(*command.split(), stdout=full)
    assert done.returncode == 2
    assert done.stderr == b"hahmo: [Errno 28] No space left on device\n"


@pytest.mark.parametrize("command", [COMMANDS[1], "compute nothing", "nothing"])
def test_a_full_disk_for_errors_too(run, command):
    with open("/dev/full", "w") as full:
        assert run(*command.split(), stdout=full, stderr=full).returncode == 2


@pytest.mark.parametrize("command", [*COMMANDS[:2], "explain"])
def test_a_closed_pipe(run, command):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe:
        done = run(*command.split(), stdout=pipe)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("command", [COMMANDS[0], COMMANDS[3], "compute mean"])
def test_closed_streams(run, command):
    assert run(*command.split(), closing=(0, 1, 2)).returncode == 0


@pytest.mark.parametrize("command", COMMANDS)
def test_a_narrow_ascii_terminal_and_nothing_left_behind(run, command, tmp_path):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (3, 5))
    done = run(*command.split(), stderr=terminal, PYTHONIOENCODING="ascii", COLUMNS="5")
    os.close(terminal)
    shown = b""
    with open(screen, "rb", buffering=0) as file, suppress(OSError):  # which marks the end
        while part := file.read(4096):
            shown += part
    assert (done.returncode, b"Traceback" in shown) == (0, False)
    assert done.stdout.decode("ascii").replace("\n", "").isprintable()
    assert {path.name for path in tmp_path.iterdir()} - {"työ"} == set(FILES)


def test_names_and_messages_stay_text(run, tmp_path):
    (tmp_path / f"{ODD}.py").write_text(f"def f(a, b):\n    raise ValueError({ODD!r})\n", "utf-8")
    words = ["check", "euclidean", f"{ODD}.py", "työ.py", "--cases=2", "--full"]
    done = run(*words, "--csv=a.csv", "--junit=a.xml", "--reports=out")
    assert (done.returncode, done.stderr) == (1, b"")
    files = [tmp_path / "a.csv", tmp_path / "a.xml", *(tmp_path / "out").iterdir()]
    refusals = [run("explain", "4.14", ODD), run("evaluate", ODD), run("compute", ODD)]
    texts = [done.stdout, *(x.read_bytes() for x in files), *(x.stderr for x in refusals)]
    for text in texts:
        assert "".join(text.decode("utf-8-sig").splitlines()).isprintable()
    spelled = "a\\nb\\x1b[2J'\"$(x)\\n\\udcff ä.py"
    assert next(csv.DictReader(files[0].read_text("utf-8-sig").splitlines()))["subject"] == spelled
    assert ElementTree.parse(files[1]).find("*/testcase").get("name") == spelled


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_a_shell_reads_a_line_back_as_its_words():
    words = [ODD, "it's työ", "", "\t1", "\N{RIGHT-TO-LEFT OVERRIDE}"]
    line = shell_line(["printf", "%s\\0", *words])
    assert line.isprintable()
    printed = subprocess.check_output(["bash", "-c", line])
    assert list(map(os.fsdecode, printed.split(b"\0")[:-1])) == words


def test_a_command_leaves_no_bytecode(run, tmp_path):
    (tmp_path / "serve.py").write_text(
        "import json, sys, työ\nfor line in sys.stdin:\n"
        "    print(json.dumps({'result': työ.f(**json.loads(line))}), flush=True)\n",
        "utf-8",
    )
    command = shell_line([sys.executable, "serve.py"])
    done = run("check", "euclidean", "--command", command, "--cases=2", "--json")
    assert json.loads(done.stdout)["results"][0]["verdict"] == "agrees"
    assert not (tmp_path / "__pycache__").exists()


def test_long_work_shows_its_time_at_a_terminal(monkeypatch):
    screen, terminal = os.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "w") as stream:
        monkeypatch.setattr(sys, "stderr", stream)
        with ticking():
            assert shown.read(10) == b"\rworking: "


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_replay_of_an_odd_name_works(run, tmp_path):
    (tmp_path / f"{ODD}.py").write_text("def f(a, b):\n    return -1\n")
    report = run("check", "euclidean", f"{ODD}.py", "--cases=2").stdout
    replay = report.decode().splitlines()[-1].removeprefix("Replay   ")
    line = f"{shell_line([sys.executable, '-m'])} {replay}"
    assert subprocess.run(["bash", "-c", line], cwd=tmp_path, capture_output=True).stdout == report


def test_a_module_leaves_no_bytecode(run, tmp_path):
    assert run("check", "euclidean", "työ:f", "--cases=2").returncode == 0
    assert not (tmp_path / "__pycache__").exists()
