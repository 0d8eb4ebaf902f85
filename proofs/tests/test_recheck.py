"""The second solver accepts true obligations, and only those."""

import pytest

from proofs.engine import solver
from proofs.theorems.bayes import theorem_6

recheck = pytest.importorskip("proofs.recheck", exc_type=ModuleNotFoundError)


@pytest.fixture(autouse=True)
def _one_theorem(monkeypatch):
    monkeypatch.setattr(recheck, "THEOREMS", [theorem_6])


def test_exported_obligations_are_unsatisfiable(tmp_path):
    recheck.main(sizes=1, export=tmp_path / "out")
    assert {recheck.verdict(path.read_text()) for path in (tmp_path / "out").iterdir()} == {"unsat"}


def test_a_first_solver_that_accepts_anything_is_caught(monkeypatch):
    monkeypatch.setattr(solver, "is_unsatisfiable", lambda script, limit: True)
    with pytest.raises(SystemExit, match="cvc5 answers sat"):
        recheck.main(sizes=1, export=None)


def test_an_exhausted_limit_is_a_failure(monkeypatch):
    monkeypatch.setattr(recheck, "RESOURCE_LIMIT", 1)
    with pytest.raises(SystemExit, match="cvc5 answers unknown"):
        recheck.main(sizes=1, export=None)
