import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture
def hahmo_command(tmp_path):
    """Run the real command in an empty folder."""

    def run(*words, stdin=""):
        return subprocess.run(
            [sys.executable, "-m", "hahmo", *map(str, words)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | {"PYTHONUTF8": "1"},
        )

    return run


@pytest.fixture
def needs():
    """Skip for want of a program, except where all must be there."""

    def check(program):
        if not shutil.which(program):
            is_due = os.environ.get("HAHMO_ALL_LANGUAGES")
            (pytest.fail if is_due else pytest.skip)(f"needs {program}")

    return check


@pytest.fixture
def outside_data():
    """The folder of public data sets that the project does not carry."""
    folder = os.environ.get("HAHMO_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("HAHMO_TEST_DATA names no folder")
    return Path(folder)
