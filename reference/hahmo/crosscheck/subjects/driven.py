"""Subjects that a driver runs in a child process, which restarts after a failure."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.subjects.base import Language, Unloadable, read
from hahmo.crosscheck.subjects.process import Process
from hahmo.crosscheck.worker import Layout, Outcome, brief, only_name

# Importing a large library can take far longer than any one call.
LOADING_SECONDS = 20


class Driven:
    """The function `name` of the file `source`; with no file, one of the language's library."""

    language: Language

    def __init__(self, source: str, name: str, timeout: float) -> None:
        self.source, self.name, self.timeout = source, name, timeout
        self.path = Path(os.path.abspath(source))
        self.imports: list[str] = []
        self.containers = [False]
        self.keywords: list[str] = []
        self.calls = ["f({0})"]
        self.process: Process | None = None

    def load(self) -> None:
        self.close()
        self.process = Process()
        try:
            self.start(self.process)
        except (OSError, Unloadable) as error:
            self.close()
            raise Unloadable(str(error)) from None

    def call(self, layout: Layout, arguments: Arguments) -> Outcome:
        if self.process is None:
            self.load()
        assert self.process
        self.process.send(self.request(layout, arguments))
        reply = self.process.reply(self.patience())
        outcome = reply if isinstance(reply, Outcome) else self.outcome(reply, layout)
        if outcome.failure in ("hangs", "crashes"):
            self.close()
        return read(outcome, layout)

    def close(self) -> None:
        if self.process:
            self.process.close()
            self.process = None

    def start(self, process: Process) -> None:
        raise NotImplementedError

    def request(self, layout: Layout, arguments: Arguments) -> str:
        raise NotImplementedError

    def patience(self) -> float:
        return self.timeout

    def outcome(self, reply: Any, layout: Layout) -> Outcome:
        if "error" in reply:
            return Outcome(None, "raises", brief(reply["error"]))
        return Outcome(_each(self._label if layout.decides else _number, reply["result"]))

    def greeting(self, process: Process) -> Any:
        """The driver's first reply."""
        reply = process.reply(self.timeout + LOADING_SECONDS)
        if isinstance(reply, Outcome):
            raise Unloadable(f"{reply.message} while loading")
        if "error" in reply:
            raise Unloadable(brief(reply["error"]))
        return reply

    def choose(self, functions: dict[str, list[str]]) -> None:
        """Settle the name among a file's functions, given with their parameters."""
        try:
            takers = [name for name in functions if functions[name]] or list(functions)
            self.name = self.name or only_name(takers, self.path.stem)
        except LookupError as error:
            raise Unloadable(str(error)) from None
        if self.name not in functions:
            raise Unloadable(f"it has no function {self.name}")
        self.keywords = functions[self.name]

    def interpreter(self, program: str, advice: str) -> str:
        if self.source and not self.path.is_file():
            raise Unloadable(f"there is no file {self.source}")
        if not (found := shutil.which(program)):
            raise Unloadable(f"{program} is not on the PATH. Install {advice}")
        return os.path.abspath(found)

    def _label(self, value: Any) -> Any:
        """Labels come as texts too: the levels of a factor, the keys of a table of votes."""
        with suppress(ValueError, TypeError, OverflowError):
            label = float(value) - self.language.first_label
            return int(label) if label.is_integer() and abs(label) < 2**53 else label
        return _number(value)


def _each(convert: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _each(convert, item) for key, item in value.items()}
    return [_each(convert, item) for item in value] if isinstance(value, list) else convert(value)


def _number(value: Any) -> Any:
    if isinstance(value, int) or value in ("NaN", "Infinity", "-Infinity"):
        return float(value)
    return "null" if value is None else value
