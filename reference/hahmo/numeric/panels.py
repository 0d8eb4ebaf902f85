"""Adaptive integration along one axis, in floats. `quadrature` nests it.

A panel is the polynomial through 17 Chebyshev points, both ends among them, so that no jump can
hide beside an end. Its error is judged by its last coefficients, and by how far it misses any
other sample that lies in it.
"""

from bisect import bisect, bisect_left, insort
from collections.abc import Callable, Iterable
from itertools import pairwise
from math import cos, fsum, inf, isinf, nextafter, pi, ulp
from operator import mul, truediv
from typing import NamedTuple

from hahmo.numeric.errors import require

N = 16
NODES = [(1 - cos(pi * j / N)) / 2 for j in range(N + 1)]
ENDS_HALVED = [0.5, *[1.0] * (N - 1), 0.5]
BARYCENTRIC = [half * (-1) ** j for j, half in enumerate(ENDS_HALVED)]
COEFFICIENTS = [
    [2 * outer * inner * cos(pi * j * k / N) / N for j, inner in enumerate(ENDS_HALVED)]
    for k, outer in enumerate(ENDS_HALVED)
]
WEIGHTS = [fsum(COEFFICIENTS[k][j] / (1 - k * k) for k in range(0, N + 1, 2)) for j in range(N + 1)]

ROUNDING = 2.0**-50
UNDERFLOW = 1e-320
FARTHEST = 1e150
LARGEST = 1e300


class Panel(NamedTuple):
    error: float  # what splitting can cure; first, so that the worst panel is the greatest
    low: float
    high: float
    value: float
    size: float  # the integral of |f|
    noise: float  # what splitting cannot cure


class Line:
    """The integral from low to high of an f that returns a value and the error of that value."""

    def __init__(self, f: Callable[[float], tuple[float, float]], low: float, high: float) -> None:
        self.f, self.low, self.high = f, low, high
        self.samples: dict[float, tuple[float, float]] = {}
        self.places: list[float] = []
        self.edges: list[float] = []  # the jumps and kinks found
        self.revised: list[float] = []  # samples that have changed since their panels were made

    def at(self, x: float) -> tuple[float, float]:
        if x not in self.samples:
            self.samples[x] = self.f(x)
            insort(self.places, x)
        return self.samples[x]

    def revise(self, x: float, sample: tuple[float, float]) -> None:
        self.samples[x] = sample
        self.revised.append(x)

    def inside(self, x: float, width: float) -> float:
        """Keep a hair off the bounds, where a density may be infinite, or already 0."""
        hair = width * 2**-54
        if x <= self.low:
            return max(self.low + hair, nextafter(self.low, inf))
        return x if x < self.high else min(self.high - hair, nextafter(self.high, -inf))

    def integrate(
        self, probes: Iterable[float], tolerance: float, may_go_on: Callable[[], bool]
    ) -> tuple[float, float]:
        """Split the worst panel until the error is within tolerance; return value and error."""
        for x in probes:
            if self.low < x < self.high:
                self.at(x)
        cuts = [self.low, self.high]
        if isinf(self.low) and isinf(self.high):
            cuts.insert(1, self.places[len(self.places) // 2] if self.places else 0.0)
        self.origin = next(x for x in cuts if not isinf(x))
        panels = [self.panel(a, b) for a, b in pairwise(cuts)]
        while True:
            while self.revised:
                stale, self.revised = self.revised, []
                panels = [
                    self.panel(p.low, p.high) if any(p.low <= x <= p.high for x in stale) else p
                    for p in panels
                ]
            wanted = tolerance * sum(p.size for p in panels) + sum(p.noise for p in panels)
            if sum(p.error for p in panels) <= wanted:
                break
            panels.remove(worst := max(panels))
            if not may_go_on():
                panels.append(worst)
                break
            cuts = sorted({worst.low, *self.cuts(worst, wanted), worst.high})
            if len(cuts) > 2:
                parts = [self.panel(a, b) for a, b in pairwise(cuts)]
                if not may_go_on() and sum(p.noise for p in parts) > worst.error + worst.noise:
                    parts = [self.panel(worst.low, worst.high)]  # the new samples were cut short
                panels += parts
            else:  # a tail that never dies away has no bound at all
                stuck = inf if isinf(worst.high - worst.low) else worst.noise + worst.error
                panels.append(worst._replace(error=0.0, noise=stuck))
        self.panels, self.wanted = panels, wanted
        bounds = [x for x in (self.low, self.high) if x and not isinf(x)]
        error = sum(
            2 * abs(self.at(self.inside(x, 0))[0]) * ulp(x) for x in bounds
        )  # they were rounded to floats
        return fsum(p.value for p in panels), error + sum(p.error + p.noise for p in panels)

    def is_surprised(self, x: float) -> bool:
        """Whether a sample at x shows something that the finished integral has missed."""
        if x in self.samples or not self.low < x < self.high:
            return False
        self.at(x)
        around = next(p for p in self.panels if p.low <= x <= p.high)
        return self.panel(around.low, around.high).error > 2 * (around.error + self.wanted)

    def reach(self, x: float) -> float:
        """The scale of a tail that starts at x."""
        return max(1.0, abs(x - self.origin), abs(x) * 2**-30)

    def panel(self, a: float, b: float) -> Panel:
        tail = isinf(b - a)
        start, end = (b, a) if isinf(a) else (a, b)
        scale = (self.reach(start) if end > 0 else -self.reach(start)) if tail else b - a
        if tail:  # x = start + scale u / (1 - u), and nothing is left at u = 1
            nodes = [(start + scale * u / (1 - u), abs(scale) / (1 - u) ** 2) for u in NODES[:-1]]
        else:
            nodes = [(a + scale * u if u < 1 else b, scale) for u in NODES]
        nodes = [(self.inside(x, abs(scale)), stretch) for x, stretch in nodes]
        first, last = sorted((nodes[0][0], end if tail else nodes[-1][0]))
        within = self.places[bisect(self.places, first) : bisect_left(self.places, last)]
        others = set(within).difference(x for x, _ in nodes)
        values = [self.at(x)[0] * stretch for x, stretch in nodes] + [0.0] * tail
        errors = [self.samples[x][1] * stretch for x, stretch in nodes]
        size = sum(map(mul, WEIGHTS, map(abs, values)))
        require(size <= LARGEST, "the integral diverges, or is past the limit of 1e300")
        error: float = 2 * sum(abs(sum(map(mul, row, values))) for row in COEFFICIENTS[-4:])
        for x in others:
            u = (x - start) / scale
            u, stretch = (u / (1 + u), abs(scale) * (1 + u) * (1 + u)) if tail else (u, scale)
            if u not in NODES:
                shares = list(map(truediv, BARYCENTRIC, [u - node for node in NODES]))
                fitted = sum(map(mul, shares, values)) / sum(shares)
                value, slack = self.samples[x]
                error = max(error, abs(value * stretch - fitted) - slack * stretch)
            elif tail and u == 1 and self.samples[x][0]:
                error = max(error, abs(self.samples[x][0] * (x - start)))
        variation = sum(abs(q - p) for p, q in pairwise(self.samples[x][0] for x, _ in nodes))
        noise = sum(map(mul, WEIGHTS, errors)) + ROUNDING * size + UNDERFLOW
        noise += 2 * ulp(abs(start) + abs(scale)) * variation  # the nodes are rounded too
        return Panel(error, a, b, fsum(map(mul, WEIGHTS, values)), size, noise)

    def cuts(self, panel: Panel, wanted: float) -> list[float]:
        """Where to split: on both sides of a jump or a kink if there is one, else in the middle."""
        a, b = panel.low, panel.high
        if isinf(b - a):
            cut = a + 3 * self.reach(a) if isinf(b) else b - 3 * self.reach(b)
            return [cut] if abs(cut) < FARTHEST else []
        # Halving the step divides a second difference by 4 where f is smooth, by 2 at a kink.
        bend, left, middle, right = self.bend(a, (a + b) / 2, b)
        least, noise, halvings = 0.0, panel.noise / (b - a), 0
        while left < (p := (left + middle) / 2) < middle < (q := (middle + right) / 2) < right:
            before = bend
            bend, left, middle, right = max(
                self.bend(left, p, middle), self.bend(p, middle, q), self.bend(middle, q, right)
            )
            least, halvings = max(least / 3, bend / 2), halvings + 1
            if bend <= max(least, 4 * noise):
                return [(a + b) / 2]
            steep = bend > before / 2 and abs(bend - before) > bend / 16
            if halvings >= 3 and (left == a or right == b) and steep:
                return [left, right]  # no jump, but a steep end: close in on it by eighths
            if halvings > 5 and bend * (right - left) < wanted / 64:
                break
        if halvings <= 5:
            return [(a + b) / 2]
        self.edges.append(middle)
        return [left, right]

    def bend(self, a: float, middle: float, b: float) -> tuple[float, float, float, float]:
        p, q, r = (self.at(self.inside(x, b - a))[0] for x in (a, middle, b))
        return abs(p - 2 * q + r), a, middle, b

    def marks(self) -> list[float]:
        """Where a line beside this one should look: between the edges, and at the peak."""
        peak = max(self.places, key=lambda x: abs(self.samples[x][0]))
        between = [(a + b) / 2 for a, b in pairwise(sorted(self.edges))]
        return [*between, peak] if self.samples[peak][0] else between
