"""Calling a Python subject, and the child process that does so on request.

This file runs as a script, so it imports nothing but the standard library.
"""

import copy
import importlib
import importlib.util
import inspect
import json
import os
import re
import reprlib
import sys
import warnings
from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

MAX_NUMBERS = 100_000


class Layout(NamedTuple):
    """How to call a subject."""

    expression: str  # over f and the argument names
    arrays: bool  # NumPy arrays, or lists
    estimator: tuple[str, str] | None  # how to fit and ask, should the expression give one

    @property
    def names_numpy(self) -> bool:
        return bool(re.search(r"\bnp\b", self.expression))


class Outcome(NamedTuple):
    """What came of one call."""

    value: Any = None  # nested lists of numbers; anything else is described in a string
    failure: str | None = None  # "raises", "crashes" or "hangs"
    message: str = ""
    overflowed: bool = False
    fitted: bool = False


def call(subject: Any, layout: Layout, arguments: dict[str, Any]) -> Outcome:
    """Call the subject on a fresh copy of the arguments."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        fitted = False
        try:
            copied = importlib.import_module("numpy").array if layout.arrays else _lists
            names = {k: copied(v) if isinstance(v, list) else v for k, v in arguments.items()}
            if layout.names_numpy:
                names["np"] = importlib.import_module("numpy")
            result = eval(_compiled(layout.expression), names | {"f": subject})
            if layout.estimator and hasattr(result, "fit"):
                fitted = True
                names["model"] = copy.deepcopy(result) if result is subject else result
                for step in layout.estimator:
                    result = eval(_compiled(f"model.{step}"), names)
            outcome = Outcome(_plain(result, [MAX_NUMBERS]))
        except (Exception, SystemExit) as error:
            outcome = Outcome(None, "raises", described(error), isinstance(error, OverflowError))
    overflowed = outcome.overflowed or any("overflow" in str(w.message) for w in caught)
    return outcome._replace(overflowed=overflowed, fitted=fitted)


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {' '.join(str(error)[:400].split())}".removesuffix(": ")


def containers() -> list[bool]:
    """Whether to pass arrays, in the order to try. Code that loaded NumPy likely wants them."""
    if "numpy" in sys.modules:
        return [True, False]
    return [False, True] if importlib.util.find_spec("numpy") else [False]


def keywords(subject: Any) -> list[str]:
    """The parameters that can be passed by name, in order; * stands before keyword-only ones."""
    try:
        parameters = inspect.signature(subject).parameters.values()
    except (TypeError, ValueError):  # some built-in functions tell nothing
        return []
    named = [p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
    return [x for p in named for x in ["*"] * (p.kind == p.KEYWORD_ONLY) + [p.name]]


def load(home: str, source: str, name: str) -> tuple[Any, str]:
    """Return the subject `name` of a file or module, and its name, which may have been left out."""
    if source.endswith(".py"):
        path = Path(home, source)
        if not path.is_file():
            raise FileNotFoundError(f"there is no file {source}")
        sys.path.insert(0, str(path.resolve().parent))
        alias = path.stem if path.stem not in sys.modules else "subject"
        spec: Any = importlib.util.spec_from_file_location(alias, path)
        module = sys.modules[alias] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    else:
        sys.path.insert(0, home)
        module = importlib.import_module(source)
    name = name or _only_name(module)
    return usable(attrgetter(name)(module)), name


def usable(subject: Any) -> Any:
    if not callable(subject) and not hasattr(subject, "fit"):
        raise TypeError("it is neither a function nor an estimator")
    return subject


def _only_name(module: Any) -> str:
    own = [
        name
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    public = [name for name in own if not name.startswith("_") and name != "main"]
    if module.__name__ in public or len(public) == 1:
        return str(module.__name__ if module.__name__ in public else public[0])
    among = f"add :NAME, one of {', '.join(public[:12])}" if public else "it defines none"
    raise LookupError(f"which function? {among}")


@lru_cache
def _compiled(expression: str) -> Any:
    return compile(expression, "<call>", "eval")


def _lists(value: list[Any]) -> list[Any]:
    return [_lists(x) for x in value] if isinstance(value[0], list) else value[:]


def _plain(value: Any, room: list[int]) -> Any:
    """Turn a result into nested lists of numbers."""
    room[0] -= 1
    if room[0] < 0:
        raise MemoryError(f"the result has over {MAX_NUMBERS} numbers")
    if type(value) is float:
        return value
    if hasattr(value, "__array__") and not hasattr(value, "tolist"):
        value = value.__array__()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping):
        return [_plain(item, room) for item in value]
    if isinstance(value, complex):
        return value.real if not value.imag else repr(value)
    if isinstance(value, int) and abs(value) < 2**53:
        return int(value)
    return float(value) if hasattr(value, "__float__") else reprlib.repr(value)


def serve(source: str, name: str, scratch: str) -> None:
    """Answer one JSON request a line. The subject gets an empty input, and prints to nowhere."""
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    def reply(message: object) -> None:
        replies.write(json.dumps(message).encode() + b"\n")
        replies.flush()

    home, sys.argv, sys.dont_write_bytecode = os.getcwd(), [source], source.endswith(".py")
    os.chdir(scratch)
    try:
        subject, name = load(home, source, name)
    except BaseException as error:
        return reply({"error": described(error)})
    reply({"name": name, "containers": containers(), "keywords": keywords(subject)})
    for line in requests:
        layout, arguments = json.loads(line)
        reply(call(subject, Layout(*layout), arguments))


if __name__ == "__main__":
    serve(*sys.argv[1:])
