"""The laws as a test suite: `pytest --pyargs hahmo.laws`. HAHMO_CASES makes it thorough."""

from collections.abc import Callable

from hahmo.testing import parametrize_laws


@parametrize_laws()
def test_law(law: Callable[[], None]) -> None:
    law()
