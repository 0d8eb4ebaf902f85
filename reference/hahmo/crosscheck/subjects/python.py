"""Python subjects."""

import ast
import json
import os
import re
import shutil
import sys
from pathlib import Path
from typing import Any, ClassVar

from hahmo.crosscheck import worker
from hahmo.crosscheck.arguments import Arguments, leaves
from hahmo.crosscheck.subjects.base import Language, Subject, Unloadable, read
from hahmo.crosscheck.subjects.driven import Driven
from hahmo.crosscheck.subjects.process import Process
from hahmo.crosscheck.worker import Layout, Outcome

# Run a script with neither its folder nor the current one on the path, on any version.
_RUN = (
    "import sys; sys.path[:] = filter(None, sys.path); "
    "import runpy; runpy.run_path(sys.argv[1], run_name='__main__')"
)


class Python(Language):
    title = "Python"
    containers = ("lists", "NumPy arrays")
    transposes = ("{0}.T", "list(zip(*{0}))")
    forms: ClassVar = {
        "samples": transposes,
        "centres": ("{0}.T",),
        "point": ("{0}[:, None]",),
    }
    keyword = "{0}={1}"
    each_point = "[{0} for q in Q]"
    field = "{0}[{1!r}]"

    def literal(self, name: str, arguments: Arguments, layout: Layout) -> str:
        value = arguments[name]
        text = re.sub(r"-?inf|nan", r"float('\g<0>')", repr(value))
        if not (layout.arrays and isinstance(value, list)):
            return text
        is_single = layout.single and any(isinstance(x, float) for x in leaves(value))
        return f"np.array({text}, np.float32)" if is_single else f"np.array({text})"

    def program(self, subject: Subject, layout: Layout, arguments: Arguments, fits: bool) -> str:
        code = super().program(subject, layout, arguments, fits)
        return f"import numpy as np\n{code}" if layout.arrays or layout.names_numpy else code

    def spelled(self, layout: Layout, name: str) -> str:
        tree = ast.parse(layout.expression, mode="eval")
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and node.id == "f":
                node.id = name
        return ast.unparse(tree)


PYTHON: Language = Python()


class InProcess:
    """A callable or an estimator that was given in Python. It has no time limit."""

    language = PYTHON

    def __init__(self, target: Any) -> None:
        self.target, name = target, getattr(target, "__name__", "")
        self.name = name if name.isidentifier() else "f"
        self.imports: list[str] = []
        self.calls = ["f({0})"]
        self.containers, self.keywords = worker.containers(), worker.keywords(target)

    def load(self) -> None:
        try:
            worker.usable(self.target)
        except TypeError as error:
            raise Unloadable(str(error)) from None

    def call(self, layout: Layout, arguments: Arguments) -> Outcome:
        return read(worker.call(self.target, layout, arguments), layout)

    def close(self) -> None:
        pass


class InChild(Driven):
    """`module:name` or `file.py:name`, run by this Python or another."""

    language = PYTHON

    def __init__(self, text: str, timeout: float, python: str | None = None) -> None:
        source, colon, name = text.rpartition(":")
        is_named = colon and not text.endswith(".py")  # a Windows path has a colon too
        super().__init__(source if is_named else text, name if is_named else "", timeout)
        self.python = os.fspath(python or sys.executable)

    def start(self, process: Process) -> None:
        if not self.source.endswith(".py") and self.path.is_file():
            raise Unloadable("a subject's file ends in .py, .m, .R, .mjs or .js. Try --command")
        if not (python := shutil.which(self.python)):
            raise Unloadable(f"there is no program {self.python}. Give one such as env/bin/python")
        words = [python, "-c", _RUN, worker.__file__]
        process.start(words, Path.cwd(), source=self.source, name=self.name)
        greeting = self.greeting(process)
        self.name, self.containers = greeting["name"], greeting["containers"]
        self.keywords = greeting["keywords"]
        self.imports = [self._import_line()]

    def request(self, layout: Layout, arguments: Arguments) -> str:
        return json.dumps([layout, arguments])

    def outcome(self, reply: Any, layout: Layout) -> Outcome:
        return Outcome(*reply)._replace(fields=())

    def _import_line(self) -> str:
        name, path = self.name.partition(".")[0], Path(self.source)
        if path.suffix != ".py":
            return f"from {self.source} import {name}"
        if path.name == self.source and path.stem.isidentifier():
            return f"from {path.stem} import {name}"
        return f"import runpy; {name} = runpy.run_path({self.source!r})[{name!r}]"
