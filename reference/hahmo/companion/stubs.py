"""Skeleton files for a first-time user."""

from textwrap import wrap

from hahmo.companion.meanings import LABELS, arguments_of, result_of
from hahmo.crosscheck.operations import operation_named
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


def stub(operation: str, language: str) -> str:
    """A file that `hahmo check` can load, with only the body left to write."""
    chosen = operation_named(operation)
    spelling, suffix, mark, covs, template = _FILES[one_of("language", language, _FILES)]
    name = "my_" + operation.replace("-", "_")
    labels = "1 to c" if spelling.first_label else "0 to c - 1"
    notes = [f"Save as {name}.{suffix}, and run: hahmo check {operation} {name}.{suffix}"]
    for value in [*arguments_of(chosen), result_of(chosen)]:
        shape = value.shape.replace("c x d x d", covs)
        meaning = value.meaning.replace(LABELS, labels)
        line = f"  {spelling.variable(value.name):<12}{shape}: {meaning}"
        notes += wrap(line, 76, subsequent_indent=" " * 14)
    return "".join(f"{mark} {note}\n" for note in notes) + template.format(
        name=name,
        parameters=", ".join(map(spelling.variable, chosen.arguments)),
        outputs="[weights, means, covs]" if operation == "em-step" else "result",
    )
