"""What a check found. The fields are those of the JSON report."""

from dataclasses import dataclass, field
from typing import Any

from hahmo.text import Record

FORMAT = 1

# The gravest first: a silent wrong answer is graver than a refusal.
VERDICTS = ["unloadable", "differs", "inaccurate", "hangs", "raises", "convention", "agrees"]


@dataclass
class Tally(Record):
    run: int = 0
    failed: int = 0
    undecided: int = 0
    failed_by_family: dict[str, int] = field(default_factory=dict)


@dataclass
class Counterexample(Record):
    arguments: dict[str, Any]
    expected: Any
    got: Any  # None if there was no answer
    error: str | None  # why there was none
    allowed: float  # the error that rounding can explain
    scores: list[list[float]] | None  # for labels: each point's true discriminants
    first_label: int | None  # for labels: in the code. The other fields count from 0
    code: str


@dataclass
class Finding(Record):
    verdict: str
    cause: str | None
    counterexample: Counterexample
    summary: str | None = None
    evidence: str | None = None
    fix: str | None = None


@dataclass
class DataRead(Record):
    """The user's table, and how much of it the cases have."""

    source: str
    rows: int
    features: list[str]
    label: str | None  # the name of the column
    classes: list[Any]  # in the order of the labels 0 to c - 1
    left_out: list[str]
    rows_used: int  # in the largest case
    features_used: int
    unanswerable: int  # cases left out for want of a true answer
    reason: str | None  # why the first of those has none


@dataclass
class Result(Record):
    """The outcome of checking one subject. `print(result)` gives the report."""

    operation: str
    subject: str
    replay: str
    called_as: str | None = None
    containers: str | None = None
    verdict: str = "unloadable"
    conventions: list[str] = field(default_factory=list)
    cause: str | None = None
    cases: dict[str, Tally] = field(default_factory=lambda: {"plain": Tally(), "hard": Tally()})
    counterexample: Counterexample | None = None
    findings: list[Finding] = field(default_factory=list)
    error: str | None = None  # why it could not be loaded
    known: list[str] = field(default_factory=list)  # causes that do not fail it
    gone: list[str] = field(default_factory=list)  # those of them that were not found
    data: DataRead | None = None

    @property
    def new_findings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.cause not in self.known]

    def __bool__(self) -> bool:
        """True only if it agrees, or has just its known faults: `assert check(...)` can fail."""
        is_excused = bool(self.findings) and not self.new_findings
        return (self.verdict == "agrees" or is_excused) and not self.gone

    def __str__(self) -> str:
        from hahmo.crosscheck.reports.report import report

        return report(self)
