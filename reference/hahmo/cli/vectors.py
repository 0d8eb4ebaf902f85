"""Write test vectors for another project's suite: one OPERATION.json each, and their schema."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from hahmo.cli import OK
from hahmo.cli.progress import progress
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.crosscheck.precision import PRECISIONS
from hahmo.crosscheck.vectors import DEFAULT_CASES, FORMAT, SCHEMA, write_vectors
from hahmo.text import printable, to_json


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", help="made if need be")
    add(
        "operations",
        metavar="OPERATION",
        nargs="*",
        default=[],
        help=f"default: all of {', '.join(OPERATIONS)}",
    )
    add("--precision", choices=PRECISIONS, default="double", help="of the code to be tested")
    add("--seed", type=int, default=0, help="vary the cases (default: 0)")
    add("--cases", metavar="N", type=int, default=DEFAULT_CASES, help="default: %(default)s")


def run(options: Namespace) -> int:
    written = write_vectors(
        options.folder,
        options.operations,
        seed=options.seed,
        cases=options.cases,
        precision=options.precision,
        progress=progress,
    )
    schema = str(Path(options.folder, SCHEMA))
    if options.json:
        print(to_json({"format": FORMAT, "seed": options.seed, "schema": schema, "files": written}))
    else:
        lines = [f"{file.cases:>6} cases  {file.path}" for file in written]
        print(*map(printable, [*lines, f"{'schema':>12}  {schema}"]), sep="\n")
    return OK
