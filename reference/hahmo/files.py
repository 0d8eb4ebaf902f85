"""Files that are written whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import EACCES
from pathlib import Path


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    """Write UTF-8, with the line ends as given. After any failure, the file is as it was."""
    with _draft_for(path) as (draft, target):
        draft.write_bytes(text.encode(errors="backslashreplace"))
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)


def require_writable(path: str | os.PathLike[str]) -> None:
    """Raise now the `OSError` that `write_whole` would raise after the work."""
    with _draft_for(path):
        pass


@contextmanager
def _draft_for(path: str | os.PathLike[str]) -> Iterator[tuple[Path, Path]]:
    target = Path(os.path.realpath(path))
    draft = target.parent / f".hahmo-{os.urandom(8).hex()}"
    try:
        with suppress(FileNotFoundError):
            os.stat(path)  # a name that is too long, or a loop of links
            if not os.path.isfile(path):
                raise OSError(EACCES, "it is a folder or a device")
            if not os.access(path, os.W_OK):
                raise OSError(EACCES, "it is read-only")
        if not os.path.basename(path):
            raise OSError(EACCES, "it names no file")
        draft.touch(exist_ok=False)
        try:
            yield draft, target
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(f"cannot write {os.fspath(path)}: {error.strerror}") from None
