"""How deep in the tails a case lies, and the same case less deep."""

from collections.abc import Callable
from math import inf, isfinite

from hahmo.crosscheck.arguments import Arguments, Floats, anchor, leaves
from hahmo.crosscheck.operation import Basis
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.trials import Trial


def log_densities(trial: Trial, found: Slips, case: Arguments) -> Floats:
    """Those of the classes; but of the sample's rows, only those of the one that fits worst."""
    scores = trial.operation.logs or trial.operation.altered
    assert scores
    logs = scores(found, **case)
    if not {"x", "Q"}.intersection(case):
        logs = min(logs, key=max)
    return list(filter(isfinite, leaves(logs))) or [-inf]


def brought_in(trial: Trial, is_near: Callable[[Arguments], bool]) -> Arguments:
    """Move each point towards the data until it is near. Of bits, keep fewer."""
    case, centre = trial.arguments, anchor(trial.arguments)

    def towards(x: Floats, share: float) -> Floats:
        return [c + share * (a - c) for a, c in zip(x, centre, strict=True)]

    def first_bits(share: float) -> Arguments:
        d = max(1, int(share * len(case["x"])))
        return case | {"x": case["x"][:d], "q": [row[:d] for row in case["q"]]}

    def alone(x: Floats) -> Floats:
        return list(_nearer(lambda share: case | {"Q": [towards(x, share)]}, is_near)["Q"][0])

    if trial.operation.basis is Basis.BITS:
        return _nearer(first_bits, is_near)
    if "Q" in case:
        return case | {"Q": list(map(alone, case["Q"]))}
    if "x" in case:
        return _nearer(lambda share: case | {"x": towards(case["x"], share)}, is_near)
    *X, last = case["X"]
    return _nearer(lambda share: case | {"X": [*X, towards(last, share)]}, is_near)


def _nearer(at: Callable[[float], Arguments], is_near: Callable[[Arguments], bool]) -> Arguments:
    """Go from the share 1 towards 0, in long strides and then short ones."""
    share = 1.0
    if is_near(at(share)):
        return at(share)
    for stride in (1 / 16, 1 / 2, 7 / 8, 63 / 64):
        while share > 1e-9 and not is_near(at(share * stride)):
            share *= stride
    return at(share * stride)
