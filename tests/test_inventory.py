"""Nothing in the notes is missing, and nothing names what is not there."""

import ast
import re
from collections import Counter
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name, walk_packages

import pytest

from hahmo import notes
from hahmo.companion.inventory import ERRATA, INVENTORY, PROSE, carriers, formulas
from hahmo.laws import laws

MODULES = [import_module(m.name) for m in walk_packages(notes.__path__, "hahmo.notes.")]
SOURCE = "".join(Path(module.__file__).read_text("utf-8") for module in MODULES)
TESTS = "".join(path.read_text("utf-8") for path in Path(__file__).parent.rglob("test_*.py"))


def ids_of_kind(*kinds):
    return [entry.id for entry in INVENTORY.values() if entry.kind in kinds]


def untested_errata(ids):
    return [id for id in ids if not re.search(rf"def test_erratum_{id.lower()}(?!\d)", TESTS)]


def test_the_inventory_has_every_row_and_numbered_equation():
    kinds = Counter(entry.kind for entry in INVENTORY.values())
    assert kinds == {"formula": 130, "algorithm": 20, "claim": 89, "example": 15, "figure": 19}
    last = {3: 10, 4: 22, 5: 21, 6: 10, 8: 3}
    numbered = {f"{chapter}.{k + 1}" for chapter, count in last.items() for k in range(count)}
    assert {id for id in INVENTORY if id[0].isdigit()} == numbered


def test_every_formula_and_algorithm_is_a_function():
    assert {id for id in ids_of_kind("formula", "algorithm") if not carriers(id)} == PROSE
    assert len(PROSE) <= 5


def test_every_claim_has_a_law_and_every_law_an_id():
    assert set(ids_of_kind("claim")) <= set(laws()) <= set(INVENTORY)


def test_every_error_and_missing_condition_is_refuted_as_printed():
    due = [f"a{k + 1}" for k in range(13)] + [f"b{k + 1}" for k in range(23)]
    assert untested_errata(due) == []


def test_every_example_whose_numbers_survive_is_a_test():
    untested = [
        id
        for id in ids_of_kind("example")
        if f"def test_example_{id.replace('-', '_')}" not in TESTS
    ]
    assert untested == ["ml-numeric-example"]


def test_every_formula_is_exported_and_names_only_known_ids():
    exported = set(formulas().values())
    for module in MODULES:
        for name, member in vars(module).items():
            if getattr(member, "ids", None):
                assert member in exported, name
    for path, function in formulas().items():
        assert resolve_name(path) is function
        assert set(function.ids) <= set(INVENTORY), path


def test_every_function_shows_its_formula_and_an_example():
    for path, function in formulas().items():
        if path.count(".") == 3:
            assert function.__doc__.count("\n\n") >= 1, path
            assert ">>> " in function.__doc__, path


def test_every_erratum_cited_is_known_and_its_counterexample_is_a_test():
    assert {id for entry in INVENTORY.values() for id in entry.errata} <= set(ERRATA)
    citations = re.findall(r"[Ee]rrat(?:um|a)\s+((?:[ABC]\d+(?:,|\s|and)*)+)", SOURCE)
    cited = set(re.findall(r"[ABC]\d+", " ".join(citations)))
    assert {"A2", "A11"} <= cited <= set(ERRATA)
    assert untested_errata(sorted(cited)) == []


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_formulas_hold_no_float(module):
    for node in ast.walk(ast.parse(Path(module.__file__).read_text("utf-8"))):
        assert not (isinstance(node, ast.Constant) and isinstance(node.value, float)), node.lineno
        if isinstance(node, ast.ImportFrom) and node.module == "math":
            assert {alias.name for alias in node.names} <= {"comb", "factorial", "prod"}
