"""Trying layouts on a few plain cases.

The first whose answers are right, or wrong in a known way, is taken. A mistake counts only in the
first order to give the right shape: with its arguments swapped, one mistake can look like another.
"""

from collections.abc import Iterable, Iterator
from itertools import permutations, product
from typing import Any

from hahmo.crosscheck.arguments import leaves
from hahmo.crosscheck.calling.calls import Call, Order
from hahmo.crosscheck.cases.generated import Case, plain_cases
from hahmo.crosscheck.naming.causes import MISTAKES
from hahmo.crosscheck.naming.matching import matching_slips
from hahmo.crosscheck.subjects.base import read, shape, transposed
from hahmo.crosscheck.trials import Bench, Trial
from hahmo.crosscheck.worker import Outcome

PROBES = 3

# A wrong layout may hang or crash sound code, but the search can afford little of that.
PATIENCE = 24
COSTS = {"hangs": 12, "crashes": 1}


class Search:
    def __init__(self, bench: Bench, seed: int, *, may_pick: bool) -> None:
        self.bench, self.may_pick, self.patience = bench, may_pick, PATIENCE
        self.probes = sorted(plain_cases(bench.operation, seed, 3 * PROBES), key=_likeness)[:PROBES]
        self.judges = [bench.operation.judge_of(case.arguments, {}) for case in self.probes]
        self.ranked: list[tuple[tuple[bool, ...], Bench]] = []
        self.slips: dict[str, Any] = {}  # by the answers that they explain
        self.first_order: Order | None = None  # to give the right shape
        self.whole: set[Order] = set()  # in which whole tables of rows give the right shape

    def best(self, calls: Iterable[Call]) -> Bench:
        """The first layout that matches; failing that, the one that got furthest."""
        for call, arrays in product(calls, self.bench.subject.containers):
            if found := self._attempt(call, arrays):
                return found
            if self.patience <= 0:
                break
        return max(self.ranked, key=lambda pair: pair[0])[1]

    def _attempt(self, call: Call, arrays: bool) -> Bench | None:
        if call.order in self.whole and (call.is_pointwise or call.in_columns):
            return None  # one point at a time would hide faults; turned data may never converge
        bench = _with(self.bench, expression=call.expression, arrays=arrays, turned=call.turned)
        first = self._trial(bench, self.probes[0])
        if first.is_answered and not self._has_the_shape(first.outcome.value):
            for reading in self._readings(bench, first.outcome):
                if found := self._judged(call, reading, self._trial(reading, self.probes[0])):
                    return found
        return self._judged(call, bench, first)

    def _judged(self, call: Call, bench: Bench, first: Trial) -> Bench | None:
        fits = first.is_answered and self._has_the_shape(first.outcome.value)
        always_fits = matches = False
        if fits:
            trials = [first]
            for case in self.probes[1:]:
                trials += [] if trials[-1].is_fatal else [self._trial(bench, case)]
            always_fits = all(self._has_the_shape(t.outcome.value, i) for i, t in enumerate(trials))
            if always_fits and self.first_order is None:
                self.first_order = call.order
            is_telling = any(len(leaves(trial.outcome.value)) > 1 for trial in trials)
            if always_fits and is_telling and not (call.is_pointwise or call.in_columns):
                self.whole.add(call.order)
            if (key := repr([trial.outcome.value for trial in trials])) not in self.slips:
                self.slips[key] = matching_slips(trials)
            is_first = self.first_order in (None, call.order)
            slips = self.slips[key]
            matches = slips is not None and (is_first or MISTAKES.keys().isdisjoint(slips))
            if matches and always_fits:
                return bench
        outcome, is_taken = first.outcome, not first.outcome.message.startswith("TypeError")
        ran = first.is_answered or first.is_fatal
        is_plain = not self.ranked  # a failure of the plain call says the most
        rank = matches, always_fits, fits, ran and is_plain, outcome.fitted, is_taken, ran
        self.ranked.append((rank, bench))
        return None

    def _readings(self, bench: Bench, outcome: Outcome) -> Iterator[Bench]:
        """Ways to take the answer from among several results."""
        if not isinstance(items := outcome.value, list) or not 0 < len(items) <= 30:
            return
        if bench.operation.has_parts:
            for turned, parts in product([False, True], permutations(range(len(items[:8])), 3)):
                reading = _with(bench, parts=parts, turned=turned)
                if self.judges[0].fits(read(outcome, reading.layout)):
                    yield reading
            return
        language, expression = bench.subject.language, bench.layout.expression
        fitting = [i for i, item in enumerate(items) if self._has_the_shape(item)]
        if not self.may_pick or outcome.fitted:
            return
        if outcome.fields:
            for i in fitting:
                yield _with(bench, expression=language.field.format(expression, outcome.fields[i]))
        elif len(fitting) == 1 or _are_several_results(outcome):
            for index in (i + language.first_label for i in fitting):
                reading = _with(bench, expression=language.item.format(expression, index))
                # Several like items are an answer of the wrong shape, unless one of them is right.
                trials = (self._trial(reading, case) for case in self.probes)
                if len(fitting) == 1 or matching_slips(list(trials)) is not None:
                    yield reading

    def _has_the_shape(self, value: Any, probe: int = 0) -> bool:
        return any(self.judges[probe].fits(Outcome(x)) for x in (value, transposed(value)))

    def _trial(self, bench: Bench, case: Case) -> Trial:
        trial = bench.trial(*case)
        self.patience -= COSTS.get(trial.outcome.failure or "", 0)
        return trial


def _are_several_results(outcome: Outcome) -> bool:
    """As labels and their confidences are. Numbers in a list, or one answer twice, are not."""
    items = outcome.value
    are_apart = outcome.is_tuple or isinstance(items[0], list)
    return are_apart and len(set(map(repr, items))) == len(items) <= 3


def _with(bench: Bench, **fields: Any) -> Bench:
    return bench._replace(layout=bench.layout._replace(**fields))


def _likeness(case: Case) -> tuple[bool, int]:
    """Axes of length 1, or of equal lengths, would let a wrong layout pass."""
    lengths = {length for value in case.arguments.values() for length in shape(value)}
    return 1 in lengths, -len(lengths)
