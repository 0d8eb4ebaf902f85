"""The laws as a test suite: `pytest --pyargs hahmo.laws`. HAHMO_CASES makes it thorough."""

import os

import pytest

from hahmo.laws import laws, run
from hahmo.laws.running import QUICK_CASES


@pytest.mark.parametrize("id", list(laws()))
def test_law(id: str) -> None:
    verdict = run(id, cases=int(os.environ.get("HAHMO_CASES", QUICK_CASES)))
    assert verdict, f"\n{verdict}"
