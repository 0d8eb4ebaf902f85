"""Decisions that know their ties."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from hahmo.numeric.arrays import Array, Vector
from hahmo.numeric.callbacks import Callback
from hahmo.numeric.entrywise import proportions
from hahmo.numeric.kinds import Label
from hahmo.numeric.many import Many, Settled, clear_leaders
from hahmo.numeric.readers import Kind, label
from hahmo.numeric.reading import Reading
from hahmo.numeric.real import sign
from hahmo.numeric.scalar import Infinity


class Decision(NamedTuple):
    """The default answer, and every answer that some resolution of exact ties gives."""

    label: Label
    admissible: tuple[Label, ...]


def arg_max(scores: Vector, labels: Array[Label] | None = None) -> Decision:
    """Return the labels, by default the indices, of the greatest scores. The first is chosen."""
    scores = proportions(scores)
    if Many in map(type, scores):
        return _for_many(scores, labels or range(len(scores)))  # type: ignore[return-value]
    best = [0]
    for i in range(1, len(scores)):
        score, record = scores[i], scores[best[0]]
        if Infinity in (type(score), type(record)):
            lead = (score > record) - (score < record)
        else:
            lead = sign(score - record)
        if lead > 0:
            best = [i]
        elif lead == 0:
            best.append(i)
    tied = tuple(best if labels is None else (labels[i] for i in best))
    return Decision(tied[0], tied)


def arg_min(scores: Vector, labels: Array[Label] | None = None) -> Decision:
    """Return the labels, by default the indices, of the least scores. The first is chosen."""
    return arg_max([-score for score in proportions(scores)], labels)


def _for_many(scores: Vector, labels: Array[Label]) -> Settled:
    decisions = [Decision(label, (label,)) for label in labels]
    return Settled([None if i is None else decisions[i] for i in clear_leaders(scores)])


class _DecisionKind(Kind):
    def read(self, name: str, value: Any, reading: Reading) -> Decision:
        if isinstance(value, Decision):
            return value
        chosen = label(name, value)
        return Decision(chosen, (chosen,))


_CLASSIFIER = Callback(returns=_DecisionKind(""))

# A caller's own classifier may return a bare label.
Classifier = Annotated[Callable[[Vector], Any], _CLASSIFIER]
Trainer = Annotated[Callable[[Any], Classifier], Callback(returns=_CLASSIFIER, takes=("D",))]
