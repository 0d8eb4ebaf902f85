"""What an audit found: the results of checks, with more fields, and as a person reads them."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import fill, indent

from hahmo.crosscheck.audit.bindings import Binding, Package
from hahmo.crosscheck.reports.report import WIDTH, shown
from hahmo.crosscheck.reports.results import Finding, Result
from hahmo.crosscheck.reports.summary import UNKNOWN
from hahmo.numeric import counted
from hahmo.text import Record, printable


@dataclass
class Missing(Record):
    library: str
    package: str
    install: str

    def __str__(self) -> str:
        return f"Not installed: {self.package}. Install {self.install}"


@dataclass(kw_only=True)
class Explained(Finding):
    documented: str | None  # the library's own words, if this is a limit that it states
    reproducer: str


@dataclass(kw_only=True)
class Audited(Result):
    library: str
    package: str
    version: str
    function: str

    def __str__(self) -> str:
        """Each finding, in a form to send to the library's maintainers."""
        title = f"{self.package} {self.version}: {self.function} ({self.operation})"
        parts = [f"{f.verdict.upper()}  {title}\n{_described(f)}" for f in self.findings]
        plain = f"{self.verdict.upper()}  {title}  {self.error or ''}".rstrip()
        return "\n".join(map(printable, ("\n\n".join(parts) or plain).split("\n")))


def explained(finding: Finding, result: Result, package: Package, binding: Binding) -> Explained:
    example = finding.counterexample
    *steps, call = (line for line in example.code.splitlines() if line not in package.preamble)
    got = example.error or shown(example.got, example.first_label)
    expected = shown(example.expected, example.first_label)
    if others := [name for name in result.conventions if name != finding.cause]:
        expected += f", allowing for its {' and '.join(others)}"
    outcome = [f"# expected  {expected}", f"# got       {got}"]
    if example.scores and not example.error:
        outcome.append(f"# the true scores of the classes are {shown(example.scores, None)}")
    return Explained(
        **vars(finding),
        documented=next((s.says for s in binding.documented if s.covers(finding)), None),
        reproducer="\n".join([*package.preamble, *steps, package.shows.format(call), *outcome]),
    )


def report(results: Sequence[Result], missing: Sequence[Missing]) -> str:
    """One table, then the findings."""
    rows = [["library", "function", "operation", "verdict", "cause"], *map(_row, results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    findings = [finding for result in results for finding in result.findings]
    limits = sum(bool(finding["documented"]) for finding in findings)
    total = f"{sum(map(bool, results))} of {len(results)} agree"
    total += f". {counted(len(findings), 'finding')}, {limits} documented" * bool(findings)
    parts = ["\n".join(table), "\n".join([total, *map(str, missing)])]
    return "\n\n".join(parts + [str(result) for result in results if not result])


def _row(result: Result) -> list[str]:
    causes = [
        (f.cause or UNKNOWN) + " (documented)" * bool(f["documented"]) for f in result.findings
    ]
    if result and result.conventions:
        causes = [f"under its {', '.join(result.conventions)}"]
    library, cause = f"{result['package']} {result['version']}", ", ".join(dict.fromkeys(causes))
    return [printable(library), result["function"], result.operation, result.verdict, cause]


def _described(finding: Finding) -> str:
    notes = [f"Cause [{finding.cause}]: {finding.summary}" if finding.cause else "Cause unknown"]
    if finding.verdict == "convention":
        notes = [f"A convention that it does not document [{finding.cause}]: {finding.summary}"]
    if words := finding["documented"]:
        notes.append(f'A documented limit: "{words}"')
    lines = [fill(note, WIDTH, initial_indent="  ", subsequent_indent="    ") for note in notes]
    return "\n".join([*lines, "", indent(finding["reproducer"], "    ")])
