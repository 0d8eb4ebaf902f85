"""The book replaces only its own files, and all of them or none."""

import json
import os
import signal
import subprocess
import sys
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest

from hahmo import InvalidInput
from hahmo.companion.book.folder import MANIFEST, Folder
from hahmo.companion.book.writing import LIBRARIES

OLD = {"index.html": "old", "figures/gone.svg": "gone"}
NEW = {"index.html": "uusi ä", "assets/book.css": "new", "figures/new.svg": "new"}


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8") if path.is_file() else None
        for path in folder.rglob("*")
    }


def texts(folder):
    return {name: text for name, text in tree(folder).items() if text and name != MANIFEST}


@pytest.mark.parametrize("name", [".", "new", "new/and/deep"])
def test_a_new_or_empty_folder_is_filled(tmp_path, name):
    Folder(tmp_path / name).write(NEW)
    assert texts(tmp_path / name) == NEW


def test_a_second_copy_replaces_the_first_and_keeps_what_was_added(tmp_path):
    Folder(tmp_path).write(OLD | {"deleted.html": "deleted"})
    (tmp_path / "deleted.html").unlink()
    added = {"mine.txt": "mine", "figures/mine.svg": "mine too"}
    for name, text in added.items():
        (tmp_path / name).write_text(text)
    Folder(tmp_path).write(NEW)
    assert texts(tmp_path) == NEW | added


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("index.html", "has changed"),
        ("figures/gone.svg", "has changed"),
        ("figures/new.svg", "is in the way"),
        (MANIFEST, "did not write it"),
    ],
)
def test_a_file_of_the_users_is_never_overwritten(tmp_path, name, cause):
    Folder(tmp_path).write(OLD)
    (tmp_path / name).write_text("mine")
    before = tree(tmp_path)
    with pytest.raises(InvalidInput, match=cause):
        Folder(tmp_path).write(NEW)
    assert tree(tmp_path) == before


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("", "needs a name"),
        (".", "did not write it"),
        ("missing/..", "did not write it"),
        ("index.html", "not a folder"),
        ("index.html/book", "not a folder"),
    ],
)
def test_an_unfit_path_is_refused_before_any_work(tmp_path, monkeypatch, path, cause):
    monkeypatch.chdir(tmp_path)
    Path("index.html").write_text("mine")
    with pytest.raises(InvalidInput, match=cause):
        Folder(path)
    assert tree(tmp_path) == {"index.html": "mine"}


def test_a_manifest_reaches_nothing_outside_its_folder(tmp_path):
    (tmp_path / "mine").write_text("mine")
    (tmp_path / "book").mkdir()
    (tmp_path / "book" / MANIFEST).write_text(json.dumps({"../mine": sha256(b"mine").hexdigest()}))
    with pytest.raises(InvalidInput, match="did not write it"):
        Folder(tmp_path / "book")


@pytest.mark.parametrize("failure", [KeyboardInterrupt, OSError])
@pytest.mark.parametrize("earlier", [None, OLD])
def test_a_failure_after_any_step_leaves_everything_as_it_was(tmp_path, earlier, failure):
    folder = tmp_path / "deep" / "book"
    if earlier:
        Folder(folder).write(earlier)
    before = tree(tmp_path)

    def failing(method, steps, last):
        def step(*args, **options):
            method(*args, **options)
            if next(steps) == last:
                raise failure

        return step

    for last in count():
        steps = count()
        with pytest.MonkeyPatch.context() as patch:
            for name in "mkdir", "rename", "write_bytes":
                patch.setattr(Path, name, failing(getattr(Path, name), steps, last))
            try:
                Folder(folder).write(NEW)
                break
            except failure:
                assert tree(tmp_path) == before
    assert last > len(NEW)
    assert texts(folder) == NEW


def test_without_the_extra_the_command_says_what_to_install(tmp_path):
    program = "import sys, hahmo.cli; sys.modules['jinja2'] = None; sys.exit(hahmo.cli.main())"
    command = [sys.executable, "-c", program, "book", tmp_path / "book"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, tree(tmp_path)) == (2, "", {})
    assert 'pip install ".[book]"' in done.stderr


def test_a_terminal_shows_progress_and_ctrl_c_leaves_nothing(tmp_path):
    for library in LIBRARIES:
        pytest.importorskip(library)
    termios = pytest.importorskip("termios")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [sys.executable, "-m", "hahmo", "book", tmp_path / "book"]
    with subprocess.Popen(command, stderr=terminal) as building, open(screen, "rb", 0) as shown:
        os.close(terminal)
        assert b"%|" in shown.read(1000)
        building.send_signal(signal.SIGINT)
        assert building.wait() == 130
    assert tree(tmp_path) == {}
