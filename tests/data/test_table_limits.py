"""Past a limit, the command refuses quickly and in little memory."""

import os
import subprocess
import sys
from random import Random

import pytest

resource = pytest.importorskip("resource", reason="Windows cannot cap a process's memory this way")


def wide(rows, features, spread=100):
    rng = Random(0)
    lines = [",".join(str(rng.randrange(spread)) for _ in range(features)) for _ in range(rows)]
    return "".join(f"{line},{'ab'[i % 2]}\n" for i, line in enumerate(lines))


PAST = {
    "exponent": (lambda: "1,a\n1e999999999,b\n", "line 2, column 1 has '1e999999999'"),
    "long number": (lambda: f"1,a\n{'7' * 10**6},b\n", "line 2 has a cell past the limit"),
    "lines": (lambda: "1,a\n" * 2_000_001, "limit of 2,000,000"),
    "line length": (lambda: "1," * 10**7, "line 1 is past the limit"),
    "columns": (lambda: "1," * 100_000 + "a", "line 1 has 100,001 cells"),
    "cells": (lambda: ("1," * 99 + "a\n") * 500_001, "line 1 has 100 cells"),
    "digits": (lambda: "1e-400,9e399," + ("1," * 98 + "a\n1,1,") * 6999 + "1," * 98 + "b", "span"),
    "classes": (lambda: "".join(f"1,{k}\n" for k in range(1001)), "1001 classes"),
    "inversion": (lambda: wide(20, 800), "qda on 800 features"),
    "few rows": (lambda: wide(200, 300, 10**17), "100 rows cannot span 300 features"),
}


def refusal(path):
    def cap():
        if sys.platform == "linux":  # macOS does not enforce it
            resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    before = os.times()
    command = [sys.executable, "-m", "hahmo", "evaluate", path]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
    assert os.times().children_user - before.children_user < 1
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    path.unlink()
    return done.stderr


@pytest.mark.parametrize("name", PAST)
def test_a_table_past_a_limit(tmp_path, name):
    content, message = PAST[name]
    (tmp_path / "t.csv").write_text(content())
    assert message in refusal(tmp_path / "t.csv")


@pytest.mark.parametrize(("size", "message"), [(2**31, "200 MiB"), (199 * 2**20, "not text")])
def test_a_huge_binary_file(tmp_path, size, message):
    with open(tmp_path / "t.bin", "wb") as file:
        file.truncate(size)
    assert message in refusal(tmp_path / "t.bin")
