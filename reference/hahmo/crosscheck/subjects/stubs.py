"""Skeleton files for a first-time user."""

from hahmo.crosscheck.answers import ANSWERS
from hahmo.crosscheck.subjects.javascript import InNode
from hahmo.crosscheck.subjects.octave import InOctave
from hahmo.crosscheck.subjects.python import InChild
from hahmo.crosscheck.subjects.r import InR
from hahmo.numeric import one_of

# For each language: how it spells, its suffix, its comment mark, its list of matrices, its file.
_FILES = {
    "python": (
        InChild.language,
        "py",
        "#",
        "c x d x d",
        'def {name}({parameters}):\n    raise NotImplementedError("write {name}")\n',
    ),
    "octave": (
        InOctave.language,
        "m",
        "%",
        "d x d x c",
        "function {outputs} = {name}({parameters})\n  error('write {name}');\nend\n",
    ),
    "r": (
        InR.language,
        "R",
        "#",
        "a list of c matrices, d x d",
        '{name} <- function({parameters}) {{\n  stop("write {name}")\n}}\n',
    ),
    "javascript": (
        InNode.language,
        "mjs",
        "//",
        "c x d x d",
        'export function {name}({parameters}) {{\n  throw new Error("write {name}");\n}}\n',
    ),
}
LANGUAGES = list(_FILES)

_ARGUMENTS = {
    "X": "n x d, one sample a row",
    "y": "n labels, {labels}",
    "Q": "m x d, the points to classify",
    "A": "n x d",
    "true": "n true labels, {labels}",
    "predicted": "n decisions, {labels}",
    "values": "n numbers",
    "edges": "the edges of the cells, rising",
    "loss": "one row for each action, one column for each class",
    "cov": "d x d",
    "covs": "{covs}",
    "k": "the number of neighbours",
    "h": "the width of the window",
    "p": "the order",
    "d": "the number of features",
    **dict.fromkeys(["x", "a", "b", "mean"], "d numbers"),
    **dict.fromkeys(["priors", "likelihoods", "posteriors", "weights"], "c numbers"),
    **dict.fromkeys(["means", "centres", "q"], "c x d, one class a row"),
    **dict.fromkeys(["prior", "q1", "q2"], "a probability"),
}
_RESULTS = {
    "conditional-risk": "one risk for each row of loss",
    "mean": "d numbers",
    "covariance": "d x d, dividing by n",
    "histogram": "the density in each cell",
    "perceptron": "(w0, w1, ..., wd), positive on the first of the two classes",
    "multiclass-perceptron": "c x (d + 1), with w0 first in each row",
    "least-squares": "the d numbers w that minimise |A w - b|",
    "confusion-matrix": "c x c counts, one row for each decision",
    "kmeans": "the final centres, c x d",
    "em-step": "the new weights, means and covs, laid out like the old",
}


def stub(operation: str, language: str) -> str:
    """A file that `hahmo check` can load, with only the body left to write."""
    names = ANSWERS[one_of("operation", operation, ANSWERS)].arguments.split()
    spelling, suffix, mark, covs, template = _FILES[one_of("language", language, _FILES)]
    name = "my_" + operation.replace("-", "_")
    meanings = _ARGUMENTS | ({"b": "n numbers"} if "A" in names else {})
    rows = {spelling.variable(x): meanings[x] for x in names} | {
        "result": _result(operation, names)
    }
    labels = "1 to c" if spelling.first_label else "0 to c - 1"
    notes = [f"Save as {name}.{suffix}, and run: hahmo check {operation} {name}.{suffix}"]
    notes += [f"  {x:<12}{text.format(labels=labels, covs=covs)}" for x, text in rows.items()]
    return "".join(f"{mark} {note}\n" for note in notes) + template.format(
        name=name,
        parameters=", ".join(map(spelling.variable, names)),
        outputs="[weights, means, covs]" if operation == "em-step" else "result",
    )


def _result(operation: str, names: list[str]) -> str:
    if operation.endswith("posterior"):
        return "m x c, one row for each point" if "Q" in names else "c numbers"
    if operation.endswith("leave-one-out"):
        return "n labels, each decided without its own sample"
    return "m labels" if "Q" in names else _RESULTS.get(operation, "a number")
