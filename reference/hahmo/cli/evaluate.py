"""Give a classifier's error rate and confusion matrix on a table."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import chain

from hahmo.cli import OK
from hahmo.cli.progress import progress, ticking
from hahmo.data import BUNDLED
from hahmo.experiment import evaluate
from hahmo.experiment.settings import FAMILIES, METHODS, PRIORS
from hahmo.numeric import Decision
from hahmo.text import to_json


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", help=f"a file with one sample a row, or {', '.join(BUNDLED)}")
    add("--classifier", metavar="C", default="qda", help=", ".join(FAMILIES))
    add("--method", metavar="M", help=f"{', '.join(METHODS)} (default: the first)")
    add("--test", metavar="FILE", help="test on this table instead")
    add("--label", metavar="COLUMN", help="a name, or a number from 1 (default: the last)")
    add("--priors", help=f"{' or '.join(PRIORS)} (default: the first)")
    add("--ridge", metavar="R", help="add R to every variance")
    add("--k", help="the number of neighbours, for knn")
    add("--h", help="the width of the window, for parzen")
    add("--limit", metavar="N", help="the most steps, for perceptron")
    add("--seed", type=int, default=0, help="vary the holdout split (default: 0)")


def run(options: Namespace) -> int:
    settings = {name: value for name, value in vars(options).items() if name != "json"}
    with ExitStack() as clock:
        clock.enter_context(ticking())

        def bar(decisions: Iterable[Decision], total: int) -> Iterable[Decision]:
            """Reading and fitting have no steps to count, so the clock runs until they end."""
            first = next(rest := iter(decisions))
            clock.close()
            return progress(chain([first], rest), total)

        result = evaluate(**settings, progress=bar)
    print(to_json(result) if options.json else result)
    return OK
