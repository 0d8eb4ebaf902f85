"""What a vector file holds. Every tolerance and tie in it is the judge's."""

import json
from collections.abc import Iterator
from decimal import ROUND_CEILING, Context
from hashlib import sha256
from typing import Any

from hahmo.crosscheck.arguments import Arguments, Floats
from hahmo.crosscheck.cases.generated import Case
from hahmo.crosscheck.cases.generated import cases as generated
from hahmo.crosscheck.checker import MAX_CASES, Progress
from hahmo.crosscheck.judging.certificates import Separating
from hahmo.crosscheck.operation import Operation
from hahmo.crosscheck.operations import operation_named
from hahmo.crosscheck.vectors.purposes import PURPOSES
from hahmo.numeric import require
from hahmo.numeric.boundary import rounding_to
from hahmo.numeric.errors import require_count, require_seed

FORMAT = 1
SCHEMA = "vectors.schema.json"
DEFAULT_CASES = 60


def vectors(
    operation: str,
    *,
    seed: int = 0,
    cases: int = DEFAULT_CASES,
    precision: str = "double",
    progress: Progress = lambda steps, _: steps,
) -> dict[str, Any]:
    """Return the contents of an operation's file. Of the cases drawn, some may be left out.

    >>> [case["expected"] for case in vectors("euclidean")["cases"] if "equal" in case["name"]][0]
    0.0
    """
    chosen = operation_named(operation, precision)
    require_seed(seed)
    require_count("cases", cases, MAX_CASES)
    with rounding_to(None):
        named = {name_of(case): case for case in generated(chosen, seed, cases)}
        kept = [
            {"name": name_of(case), "purpose": PURPOSES.get(case.family, case.family)}
            | {"arguments": case.arguments, **answer}
            for case in progress(named.values(), len(named))
            if (answer := answer_to(chosen, case.arguments))
        ]
    require(kept, f"no case of {operation} has a sure answer: ask for more than {cases}")
    return {
        "$schema": SCHEMA,
        "format": FORMAT,
        "operation": operation,
        "parameters": chosen.arguments,
        "precision": precision,
        "seed": seed,
        "cases": kept,
    }


def name_of(case: Case) -> str:
    """Other numbers get another name, so a list of known failures cannot go stale unnoticed."""
    digest = sha256(json.dumps(case.arguments, sort_keys=True).encode()).hexdigest()
    return f"{case.family.replace(' ', '-')}-{digest[:10]}"


def answer_to(operation: Operation, arguments: Arguments) -> dict[str, Any] | None:
    """The fields that say which answers pass; None if they cannot say it."""
    judge = operation.judge_of(arguments, {})
    if not judge.is_decisive or judge.is_open:
        return None
    answer = {"expected": judge.expected}
    if operation.decides:
        has_ties = any(len(labels) > 1 for labels in judge.admissible)
        return answer | {"tolerance": 0} | ({"admissible": judge.admissible} if has_ties else {})
    if isinstance(judge, Separating):
        leeway = _rounded_up(max(map(judge.leeway, arguments["X"])))
        return answer | {
            "tolerance": leeway,
            "margins": list(_margins(judge.expected, **arguments)),
        }
    tolerances = list(map(_rounded_up, judge.allowances))
    return answer | {"tolerance": tolerances if tolerances[1:] else tolerances[0]}


def _margins(weights: list[Any], X: list[Floats], y: list[int]) -> Iterator[Floats]:
    """For each row and each rival class, what the weights are multiplied by to give the margin."""
    # With one vector of weights, the second class has the score 0.
    scored = len(weights) if isinstance(weights[0], list) else 1
    for x, label in zip(X, y, strict=True):
        for rival in sorted(set(y) - {label}):
            signs = [(j == label) - (j == rival) for j in range(scored)]
            yield [sign * a if sign else 0 for sign in signs for a in [1, *x]]


def _rounded_up(x: float) -> float:
    return float(Context(prec=2, rounding=ROUND_CEILING).create_decimal_from_float(x))
