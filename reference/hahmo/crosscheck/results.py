"""What a check found. The fields are those of the JSON report."""

import json
from dataclasses import asdict, dataclass, field
from math import isfinite
from typing import Any

FORMAT = 1

# The gravest first: a silent wrong answer is graver than a refusal.
VERDICTS = ["unloadable", "differs", "inaccurate", "hangs", "raises", "convention", "agrees"]


class Record:
    """Fields can be read by name too, as in the JSON."""

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]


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
    allowed: float | None  # the error that rounding can explain; None for labels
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

    def __bool__(self) -> bool:
        """True only if it agrees, so that `assert hahmo.check(...)` can fail."""
        return self.verdict == "agrees"

    def __str__(self) -> str:
        from hahmo.crosscheck.report import report

        return report(self)


def report_document(results: list[Result], seed: int) -> dict[str, Any]:
    return {"format": FORMAT, "seed": seed, "results": [asdict(result) for result in results]}


def to_json(value: Any) -> str:
    """Strict JSON: infinities and NaN become strings."""

    def strict(x: Any) -> Any:
        if isinstance(x, dict):
            return {key: strict(item) for key, item in x.items()}
        if isinstance(x, list | tuple):
            return [strict(item) for item in x]
        return json.dumps(x) if isinstance(x, float) and not isfinite(x) else x

    return json.dumps(strict(value))
