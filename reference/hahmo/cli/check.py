"""Say whether an implementation is right, and if not, why."""

import os
import shlex
from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress

from hahmo.cli import FINDING, INTERRUPTED, OK, refuse
from hahmo.cli.outputs import Outputs, add_options
from hahmo.cli.progress import print_over_bar, progress
from hahmo.crosscheck.answers import signature
from hahmo.crosscheck.batch import Subjects, check_each
from hahmo.crosscheck.checker import DEFAULT_CASES, DEFAULT_TIMEOUT, Checker
from hahmo.crosscheck.naming.causes import CONVENTIONS
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.crosscheck.pool import in_order, require_jobs
from hahmo.crosscheck.precision import PRECISIONS
from hahmo.crosscheck.reports.results import FORMAT, Result
from hahmo.crosscheck.reports.summary import counts, line
from hahmo.data import BUNDLED
from hahmo.numeric import counted, require
from hahmo.text import to_json

MAX_COLUMN = 40  # of the subjects' names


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
    add(
        "--known", metavar="CAUSE", action="append", default=[], help="pass while it has this fault"
    )
    add("--data", metavar="FILE", help=f"take the hard cases from a table, or {', '.join(BUNDLED)}")
    add("--label", metavar="COLUMN", help="of that table: a name, or a number from 1")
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
    add("--jobs", metavar="N", type=int, default=1, help="subjects to check at once (default: 1)")
    add("--full", action="store_true", help="of many subjects, print the reports, not a line each")
    add_options(parser)


def run(options: Namespace) -> int:
    subjects = [(x, False) for x in options.subjects] + [(x, True) for x in options.command]
    require(subjects, "give a SUBJECT to check, or --command")
    require_jobs(options.jobs)
    settings = {k: value for k, value in vars(options).items() if k in Checker.__annotations__}
    for key in ("accept", "known"):
        settings[key] = [name.strip() for names in settings[key] for name in names.split(",")]
    checker = Checker(**settings)
    outputs = Outputs(options, [text for text, _ in subjects], _inputs(checker, subjects))
    finished: dict[int, Result] = {}
    status = OK
    try:
        if subjects[1:]:
            _run_batch(options, checker, subjects, finished)
        else:
            [(subject, is_command)] = subjects
            finished[0] = checker.check(subject, command=is_command, progress=progress)
    except KeyboardInterrupt:
        status = INTERRUPTED
    finally:
        if finished:
            outputs.write(finished)
    results = [finished[place] for place in sorted(finished)]
    is_refused = not subjects[1:] and any(result.error is not None for result in results)
    if options.json:
        print(to_json({"format": FORMAT, "seed": options.seed, "results": results}))
    elif results and not is_refused:
        print(f"\n{counts(results)}" if subjects[1:] else results[0])
        if subjects[1:] and not (all(results) or options.full or options.reports):
            print("\nFor each one's failing case and fix, add --full or --reports DIR")
    if status == INTERRUPTED:
        refuse(f"interrupted after {len(results)} of {counted(len(subjects), 'subject')}")
    elif is_refused:
        return refuse(f"cannot load {results[0].subject}: {results[0].error}")
    return status or (OK if all(results) else FINDING)


def _inputs(checker: Checker, subjects: Subjects) -> list[str]:
    """The files that the run may read."""
    paths = [os.fspath(checker.data)] if checker.data else []
    for text, is_command in subjects:
        paths.append(getattr(checker.opened(text, command=is_command), "source", text))
        with suppress(ValueError):
            paths += shlex.split(text) if is_command else []
    return list(filter(os.path.exists, paths))


def _run_batch(
    options: Namespace, checker: Checker, subjects: Subjects, finished: dict[int, Result]
) -> None:
    """Keep each result as it comes, and show it once those before it have been shown."""
    width, shown = min(MAX_COLUMN, max(len(text) for text, _ in subjects)), 0

    def show(result: Result) -> None:
        if not options.json:
            print_over_bar(f"{result}\n" if options.full else line(result, width))

    try:
        with closing(check_each(checker, subjects, options.jobs)) as arrivals:
            for result in in_order(progress(arrivals, len(subjects)), finished):
                shown += 1
                show(result)
    except KeyboardInterrupt:
        for place in sorted(finished)[shown:]:
            show(finished[place])
        raise
