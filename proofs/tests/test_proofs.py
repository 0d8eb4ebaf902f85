"""Every theorem, at every size that it declares: on its witness, and then for all real values."""

import pytest

from proofs.theorems import THEOREMS


def cases():
    for theorem in THEOREMS:
        for size in theorem.sizes():
            shown = [f"{name}={n}" for name, n in size.items()]
            yield pytest.param(theorem, size, id="-".join([theorem.body.__name__, *shown]))


@pytest.mark.parametrize(("theorem", "size"), list(cases()))
def test_proof(theorem, size):
    theorem.check(size)
