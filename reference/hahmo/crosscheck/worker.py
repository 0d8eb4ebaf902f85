"""Calling a Python subject, and the child process that does so on request.

This file runs as a script, on any Python from 3.8, so it imports only the standard library.
"""

from __future__ import annotations

import copy
import importlib
import importlib.util
import inspect
import json
import os
import re
import reprlib
import sys
import time
import warnings
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

MAX_NUMBERS = 100_000


class Layout(NamedTuple):
    """How to call a subject."""

    expression: str  # in the subject's language, over f and the argument names
    arrays: bool  # NumPy arrays, or lists
    estimator: tuple[str, str] | None  # how to fit and ask, should the expression give one
    single: bool = False  # pass float32, where the language has it
    decides: bool = False  # the result is labels, which some languages count from 1
    parts: tuple[int, ...] = ()  # where weights, means and covs are among several results
    turned: bool = False  # the centres or means in the result are columns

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
    fields: tuple[str, ...] = ()  # the names of the value's items, if it was a record
    is_tuple: bool = False  # as Python's several results are


def call(subject: Any, layout: Layout, arguments: dict[str, Any]) -> Outcome:
    """Call the subject on a fresh copy of the arguments."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        fitted = False
        try:
            names = {name: _copied(value, layout) for name, value in arguments.items()}
            if layout.names_numpy:
                names["np"] = importlib.import_module("numpy")
            result = eval(_compiled(layout.expression), {**names, "f": subject})
            if layout.estimator and hasattr(result, "fit"):
                fitted = True
                names["model"] = copy.deepcopy(result) if result is subject else result
                for step in layout.estimator:
                    result = eval(_compiled(f"model.{step}"), names)
            outcome = Outcome(_plain(result, [MAX_NUMBERS]), is_tuple=isinstance(result, tuple))
        except (Exception, SystemExit) as error:
            outcome = Outcome(None, "raises", described(error), isinstance(error, OverflowError))
    overflowed = outcome.overflowed or any("overflow" in str(w.message) for w in caught)
    return outcome._replace(overflowed=overflowed, fitted=fitted)


def described(error: BaseException) -> str:
    try:
        text = str(error)
    except (Exception, SystemExit):  # its __str__ is the subject's code too
        text = ""
    return ": ".join(filter(None, [type(error).__name__, brief(text)]))


def brief(message: object) -> str:
    return " ".join(str(message)[:400].split())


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
    name = name or only_name(_public(module), module.__name__)
    return usable(attrgetter(name)(module)), name


def usable(subject: Any) -> Any:
    if not callable(subject) and not hasattr(subject, "fit"):
        raise TypeError("it is neither a function nor an estimator")
    return subject


def only_name(names: list[str], stem: str) -> str:
    """The function that a file is about, if it leaves no doubt."""
    public = [name for name in names if not name.startswith(("_", ".")) and name != "main"]
    if stem in public or len(public) == 1:
        return stem if stem in public else public[0]
    among = f"add :NAME, one of {', '.join(public[:12])}" if public else "it defines none"
    raise LookupError(f"which function? {among}")


def _public(module: Any) -> list[str]:
    """What it defines that could be a subject: no exception, enumeration or named tuple."""
    return [
        name
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
        if not (isinstance(value, type) and issubclass(value, (BaseException, Enum, tuple)))
    ]


@lru_cache
def _compiled(expression: str) -> Any:
    return compile(expression, "<call>", "eval")


def _copied(value: Any, layout: Layout) -> Any:
    if not isinstance(value, list):
        return value
    if not layout.arrays:
        return [_copied(x, layout) for x in value] if isinstance(value[0], list) else value[:]
    array = importlib.import_module("numpy").array(value)
    return array.astype("float32") if layout.single and array.dtype.kind == "f" else array


def _plain(value: Any, room: list[int]) -> Any:
    """Turn a result into nested lists and dicts of numbers."""
    room[0] -= 1
    if room[0] < 0:
        raise MemoryError(f"the result has over {MAX_NUMBERS} numbers")
    if type(value) is float:
        return value
    if hasattr(value, "__array__") and not hasattr(value, "tolist"):
        value = value.__array__()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _plain(item, room) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes)):
        return [_plain(item, room) for item in value]
    if isinstance(value, complex):
        return value.real if not value.imag else repr(value)
    if isinstance(value, int) and abs(value) < 2**53:
        return int(value)
    return float(value) if hasattr(value, "__float__") else reprlib.repr(value)


def waits() -> Iterator[float]:
    """Pause between looks, for a tenth of the time so far; yield that time."""
    start = time.monotonic()
    while True:
        yield (waited := time.monotonic() - start)
        time.sleep(min(0.0001 + waited / 10, 0.02))


def post(path: Path, text: str) -> None:
    """Make a file appear whole."""
    draft = path.with_suffix(".draft")
    draft.write_bytes(text.encode(errors="surrogateescape"))
    draft.replace(path)


def requests(mailbox: Path) -> Iterator[str]:
    path = mailbox / "request"
    while any(path.exists() for _ in waits()):
        text = path.read_text("utf-8")
        path.unlink()
        yield text


def serve(mailbox: Path, source: str, name: str) -> None:
    def reply(message: object) -> None:
        post(mailbox / "reply", json.dumps(message))

    home, sys.argv, sys.dont_write_bytecode = os.getcwd(), [source], True
    os.chdir(mailbox / "work")
    try:
        subject, name = load(home, source, name)
    except BaseException as error:
        return reply({"error": described(error)})
    reply({"name": name, "containers": containers(), "keywords": keywords(subject)})
    for request in requests(mailbox):
        layout, arguments = json.loads(request)
        reply(call(subject, Layout(*layout), arguments))


if __name__ == "__main__":
    serve(Path(os.environ["HAHMO_MAILBOX"]), os.environ["HAHMO_SOURCE"], os.environ["HAHMO_NAME"])
