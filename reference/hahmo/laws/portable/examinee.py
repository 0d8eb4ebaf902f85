"""A subject whose kind is known, and the questions that the laws put to it."""

import json
import re
from dataclasses import dataclass, field
from math import exp, inf, isfinite
from typing import Any

from hahmo.crosscheck.subjects import Subject
from hahmo.crosscheck.worker import Layout, Outcome
from hahmo.laws.claims import Unanswered
from hahmo.laws.portable import kinds
from hahmo.numeric.errors import brief

Case = dict[str, Any]  # named arguments, in lists of floats
Rows = list[list[float]]


@dataclass
class Examinee:
    subject: Subject
    expression: str
    arrays: bool
    kind: str
    fit: str | None = None  # how to fit it, if it is an estimator
    asks: dict[str, str] = field(default_factory=dict)  # what it can tell, and by which call
    description: str = ""  # its name, settings and attributes
    settings: list[str] = field(default_factory=list)  # the names of those that can be changed
    has_set_params: bool = False
    most_classes: int = 2
    gives_logarithms: bool = False
    is_linear: bool = False
    is_random: bool = False  # in a way that no setting fixes
    first_answer: Any = None  # to the plain case by which it was recognised
    breakdown: str | None = None  # after a hang or a crash, it is asked nothing new
    # Shrinking repeats calls, and needs the same answers even from a subject that tosses coins.
    outcomes: dict[str, Outcome] = field(default_factory=dict)

    def ask(self, what: str, case: Case, seed: int = 0, **settings: Any) -> Any:
        steps = self.steps(what, seed, settings)
        layout = Layout(self.expression, self.arrays, steps, decides=what == "labels")
        key = json.dumps([layout, case])
        if key not in self.outcomes:
            if self.breakdown:
                raise Unanswered(self.breakdown)
            if len(self.outcomes) > 100_000:
                self.outcomes = dict(list(self.outcomes.items())[50_000:])
            self.outcomes[key] = self.subject.call(layout, case)
        outcome = self.outcomes[key]
        if outcome.failure in ("hangs", "crashes"):
            self.breakdown = f"it {outcome.failure}: {outcome.message}"
        if outcome.failure:
            raise Unanswered(outcome.message)
        return outcome.value

    def steps(self, what: str, seed: int, settings: dict[str, Any]) -> tuple[str, str] | None:
        if self.fit is None:
            return None
        chosen = dict.fromkeys(self.seeds, seed) | settings
        given = ", ".join(f"{k}={x!r}" for k, x in chosen.items() if k in self.settings)
        setter = "set_params" if self.has_set_params else "__dict__.update"
        fit = f"{setter}({given}), model.{self.fit}" if given else self.fit
        return fit, self.asks.get(what, what)

    @property
    def seeds(self) -> list[str]:
        return [name for name in self.settings if name.endswith(("random_state", "seed"))]

    @property
    def called_as(self) -> str:
        seeded = "".join(f", with {name}=0" for name in self.seeds)
        return f"{self.expression}{f'.{self.fit}' if self.fit else ''}{seeded}"

    def repeats_itself(self) -> bool:
        """Whether its latest answers come out the same when it is asked again."""
        for key, outcome in list(self.outcomes.items())[-40:]:
            layout, case = json.loads(key)
            if not outcome.failure:
                again = self.subject.call(Layout(*layout), case)
                if not same_to_five_places([outcome.value, again.value]):
                    return False
        return True

    def labels(self, case: Case, seed: int = 0) -> list[int]:
        """Its decision at each point of Q."""
        if "labels" not in self.asks:
            return [row.index(max(row)) for row in self.posteriors(case, seed)]
        labels = shaped(self.ask("labels", case, seed), len(case["Q"]))
        if not set(labels) <= set(case["y"]):
            raise Unanswered(f"it gave {brief(labels)}, which are not all labels of y")
        return list(map(int, labels))

    def posteriors(self, case: Case, seed: int = 0) -> Rows:
        """A row for each point of Q."""
        if self.kind == kinds.POSTERIOR:
            return [shaped(self.ask("posteriors", case), len(case["priors"]))]
        classes = len(set(case["y"])) if "y" in case else None
        rows: Rows = shaped(self.ask("posteriors", case, seed), len(case["Q"]), classes)
        return rows

    def densities(self, case: Case, seed: int = 0, **settings: Any) -> list[float]:
        """Its density at each point of Q."""
        if self.fit:
            values = self.ask("density", case, seed, **settings)
        else:
            rest = {name: value for name, value in case.items() if name != "Q"}
            values = [self.ask("density", rest | {"x": x}) for x in case["Q"]]
        if self.gives_logarithms and isinstance(values, list):
            values = [0 if x in (-inf, [-inf]) else exp(min(shaped(x), 700)) for x in values]
        found: list[float] = shaped(values, len(case["Q"]))
        return found


def same_to_five_places(answers: list[Any]) -> bool:
    """Threads can move the last digits."""
    number = re.compile(r"-?\d+(\.\d+)?(e.\d+)?")
    return len({number.sub(lambda x: f"{float(x[0]):z.5f}", repr(a)) for a in answers}) <= 1


def shaped(value: Any, *lengths: int | None) -> Any:
    """Read an answer as finite numbers in an array of this shape. None is any length."""
    if not lengths:
        while isinstance(value, list) and len(value) == 1:
            value = value[0]
        if isinstance(value, int | float) and isfinite(value):
            return value
        raise Unanswered(f"it gave {brief(value)} for a number")
    items = value if isinstance(value, list) else [value]  # some languages have no lists of one
    if not items or lengths[0] not in (None, len(items)):
        raise Unanswered(f"it gave {brief(value)} for {lengths[0] or 'some'} values")
    return [shaped(item, *lengths[1:]) for item in items]
