"""The examples in the docstrings, the README and the docs are true."""

import doctest
import pkgutil
import re
import shlex
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

import pytest

import hahmo
from hahmo.crosscheck.answers import ANSWERS
from hahmo.crosscheck.naming.causes import CAUSES

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("proofs/*.md")]
MODULES = [m.name for m in pkgutil.walk_packages(hahmo.__path__, "hahmo.") if "__" not in m.name]


def blocks(language):
    fence = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [
        pytest.param(text, id=f"{page.name}-{i}")
        for page in sorted(PAGES)
        for i, text in enumerate(fence.findall(page.read_text("utf-8")))
    ]


def test_docstrings():
    results = [doctest.testmod(import_module(name)) for name in MODULES]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 20


@pytest.mark.parametrize("text", blocks("pycon"))
def test_python_sessions(text):
    test = doctest.DocTestParser().get_doctest(text, {}, "docs", None, 0)
    assert doctest.DocTestRunner().run(test) == (0, text.count(">>> "))


@pytest.mark.parametrize("text", blocks("python"))
def test_python_programs(text, monkeypatch):
    monkeypatch.setitem(sys.modules, "example", module := ModuleType("example"))
    exec(text, vars(module))
    assert doctest.testmod(module) == (0, text.count(">>> "))


@pytest.mark.parametrize("text", blocks("console"))
def test_terminal_sessions(text, hahmo_command):
    for command, expected in re.findall(r"^\$ hahmo (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        for library in re.findall(r"\b(numpy|sklearn)\b", command):
            if not find_spec(library):
                pytest.skip(f"needs {library}")
        # How many of a library's borderline cases fail depends on the processor.
        expected = re.sub(
            r"(?<=  hard        )\d+ of \d+ fail.*|(?<=cures all )\d+", "...", expected
        )
        got = hahmo_command(*shlex.split(command)).stdout
        assert doctest.OutputChecker().check_output(expected, got, doctest.ELLIPSIS), got


def test_the_docs_name_every_cause_and_operation_and_link_to_what_exists():
    assert all(f"`{cause}`" in (ROOT / "docs/checking.md").read_text("utf-8") for cause in CAUSES)
    assert all(f"`{name}`" in (ROOT / "docs/operations.md").read_text("utf-8") for name in ANSWERS)
    for page in PAGES:
        for target in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page, target)
