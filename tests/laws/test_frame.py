"""The claims that laws make, exact repetition, and the laws under pytest."""

import math
import subprocess
import sys
from fractions import Fraction as F

import pytest
from hypothesis import Phase
from hypothesis.internal.conjecture.providers import HypothesisProvider

from hahmo import InvalidInput
from hahmo.laws import laws, running
from hahmo.laws.claims import (
    Broken,
    ascending,
    differ,
    equal,
    holds,
    plain,
    strictly_ascending,
    within,
)
from hahmo.laws.law import PROPERTY, Part
from hahmo.numeric import INFINITY, PI, exp, ln, sqrt, vector
from hahmo.testing import parametrize_laws

ROOT, TINY = sqrt(F(2)), F(1, 2**300)
TRUE = [
    (holds, 1),
    (equal, 1, F(1), ln(exp(F(1)))),
    (equal, ROOT * sqrt(F(3)), sqrt(F(6))),
    (equal, vector([F(1), F(2)]), [1, 2], (1, 2)),
    (equal, ["a", INFINITY], ["a", INFINITY]),
    (differ, ROOT, ROOT + TINY),
    (differ, exp(F(-2000)), 0),
    (differ, F(1), 1 + TINY**9),
    (differ, [1], [1, 1]),
    (differ, [1], 1),
    (ascending, -INFINITY, ROOT * ROOT, 2, PI, INFINITY),
    (strictly_ascending, ROOT, ROOT + TINY),
    (within, F(1, 2), 1, F(3, 2)),
    (within, 0, ROOT * ROOT, 2),
]
FALSE = [
    (holds, 0),
    (equal, 1, 1, 2),
    (equal, ROOT, ROOT + TINY),
    (equal, [[1, 2]], [[1, 3]]),
    (equal, INFINITY, -INFINITY),
    (equal, INFINITY, ROOT),
    (differ, ROOT * ROOT, 2),
    (ascending, 1, 3, 2),
    (ascending, ROOT + TINY, ROOT),
    (ascending, INFINITY, PI),
    (strictly_ascending, ROOT * ROOT, 2),
    (within, F(1, 2), 1, F(3, 2) + TINY),
    (within, F(1, 2), 2, 1),
    (within, 1, INFINITY, 0),
]


def test_claims_pass_what_is_true_and_only_that():
    for claim, *values in TRUE:
        claim(*values)
    for claim, *values in FALSE:
        with pytest.raises(Broken):
            claim(*values)


def test_counterexamples_are_plain_data():
    value = {"x": (F(1, 3), F(2), ROOT), 1: {2, 1}, "far": INFINITY}
    assert plain(value) == {"x": ["1/3", 2, math.sqrt(2)], "1": [1, 2], "far": math.inf}


def test_wide_ranges_are_drawn_within_their_bounds():
    seen = set()
    part = Part("wide", PROPERTY, lambda draw: seen.add(draw.whole("n", 150, 400)))
    assert running.run_parts("wide", [part], 30, 0)
    assert 150 == min(seen) < 250 < max(seen) <= 400


def test_no_law_draws_where_the_literals_of_imported_files_could_land(monkeypatch):
    """Hypothesis takes floats, texts and integers of 100 or more from local source files."""

    def spy(provider, kind, constraints, **_):
        bounds = [constraints.get("min_value"), constraints.get("max_value")]
        if kind != "integer" or None in bounds or max(map(abs, bounds)) >= 100:
            exposed.add(part.body.__name__)

    exposed = set()
    monkeypatch.setattr(HypothesisProvider, "_maybe_draw_constant", spy)
    monkeypatch.setattr(running, "PHASES", [Phase.generate])
    for part in (part for parts in laws().values() for part in parts if part.kind == PROPERTY):
        running.run_parts(part.id, [part], 1, 0)
    assert exposed == set()


def test_the_helper_names_skips_and_fails(monkeypatch):
    def by_id(mark):
        return dict(zip(mark.kwargs["ids"], mark.args[1], strict=True))

    monkeypatch.setenv("HAHMO_CASES", "3")
    assert list(by_id(parametrize_laws())) == list(laws())
    tests = by_id(parametrize_laws(on=lambda a, b: -math.dist(a, b)))
    with pytest.raises(AssertionError, match="FAILS  metric-axioms"):
        tests["metric-axioms"]()
    with pytest.raises(pytest.skip.Exception, match="needs an EM step"):
        tests["em-monotone"]()
    with pytest.raises(InvalidInput, match="needs an EM step"):
        by_id(parametrize_laws("em-monotone", on=math.dist))["em-monotone"]()
    monkeypatch.setenv("HAHMO_CASES", "many")
    with pytest.raises(InvalidInput, match="cases must be"):
        tests["metric-axioms"]()


@pytest.mark.parametrize("workers", ["-n 2", "-d --tx 2*popen//env:HAHMO_CASES=2"], ids=["n", "tx"])
def test_the_installed_suite_runs_on_two_workers(workers, tmp_path):
    pytest.importorskip("xdist")
    words = ["-m", "pytest", "-v", "--pyargs", "hahmo.laws", "-p", "no:cacheprovider"]
    done = subprocess.run(
        [sys.executable, *words, "-k", "thm-1] or thm-2]", *workers.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    assert all(text in done.stdout for text in ["2 workers", "2 passed", "test_law[thm-1]"])
