"""Files as people write them, libraries, commands and other environments."""

import subprocess
import sys
import venv
from pathlib import Path

import pytest

import hahmo
from hahmo.companion.stubs import stub
from hahmo.crosscheck.answers import ANSWERS
from hahmo.crosscheck.subjects import Unloadable
from hahmo.crosscheck.worker import Layout

ODD = 'it\'s "my" työ'
TWICE = "function y = twice(x)\n  y = 2 * x;\nend\n"

# In each, the first file is the subject, and doubles its argument.
FILES = {
    "a function file with subfunctions": {
        f"{ODD}/top.m": "% p\xe4\xe4\r\nfunction y = other(x)\r\ny = sub(x);\r\n"
        "function y = sub(x)\r\ny = twice(x);\r\n".encode("latin-1"),
        f"{ODD}/twice.m": TWICE,
    },
    "a function file with an odd name": {f"{ODD}.m": "\ufeff" + TWICE},
    "a script with work and plots": {
        "lab.m": "clear all; close all;\naddpath('lib');\nload data.txt\nplot(mine(1));\n"
        "%{\nfunction y = old(x)\n%}\nfunction y = ...\n mine(x)\n"
        "  clear functions; figure; plot(x); y = twice(x);\nend\nexit(1)\n",
        "lib/twice.m": TWICE,
    },
    "a script with a global": {
        "lab.m": "1;\nglobal K\nK = 2;\nfunction y = mine(x)\n global K\n y = K * x;\nend\n"
    },
    "a subfunction": {"lab.m": "function lab\n  twice(1)\nend\n" + TWICE},
    "an R script with work and plots": {
        f"{ODD}/lab.r": "\ufeffrm(list = ls())\nsource('helper.R')\nd <- read.csv('none.csv')\n"
        "K = 2\nplot(1:3)\nmine = function(x) { plot(x); times(K, x) }\nquit()\n",
        f"{ODD}/helper.R": "times <- function(a, b) a * b\n",
    },
    "an R file in Latin-1": {"a.R": "f <- function(x) { 'ä'; 2 * x } # ö\n".encode("latin-1")},
    "a module": {
        f"{ODD}/a #1.js": "import { K } from './k.js';\nconst unused = () => 0;\n"
        "export default async function (x) { return K * x; }\n",
        f"{ODD}/k.js": "export const K = 2;\n",
    },
    "a CommonJS file": {
        "a.js": "const K = require('./k.js');\nmodule.exports = { mine: x => K * x };\n"
        "if (require.main === module) process.exit(1);\n",
        "k.js": "module.exports = 2;\n",
    },
    "a script that exports nothing": {"a.js": "const K = 2;\nfunction mine(x) { return K * x }"},
    "a module that exports nothing": {"a.mjs": "const mine = x => 2 * x;\nconsole.log(mine(1));"},
}


@pytest.mark.parametrize("files", FILES.values(), ids=FILES)
def test_a_plain_file_loads_and_leaves_nothing(files, write, loaded):
    first, *_ = [write(*file) for file in files.items()]
    before = sorted(Path().rglob("*"))
    outcome = loaded(first).call(Layout("f(x)", False, None), {"x": [1.5]})
    assert (outcome.message, outcome.value) == ("", 3)
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize(
    ("name", "text", "choice", "message"),
    [
        ("a.m", "1;\n" + TWICE + TWICE.replace("twice", "g"), "", "one of twice, g"),
        ("a.m", "x = 1\n", "", "it defines none"),
        ("a.m", "function y = a(x)\n y = (;\nend\n", "", "parse error"),
        ("a.m", TWICE, ":cov", "no function cov"),
        ("a.R", "f <- function(x) x\ng <- function(x) x", "", "one of f, g"),
        ("a.R", "f <- function(x) x", ":cov", "no function cov"),
        ("a.R", "f <- function(x) {", "", "unexpected end of input"),
        ("a.R", "library(nowhere)\nf <- function(x) x", "", "no package called"),
        ("a.mjs", "export const f = x => (;", "", "SyntaxError"),
        ("a.mjs", "process.exit(4)", "", "status 4 while loading"),
        ("a.c", "", "", "Try --command"),
    ],
)
def test_what_cannot_be_loaded_says_why(name, text, choice, message, write, loaded):
    with pytest.raises(Unloadable, match=message):
        loaded(write(name, text) + choice)


@pytest.mark.parametrize(
    ("text", "advice"), [("r:cov", "r-base"), ("octave:cov", "octave"), ("js:Math.abs", "nodejs")]
)
def test_a_missing_interpreter_is_named(text, advice, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert f"apt install {advice}" in hahmo.check("covariance", text).error


@pytest.mark.parametrize(
    ("program", "operation", "text", "call", "cause"),
    [
        ("Rscript", "covariance", "r:stats::cov", None, "n-minus-1"),
        ("Rscript", "qda", "r:MASS::qda", "predict(f(X, y, method = 'mle'), Q)$class", None),
        ("octave-cli", "covariance", "octave:cov", "f(X, 1)", None),
        ("octave-cli", "normal-pdf", "octave:mvnpdf", None, None),
        ("node", "euclidean", "js:Math.hypot", "f(...a.map((x, i) => x - b[i]))", None),
    ],
)
def test_library_functions(program, operation, text, call, cause, needs):
    needs(program)
    result = hahmo.check(operation, text, call=call, cases=1)
    if "not installed" in str(result.error) or "no package" in str(result.error):
        needs(f"the package of {text}")
    assert (result.verdict, result.cause) == ("convention" if cause else "agrees", cause)


def test_a_package_does_not_replace_the_subject(write, loaded):
    subject = loaded(write("kmeans.m", "function r = kmeans(x)\n r = pdist2(x, 0);\nend"))
    outcomes = [subject.call(Layout("f(x)", False, None), {"x": [-3.0]}) for _ in range(2)]
    assert [outcome.value for outcome in outcomes] == [3, 3]
    assert subject.imports == ["pkg load statistics"]


@pytest.mark.parametrize(
    ("call", "message"), [("f(X,", "not an expression in R"), ("cov(X)", "never uses f")]
)
def test_a_bad_call_is_bad_input(call, message, needs):
    needs("Rscript")
    with pytest.raises(hahmo.InvalidInput, match=message):
        hahmo.check("covariance", "r:cov", call=call)


def test_compute_is_a_command_that_agrees(hahmo_command):
    command = f"'{sys.executable}' -m hahmo compute covariance"
    done = hahmo_command("check", "covariance", "--command", command, "--cases", 20)
    assert (done.returncode, done.stdout.split()[0]) == (0, "AGREES")


def test_a_command_finds_its_files_and_leaves_none(write, monkeypatch):
    write("power", "2")
    write(
        "serve.py",
        "import json, sys\nopen('log', 'w')\nprint('ready')\nfor line in sys.stdin:\n"
        "    d = sum((x - y) ** 2 for x, y in zip(*json.loads(line).values()))\n"
        "    print(json.dumps({'result': d ** (1 / int(open('power').read()))}), flush=True)\n",
    )
    assert hahmo.check("euclidean", f"'{sys.executable}' serve.py", command=True, cases=5)
    assert sorted(path.name for path in Path().iterdir()) == ["power", "serve.py"]
    write("below/power", "1")
    monkeypatch.chdir("below")
    result = hahmo.check("euclidean", f"'{sys.executable}' ../serve.py", command=True, cases=5)
    assert result.cause == "squared-distance"
    assert "--command" in result.replay


@pytest.mark.parametrize(
    ("command", "verdict", "message"),
    [
        ("./nothing", "unloadable", "cannot run ./nothing"),
        ("'", "unloadable", "cannot be read"),
        ("PYTHON none.py", "unloadable", "can't open file"),
        ("PYTHON -c 'import sys; input(); sys.exit(\"broken\")'", "raises", "status 1: broken"),
        ('PYTHON -uc \'while input(): print("{\\"error\\": \\"no\\"}")\'', "raises", "no"),
    ],
)
def test_a_failing_command(command, verdict, message):
    command = command.replace("PYTHON", f"'{sys.executable}' -S")
    result = hahmo.check("euclidean", command, command=True, cases=1)
    assert result.verdict == verdict
    assert message in (result.error or result.counterexample.error)


def test_another_environment(write, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create("env")
    [packages] = Path("env").rglob("site-packages")
    (packages / "only_here.py").write_text("from math import dist\n")
    [python] = Path("env").glob("[bS]*/python" + ".exe" * (sys.platform == "win32"))
    assert subprocess.run([python, "-c", "import hahmo"], capture_output=True).returncode
    assert hahmo.check("euclidean", "only_here:dist", python=str(python), cases=5)
    assert "no program nowhere" in hahmo.check("euclidean", "math:dist", python="nowhere").error


@pytest.mark.parametrize("language", ["python", "octave", "r", "javascript"])
def test_a_stub_loads_and_asks_for_its_body(language, write):
    assert all(operation in stub(operation, language) for operation in ANSWERS)
    text = stub("confusion-matrix", language)
    result = hahmo.check("confusion-matrix", write(text.split("\n")[0].split()[-1], text), cases=1)
    assert "write my_confusion_matrix" in result.counterexample.error
