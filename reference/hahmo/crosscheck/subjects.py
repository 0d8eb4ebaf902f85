"""Subjects: the implementations being checked, behind one small interface."""

import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread
from typing import IO, Any, Protocol

from hahmo.crosscheck import worker
from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.worker import Layout, Outcome

# Importing a large library can take far longer than any one call.
LOADING_SECONDS = 20


class Unloadable(Exception):
    """The subject could not be loaded."""


class Subject(Protocol):
    name: str  # what code calls it
    imports: list[str]  # the lines that bring that name in
    containers: list[bool]
    keywords: list[str]

    def load(self) -> None: ...
    def call(self, layout: Layout, arguments: Arguments) -> Outcome: ...
    def close(self) -> None: ...


class InProcess:
    """A callable or an estimator that was given in Python. It has no time limit."""

    def __init__(self, target: Any) -> None:
        self.target, name = target, getattr(target, "__name__", "")
        self.name = name if name.isidentifier() else "f"
        self.imports: list[str] = []
        self.containers, self.keywords = worker.containers(), worker.keywords(target)

    def load(self) -> None:
        try:
            worker.usable(self.target)
        except TypeError as error:
            raise Unloadable(str(error)) from None

    def call(self, layout: Layout, arguments: Arguments) -> Outcome:
        return worker.call(self.target, layout, arguments)

    def close(self) -> None:
        pass


class InChild:
    """`module:name` or `file.py:name`, run in a child process that restarts after a failure."""

    def __init__(self, text: str, timeout: float) -> None:
        source, colon, name = text.rpartition(":")
        is_named = colon and not text.endswith(".py")  # a Windows path has a colon too
        self.source, self.name = (source, name) if is_named else (text, "")
        self.timeout = timeout
        self.imports: list[str] = []
        self.containers: list[bool] = []
        self.keywords: list[str] = []
        self.process: subprocess.Popen[bytes] | None = None

    def load(self) -> None:
        if not self.source.endswith(".py") and Path(self.source).is_file():
            raise Unloadable("only Python subjects can be checked: file.py:name or module:name")
        self.scratch = TemporaryDirectory(prefix="hahmo-", ignore_cleanup_errors=True)
        self.process = subprocess.Popen(
            [sys.executable, "-P", worker.__file__, self.source, self.name, self.scratch.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.replies: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=_relay, args=(self.process.stdout, self.replies), daemon=True).start()
        greeting = self._reply(self.timeout + LOADING_SECONDS)
        if isinstance(greeting, Outcome):
            raise Unloadable(f"{greeting.message} while loading")
        if "error" in greeting:
            raise Unloadable(greeting["error"])
        self.name, self.containers = greeting["name"], greeting["containers"]
        self.keywords = greeting["keywords"]
        self.imports = [self._import_line()]

    def call(self, layout: Layout, arguments: Arguments) -> Outcome:
        if self.process is None:
            self.load()
        assert self.process
        assert self.process.stdin
        with suppress(OSError):  # if the child is gone, waiting for its reply will show it
            self.process.stdin.write(json.dumps([layout, arguments]).encode() + b"\n")
            self.process.stdin.flush()
        reply = self._reply(self.timeout)
        return reply if isinstance(reply, Outcome) else Outcome(*reply)

    def close(self) -> None:
        if self.process and self.process.stdin:
            self.process.kill()
            self.process.wait()
            with suppress(OSError):
                self.process.stdin.close()
            self.scratch.cleanup()
            self.process = None

    def _reply(self, seconds: float) -> Any:
        assert self.process
        try:
            if line := self.replies.get(timeout=seconds):
                return json.loads(line)
            status = self.process.wait(seconds)
            failure = Outcome(None, "crashes", f"its process ended with status {status}")
        except (Empty, subprocess.TimeoutExpired):
            failure = Outcome(None, "hangs", f"no answer in {seconds:g} s")
        self.close()
        return failure

    def _import_line(self) -> str:
        name, path = self.name.partition(".")[0], Path(self.source)
        if path.suffix != ".py":
            return f"from {self.source} import {name}"
        if path.name == self.source and path.stem.isidentifier():
            return f"from {path.stem} import {name}"
        return f"import runpy; {name} = runpy.run_path({self.source!r})[{name!r}]"


def _relay(stream: IO[bytes], lines: SimpleQueue[bytes]) -> None:
    """Pass lines on, so that they can be awaited with a time limit on any system."""
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(b"")


def open_subject(
    subject: Any, *, timeout: float, command: bool = False, python: str | None = None
) -> Subject:
    """The subject that a text names, or a Python object is. It is not yet loaded."""
    if isinstance(subject, str | Path):
        return InChild(str(subject), timeout)
    return InProcess(subject)
