"""Subjects: the implementations being checked, in any language, behind one small interface."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from hahmo.crosscheck.subjects.base import Subject, Unloadable
from hahmo.crosscheck.subjects.command import Command
from hahmo.crosscheck.subjects.javascript import InNode
from hahmo.crosscheck.subjects.octave import InOctave
from hahmo.crosscheck.subjects.python import InChild, InProcess
from hahmo.crosscheck.subjects.r import InR
from hahmo.numeric import require

__all__ = ["InChild", "InProcess", "Subject", "Unloadable", "open_subject"]

_FILES = {"m": InOctave, "R": InR, "r": InR, "mjs": InNode, "cjs": InNode, "js": InNode}
_LIBRARIES = {"octave": InOctave, "r": InR, "js": InNode}


def open_subject(
    subject: Any, *, timeout: float, command: bool = False, python: str | None = None
) -> Subject:
    """The subject that a text names, or a Python object is. It is not yet loaded."""
    if not isinstance(subject, str | os.PathLike):
        require(not command and not python, "with command or python, the subject must be a text")
        return InProcess(subject)
    text = os.fspath(subject)
    if command:
        return Command(text, "", timeout)
    file = re.fullmatch(rf"(.*\.({'|'.join(_FILES)}))(?::([^/\\]*))?", text, re.DOTALL)
    if file and not (file[3] and _is_module(file[1])):
        return _FILES[file[2]](file[1], file[3] or "", timeout)
    prefix, _, name = text.partition(":")
    if name and prefix.lower() in _LIBRARIES and not re.search(r"\.py(:|$)", name):
        return _LIBRARIES[prefix.lower()]("", name, timeout)
    return InChild(text, timeout, python)


def _is_module(source: str) -> bool:
    """Whether a name such as `package.r` is a Python module's, and no file's."""
    package = source.partition(".")[0]
    if os.path.isfile(source) or not package.isidentifier():
        return False
    found = find_spec(package)
    return Path(package).is_dir() or bool(found and found.submodule_search_locations)
