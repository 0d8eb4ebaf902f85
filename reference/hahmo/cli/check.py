"""Say whether an implementation is right, and if not, why."""

from argparse import ArgumentParser, Namespace

from hahmo.cli import FINDING, OK, refuse
from hahmo.cli.progress import progress
from hahmo.crosscheck.answers import signature
from hahmo.crosscheck.causes import CONVENTIONS
from hahmo.crosscheck.checker import DEFAULT_CASES, DEFAULT_TIMEOUT, check
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.crosscheck.precision import PRECISIONS
from hahmo.crosscheck.results import FORMAT
from hahmo.numeric import require
from hahmo.text import to_json


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("operation", metavar="OPERATION", help="; ".join(map(signature, OPERATIONS)))
    add(
        "subjects",
        metavar="SUBJECT",
        nargs="*",
        default=[],
        help="a .py, .m, .R, .mjs or .js file, with :name if need be; module:name; r:name",
    )
    add("--command", action="append", default=[], help="a program that answers as compute does")
    add("--python", metavar="PATH", help="run Python subjects with this interpreter")
    add("--call", metavar="EXPR", help="how to call it, as in 'f(X, rowvar=False)'")
    add("--accept", metavar="CONVENTION", action="append", default=[], help=", ".join(CONVENTIONS))
    add("--precision", choices=PRECISIONS, default="double", help="of the subject's arithmetic")
    add("--extreme", action="store_true", help="add cases past where respectable code gives up")
    add("--seed", type=int, default=0, help="vary the cases (default: 0)")
    add("--cases", metavar="N", type=int, default=DEFAULT_CASES, help="default: %(default)s")
    add(
        "--timeout",
        metavar="S",
        type=float,
        default=DEFAULT_TIMEOUT,
        help="per call; default: %(default)g",
    )


def run(options: Namespace) -> int:
    results = []
    subjects = [(x, False) for x in options.subjects] + [(x, True) for x in options.command]
    require(subjects, "give a SUBJECT to check, or --command")
    for subject, is_command in subjects:
        result = check(
            options.operation,
            subject,
            call=options.call,
            accept=[name.strip() for names in options.accept for name in names.split(",")],
            precision=options.precision,
            extreme=options.extreme,
            seed=options.seed,
            cases=options.cases,
            timeout=options.timeout,
            command=is_command,
            python=options.python,
            progress=progress,
        )
        results.append(result)
        is_refused = result.verdict == "unloadable" and len(subjects) == 1
        if not options.json and not is_refused:
            print(f"\n{result}" if results[1:] else result, flush=True)
    if options.json:
        print(to_json({"format": FORMAT, "seed": options.seed, "results": results}))
    if is_refused:
        return refuse(f"cannot load {result.subject}: {result.error}")
    return OK if all(results) else FINDING
