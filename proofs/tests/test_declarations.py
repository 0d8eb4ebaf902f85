"""What each theorem declares is so, and the published index says the same."""

import ast
import inspect
import re
import sys
from pathlib import Path

import pytest

import hahmo
from hahmo.companion.inventory import INVENTORY
from proofs import index, theorems
from proofs.axioms import AXIOMS
from proofs.theorems import THEOREMS


@pytest.mark.parametrize("theorem", THEOREMS, ids=lambda theorem: theorem.body.__name__)
def test_it_runs_the_functions_that_it_names(theorem):
    called = set()
    sys.setprofile(lambda frame, event, _: called.add((id(frame.f_code), event)))
    try:
        theorem.run_on(theorem.witness, theorem.sizes()[0])
    finally:
        sys.setprofile(None)
    assert theorem.functions
    for function in theorem.functions:
        assert (id(inspect.unwrap(function).__code__), "call") in called, function


def test_ids_and_axioms_are_known_and_no_theorem_is_left_out():
    assert {id for theorem in THEOREMS for id in theorem.ids} <= INVENTORY.keys()
    assert {name for theorem in THEOREMS for name in theorem.axioms} == AXIOMS.keys()
    sources = [path.read_text("utf-8") for path in Path(theorems.__file__).parent.glob("*.py")]
    assert sum(text.count("\n@theorem(") for text in sources) == len({t.name for t in THEOREMS})


def test_no_theorem_grants_itself_a_claim():
    """That takes a private name of the engine or of the axioms, or the path of a symbol."""
    for path in Path(theorems.__file__).parent.glob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        names = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        names |= {node.name for node in nodes if isinstance(node, ast.alias)}
        assert not [name for name in names if re.fullmatch(r"_[a-z]\w*|path", name)], path


def test_the_table_and_the_shipped_index_are_up_to_date():
    for path, text in index.generated().items():
        assert path.read_text("utf-8") == text, "run: python -m proofs.index"


def test_explain_lists_the_proofs_of_an_id():
    found = hahmo.explain("cover-hart")
    assert found.proofs == [theorem.name for theorem in THEOREMS if "cover-hart" in theorem.ids]
    assert "Sizes covered: c = every" in str(found)
    assert "Assumes: ln(exp t) = t." in str(hahmo.explain("4.14"))
    assert hahmo.explain("fig-2.1").proofs == []


def test_explain_states_the_identity_behind_the_bias_as_an_identity():
    shown = " ".join(str(hahmo.explain("5.5")).split())
    assert "Then (5.5) is (n - 1)/n^2 times the sum of the e_i e_i'" in shown
    assert "the mean of (5.5)" not in shown
