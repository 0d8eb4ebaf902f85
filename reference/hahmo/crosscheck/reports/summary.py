"""Many results at a glance: a line for each, and counts by verdict and by cause."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten

from hahmo.crosscheck.naming.causes import CAUSES
from hahmo.crosscheck.reports.results import VERDICTS, Finding, Result
from hahmo.text import printable

UNKNOWN = "cause unknown"


def line(result: Result, width: int = 0) -> str:
    """The verdict, the operation, the subject in a column this wide, and what is wrong."""
    verdict, subject = result.verdict.upper(), printable(result.subject)
    return f"{verdict:<10}  {result.operation}  {subject:<{width}}  {gist(result)}".rstrip()


def gist(result: Result) -> str:
    """What is wrong, in a few words."""
    faults = [_fault(f) + " (known)" * (f.cause in result.known) for f in result.findings]
    faults += [f"{cause} is gone: remove it from the known faults" for cause in result.gone]
    return printable(_short(result.error) if result.error else ", ".join(dict.fromkeys(faults)))


def counts(results: Sequence[Result]) -> str:
    """A result counts once for its verdict, and once for each cause that it has."""
    verdicts = Counter(result.verdict for result in results)
    causes = Counter(c for result in results for c in {f.cause or UNKNOWN for f in result.findings})
    lines = [f"{sum(map(bool, results))} of {len(results)} pass"]
    lines += [f"{verdicts[name]:>6}  {name}" for name in reversed(VERDICTS) if verdicts[name]]
    lines += ["", "By cause"] * bool(causes)
    width = max(map(len, causes), default=0)
    for cause in sorted(causes, key=lambda cause: (-causes[cause], cause)):
        meaning = CAUSES[cause].summary if cause in CAUSES else ""
        lines.append(f"{causes[cause]:>6}  {cause:<{width}}  {meaning}".rstrip())
    return "\n".join(lines)


def _fault(finding: Finding) -> str:
    return finding.cause or _short(finding.counterexample.error or UNKNOWN)


def _short(message: str) -> str:
    return shorten(message, 100, placeholder=" ...")
