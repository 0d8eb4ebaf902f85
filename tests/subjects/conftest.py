from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from hahmo.crosscheck.subjects import open_subject

PROGRAMS = {".m": "octave-cli", ".R": "Rscript", ".r": "Rscript", ".mjs": "node", ".js": "node"}


@pytest.fixture
def write(tmp_path, monkeypatch, needs):
    """Write a file in the current folder, which is a fresh one."""
    monkeypatch.chdir(tmp_path)

    def written(name, text):
        path = Path(name)
        if path.suffix in PROGRAMS:
            needs(PROGRAMS[path.suffix])
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return written


@pytest.fixture
def loaded():
    with ExitStack() as stack:

        def load(text, timeout=20, **options):
            subject = stack.enter_context(closing(open_subject(text, timeout=timeout, **options)))
            subject.load()
            return subject

        yield load
