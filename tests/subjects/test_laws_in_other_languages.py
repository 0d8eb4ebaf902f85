from pathlib import Path

import pytest

from hahmo import laws

CORPUS = Path(__file__).parents[1] / "corpus"


@pytest.mark.parametrize(
    ("program", "law", "subject", "holds"),
    [
        ("octave-cli", "linear-regions-convex", "octave/min_dist_classify.m", True),
        ("octave-cli", "k-means-monotone", "octave/cmeans.m", True),
        ("Rscript", "label-order-invariance", "r/discriminant.R:qda_predict", True),
        ("node", "metric-axioms", "javascript/stats.mjs:dist", False),
    ],
)
def test_a_plain_function_is_recognised_and_judged(needs, program, law, subject, holds):
    needs(program)
    assert bool(laws.run(law, on=str(CORPUS / subject), cases=10 if holds else 100)) == holds
