import json
import shlex

import pytest

SOUND = "import math\ndef dist(a, b):\n    return math.dist(a, b)\n"


def results(done):
    return json.loads(done.stdout, parse_constant=pytest.fail)["results"]


def test_demo(hahmo_command):
    done = hahmo_command("demo")
    assert (done.returncode, done.stderr) == (0, "")
    for text in ("4/150", "69, 71, 84, 134", "AGREES", "[n-minus-1]", "[cancellation]"):
        assert text in done.stdout


def test_a_noisy_file_with_a_neighbour_agrees_and_leaves_nothing(hahmo_command, tmp_path):
    (tmp_path / "my code").mkdir()
    (tmp_path / "my code/helper.py").write_text(SOUND)
    (tmp_path / "my code/työ 1.py").write_text(
        "import os, helper\nprint('hello')\n"
        "def mine(a, b):\n    os.write(1, b'noise')\n    open('log.txt', 'w').close()\n"
        "    return helper.dist(a, b)\n"
    )
    done = hahmo_command("check", "euclidean", "my code/työ 1.py", "--json")
    assert (done.returncode, done.stderr, results(done)[0]["verdict"]) == (0, "", "agrees")
    assert len(list(tmp_path.rglob("*"))) == 3


def test_the_json_report_and_its_replay(hahmo_command, tmp_path):
    (tmp_path / "a b.py").write_text("def d(a, b, p):\n    return float('nan')\n")
    done = hahmo_command(
        "check", "euclidean", "a b.py:d", "--call", "f(a, b, p=2)", "--seed", 7, "--json"
    )
    document = json.loads(done.stdout)
    [result] = results(done)
    assert (done.returncode, document["format"], document["seed"]) == (1, 1, 7)
    assert (result["verdict"], result["cause"], result["called_as"]) == (
        "differs",
        None,
        "d(a, b, p=2)",
    )
    assert result["cases"]["plain"]["run"] == result["cases"]["plain"]["failed"] == 60
    assert result["counterexample"]["got"] == "NaN"
    assert result["counterexample"] == result["findings"][0]["counterexample"]
    assert hahmo_command(*shlex.split(result["replay"])[1:], "--json").stdout == done.stdout


def test_each_misbehaviour_gets_its_verdict_and_the_batch_goes_on(hahmo_command, tmp_path):
    bodies = {
        "while True: pass": "hangs",
        "raise SystemExit(0)": "raises",
        "import os; os._exit(3)": "raises",
        "return input()": "raises",
        "raise ValueError('\\x1b[2J')": "raises",
        "return (": "unloadable",
        "import math; return math.dist(a, b)": "agrees",
    }
    for i, body in enumerate(bodies):
        (tmp_path / f"s{i}.py").write_text(f"def f(a, b):\n    {body}\n")
    files = [f"s{i}.py" for i in range(len(bodies))]
    done = hahmo_command("check", "euclidean", *files, "--timeout", 1, "--cases", 10)
    heads = [
        line.split()[0].lower() for line in done.stdout.splitlines() if "  euclidean  " in line
    ]
    assert (done.returncode, heads) == (1, list(bodies.values()))
    assert "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("check euclid math:dist", "unknown operation 'euclid'. Did you mean euclidean?"),
        ("check euclidean nowhere:f", "No module named 'nowhere'"),
        ("check euclidean math:nothing", "no attribute 'nothing'"),
        ("check euclidean math:pi", "neither a function nor an estimator"),
        ("check euclidean missing.py", "there is no file missing.py"),
        ("check euclidean two.py", "add :NAME, one of f, g"),
        ("compute mean X=[[1,2],[3]]", "X is ragged"),
        ("compute mean X=[[NaN]]", "X[0][0] is NaN"),
        ("compute mean X=[[1]", "X is not valid JSON"),
        ("compute mean X=[[1]] X=[[2]]", "X is given twice"),
        ("compute mean [[1]]", "expected NAME=JSON"),
        ("compute mean X=" + "[" * 50_000, "nested too deeply"),
        ("compute mean X=[[1]] --digits 0", "digits must be"),
        ("compute euclidean a=[0,0] b=[1,1] --exact", "irrational"),
        ("compute normal-pdf x=[0] mean=[0] cov=[[-1]]", "not positive definite"),
        ("compute posterior priors=[0.5,0.6] likelihoods=[1,1]", "sum to 1"),
        ("evaluate missing.csv", "cannot read missing.csv"),
        ("evaluate iris --classifier svm", "unknown classifier"),
        ("evaluate iris --ridge -1", "ridge is -1"),
        ("evaluate iris --method holdout --test iris", "not both"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_gets_one_message_and_exit_2(hahmo_command, tmp_path, words, message):
    (tmp_path / "two.py").write_text("def f(): pass\ndef g(): pass\n")
    done = hahmo_command(*words.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
