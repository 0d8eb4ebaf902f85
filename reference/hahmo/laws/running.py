"""Running a law, and what comes of it."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from tempfile import TemporaryDirectory
from textwrap import fill
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir, storage_directory
from hypothesis.errors import HypothesisException

from hahmo.laws.claims import Broken, Excused, Unanswered, plain, shown
from hahmo.laws.law import ON_SUBJECT, PROPERTY, SIMULATION, Draw, Part
from hahmo.numeric import InvalidInput, counted, formula
from hahmo.numeric.boundary import rounding_to
from hahmo.numeric.errors import require_count, require_seed
from hahmo.text import Record, printable

QUICK_CASES = 25
MAX_CASES = 1_000_000
CASES_PER_SIMULATION = 100
PHASES = [Phase.generate, Phase.shrink]


class NotJudged(InvalidInput):
    """A law does not apply to a subject, or got no answer from it."""

    def __init__(self, law: str, reason: str) -> None:
        super().__init__(law, reason)
        self.law, self.reason = law, reason

    def __str__(self) -> str:
        return f"{self.law} cannot be judged: {self.reason}"


@dataclass
class Verdict(Record):
    """What came of one law. `print` gives the report, and it is true only if the law holds."""

    law: str
    verdict: str = "holds"
    cases: int = 0  # those of its properties, one for a witness, and one for each simulation
    counterexample: dict[str, Any] | None = None  # the smallest failing input
    statement: str | None = None  # of the part that fails
    failure: str | None = None
    unanswered: int = 0  # further cases, which a subject refused
    why_unanswered: str | None = None  # for the first of them
    replay: str | None = None  # the command that repeats a failure
    excused: int = 0  # of the cases, those with a difference that was put down to a tie

    def __bool__(self) -> bool:
        return self.verdict == "holds"

    def __str__(self) -> str:
        lines = [f"{self.verdict.upper()}  {self.law}  ({counted(self.cases, 'case')})"]
        inputs = [f"{name} = {shown(x)}" for name, x in (self.counterexample or {}).items()]
        details = [self.statement, *inputs, self.failure]
        if self.excused:
            details.append(f"in {self.excused}, a label changed, but a tie may explain it")
        if self.unanswered:
            details.append(f"{self.unanswered} more got no answer: {self.why_unanswered}")
        for text in filter(None, details):
            lines.append(fill(printable(text), 100, initial_indent="  ", subsequent_indent="    "))
        if self.replay:
            lines.append(f"  Replay: {printable(self.replay)}")
        return "\n".join(lines)


def require_profile(cases: int, seed: int) -> None:
    require_seed(seed)
    require_count("cases", cases, MAX_CASES)


def run_parts(id: str, parts: list[Part], cases: int, seed: int) -> Verdict:
    """Run the parts of a law until one fails."""
    require_profile(cases, seed)
    verdict = Verdict(id)
    for part in parts:
        try:
            with rounding_to(None), _no_storage():
                _run(part, verdict, cases, seed)
        except HypothesisException:  # the law itself is at fault: it is flaky, or filters too much
            raise
        except Exception as error:
            if part.kind == ON_SUBJECT and not isinstance(error, Broken):
                raise  # a subject's errors come as Unanswered, so this is no fault of its own
            verdict.verdict, verdict.failure = "fails", _described(error, part)
            verdict.statement = " ".join((part.body.__doc__ or "").partition("\n\n")[0].split())
            verdict.counterexample = plain(verdict.counterexample or {})
            return verdict
    verdict.counterexample = None
    return verdict


def _run(part: Part, verdict: Verdict, cases: int, seed: int) -> None:
    has_failed = False

    def attempt(inputs: dict[str, Any], *arguments: Any) -> None:
        nonlocal has_failed
        try:
            part.body(*arguments) if part.kind == ON_SUBJECT else _unrounded(part.body, *arguments)
        except Unanswered as error:
            verdict.unanswered += not has_failed
            verdict.why_unanswered = verdict.why_unanswered or (None if has_failed else str(error))
            return
        except Excused:
            verdict.excused += not has_failed
        except HypothesisException:  # it discards this case
            raise
        except Exception:
            # Hypothesis runs the smallest case last. The tries that shrink to it do not count.
            verdict.cases += not has_failed
            verdict.counterexample, has_failed = inputs, True
            raise
        verdict.cases += not has_failed

    def on_drawn_values(data: st.DataObject) -> None:
        draw = Draw(data)
        attempt(draw.drawn, draw)

    if part.kind in (PROPERTY, ON_SUBJECT):
        test = _settings(cases)(hypothesis.given(st.data())(on_drawn_values))
        hypothesis.seed(f"{part.id} {seed}")(test)()
    elif part.kind == SIMULATION:
        for run in range(max(1, cases // CASES_PER_SIMULATION)):
            attempt({"seed": seed, "run": run}, Random(f"{part.id} {seed} {run}"))
    else:
        attempt({})


@formula()
def _unrounded(body: Callable[..., None], *arguments: Any) -> None:
    body(*arguments)


@contextmanager
def _no_storage() -> Iterator[None]:
    """Even with no database, Hypothesis keeps caches, by default in the user's folder."""
    home = storage_directory(intent_to_write=False).path
    with TemporaryDirectory(prefix="hahmo-") as scratch:
        set_hypothesis_home_dir(scratch)
        try:
            yield
        finally:
            set_hypothesis_home_dir(home)


def _settings(cases: int) -> hypothesis.settings:
    """Nothing here depends on the clock, or on the profile of a test suite that runs the laws."""
    return hypothesis.settings(
        max_examples=cases,
        phases=PHASES,
        database=None,
        derandomize=False,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
        report_multiple_bugs=False,
        verbosity=Verbosity.quiet,
    )


def _described(error: Exception, part: Part) -> str:
    """The line of the law at which it failed, and why."""
    if part.kind == ON_SUBJECT:
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    line = next((f.line for f in frames if f.name == part.body.__name__), None)
    why = str(error) if isinstance(error, Broken) else f"{type(error).__name__}: {error}"
    return f"{line}: {why}" if line and not line.endswith("(") else why
