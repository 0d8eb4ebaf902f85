"""Posteriors sum to 1, and densities integrate to 1."""

from bisect import bisect
from itertools import product
from math import fsum, isnan, pi, prod, sqrt, tan
from typing import Any

from hypothesis import strategies as st

from hahmo.laws.claims import Broken, Unanswered, holds, shown
from hahmo.laws.law import Draw
from hahmo.laws.portable import kinds
from hahmo.laws.portable.examinee import Case, Examinee
from hahmo.laws.portable.inputs import any_case

ROUNDING = 1e-4  # of a sum of posteriors: single precision, from logarithms in the hundreds
TOLERANCE = 0.01  # of an integral, besides the error of the grid
CELLS = {1: [50, 200, 1000], 2: [20, 40, 80]}  # along each axis, by the number of features


def posteriors_sum_to_one(it: Examinee, draw: Draw) -> None:
    """Posteriors are not negative, and their sum is 1."""
    case = any_case(draw, it, draw.data.draw(st.integers(1, 3)))
    _require_no_nan(it, draw, case)
    rows = it.posteriors(case)
    if not any(map(any, rows)):
        raise Unanswered("it gave only zeros")
    for i, row in enumerate(rows):
        draw.drawn |= case | ({"Q": [case["Q"][i]]} if "Q" in case else {})
        if any(row):  # zeros are a usual answer where no class has any density
            holds(min(row) >= -ROUNDING, f"it gives {shown(row)}")
            holds(abs(fsum(row) - 1) <= ROUNDING, f"{shown(row)} has the sum {fsum(row):g}")


def _require_no_nan(it: Examinee, draw: Draw, case: Case) -> None:
    """Only at the training rows is a posterior surely no 0/0. NaN at all of them is a refusal."""
    answer = it.ask("posteriors", case)
    if it.kind == kinds.POSTERIOR:
        draw.drawn |= case
        holds(not _has_nan(answer), f"it gives {shown(answer)}")
    elif "y" in case and isinstance(answer, list) and len(answer) == len(case["Q"]):
        faulty = [(x, row) for x, row in zip(case["X"], answer, strict=False) if _has_nan(row)]
        if 0 < len(faulty) < len(case["X"]):
            x, row = faulty[0]
            draw.drawn |= case | {"Q": [x]}
            raise Broken(f"it gives {shown(row)} at a row of X")


def _has_nan(row: Any) -> bool:
    return isinstance(row, list) and any(isinstance(p, float) and isnan(p) for p in row)


def density_integrates_to_one(it: Examinee, draw: Draw) -> None:
    """A density is not negative, and its integral is 1."""
    d = draw.data.draw(st.integers(1, 2))
    case = any_case(draw, it, d)
    draw.drawn |= {name: value for name, value in case.items() if name != "Q"}
    for cells in CELLS[d]:
        total, error = _integral(it, case, cells)
        if abs(total - 1) > TOLERANCE + error:
            raise Broken(f"the integral is {total:.3g}, give or take {error:.1g}")
        if abs(total - 1) <= TOLERANCE or (cells == CELLS[d][-1] and error < 1 / 4):
            return
    raise Unanswered("its density is too peaked to integrate")


def _integral(it: Examinee, case: Case, cells: int) -> tuple[float, float]:
    """The midpoint rule over the whole space, after x = centre + scale tan(u), and its error.

    A jump of J costs at most J / 2 and has second differences of 2 J; a smooth bend costs less.
    So a quarter of the second differences bounds the error. We allow twice that.
    """
    peaks = case["X"] if "X" in case else [case["mean"]]
    axes = [_axis(case, column, j, cells) for j, column in enumerate(zip(*peaks, strict=True))]
    nodes = list(product(*axes))
    values = it.densities(case | {"Q": [[x for x, _ in node] for node in nodes] + peaks})
    if (least := min(values)) < -max(values) * ROUNDING:
        at = [[x for x, _ in node] for node in nodes] + peaks
        raise Broken(f"it gives {least:g} at {shown(at[values.index(least)])}")
    masses = [p * prod(w for _, w in node) for p, node in zip(values, nodes, strict=False)]
    strides = [cells**j for j in reversed(range(len(axes)))]
    bends = fsum(
        abs(a - 2 * b + c)
        for step in strides
        for a, b, c in zip(masses, masses[step:], masses[2 * step :], strict=False)
    )
    for peak, height in zip(peaks, values[len(nodes) :], strict=True):
        above = (bisect(axis, (x, 0)) for axis, x in zip(axes, peak, strict=True))
        around = product(*([(k - 1) * s, k * s] for k, s in zip(above, strides, strict=True)))
        if min(values[sum(corner)] for corner in around) < height / 2:
            return fsum(masses), float("inf")  # the grid may have missed a spike
    return fsum(masses), bends / 2


def _axis(case: Case, column: tuple[float, ...], j: int, cells: int) -> list[tuple[float, float]]:
    """Nodes, and the widths of their cells."""
    spread = sqrt(case["cov"][j][j]) * 1.5 if "cov" in case else case.get("h", 1.5)
    scale = (max(column) - min(column)) / 2 + spread
    centre = (max(column) + min(column)) / 2 + sqrt(j + 2) / 50  # off the lattice of the data
    slopes = [tan(pi * ((k + 0.5) / cells - 0.5)) for k in range(cells)]
    return [(centre + scale * t, scale * (1 + t * t) * pi / cells) for t in slopes]
