"""Each kind of misbehaviour gets its true verdict, and none stops the batch."""

import json
import math
import os
from functools import partial
from pathlib import Path
from random import Random

import pytest

import hahmo

RIGHT = "return math.dist(a, b)"
VERDICTS = {
    "loop": ("while True: pass", "hangs"),
    "exit": ("sys.exit(0)", "raises"),
    "hard_exit": ("os._exit(0)", "raises"),
    "crash": ("os.abort()", "raises"),
    "flood": (f"print('x' * 10**6); print('x' * 10**6, file=sys.stderr); {RIGHT}", "agrees"),
    "reads_input": (f"sys.stdin.read(); {RIGHT}", "agrees"),
    "asks": ("return float(input())", "raises"),
    "changes_argument": ("r = math.dist(a, b); a[0] = b[0] = 1e9; return r", "agrees"),
    "wrong_shape": ("return [[math.dist(a, b)] * 2] * 3", "differs"),
    "nothing": ("pass", "differs"),
    "nan": ("return math.nan", "differs"),
    "complex": ("return math.dist(a, b) + 1j", "differs"),
    "random_answers": ("return random.random()", "differs"),
    "endless_result": ("return itertools.count()", "raises"),
    "writes": (f"open('junk.txt', 'w').close(); {RIGHT}", "agrees"),
    "top_level": (f"{RIGHT}\nprint(f([0], [1])); open('plot.png', 'w').close()", "agrees"),
    "top_level_exit": (f"{RIGHT}\nsys.exit(1)", "unloadable"),
    "it's my työ": (RIGHT, "agrees"),
}


def test_one_batch_with_every_misbehaviour(write, hahmo_command, monkeypatch):
    head = "import itertools, math, os, random, sys\ndef f(a, b):\n    "
    names = [write(f"{name}.py", f"{head}{body}\n") for name, (body, _) in VERDICTS.items()]
    (scratch := Path("scratch").absolute()).mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    options = ["--call", "f(a, b)", "--cases", 5, "--timeout", 1, "--jobs", 2, "--json"]
    done = hahmo_command("check", "euclidean", *names, *options)
    assert (done.returncode, done.stderr) == (1, "")
    got = {r["subject"]: (r["verdict"], r["cause"]) for r in json.loads(done.stdout)["results"]}
    assert got == {f"{name}.py": (verdict, None) for name, (_, verdict) in VERDICTS.items()}
    assert (sorted(os.listdir()), os.listdir(scratch)) == (sorted([*names, "scratch"]), [])


GUESSES = {
    "euclidean": lambda random, a, b: random.random(),
    "normal-pdf": lambda random, x, mean, cov: random.random(),
    "mean": lambda random, X: [random.gauss(0, 1) for _ in X[0]],
    "posterior": lambda random, priors, likelihoods: random.sample(priors, len(priors)),
    "nearest-mean": lambda random, X, y, Q: random.choices(y, k=len(Q)),
    "knn": lambda random, X, y, Q, k: random.choices(y, k=len(Q)),
}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("operation", GUESSES)
def test_random_answers_differ_for_no_named_cause(operation, seed):
    result = hahmo.check(operation, partial(GUESSES[operation], Random(seed)), cases=20, seed=seed)
    assert result.verdict == "differs"
    assert [finding.cause for finding in result.findings] == [None] * len(result.findings)


@pytest.mark.parametrize("seed", range(8))
def test_a_subject_that_is_wrong_at_random_gets_no_named_cause(seed):
    """Any change of the input may seem to cure it."""
    random = Random(seed)

    def flaky(a, b):
        return math.dist(a, b) * (1.5 if random.random() < 0.03 else 1)

    result = hahmo.check("euclidean", flaky, call="f(a, b)", seed=seed)
    assert result.verdict in ("differs", "inaccurate")
    assert [finding.cause for finding in result.findings] == [None] * len(result.findings)
