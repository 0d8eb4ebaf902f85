import json
import subprocess
import sys

import pytest

from hahmo.companion.book.writing import LIBRARIES


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    """The report of the real command, run in an empty folder that is to hold the book."""
    for library in LIBRARIES:
        pytest.importorskip(library)
    folder = tmp_path_factory.mktemp("kirja ä #1 100%")
    command = [sys.executable, "-m", "hahmo", "book", ".", "--json"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout) | {"folder": folder}
