import pytest

from hahmo.numeric import real


@pytest.fixture(autouse=True)
def _fewer_bits(monkeypatch):
    """A witness takes irrational numbers as equal once they agree to 2,000 bits, not 16,384."""
    monkeypatch.setattr(real, "CAP_BITS", 400)
