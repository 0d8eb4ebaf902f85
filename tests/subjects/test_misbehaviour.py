"""Whatever a subject does, it gets its outcome, and nothing of it is left."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from hahmo.crosscheck.worker import Layout

# A function of k, and for each k the body and its failure. One that does not fail returns 7.
BODIES = {
    "bad.m": (
        "function r = bad(k)\nr = 7;\n{}\nend\n",
        "if k == {}\n{}\nend",
        {
            "clear all; fclose all; cd('/'); r = 7; return": None,
            "disp(repmat('x', 1000)); fprintf(2, 'noise');": None,
            "fgetl(stdin);": None,
            "r = input('number? ');": "raises",
            "error('a \"quoted\"\\nline');": "raises",
            "r = bad(k);": "raises",
            "exit(0);": "crashes",
            "while true, disp(1), end": "hangs",
        },
    ),
    "bad.R": (
        "bad <- function(k) {{\n{}\n7\n}}\n",
        "if (k == {}) {{ {} }}",
        {
            "closeAllConnections(); sink(tempfile()); setwd('/'); options(OutDec = ',')": None,
            "cat(strrep('x', 1e6)); message('noise'); warning('hm')": None,
            "readLines('stdin'); readline()": None,
            "stop('a \"quoted\"\\nline')": "raises",
            "bad(k)": "raises",
            "quit(status = 0)": "crashes",
            "repeat print(1)": "hangs",
        },
    ),
    "bad.mjs": (
        "import fs from 'node:fs';\nexport async function bad(k) {{\n{}\nreturn 7;\n}}\n",
        "if (k === {}) {{ {} }}",
        {
            "console.log('x'.repeat(1e6)); console.error('noise')": None,
            "fs.readFileSync(0)": None,
            "throw null": "raises",
            "let x = 1; for (let i = 0; i < 600; i++) x = [x]; return x": "raises",
            "process.exit(0)": "crashes",
            "await new Promise(() => {})": "hangs",
        },
    ),
    "bad.py": (
        "import os\ndef bad(k):\n{}\n    return 7\n",
        "    if k == {}: {}",
        {"os.closerange(0, 99)": None, "input()": "raises", "os.abort()": "crashes"},
    ),
}
CALL = Layout("f(k)", False, None)

# It starts a process and waits. Both hold the pipe open, so its end shows that both are gone.
PARENT = """import subprocess, sys, time
def parent(a, b):
    pipe = open({pipe!r}, "w")
    subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(60)"], stdout=pipe)
    print("started", file=pipe, flush=True)
    time.sleep(60)
"""


@pytest.mark.parametrize("name", BODIES)
def test_each_misbehaviour_has_its_outcome_and_the_next_call_works(name, write, loaded):
    file, branch, failures = BODIES[name]
    branches = "\n".join(branch.format(k, body) for k, body in enumerate(failures))
    subject = loaded(write(name, file.format(branches)))
    for k, (body, failure) in enumerate(failures.items()):
        subject.timeout = 0.2 if failure == "hangs" else 20
        outcome = subject.call(CALL, {"k": k})
        assert (outcome.failure, outcome.value) == (failure, None if failure else 7), body
        subject.timeout = 20
        assert subject.call(CALL, {"k": -1}).value == 7, body


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits the memory")
def test_memory_is_limited(write, loaded):
    subject = loaded(write("big.py", "def big(k):\n    return len(bytes(k))\n"))
    assert subject.call(CALL, {"k": 5 * 2**30}).message == "MemoryError"


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and named pipes")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL", "a time-out"])
def test_no_process_or_scratch_file_is_left(ending, write):
    os.mkfifo(pipe := os.path.abspath("pipe"))
    (scratch := Path("scratch").absolute()).mkdir()
    words = ["check", "euclidean", write("parent.py", PARENT.format(pipe=pipe))]
    words += ["--call", "f(a, b)", "--timeout", "0.5" if ending == "a time-out" else "50"]
    with subprocess.Popen(
        [sys.executable, "-m", "hahmo", *words],
        env=os.environ | {"TMPDIR": str(scratch)},
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as hahmo:
        with open(pipe) as reader:
            assert reader.readline() == "started\n"
            assert any(scratch.iterdir())
            start = time.monotonic()
            if ending != "a time-out":
                hahmo.send_signal(getattr(signal, ending))
            reader.read()
        hahmo.wait()
    while any(scratch.iterdir()) and time.monotonic() < start + 30:
        time.sleep(0.01)
    assert time.monotonic() < start + 30
