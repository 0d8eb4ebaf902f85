"""Results for other programs and people: a spreadsheet, a CI server, a report for each author."""

import csv
import re
from collections.abc import Sequence
from io import StringIO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hahmo.crosscheck.reports.results import Result
from hahmo.crosscheck.reports.summary import UNKNOWN, gist
from hahmo.text import printable

MAX_CELL = 32_000  # Excel holds little more
MAX_NAME = 60  # characters, of up to four bytes each


def as_csv(results: Sequence[Result]) -> str:
    """One row a result. The mark at the start tells Excel that it is UTF-8."""
    rows = list(map(_row, results))
    writer = csv.writer(text := StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_row(Result("", "", "")))
    writer.writerows(map(_cell, row.values()) for row in rows)
    return f"\N{BYTE ORDER MARK}{text.getvalue()}"


def _row(result: Result) -> dict[str, str | int]:
    return {
        "subject": result.subject,
        "operation": result.operation,
        "verdict": result.verdict,
        "cause": result.cause or "",
        "passes": "yes" if result else "no",
        "causes": ", ".join(dict.fromkeys(f.cause or UNKNOWN for f in result.findings)),
        "conventions": ", ".join(result.conventions),
        **{f"{k}_{n}": tally[n] for k, tally in result.cases.items() for n in ("run", "failed")},
        "called_as": result.called_as or "",
        "message": result.error or gist(result),
        "replay": result.replay,
    }


def _cell(value: str | int) -> str | int:
    """An apostrophe keeps a formula text: also after a semicolon, where some Excels split."""
    if isinstance(value, int):
        return value
    return re.sub(r"""(^|;)(?=[\s"]*[-=+@])""", r"\1'", printable(value))[:MAX_CELL]


def as_junit(results: Sequence[Result]) -> str:
    """A test suite for each operation, and a test case for each result."""
    root = Element("testsuites", name="hahmo", **_totals(results))  # type: ignore[arg-type]
    for operation in dict.fromkeys(result.operation for result in results):
        own = [result for result in results if result.operation == operation]
        suite = SubElement(root, "testsuite", {"name": operation} | _totals(own))
        for result in own:
            name = printable(result.subject)
            case = SubElement(suite, "testcase", classname=f"hahmo.{operation}", name=name)
            if outcome := _outcome(result):
                message = f"{result.verdict}: {gist(result)}"
                SubElement(case, outcome, message=message, type=result.verdict).text = str(result)
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def _outcome(result: Result) -> str | None:
    """A failure is a wrong answer; an error is the lack of one."""
    if result:
        return "skipped" if result.findings else None
    gravest = next((finding.verdict for finding in result.new_findings), result.verdict)
    is_error = gravest in ("unloadable", "hangs", "raises") and not result.gone
    return "error" if is_error else "failure"


def _totals(results: Sequence[Result]) -> dict[str, str]:
    outcomes = list(map(_outcome, results))
    kinds = {"failures": "failure", "errors": "error", "skipped": "skipped"}
    return {"tests": str(len(results))} | {k: str(outcomes.count(x)) for k, x in kinds.items()}


def report_names(subjects: Sequence[str]) -> list[str]:
    """A file name for each subject's report. No two are alike, also where case does not count."""
    names: dict[str, str] = {}
    for subject in subjects:
        stem = re.sub(r"[^\w.-]+", "_", subject)[-MAX_NAME:].strip("._-") or "subject"
        name, copy = f"{stem}.txt", 1
        while name.casefold() in names:
            name = f"{stem}-{(copy := copy + 1)}.txt"
        names[name.casefold()] = name
    return list(names.values())
