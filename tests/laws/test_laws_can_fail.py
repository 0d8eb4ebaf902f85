"""Every part of every law rejects a wrong implementation, by a false claim and not by a crash."""

from pathlib import Path
from runpy import run_path

import pytest
from hypothesis import Phase

from hahmo.laws import laws, running
from mistakes import mistaken

TABLES = [run_path(path)["WRONG"] for path in sorted(Path(__file__).parent.glob("wrong/*.py"))]
WRONG = {name: mistake for table in TABLES for name, mistake in table.items()}
PARTS = [part for parts in laws().values() for part in parts]


def test_each_part_has_one_mistake():
    assert sorted(name for table in TABLES for name in table) == sorted(
        part.body.__name__ for part in PARTS
    )


@pytest.mark.parametrize("part", PARTS, ids=lambda part: f"{part.id}-{part.body.__name__}")
def test_it_fails_on_a_wrong_implementation(part, monkeypatch):
    monkeypatch.setattr(running, "PHASES", [Phase.generate])  # shrinking takes most of the time
    with mistaken(*WRONG[part.body.__name__]):
        verdict = running.run_parts(part.id, [part], cases=199, seed=0)
    assert verdict.verdict == "fails"
    assert "Error: " not in verdict.failure and "InvalidInput: " not in verdict.failure
