"""A folder in which the book replaces only its own files, and all of them or none."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from hahmo.numeric import require

MANIFEST = ".hahmo-book.json"  # the digest of each file that was written, by its name
_NAME = re.compile(r"(\w+/)?\w[\w.-]*")


class Folder:
    """Refuses an unfit path at once, before the work of drawing."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        require(os.fspath(path), "the folder needs a name")
        self.path = home = Path(os.path.realpath(path))
        nearest = next(filter(os.path.lexists, [home, *home.parents]))
        require(nearest.is_dir(), f"{nearest} is not a folder")
        require(os.access(nearest, os.W_OK | os.X_OK), f"{nearest} is read-only")
        self._ours()

    def write(self, texts: Mapping[str, str]) -> None:
        ours = self._ours()
        for path in (self.path / name for name in texts if name not in ours):
            require(not os.path.lexists(path), f"{path} is in the way: hahmo book did not write it")
        files = {name: text.encode() for name, text in texts.items()}
        digests = {name: sha256(data).hexdigest() for name, data in files.items()}
        files[MANIFEST] = json.dumps(digests, indent=0).encode()

        with ExitStack() as unmake:
            for name in files:
                _make_folder((self.path / name).parent, unmake)
            with TemporaryDirectory(prefix=".hahmo-", dir=self.path) as aside, ExitStack() as undo:
                # Each undoing is noted before its deed, so that Ctrl-C cannot come between them.
                for number, name in enumerate(ours):
                    old = Path(aside, str(number))
                    undo.callback(_put_back, old, self.path / name)
                    (self.path / name).rename(old)
                for name, data in files.items():
                    undo.callback((self.path / name).unlink, missing_ok=True)
                    (self.path / name).write_bytes(data)
                undo.pop_all()
            unmake.pop_all()

    def _ours(self) -> list[str]:
        """The files of an earlier copy that are still there. None may have been changed."""
        if not self.path.is_dir() or not any(self.path.iterdir()):
            return []
        digests = _manifest(self.path / MANIFEST)
        require(
            digests,
            f"{self.path} is not empty, and hahmo book did not write it. Name a new folder",
        )
        present = [name for name in digests if os.path.lexists(self.path / name)]
        for name in present:
            path = self.path / name
            require(
                path.is_file() and sha256(path.read_bytes()).hexdigest() == digests[name],
                f"{path} has changed since hahmo book wrote it. Move it away, or name a new folder",
            )
        return [*present, MANIFEST]


def _manifest(path: Path) -> dict[str, str]:
    try:
        found = json.loads(path.read_bytes()) if path.is_file() else None
    except (ValueError, RecursionError):
        return {}
    return found if isinstance(found, dict) and all(map(_NAME.fullmatch, found)) else {}


def _make_folder(path: Path, undo: ExitStack) -> None:
    if not path.is_dir():
        _make_folder(path.parent, undo)
        undo.callback(_remove_if_empty, path)
        path.mkdir(exist_ok=True)


def _remove_if_empty(path: Path) -> None:
    with suppress(OSError):
        path.rmdir()


def _put_back(old: Path, path: Path) -> None:
    with suppress(FileNotFoundError):
        old.rename(path)
