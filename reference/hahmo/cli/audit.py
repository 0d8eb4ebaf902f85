"""Check whole libraries, each under the conventions that it documents."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from hahmo.cli import FINDING, INTERRUPTED, OK, refuse
from hahmo.cli.outputs import Outputs, add_options
from hahmo.cli.progress import progress
from hahmo.crosscheck.audit.auditor import Auditor
from hahmo.crosscheck.audit.bindings import LIBRARIES
from hahmo.crosscheck.audit.results import report
from hahmo.crosscheck.batch import check_each
from hahmo.crosscheck.checker import DEFAULT_CASES
from hahmo.crosscheck.pool import require_jobs
from hahmo.crosscheck.reports.results import FORMAT, Result
from hahmo.numeric import counted
from hahmo.text import to_json


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    among = f"{', '.join(LIBRARIES)} (default: those installed)"
    add("libraries", metavar="LIBRARY", nargs="*", default=[], help=among)
    add("--operation", action="append", default=[], help="check only this; may be repeated")
    add("--python", metavar="PATH", help="audit the Python libraries of this interpreter")
    add("--seed", type=int, default=0, help="vary the cases (default: 0)")
    add("--cases", metavar="N", type=int, default=DEFAULT_CASES, help="default: %(default)s")
    add("--jobs", metavar="N", type=int, default=1, help="checks to run at once (default: 1)")
    add_options(parser)


def run(options: Namespace) -> int:
    require_jobs(options.jobs)
    audit = Auditor(
        options.libraries, options.operation, options.seed, options.cases, options.python
    )
    subjects = [(name, False) for name in audit.tasks]
    outputs = Outputs(options, list(audit.tasks), [])
    finished: dict[int, Result] = {}
    status = OK
    try:
        with closing(check_each(audit, subjects, options.jobs)) as arrivals:
            finished.update(progress(arrivals, len(subjects)))
    except KeyboardInterrupt:
        status = INTERRUPTED
    results = [finished[place] for place in sorted(finished)]
    if options.json:
        document = {"format": FORMAT, "seed": options.seed, "results": results}
        print(to_json(document | {"missing": audit.missing}))
    else:
        print(report(results, audit.missing))
    if finished:
        outputs.write(finished)
    if status == INTERRUPTED:
        refuse(f"interrupted after {len(results)} of {counted(len(subjects), 'check')}")
    return status or (OK if all(results) else FINDING)
