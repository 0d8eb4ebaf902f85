"""The checker on other people's styles of code. HAHMO_SEEDS sets the seeds for sound subjects."""

import os
from importlib import import_module
from importlib.util import find_spec

import pytest

import hahmo
from hahmo.crosscheck.arguments import size

SEEDS = range(int(os.environ.get("HAHMO_SEEDS", 1)))

# These fail only at magnitudes, or ratios of units, beyond the ranges in docs/checking.md.
OUT_OF_RANGE = {"euclidean_squares", "logpdf_scipy_default", "qda_pseudo_inverse"}


def entries(listing, plain, *with_peers):
    names = [plain, *with_peers] if find_spec("scipy") else [plain]
    rows = [row for name in names for row in getattr(import_module(f"corpus.{name}"), listing)]
    return [pytest.param(*row, id=f"{row[0]}-{row[1].__name__}") for row in rows]


@pytest.mark.parametrize(
    ("operation", "subject"), entries("SOUND", "sound_plain", "sound_numpy", "sound_common")
)
def test_sound_code_raises_no_alarm(operation, subject):
    for seed in SEEDS:
        result = hahmo.check(operation, subject, seed=seed)
        assert result.verdict == "agrees", str(result)
        assert result.cases["plain"].undecided + result.cases["hard"].undecided <= 3


@pytest.mark.parametrize(
    ("operation", "subject", "cause"), entries("FAULTY", "faulty_plain", "faulty_numpy")
)
def test_faulty_code_is_caught_named_and_shrunk(operation, subject, cause):
    result = hahmo.check(operation, subject)
    if subject.__name__ in OUT_OF_RANGE and result.verdict == "agrees":
        pytest.xfail("beyond the ranges of the cases")
    assert result.verdict != "agrees"
    assert result.cause == cause, str(result)
    assert size(result.counterexample.arguments) <= 30, str(result)
