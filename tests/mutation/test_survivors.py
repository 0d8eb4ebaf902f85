"""The lists of survivors excuse what they name, and no more."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent
LOOP = "return zip(a, b, strict=True)"


@pytest.fixture(params=["tests/mutation/survivors.txt", "proofs/survivors.txt"])
def is_excused(request, monkeypatch, tmp_path):
    pytest.importorskip("mutmut")
    monkeypatch.syspath_prepend(HERE)
    import run

    monkeypatch.setattr(run, "LAST_SURVIVORS", tmp_path / "survivors.txt")

    def is_excused(right, wrong, outcome=run.SURVIVED):
        description = f"numeric.linear.dot: {run.change(LOOP, LOOP.replace(right, wrong))}"
        return not run.report([(description, outcome)], run.ROOT / request.param)

    return is_excused


def test_only_a_change_of_strict_itself_is_excused(is_excused):
    assert is_excused("True", "False") and is_excused("True", "None")
    assert is_excused(", strict=True", "")
    assert not is_excused("a, b", "a, a")
    assert not is_excused("b, ", "")
    assert not is_excused("True)", "False)[1:]")


def test_a_mutant_with_no_verdict_needs_an_explanation(is_excused):
    from trials import KILLED, OUT_OF_BOUNDS

    assert not is_excused("a, b", "a, a", OUT_OF_BOUNDS)
    assert is_excused("True", "False", OUT_OF_BOUNDS)
    assert is_excused("a, b", "a, a", KILLED)
