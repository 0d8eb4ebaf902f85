"""A child process that answers requests, within limits, and leaves nothing behind.

Requests and replies are files in a mailbox folder. So the subject's input can be empty and its
output discarded, and nothing that it prints, reads or closes disturbs the exchange.
"""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import mkdtemp
from typing import Any

from hahmo.crosscheck.worker import MAX_NUMBERS, Outcome, post, waits

DRIVERS = Path(__file__).with_name("drivers")
MAX_MEMORY = 4 * 2**30
MAX_DEPTH = 20
MAX_REPLY = 100 * MAX_NUMBERS  # bytes

# Plots need no screen, and threads for small matrices only cost memory.
QUIET = {"MPLBACKEND": "Agg", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
QUIET["PYTHONDONTWRITEBYTECODE"] = "1"  # no __pycache__ beside a command's modules


class Process:
    def __init__(self) -> None:
        self.mailbox = Path(mkdtemp(prefix="hahmo-")).resolve()
        self.work = self.mailbox / "work"
        self.child: subprocess.Popen[bytes] | None = None
        self.keeper = subprocess.Popen(
            [sys.executable, "-I", "-S", DRIVERS / "keeper.py", self.mailbox],
            stdin=PIPE,
            stdout=DEVNULL,
            stderr=DEVNULL,
            bufsize=0,
            start_new_session=True,
        )
        self.work.mkdir()

    def start(self, words: list[str], folder: Path, **settings: str) -> None:
        """Start a driver. It finds each setting in the environment, as HAHMO_<NAME>."""
        settings["mailbox"] = str(self.mailbox)
        environment = (
            QUIET | dict(os.environ) | {f"HAHMO_{k.upper()}": settings[k] for k in settings}
        )
        self.child = subprocess.Popen(
            words,
            stdin=DEVNULL,
            stdout=DEVNULL,
            stderr=DEVNULL,
            cwd=folder,
            env=environment | dict.fromkeys(["TMPDIR", "TEMP", "TMP"], str(self.work)),
            start_new_session=True,
        )
        assert self.keeper.stdin
        self.keeper.stdin.write(b"%d\n" % self.child.pid)
        _limit(self.child.pid)

    def send(self, request: str) -> None:
        post(self.mailbox / "request", request)

    def reply(self, seconds: float) -> Any:
        """The next reply, or an `Outcome` that says why there is none."""
        assert self.child
        path = self.mailbox / "reply"
        for waited in waits():
            status = self.child.poll()
            if path.exists():
                break
            if status is not None:
                return Outcome(None, "crashes", f"its process ended with status {status}")
            if waited > seconds:
                return Outcome(None, "hangs", f"no answer in {seconds:g} s")
        with path.open("rb") as file:
            text = file.read(MAX_REPLY).decode(errors="replace")
        path.unlink()
        with suppress(ValueError, RecursionError):
            if _depth(reply := json.loads(text, strict=False)) <= MAX_DEPTH:
                return reply
        return Outcome(None, "raises", "its result is too large or too deeply nested to read")

    def close(self) -> None:
        with suppress(OSError):
            self.keeper.communicate(b"\n\n")
        if self.child:
            self.child.kill()
            self.child.wait()


def _depth(value: Any) -> int:
    items = value.values() if isinstance(value, dict) else value
    return 1 + max(map(_depth, items), default=0) if isinstance(value, dict | list) else 0


def _limit(pid: int) -> None:
    """Cap the memory and forbid core files. Only Linux can do so for another process."""
    if sys.platform == "linux":
        import resource

        for what, most in (resource.RLIMIT_DATA, MAX_MEMORY), (resource.RLIMIT_CORE, 0):
            with suppress(OSError):  # it has ended, or has a lower limit already
                resource.prlimit(pid, what, (most, most))
