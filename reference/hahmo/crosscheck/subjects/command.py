"""Any program that speaks the JSON Lines of `hahmo compute`."""

import json
import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from hahmo.crosscheck.arguments import Arguments
from hahmo.crosscheck.subjects.base import Language, Subject, Unloadable
from hahmo.crosscheck.subjects.driven import LOADING_SECONDS, Driven
from hahmo.crosscheck.subjects.process import DRIVERS, Process
from hahmo.crosscheck.worker import Layout, Outcome
from hahmo.text import to_json


class Shell(Language):
    title = "a command"
    containers = ("JSON Lines",)

    def spelled(self, layout: Layout, name: str) -> str:
        return name

    def program(self, subject: Subject, layout: Layout, arguments: Arguments, fits: bool) -> str:
        return f"echo {shlex.quote(to_json(arguments))} | {subject.name}"


class Command(Driven):
    language: Language = Shell()

    def start(self, process: Process) -> None:
        self.name, self.is_starting = self.source, True
        try:
            words = shlex.split(self.source.replace("\\", "/") if os.name == "nt" else self.source)
        except ValueError as error:
            raise Unloadable(f"the command cannot be read: {error}") from None
        if not words:
            raise Unloadable("the command is empty")
        # Links make relative paths work in the scratch folder, and new files still land there.
        for entry in Path.cwd().iterdir():
            with suppress(OSError):
                (process.work / entry.name).symlink_to(entry, entry.is_dir())
        bridge = [sys.executable, "-P", str(DRIVERS / "bridge.py")]
        process.start(bridge, Path.cwd(), command=json.dumps(list(map(_anchored, words))))
        self.greeting(process)

    def request(self, layout: Layout, arguments: Arguments) -> str:
        return to_json(arguments)

    def patience(self) -> float:
        return self.timeout + LOADING_SECONDS * self.is_starting

    def outcome(self, reply: Any, layout: Layout) -> Outcome:
        self.is_starting = False
        if "unloadable" in reply:
            self.close()
            raise Unloadable(reply["unloadable"])
        if "ended" in reply:
            return Outcome(None, "crashes", reply["ended"])
        return super().outcome(reply, layout)


def _anchored(word: str) -> str:
    """A path that starts with ./ or ../ is made absolute: no link leads to the folder above."""
    option, equals, path = word.partition("=") if word.startswith("-") else ("", "", word)
    is_relative = path.startswith(("./", "../")) or path == ".."
    return option + equals + os.path.abspath(path) if is_relative and os.path.exists(path) else word
