"""Cures: harmless changes of the input that make a numerical fault go away."""

from collections.abc import Iterator
from math import fsum, log, log2, sqrt
from typing import NamedTuple

from hahmo.crosscheck.arguments import Arguments, Floats, anchor, given_covariance, leaves, spreads
from hahmo.crosscheck.changes import rescaled, shifted, transformed, unit_factors
from hahmo.crosscheck.naming.tails import brought_in, log_densities
from hahmo.crosscheck.operation import Basis
from hahmo.crosscheck.slips import Slips
from hahmo.crosscheck.trials import Trial
from hahmo.notes.estimation import ml_covariance

# As shares of the logarithm of the least float: 1e-300, and densities well above it.
UNDERFLOWS, SAFE = 0.974, 0.847

OF_AN_OFFSET, OF_A_PRODUCT, OF_A_TAIL = "offset", "product", "tail"


class Cure(NamedTuple):
    cause: str
    change: str  # in words
    arguments: Arguments
    mark: str | None = None  # what else must be seen before the cause is named


def cures(trial: Trial, found: Slips) -> Iterator[Cure]:
    """Yield a change for each difficulty that the case really has."""
    for of_a_kind in (_of_the_origin, _of_the_units, _of_the_tails, _of_the_counts, _of_the_axes):
        yield from of_a_kind(trial, found)


def difficulties(trial: Trial) -> set[str]:
    """Whether the case is far from the origin, or in odd units."""
    kinds = {"origin": _of_the_origin, "units": _of_the_units}
    return {name for name, of_a_kind in kinds.items() if any(of_a_kind(trial, {}))}


def _of_the_origin(trial: Trial, found: Slips) -> Iterator[Cure]:
    case, reach = trial.arguments, trial.operation.precision.reach
    if anchor(case) and max(map(abs, anchor(case))) > 1000**reach * max(spreads(case)):
        centred = shifted(case, [-x for x in anchor(case)])
        yield Cure("cancellation", "moved to the origin", centred, mark=OF_AN_OFFSET)
        if trial.outcome.overflowed:
            yield Cure("overflow", "moved to the origin", centred)


def _of_the_units(trial: Trial, found: Slips) -> Iterator[Cure]:
    case, widths, basis = trial.arguments, spreads(trial.arguments), trial.operation.basis
    if not any(widths):
        return
    is_per_feature = basis is Basis.COVARIANCE  # a distance needs one unit for all
    widths = widths if is_per_feature else [max(widths)] * len(widths)
    # The logarithm of a determinant, or of a distance's greatest term.
    size = 2 * fsum(map(log, filter(None, widths))) if is_per_feature else 0.0
    if "y" in case:
        size -= 3 * len(widths)  # the range of a sample is some five deviations
    if basis is Basis.NORM:
        size = case.get("p", 2) * log(widths[0])
    is_out_of_range = abs(size) > -UNDERFLOWS * trial.operation.precision.log_tiny
    if is_out_of_range or any(width and not 0.1 < width < 50 for width in widths):
        factors = unit_factors(widths, 2.0)  # these change no rounding error, so no cure is luck
        shown = (f"2^{log2(x):.0f}" for x in (factors if len(set(factors)) > 1 else factors[:1]))
        change = f"multiplied by {', '.join(shown)}", rescaled(case, factors)
        if is_out_of_range:
            yield Cure("overflow" if size > 0 else "underflow", *change, mark=OF_A_PRODUCT)
        yield Cure("overflow" if trial.outcome.overflowed else "depends-on-units", *change)


def _of_the_tails(trial: Trial, found: Slips) -> Iterator[Cure]:
    if not trial.operation.has_tails:
        return
    least, log_tiny = (
        min(log_densities(trial, found, trial.arguments)),
        trial.operation.precision.log_tiny,
    )
    if trial.outcome.overflowed or least < UNDERFLOWS * log_tiny:
        has_bits = trial.operation.basis is Basis.BITS
        what = "fewer features, to bring it" if has_bits else "the point brought in"
        change = f"with {what} from a log density of {least:.4g} to over {SAFE * log_tiny:.0f}"
        nearer = brought_in(
            trial, lambda case: min(log_densities(trial, found, case)) > SAFE * log_tiny
        )
        if not trial.outcome.overflowed:
            yield Cure("underflow", change, nearer, mark=OF_A_TAIL)
        # Only Python signals an overflow, but linear scores are known to grow with x.
        if trial.outcome.overflowed or (not trial.is_finite and trial.operation.has_linear_scores):
            yield Cure("overflow", change, nearer)


def _of_the_counts(trial: Trial, found: Slips) -> Iterator[Cure]:
    """The binomial error has no units: all its trouble comes with the number of features."""
    case, precision = trial.arguments, trial.operation.precision
    if trial.operation.basis is not Basis.COUNT or case["d"] <= 5:
        return
    fewer, d = ("with 5 features", case | {"d": 5}), case["d"]
    got = next(iter(leaves(trial.outcome.value)), None)
    if trial.outcome.overflowed or (trial.is_answered and not trial.is_finite):
        if d * log(d) > log(precision.huge):
            yield Cure("overflow", *fewer)
    elif isinstance(got, int | float):
        truth = trial.judge(found).truth
        if truth < 1e-3 and abs(got - truth) < 10 * d * precision.eps:
            yield Cure("cancellation", *fewer)
        elif got < truth and d * log(min(case["q2"], 1 - case["q1"])) < precision.log_tiny:
            yield Cure("underflow", *fewer)


def _of_the_axes(trial: Trial, found: Slips) -> Iterator[Cure]:
    if trial.operation.basis is Basis.COVARIANCE and (T := _whitening(trial.arguments)):
        change = "in coordinates that are uncorrelated"
        yield Cure("ill-conditioning", change, transformed(trial.arguments, T))


def _whitening(case: Arguments) -> list[Floats] | None:
    """A T with T C T' = I, if some feature is nearly determined by the others."""
    if not (C := given_covariance(case)):
        if "A" in case:
            rows = case["A"] + [[-a for a in row] for row in case["A"]]
        else:
            labels = case.get("y", [0] * len(case["X"]))
            rows = [x for x, label in zip(case["X"], labels, strict=True) if label == 0]
        C = ml_covariance(rows)

    def inner(u: Floats, v: Floats) -> float:
        return fsum(a * C[i][j] * b for i, a in enumerate(u) for j, b in enumerate(v))

    T: list[Floats] = []
    least_share = 1.0
    for i in range(len(C)):
        row = [float(i == j) for j in range(len(C))]
        for earlier in T:
            along = inner(row, earlier)
            row = [a - along * b for a, b in zip(row, earlier, strict=True)]
        if (left := inner(row, row)) <= 0:
            return None
        least_share = min(least_share, left / C[i][i])
        T.append([a / sqrt(left) for a in row])
    return T if least_share < 0.01 else None
