"""A command loads only what it needs, and a name that loads late is the one that mypy sees."""

import ast
import inspect
import os
import py_compile
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest

import hahmo
from hahmo import notes

PACKAGES = ["hahmo", *(chapter.name for chapter in iter_modules(notes.__path__, "hahmo.notes."))]
UNUSED = {
    "charset_normalizer",
    "hypothesis",
    "tqdm",
    "hahmo.notes.clustering",
    "hahmo.notes.decision.binary",
    "hahmo.notes.estimation.neighbours",
    "hahmo.notes.linear.descent",
}


@pytest.mark.parametrize(
    ("command", "also_unused"),
    [
        ("--help", {"hahmo.numeric", "mpmath"}),
        ("compute mean X=[[1]]", {"hahmo.data", "mpmath"}),
        ("evaluate iris --method holdout", {"hahmo.crosscheck"}),
    ],
)
def test_what_a_command_leaves_unloaded(command, also_unused):
    script = (
        "import atexit, runpy, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
        "runpy.run_module('hahmo')"
    )
    words = [sys.executable, "-c", script, *command.split()]
    loaded = set(subprocess.run(words, capture_output=True, text=True, check=True).stderr.split())
    assert "hahmo.cli" in loaded
    assert loaded & (UNUSED | also_unused) == set()


@pytest.mark.parametrize("package", PACKAGES)
def test_each_name_comes_from_where_its_import_says(package):
    package = import_module(package)
    nodes = ast.walk(ast.parse(inspect.getsource(package)))
    homes = {x.name: n.module for n in nodes if isinstance(n, ast.ImportFrom) for x in n.names}
    for name in package.__all__:
        assert getattr(package, name) is getattr(import_module(homes[name]), name)
    assert set(package.__all__) <= set(dir(package))
    assert not hasattr(package, "no_such_name")
    # Importing a module would put it in the place of a formula of the same name.
    assert {x.name for x in iter_modules(package.__path__)}.isdisjoint(package.__all__)


def test_formulas_load_from_a_zip_file(tmp_path):
    archive = shutil.make_archive(tmp_path / "a", "zip", Path(notes.__file__).parents[2], "hahmo")
    script = "import hahmo; print(hahmo.compute('mean', X=[[1], [2]]), hahmo.__file__)"
    environment = os.environ | {"PYTHONPATH": archive}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.startswith(f"[1.5] {archive}")


def test_names_load_from_bytecode_alone(tmp_path):
    copy = shutil.copytree(Path(hahmo.__file__).parent, tmp_path / "hahmo")
    for folder in (copy, copy / "notes", copy / "notes" / "estimation"):
        py_compile.compile(folder / "__init__.py", folder / "__init__.pyc")
        (folder / "__init__.py").unlink()
    code = "import hahmo; print(hahmo.__file__[-3:], hahmo.compute('mean', X=[[1], [2]]))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).split() == [
        b"pyc",
        b"[1.5]",
    ]
