"""Results as text, for a terminal and as JSON."""

import json
import os
import re
import shlex
from collections.abc import Iterable, Sequence
from math import isfinite
from typing import Any


class Record:
    """A result whose fields can be read by name too, as in its JSON."""

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


def printable(text: str) -> str:
    """Spell out control characters, so that a label or a message cannot steer the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def listed(items: Sequence[object], most: int) -> str:
    """Return "a, b and 3 more"."""
    more = f" and {len(items) - most} more" if items[most:] else ""
    return ", ".join(map(str, items[:most])) + more


def shell_line(words: Iterable[str]) -> str:
    """A command for a POSIX shell: one printable line, whatever its words hold."""
    return " ".join(shlex.quote(word) if _is_plain(word) else _escaped(word) for word in words)


def _is_plain(word: str) -> bool:
    """A CSV file puts an apostrophe between a semicolon and a formula, which would end a quote."""
    return word.isprintable() and not re.search(r""";[\s"]*[-=+@]""", word)


def _escaped(word: str) -> str:
    """The word's bytes in $'...', which bash and zsh read."""
    plain = set(range(32, 127)) - set(b"\\';")
    return "$'" + "".join(chr(b) if b in plain else f"\\{b:03o}" for b in os.fsencode(word)) + "'"


def to_json(value: Any) -> str:
    """Strict JSON: infinities and NaN become strings."""
    return json.dumps(_strict(value))


def _strict(x: Any) -> Any:
    if isinstance(x, float):
        return x if isfinite(x) else json.dumps(x)
    if isinstance(x, list | tuple):
        return list(map(_strict, x))
    if isinstance(x, dict):
        return {key: _strict(item) for key, item in x.items()}
    return _strict(vars(x)) if isinstance(x, Record) else x
