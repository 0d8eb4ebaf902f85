"""The report that a person reads."""

from textwrap import fill
from typing import Any

from hahmo.crosscheck.arguments import mapped
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.operations import OPERATIONS
from hahmo.crosscheck.reports.results import DataRead, Finding, Result, Tally
from hahmo.numeric import counted
from hahmo.text import printable

WIDTH = 100


def report(result: Result) -> str:
    lines = [f"{result.verdict.upper()}  {result.operation}  {printable(result.subject)}"]
    if result.error is not None:
        lines.append(_field("error", result.error))
    else:
        operation = OPERATIONS[result.operation]
        lines.append(f"  called as   {result.called_as}, on {result.containers}")
        lines.append(f"  formula     {operation.equation}")
        lines.append(f"  source      {operation.source} of the notes")
        if result.data:
            lines.append(_field("data", _read(result.data)))
        if result.conventions:
            lines.append(_field("judged as", ", ".join(result.conventions)))
        lines += [_field(name, _tally(tally)) for name, tally in result.cases.items() if tally.run]
    for position, finding in enumerate(result.findings):
        lines += ["", *_finding(finding, OPERATIONS[result.operation], is_first=position == 0)]
    if known := _known(result):
        lines += ["", *known]
    if result.findings or result.gone:
        lines += ["", f"Replay   {result.replay}"]
    if causes := [
        finding.cause for finding in result.new_findings if finding.verdict == "convention"
    ]:
        if result.replay.startswith("hahmo check"):
            lines.append(f"Accept   {result.replay}" + "".join(f" --accept {c}" for c in causes))
        else:
            lines.append(f"Accept   with accept={result.conventions}")
    return "\n".join(map(printable, "\n".join(lines).split("\n")))


def _read(data: DataRead) -> str:
    d = len(data.features)
    labels = f"{counted(len(data.classes), 'class')} from {data.label}"
    parts = [
        f"{data.source}: {counted(data.rows, 'row')}, {counted(d, 'feature')}, "
        + (labels if data.classes else "no labels")
    ]
    if data.left_out:
        parts.append(f"left out {' and '.join(data.left_out[:5])}")
    if data.rows_used < data.rows:
        parts.append(f"the cases are from a sample of {data.rows_used} rows")
    if data.features_used < d:
        parts.append(f"the cases have a sample of {data.features_used} features")
    if data.unanswerable:
        parts.append(f"no true answer for {counted(data.unanswerable, 'case')}: {data.reason}")
    return "; ".join(parts)


def _known(result: Result) -> list[str]:
    if result.error is not None:
        return []
    return [
        f"Gone     the known fault {cause} was not found. Remove it from the known faults"
        if cause in result.gone
        else f"Known    {cause} does not fail the check"
        for cause in result.known
    ]


def _tally(tally: Tally) -> str:
    judged = tally.run - tally.undecided
    text = f"{tally.failed} of {judged} fail" if tally.failed else f"{judged} of {judged} agree"
    if families := [f"{k} ({n})" for k, n in tally.failed_by_family.items() if k != "plain"]:
        text += ": " + (", ".join(families) if len(families) < 6 else "of many kinds")
    return f"{text}; {tally.undecided} more cannot be judged" if tally.undecided else text


def _finding(finding: Finding, operation: Operation, *, is_first: bool) -> list[str]:
    example = finding.counterexample
    title = "case that shows it" if finding.verdict == "convention" else "failing case"
    title = f"{'A' if finding.verdict == 'hangs' else 'Smallest'} {title}"
    expected = shown(example.expected, example.first_label)
    if example.error is None:
        expected += f"   ({operation.judge.remark(example.allowed, example.scores)})"
    lines = [
        title if is_first else f"Also {finding.verdict.upper()}. {title}",
        *(f"    {line}" for line in example.code.splitlines()),
        f"  expected    {expected}",
        _field("got", example.error)
        if example.error
        else f"  got         {shown(example.got, example.first_label)}",
        "",
    ]
    kind = "Convention" if finding.verdict == "convention" else "Cause"
    heading = f"{kind} [{finding.cause}]: {finding.summary}"
    if finding.cause is None:
        heading = "Cause unknown: no known mistake fits, and no harmless change cures it"
    lines.append(fill(heading, WIDTH, subsequent_indent="  "))
    return lines + [_field(k, text) for k in ("evidence", "fix") if (text := finding[k])]


def shown(value: Any, first_label: int | None) -> str:
    if first_label:
        value = mapped(lambda x: x + first_label if isinstance(x, int | float) else x, value)
    text = value if isinstance(value, str) else repr(value)
    return text if len(text) <= 2000 else f"{text[:2000]} ..."


def _field(name: str, text: str) -> str:
    return fill(
        text,
        WIDTH,
        initial_indent=f"  {name:<12}",
        subsequent_indent=" " * 14,
        break_on_hyphens=False,
        break_long_words=False,
    )
