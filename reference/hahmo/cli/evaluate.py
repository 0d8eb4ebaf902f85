"""Give a classifier's error rate and confusion matrix on a table."""

from argparse import ArgumentParser, Namespace

from hahmo.cli import OK
from hahmo.cli.progress import progress
from hahmo.data import BUNDLED
from hahmo.experiment import FAMILIES, METHODS, PRIORS, evaluate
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
    result = evaluate(**settings, progress=progress)
    print(to_json(result) if options.json else result)
    return OK
